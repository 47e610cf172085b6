//! Files and folders that look the same on disk and in an archive, and are read only on demand.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::WalkDir;

use super::archive::Member;
use super::names;
use crate::model::{PROGRESS, Unusable};

/// A file, a folder, or something that cannot be used as either.
#[derive(Clone)]
pub struct Node {
    /// Its name, with any byte that is not UTF-8 written as `\xNN`.
    pub name: String,
    /// Its name before a `-1` or the like was taken off, in case the student meant it.
    pub numbered: Option<String>,
    /// What it is.
    pub body: Body,
}

/// Where a node's content is.
#[derive(Clone)]
pub enum Body {
    /// A folder on disk, and the paths that are the instructor's and no part of any hand-in.
    Folder(PathBuf, Arc<[PathBuf]>),
    /// A file on disk.
    File(PathBuf),
    /// A link on disk, which counts for nothing until it is [followed](Node::followed).
    Link(PathBuf),
    /// A folder in an archive.
    Packed(Arc<[Node]>),
    /// A file in an archive.
    Member(Member),
    /// Anything else.
    Unusable(Unusable),
}

impl Node {
    pub fn new(name: impl Into<String>, body: Body) -> Node {
        Node { name: name.into(), numbered: None, body }
    }

    /// The file or folder at a canonical path, without whatever lies at the paths in `skip`.
    pub fn at(path: &Path, skip: &Arc<[PathBuf]>) -> Node {
        let name = names::text(path.file_name().unwrap_or(path.as_os_str()).as_encoded_bytes());
        let body = match fs::symlink_metadata(path) {
            Ok(found) if found.is_dir() => Body::Folder(path.into(), skip.clone()),
            Ok(found) if found.is_file() => Body::File(path.into()),
            Ok(found) if found.is_symlink() => Body::Link(path.into()),
            Ok(_) => Body::Unusable(Unusable::NotAFile),
            Err(error) => Body::Unusable(error.into()),
        };
        Node::new(name, body)
    }

    pub fn renamed(&self, name: &str) -> Node {
        Node::new(name, self.body.clone())
    }

    pub fn is_folder(&self) -> bool {
        matches!(self.body, Body::Folder(..) | Body::Packed(_))
    }

    pub fn is_file(&self) -> bool {
        matches!(self.body, Body::File(_) | Body::Member(_))
    }

    pub fn is_archive(&self) -> bool {
        self.is_file() && names::is_archive(&self.name)
    }

    /// Whether this is a folder that no student handed in: a hidden one, or a run's reports.
    pub fn is_aside(&self) -> bool {
        let has_progress = match &self.body {
            Body::Folder(path, _) => path.join(PROGRESS).is_dir(),
            Body::Packed(children) => children.iter().any(|child| child.name == PROGRESS),
            _ => return false,
        };
        let is_report = |child: &Node| names::is_paperwork(&child.name);
        let only_reports = || self.children().is_ok_and(|children| children.iter().all(is_report));
        self.name.starts_with('.') || has_progress && only_reports()
    }

    /// What a folder holds, by name, without the litter that systems and editors leave.
    pub fn children(&self) -> Result<Vec<Node>, Unusable> {
        let mut children = match &self.body {
            Body::Packed(children) => children.to_vec(),
            Body::Folder(path, skip) => list(path, skip)?,
            _ => Vec::new(),
        };
        children.retain(|child| !names::is_litter(&child.name, child.is_folder()));
        Ok(children)
    }

    /// What a folder in a hand-in holds, without what package managers and compilers put there.
    pub fn own_children(&self) -> Result<Vec<Node>, Unusable> {
        let mut children = self.children()?;
        let has = |name| children.iter().any(|child| child.name == name);
        let (environment, cargo) = (has("pyvenv.cfg") || has("conda-meta"), has("Cargo.toml"));
        children.retain(|child| match child.name.to_lowercase().as_str() {
            "site-packages" | "node_modules" | "pyvenv.cfg" | "conda-meta" => false,
            "bin" | "include" | "lib" | "lib64" | "scripts" | "share" => !environment,
            "target" => !cargo,
            _ => !child.is_aside(),
        });
        Ok(children)
    }

    /// A link as the file that it leads to, if that lies inside `folder`. Any other node as it is.
    pub fn followed(mut self, folder: &Node) -> Node {
        let Body::Link(link) = &self.body else { return self };
        let inside = |target: &Path| match &folder.body {
            Body::Folder(root, skip) => {
                let skipped = |path: &PathBuf| target.starts_with(path) && !root.starts_with(path);
                target.starts_with(root) && !skip.iter().any(skipped)
            }
            _ => false,
        };
        self.body = match link.canonicalize() {
            Ok(target) if !inside(&target) => Body::Unusable(Unusable::LinkLeadsOut),
            Ok(target) if target.is_file() => Body::File(target),
            Ok(_) => Body::Unusable(Unusable::NotAFile),
            Err(_) => Body::Unusable(Unusable::LinkLeadsNowhere),
        };
        self
    }

    /// A file's content. One that is larger than `limit` is refused without being read.
    pub fn read(&self, limit: u64) -> Result<Vec<u8>, Unusable> {
        let mut bytes = Vec::new();
        self.copy_to(&mut bytes, limit)?;
        Ok(bytes)
    }

    /// As [`Node::read`], into `sink`.
    pub fn copy_to(&self, sink: &mut dyn io::Write, limit: u64) -> Result<(), Unusable> {
        let too_large = || Unusable::LargerThan { bytes: limit };
        let copied = match &self.body {
            Body::File(path) => {
                let file = fs::File::open(path)?;
                if file.metadata().is_ok_and(|found| found.len() > limit) {
                    return Err(too_large());
                }
                io::copy(&mut file.take(limit), sink)
            }
            Body::Member(member) if member.size > limit => return Err(too_large()),
            Body::Member(member) => member.copy_to(sink),
            Body::Unusable(why) => return Err(why.clone()),
            _ => return Err(Unusable::NotAFile),
        };
        Ok(copied.map(drop)?)
    }
}

fn list(folder: &Path, skip: &Arc<[PathBuf]>) -> io::Result<Vec<Node>> {
    let mut children = Vec::new();
    for entry in WalkDir::new(folder).min_depth(1).max_depth(1).sort_by_file_name() {
        let path = match &entry {
            Ok(entry) => Some(entry.path()),
            // A child that cannot be opened is its own trouble, not the folder's.
            Err(error) => error.path().filter(|path| *path != folder),
        };
        match path {
            Some(path) if skip.iter().any(|skipped| skipped == path) => {}
            Some(path) => children.push(Node::at(path, skip)),
            None => return Err(entry.err().and_then(|e| e.into_io_error()).unwrap_or_else(lost)),
        }
    }
    Ok(children)
}

fn lost() -> io::Error {
    io::ErrorKind::NotFound.into()
}
