//! What can keep a hand-in from being run, through no doing of the student's.

use std::path::PathBuf;

use super::Crash;

/// A fault holds the submission. It is never a grade and is never stored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The interpreter or the compiler is not installed.
    Missing {
        program: String,
        /// The key under `[run]` that can name it, and the path that is given there.
        setting: Option<(&'static str, Option<PathBuf>)>,
        /// What came of running the hand-in without it.
        without: Option<Box<Crash>>,
    },
    /// It is installed, but fails with these words before it gets to the hand-in.
    Broken { program: String, said: String },
    /// The shell that started the grader set the limit of this `ulimit` flag too low.
    InheritedLimit(char),
    /// The kernel killed the program because the machine is short of memory.
    OutOfMemory,
    /// The system's words for anything else, such as a full disk.
    System(String),
    /// A bug in the grader.
    Bug,
}

impl From<std::io::Error> for Fault {
    fn from(error: std::io::Error) -> Self {
        Self::System(error.to_string())
    }
}
