//! A class of hand-ins in a temporary folder, and the grader run on it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::common::root;
use crate::graded::Graded;

/// The text of a file in `tests/classes`.
pub fn fixture(path: &str) -> String {
    fs::read_to_string(root("tests/classes").join(path)).expect(path)
}

/// The files in a folder, sorted.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten();
    let mut files: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    files.retain(|path| path.is_file());
    files.sort();
    files
}

fn name(path: &Path) -> &str {
    path.file_name().unwrap().to_str().unwrap()
}

fn stem(path: &Path) -> &str {
    path.file_stem().unwrap().to_str().unwrap()
}

/// `text` with `old`, which must stand in it exactly once, replaced.
pub fn edited(text: &str, old: &str, new: &str) -> String {
    assert_eq!(text.matches(old).count(), 1, "the edit of {old:?} must fit in one place");
    text.replace(old, new)
}

pub struct Class {
    folder: TempDir,
    students: Vec<String>,
}

impl Class {
    /// A class with nobody in it, in the built-in course.
    pub fn new() -> Self {
        Self { folder: TempDir::new().unwrap(), students: Vec::new() }
    }

    /// A class with each program in one folder of `tests/classes`.
    pub fn of(folder: &str) -> Self {
        let mut class = Self::new();
        for path in files_in(&root("tests/classes").join(folder)) {
            let file = format!("{folder}/{}", name(&path));
            class.program(stem(&path), &file, &fixture(&file));
        }
        class
    }

    /// Hands in one file.
    pub fn file(&mut self, student: &str, path: &str, text: &str) {
        let path = self.folder.path().join("class").join(student).join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
        if !self.students.iter().any(|known| known == student) {
            self.students.push(student.to_owned());
        }
    }

    /// Hands in the files of a folder.
    pub fn folder(&mut self, student: &str, path: &str) {
        for file in files_in(&root(path)) {
            self.file(student, name(&file), &fs::read_to_string(&file).unwrap());
        }
    }

    /// Hands in `text`, which was made from the fixture `source`, with the helpers that it names.
    pub fn program(&mut self, student: &str, source: &str, text: &str) {
        let lisp = source.ends_with(".lisp");
        self.file(student, if lisp { "hw2.lisp" } else { "rush-hour.py" }, text);
        for helper in files_in(&root("tests/classes").join(source).with_file_name("helpers")) {
            let mentions =
                ["import ", "from ", "(load \""].map(|by| format!("{by}{}", stem(&helper)));
            if mentions.iter().any(|mention| text.contains(mention)) {
                self.file(student, name(&helper), &fs::read_to_string(&helper).unwrap());
            }
        }
    }

    /// Changes the course's settings, in a course of the class's own. The top level has no name.
    pub fn set(&self, table: &str, key: &str, value: impl Into<toml::Value>) {
        let course = self.folder.path().join("course");
        if !course.exists() {
            assert!(self.grader().args(["init", "course"]).output().unwrap().status.success());
        }
        let file = course.join("course.toml");
        let mut settings: toml::Table = fs::read_to_string(&file).unwrap().parse().unwrap();
        let table = match table {
            "" => &mut settings,
            name => {
                settings.entry(name).or_insert(toml::Table::new().into()).as_table_mut().unwrap()
            }
        };
        table.insert(key.to_owned(), value.into());
        fs::write(file, settings.to_string()).unwrap();
    }

    /// Grades everyone, and checks that nobody was left out.
    pub fn grade(&self, flags: &[&str]) -> Graded {
        let mut grader = self.grader();
        if self.folder.path().join("course").exists() {
            grader.args(["--course", "course"]);
        }
        let graded = Graded::by(grader.arg("class").args(flags));
        assert!(!self.students.is_empty());
        assert_eq!(graded.submissions.len(), self.students.len());
        graded
    }

    /// Where the reports go.
    pub fn out(&self) -> PathBuf {
        self.folder.path().join("reports")
    }

    /// The `grader` command, in the class's temporary folder.
    pub fn grader(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_grader"));
        command.current_dir(self.folder.path());
        command
    }
}
