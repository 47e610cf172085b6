//! Writes what a class's grades look like to people and to other programs.

use serde::{Deserialize, Serialize};

use crate::collect::{Attachment, Student};
use crate::judge::Grade;

/// One submission, ready to report.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// Whose it is.
    pub student: Student,
    /// How it did.
    pub grade: Grade,
    /// The files that a person marks.
    pub attachments: Vec<Attachment>,
    /// Sentences for the instructor alone, such as whose program this one matches.
    pub private_notes: Vec<String>,
}
