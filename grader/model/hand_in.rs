//! What one student handed in, once the platform's packaging is gone.

use serde::Serialize;

/// Who handed something in, as far as the download says.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Student {
    /// The submission's name in every report. No two in a class are the same.
    pub name: String,
    /// The name while no classmate has it too, such as `sam`.
    pub usual_name: String,
    /// The name that tells them from a namesake, such as `sam (103)`, `sam.py` or `sam/`.
    pub distinct_name: String,
    /// The platform's ID, by which a gradebook is matched.
    pub id: Option<String>,
    /// Whether the platform marked the attempt as late.
    pub late: bool,
    /// The same for all who handed in one piece of work together.
    pub team: Option<String>,
}

impl Student {
    /// A student who is on time, works alone and has met no namesake yet.
    pub fn new(name: &str, id: Option<&str>) -> Student {
        Student {
            name: name.into(),
            usual_name: name.into(),
            distinct_name: id.map_or(name.into(), |id| format!("{name} ({id})")),
            id: id.map(Into::into),
            ..Student::default()
        }
    }

    /// All that a report may have called them, as namesakes came and went.
    pub fn names(&self) -> [&str; 3] {
        [&self.name, &self.usual_name, &self.distinct_name]
    }
}

/// What a program is written in.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Language {
    /// CS 440, in Python 2 or 3.
    Python,
    /// CMSC 471.
    Lisp,
    /// One file, or a Cargo project without dependencies.
    Rust,
    /// A language with this name in the course's settings.
    Other(String),
}

/// One file of a hand-in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    /// Relative to the hand-in's folder, with `/` between its parts and never a `..`.
    pub path: String,
    /// Its content, as it was handed in.
    pub bytes: Vec<u8>,
}

/// A program and the files that it may need, in memory, so that the original is never touched.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HandIn {
    /// What it is written in.
    pub language: Language,
    /// The path of the file to run or build.
    pub entry: String,
    /// Its files, the entry included, sorted by path.
    pub files: Vec<File>,
}

/// A file that the assignment asks for and that a person marks, such as the essay.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Attachment {
    /// What was asked for.
    pub what: String,
    /// The file's name, if it was handed in.
    pub found: Option<String>,
}
