//! Reads who handed in what from the names in a learning platform's download.

mod blackboard;
mod brightspace;
mod canvas;
mod gradescope;
mod moodle;

use regex_lite::Regex;

use super::node::Node;
use crate::model::{DownloadNote, Remark, Student};

/// One file or folder of a download, and whose it is.
pub struct Piece {
    /// Its student, under a name that a classmate may share.
    pub student: Student,
    /// The same for all of one student's pieces, and for no one else's.
    pub owner: String,
    /// Its attempt, as text that sorts by time. `None` where the download does not say.
    pub attempt: Option<String>,
    /// The file under the name that the student gave it, or the folder. `None` for a receipt.
    pub node: Option<Node>,
    /// What to tell the student.
    pub remark: Option<Remark>,
}

impl Piece {
    pub fn new(name: &str, id: Option<&str>, owner: String, node: Option<Node>) -> Piece {
        Piece { student: Student::new(name, id), owner, attempt: None, node, remark: None }
    }
}

/// Takes from `nodes` those that a platform named. What an instructor should know goes in `notes`.
pub fn claim(nodes: &mut Vec<Node>, notes: &mut Vec<DownloadNote>) -> Vec<Piece> {
    let mut pieces = gradescope::claim(nodes, notes);
    pieces.extend(moodle::claim(nodes));
    pieces.extend(blackboard::claim(nodes));
    pieces.extend(brightspace::claim(nodes));
    // Canvas's names have no word of their own, so it gets what is left.
    pieces.extend(canvas::claim(nodes));
    pieces
}

/// Takes from `nodes` those that `read` makes something of.
fn take<T>(nodes: &mut Vec<Node>, mut read: impl FnMut(&Node) -> Option<T>) -> Vec<T> {
    let mut taken = Vec::new();
    nodes.retain(|node| read(node).map(|found| taken.push(found)).is_none());
    taken
}

fn pattern(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}
