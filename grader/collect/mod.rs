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
mod submission;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use layout::Layout;
use node::Node;
pub use programs::Kinds;
pub use submission::Submission;

use crate::model::{DownloadNote, Student, Trouble, Unusable};

/// Everyone who handed something in.
pub struct Class {
    /// In the order of their names, no two of which are the same.
    pub submissions: Vec<Submission>,
    /// What was not taken for a submission.
    pub notes: Vec<DownloadNote>,
}

impl Class {
    /// The class, or the one hand-in, at `path`. Nothing at a canonical path in `skip` is anyone's.
    pub fn find(path: &Path, kinds: &Kinds, skip: &[PathBuf]) -> Result<Class, Trouble> {
        let (path, root) = root(path, skip)?;
        let unusable = |why| Trouble { file: path.display().to_string(), why };
        let mut notes = Vec::new();
        let layout = if root.is_folder() || root.is_archive() {
            layout::of(&root, kinds, &mut notes).map_err(unusable)?
        } else if !kinds.is_source(&root.name) {
            return Err(unusable(Unusable::NoSubmission));
        } else {
            let folder = Node::at(path.parent().unwrap_or(&path), &skip.into());
            let beside = folder.children().unwrap_or_default();
            Layout::Alone(layout::with_helpers(&root, &beside, kinds))
        };
        let submissions = match layout {
            Layout::Alone(parts) => vec![alone(&root, parts)],
            Layout::Class(nodes) => roster::submissions(nodes, kinds, &mut notes),
        };
        Ok(Class { submissions, notes })
    }
}

impl Submission {
    /// The folder at `path` as one student's, whatever it holds.
    pub fn at(path: &Path) -> Result<Submission, Trouble> {
        let (_, root) = root(path, &[])?;
        Ok(alone(&root, vec![root.clone()]))
    }
}

fn root(path: &Path, skip: &[PathBuf]) -> Result<(PathBuf, Node), Trouble> {
    let path = path
        .canonicalize()
        .map_err(|error| Trouble { file: path.display().to_string(), why: error.into() })?;
    let root = Node::at(&path, &Arc::from(skip));
    Ok((path, root))
}

fn alone(root: &Node, parts: Vec<Node>) -> Submission {
    let name = if root.is_folder() { &root.name } else { names::stem(&root.name) };
    let student = Student::new(name, None);
    Submission { student, parts, earlier: Vec::new(), remarks: Vec::new() }
}
