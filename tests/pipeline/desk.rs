//! An instructor's folder to put files in and run the grader in, for two test crates.

#![allow(dead_code, reason = "each test crate uses its own part")]

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;
use walkdir::WalkDir;
use zip::write::SimpleFileOptions;

/// A correct program.
pub const RIGHT: &[u8] = include_bytes!("../../kits/python/solution/rush-hour.py");
/// A program that loses marks for a mistake that is named.
pub const WRONG: &[u8] = include_bytes!("../../submissions/mistake-no-exit/rush-hour.py");
/// A program that is correct if [`helper`] lies beside it as `engine.py`.
pub const NEEDS_HELPER: &[u8] =
    b"import engine\n\ndef RushHour(*args):\n    return engine.solve(*args)\n";
/// Anything that stands for an essay.
pub const PDF: &[u8] = b"%PDF-1.4\n";

/// The helper of [`NEEDS_HELPER`], which is no program by itself.
pub fn helper() -> Vec<u8> {
    String::from_utf8_lossy(RIGHT).replace("RushHour", "solve").into()
}

/// A correct program that differs from every other `number`'s.
pub fn numbered(number: usize) -> Vec<u8> {
    [RIGHT, format!("\nNUMBER = {number}\n").as_bytes()].concat()
}

/// Paths and their content. A path that ends in `/` is a folder.
pub type Files<'a> = &'a [(&'a str, &'a [u8])];

pub fn zip(files: Files) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file(*path, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn tar_gz(files: Files) -> Vec<u8> {
    let mut tar = tar::Builder::new(flate2::write::GzEncoder::new(Vec::new(), Default::default()));
    for (path, bytes) in files {
        // Set by hand, since the crate refuses to write a path with `..` in it.
        let mut header = tar::Header::new_gnu();
        header.as_old_mut().name[..path.len()].copy_from_slice(path.as_bytes());
        header.set_size(bytes.len() as u64);
        header.set_cksum();
        tar.append(&header, *bytes).unwrap();
    }
    tar.into_inner().unwrap().finish().unwrap()
}

pub struct Desk(TempDir);

impl Desk {
    pub fn with(files: Files) -> Desk {
        let desk = Desk(TempDir::new().unwrap());
        files.iter().for_each(|(path, bytes)| desk.put(path, bytes));
        desk
    }

    pub fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn put(&self, path: impl AsRef<Path>, bytes: &[u8]) {
        let is_folder = path.as_ref().to_string_lossy().ends_with('/');
        let path = self.path(path);
        fs::create_dir_all(if is_folder { &path } else { path.parent().unwrap() }).unwrap();
        if !is_folder {
            fs::write(path, bytes).unwrap();
        }
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    /// Changes a setting under `[run]` in a course, to a value in TOML.
    pub fn set(&self, course: &str, key: &str, value: &str) {
        let path = format!("{course}/course.toml");
        let mut settings: toml::Table = self.read(&path).parse().unwrap();
        let run = settings.entry("run").or_insert(toml::Table::new().into());
        run.as_table_mut().unwrap().insert(key.into(), value.parse().unwrap());
        self.put(path, settings.to_string().as_bytes());
    }

    /// Every file in a folder, by its path in it.
    pub fn files(&self, folder: &str) -> BTreeMap<PathBuf, String> {
        let entries = WalkDir::new(self.path(folder)).into_iter().map(Result::unwrap);
        let text = |path: &Path| String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned();
        let files = entries.filter(|entry| entry.file_type().is_file());
        files.map(|file| (file.relative_path().into(), text(file.path()))).collect()
    }

    /// The grader with these arguments, which are split as a shell would.
    pub fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_grader"));
        command.args(shlex::split(args).unwrap()).current_dir(self.path(""));
        command
    }

    pub fn run(&self, args: &str) -> Ran {
        Ran::from(self.command(args).output().unwrap())
    }

    /// Grades with `--json`.
    pub fn grade(&self, args: &str) -> Ran {
        self.run(&format!("{args} --json"))
    }

    /// Grades on one puzzle, where the point is who is found and with which files.
    pub fn collect(&self, path: &str) -> Ran {
        self.grade(&format!("{path} --puzzle test2"))
    }
}

/// What a run of the grader came to.
#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Ran {
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        Ran { status: output.status.code(), stdout, stderr }
    }
}

impl Ran {
    pub fn submissions(&self) -> Vec<Value> {
        let json: Value = serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("{self:?}"));
        json["submissions"].as_array().unwrap().clone()
    }

    pub fn of(&self, name: &str) -> Value {
        let found = self.submissions().into_iter().find(|it| it["name"] == name);
        found.unwrap_or_else(|| panic!("no {name} among {:?}", self.outcomes()))
    }

    /// Each submission as `name: full`, `name: less` or `name: held`.
    pub fn outcomes(&self) -> Vec<String> {
        let outcome = |it: &Value| match it["score"].as_f64() {
            None => "held",
            score if score == it["max_score"].as_f64() => "full",
            _ => "less",
        };
        let line = |it: &Value| format!("{}: {}", it["name"].as_str().unwrap(), outcome(it));
        self.submissions().iter().map(line).collect()
    }

    #[track_caller]
    pub fn assert_held(&self, name: &str, reason: &str) {
        let found = self.of(name);
        assert!(found["reason"].as_str().is_some_and(|it| it.contains(reason)), "{found:#}");
        assert_eq!(self.status, Some(1));
    }

    #[track_caller]
    pub fn assert_refused(&self, message: &str) {
        assert!(self.status == Some(2) && self.stderr.contains(message), "{self:?}");
    }

    #[track_caller]
    pub fn assert_done(&self) {
        assert_eq!(self.status, Some(0), "{self:?}");
    }

    /// How many results came from the saved progress.
    pub fn unchanged(&self) -> usize {
        let rest = self.stderr.split("Unchanged since the last run: ").nth(1);
        rest.map_or(0, |rest| rest.split(' ').next().unwrap().parse().unwrap())
    }
}

/// Runs a program that was just written. Another test's child may for a moment hold it open.
pub fn output_of_new_program(command: &mut Command) -> Output {
    loop {
        match command.output() {
            Err(error) if error.kind() == std::io::ErrorKind::ExecutableFileBusy => {}
            output => return output.unwrap(),
        }
    }
}
