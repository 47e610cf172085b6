//! The `[run]` table of a course's settings.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Deserialize;

/// Which programs run hand-ins, and every limit but a case's CPU time.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RunSettings {
    /// The Python 3 to use, by name or path, in place of the one that is found.
    pub python3: Option<PathBuf>,
    /// The same for Python 2.
    pub python2: Option<PathBuf>,
    /// Which Common Lisp runs CMSC 471.
    pub lisp: Lisp,
    /// Where that Lisp is, if it is not on `PATH`.
    pub lisp_program: Option<PathBuf>,
    /// More files or folders that a runtime needs to read.
    pub readable: Vec<PathBuf>,
    /// Resident memory of all of a case's processes together.
    pub memory_mb: u32,
    /// Processes and threads at one time.
    pub processes: u32,
    /// What a case may write to its working folder.
    pub scratch_mb: u32,
    /// What a case may print.
    pub output_mb: u32,
    /// How much longer than its CPU limit a case may sleep or wait.
    pub wait_seconds: f64,
    /// CPU time for the top level of a Python or Lisp hand-in.
    pub load_seconds: f64,
    /// CPU time for a build.
    pub build_seconds: f64,
    /// Languages other than Python, Lisp and Rust, by name.
    pub languages: BTreeMap<String, OtherLanguage>,
}

/// A Common Lisp that the grader can drive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Lisp {
    /// Steel Bank Common Lisp, which compiles.
    Sbcl,
    /// GNU CLISP, which the course used.
    Clisp,
}

/// How to build and run a language. Lines are split as a shell would, but no shell runs them.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OtherLanguage {
    /// The file that marks a hand-in as written in this language.
    pub entry: String,
    /// Run once for a hand-in.
    pub build: Option<String>,
    /// Run for each case, followed by `PUZZLE ALGORITHM LIMIT`.
    pub run: String,
    /// Succeeds if the tools work. If it fails, a hand-in that failed is held.
    pub check: Option<String>,
}

impl Default for RunSettings {
    fn default() -> Self {
        // Java sizes its heap and threads by the machine unless it is told, and a grade may not.
        let java = OtherLanguage {
            entry: "RushHour.java".into(),
            build: Some("javac -encoding UTF-8 -nowarn -d . RushHour.java".into()),
            run: "java -Xmx2g -Xms64m -Xss64m -XX:+UseSerialGC -XX:TieredStopAtLevel=1 RushHour"
                .into(),
            check: Some("javac -version".into()),
        };
        Self {
            python3: None,
            python2: None,
            lisp: Lisp::Sbcl,
            lisp_program: None,
            readable: Vec::new(),
            memory_mb: 1024,
            processes: 64,
            scratch_mb: 64,
            output_mb: 64,
            wait_seconds: 2.0,
            load_seconds: 15.0,
            build_seconds: 60.0,
            languages: BTreeMap::from([("java".into(), java)]),
        }
    }
}

impl RunSettings {
    /// Refuses values under which a correct program could not pass.
    pub fn check(&self) -> Result<(), String> {
        let ranges = [
            ("memory_mb", f64::from(self.memory_mb), 128.0),
            ("processes", f64::from(self.processes), 32.0),
            ("scratch_mb", f64::from(self.scratch_mb), 1.0),
            ("output_mb", f64::from(self.output_mb), 1.0),
            ("wait_seconds", self.wait_seconds, 0.1),
            ("load_seconds", self.load_seconds, 0.5),
            ("build_seconds", self.build_seconds, 1.0),
        ];
        for (key, value, least) in ranges {
            if !(least..=100_000.0).contains(&value) {
                return Err(format!("run.{key} is {value}, but must be from {least} to 100000"));
            }
        }
        self.languages.iter().try_for_each(|(name, other)| {
            other.check_lines().map_err(|cause| format!("run.languages.{name}: {cause}"))
        })
    }
}

impl OtherLanguage {
    /// The lines that are given.
    pub fn lines(&self) -> impl Iterator<Item = &String> {
        self.build.iter().chain([&self.run]).chain(&self.check)
    }

    fn check_lines(&self) -> Result<(), String> {
        if self.entry.is_empty() || self.entry.contains(['/', '\\']) {
            return Err(format!("entry must be a file's name, but is {:?}", self.entry));
        }
        match self.lines().find(|line| words(line).is_empty()) {
            Some(line) => Err(format!("{line:?} is empty or has a quote that is not closed")),
            None => Ok(()),
        }
    }
}

/// The words of a line. There are none if it cannot be split.
pub fn words(line: &str) -> Vec<String> {
    shlex::split(line).unwrap_or_default()
}
