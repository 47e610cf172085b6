//! Finds each student's hand-in in a folder or a download.
//!
//! [`Class::find`] reads only names. A submission's files are read by [`Submission::open`], so
//! that memory holds one hand-in for each worker, however large the class.

mod archive;
mod attachments;
mod choose;
mod gather;
mod layout;
mod limits;
mod listing;
mod mentions;
mod names;
mod node;
mod platforms;
mod programs;
mod roster;
mod sentence;
mod submission;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};

use crate::model as hand_in;
#[cfg(test)]
pub use hand_in::File;
pub use hand_in::{Attachment, HandIn, Language, Student};
use layout::Layout;
use node::Node;
pub use programs::Kinds;
pub use submission::{Contents, Submission};

/// Everyone who handed something in.
pub struct Class {
    /// In the order of their names, no two of which are the same.
    pub submissions: Vec<Submission>,
    /// Sentences for the instructor about what was not taken for a submission.
    pub notes: Vec<String>,
}

impl Class {
    /// The class, or the one hand-in, at `path`. Nothing at a canonical path in `skip` is anyone's.
    pub fn find(path: &Path, kinds: &Kinds, skip: &[PathBuf]) -> Result<Class> {
        let (path, root) = root(path, skip)?;
        let unreadable = |why| anyhow!("{} {why}", path.display());
        let mut notes = Vec::new();
        let layout = if root.is_folder() || root.is_archive() {
            layout::of(&root, kinds, &mut notes).map_err(unreadable)?
        } else {
            let kind = "is not a folder, a program, or a zip or tar archive";
            ensure!(kinds.is_source(&root.name), unreadable(kind.into()));
            let folder = Node::at(path.parent().unwrap_or(&path), &skip.into());
            let beside = folder.children().unwrap_or_default();
            Layout::Alone(layout::with_helpers(&root, &beside, kinds))
        };
        let submissions = match layout {
            Layout::Alone(parts) => vec![alone(&root, parts)],
            Layout::Class(nodes) => roster::submissions(nodes, kinds, &mut notes),
        };
        let found = notes.join(" ");
        ensure!(!submissions.is_empty(), "{} holds no submissions. {found}", path.display());
        Ok(Class { submissions, notes })
    }
}

impl Submission {
    /// The folder at `path` as one student's, whatever it holds.
    pub fn at(path: &Path) -> Result<Submission> {
        let (_, root) = root(path, &[])?;
        Ok(alone(&root, vec![root.clone()]))
    }
}

fn root(path: &Path, skip: &[PathBuf]) -> Result<(PathBuf, Node)> {
    let path = path.canonicalize().with_context(|| format!("cannot open {}", path.display()))?;
    let root = Node::at(&path, &Arc::from(skip));
    Ok((path, root))
}

fn alone(root: &Node, parts: Vec<Node>) -> Submission {
    let name = if root.is_folder() { &root.name } else { names::stem(&root.name) };
    let student = Student::new(name, None);
    Submission { student, parts, earlier: Vec::new(), notes: Vec::new() }
}
