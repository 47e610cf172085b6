//! `grader` against the cheapest loop that starts an interpreter for each case.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use tempfile::TempDir;

use crate::measure::{Cost, command, print_skipped, print_times, race, run};

const STUDENTS: usize = 300;
const PUZZLES: &str = "--puzzle test0 --puzzle test1 --puzzle test2 --puzzle test3";
/// Four puzzles, and two algorithms on each.
const CASES: usize = 8 * STUDENTS;

/// A class of one kit's solution, with a definition added so that no two files are the same.
struct Class {
    folder: TempDir,
    kit: PathBuf,
    entry: &'static str,
    definition: fn(usize) -> String,
}

impl Class {
    fn new(language: &str, entry: &'static str, definition: fn(usize) -> String) -> Result<Self> {
        let kit =
            Path::new(env!("CARGO_MANIFEST_DIR")).join("kits").join(language).join("solution");
        let class = Self { folder: TempDir::new()?, kit, entry, definition };
        (0..STUDENTS).try_for_each(|student| class.hand_in(student, student))?;
        Ok(class)
    }

    fn hand_in(&self, student: usize, version: usize) -> Result<()> {
        let folder = self.folder.path().join(format!("student-{student:03}"));
        fs::create_dir_all(&folder)?;
        for file in fs::read_dir(&self.kit)? {
            let file = file?;
            if file.file_type()?.is_file() {
                fs::copy(file.path(), folder.join(file.file_name()))?;
            }
        }
        let program = fs::read_to_string(self.kit.join(self.entry))? + &(self.definition)(version);
        Ok(fs::write(folder.join(self.entry), program)?)
    }

    fn grade(&self, out: &Path) -> Result<Cost> {
        let words = format!("{PUZZLES} --json --out");
        let cost = run(command(env!("CARGO_BIN_EXE_grader"), &words, out).arg(self.folder.path()))?;
        let passes = cost.stdout.replace(' ', "").matches(r#""verdict":"pass""#).count();
        ensure!(passes == CASES, "only {passes} of {CASES} cases passed");
        Ok(cost)
    }

    /// Races a first run against `xargs`, which starts `interpreter` on an empty file for each case.
    fn race(&self, interpreter: &str, options: &str) -> Result<[Cost; 2]> {
        let scratch = TempDir::new()?;
        let (empty, list) = (scratch.path().join("empty"), scratch.path().join("list"));
        fs::write(&empty, "")?;
        fs::write(&list, "empty\n".repeat(CASES))?;
        let jobs = std::thread::available_parallelism()?.to_string();
        let bare_loop = || {
            let mut xargs = Command::new("xargs");
            xargs.args(["-n1", "-P", &jobs, interpreter]).args(options.split_whitespace());
            run(xargs.current_dir(&scratch).stdin(File::open(&list)?))
        };
        race(3, || self.grade(TempDir::new()?.path()), bare_loop)
    }
}

fn python_class() -> Result<Class> {
    Class::new("python", "rush-hour.py", |n| format!("\ndef version_{n}():\n    return {n}\n"))
}

pub fn python() -> Result<()> {
    // The loop gets the interpreter itself: a version manager's shim would make it ten times slower.
    let itself = run(Command::new("python3").args(["-c", "import sys; print(sys.executable)"]))?;
    let costs = python_class()?.race(itself.stdout.trim(), "")?;
    print_times("Grading 300 Python hand-ins", "only starting `python3`", &costs);
    Ok(())
}

pub fn lisp() -> Result<()> {
    let work = "Grading 300 Lisp hand-ins";
    if run(Command::new("sbcl").arg("--version")).is_err() {
        print_skipped(work, "no sbcl");
        return Ok(());
    }
    let class = Class::new("lisp", "hw2.lisp", |n| format!("\n(defun version-{n} () {n})\n"))?;
    print_times(work, "only starting `sbcl`", &class.race("sbcl", "--script")?);
    Ok(())
}

pub fn regrade() -> Result<()> {
    let (class, out) = (python_class()?, TempDir::new()?);
    class.grade(out.path())?;
    let mut version = STUDENTS;
    let again = || {
        version += 1;
        class.hand_in(0, version)?;
        class.grade(out.path())
    };
    let costs = race(3, again, || class.grade(TempDir::new()?.path()))?;
    print_times("Regrading 300 after one changed", "the first run", &costs);
    Ok(())
}
