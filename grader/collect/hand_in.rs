//! What one student handed in, once the platform's packaging is gone.

use serde::{Deserialize, Serialize};

/// Who handed something in, as far as the download says.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Student {
    /// The submission's name in every report. No two in a class are the same.
    pub name: String,
    /// The platform's ID, by which a gradebook is matched.
    pub id: Option<String>,
    /// Whether the platform marked the attempt as late.
    pub late: bool,
}

/// What a program is written in.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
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
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attachment {
    /// What was asked for.
    pub what: String,
    /// The file's name, if it was handed in.
    pub found: Option<String>,
}
