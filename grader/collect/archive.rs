//! Opens a zip or tar archive as a folder.
//!
//! No member is ever written under its own name, so none can land outside the archive.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::sync::{Arc, Mutex, PoisonError};

use flate2::read::MultiGzDecoder;
use zip::ZipArchive;

use super::names;
use super::node::{Body, Node};
use crate::model::Unusable;

/// An archive that is larger than this waits in a file without a name, not in memory.
const IN_MEMORY: usize = 1 << 20;
/// No real path has more parts, and no file system takes a longer part.
const PATH_PARTS: usize = 64;
const PART_BYTES: usize = 255;

trait Source: Read + Seek + Send {}
impl<T: Read + Seek + Send> Source for T {}

enum Store {
    Zip(ZipArchive<Box<dyn Source>>),
    Tar(Box<dyn Source>),
}

/// A file in an archive.
#[derive(Clone)]
pub struct Member {
    store: Arc<Mutex<Store>>,
    /// Its index in a zip, or its offset in a tar.
    place: u64,
    /// What the archive says that it unpacks to. No more than this is ever read.
    pub size: u64,
}

impl Member {
    pub fn copy_to(&self, sink: &mut dyn Write) -> io::Result<u64> {
        let copied = match &mut *self.store.lock().unwrap_or_else(PoisonError::into_inner) {
            // The checksum is verified on reading past the end.
            Store::Zip(zip) => {
                io::copy(&mut zip.by_index(self.place as usize)?.take(self.size + 1), sink)?
            }
            Store::Tar(tar) => {
                tar.seek(SeekFrom::Start(self.place))?;
                io::copy(&mut tar.take(self.size), sink)?
            }
        };
        if copied == self.size { Ok(copied) } else { Err(io::ErrorKind::InvalidData.into()) }
    }
}

/// How much may still be unpacked.
pub struct Budget {
    limit: u64,
    left: u64,
}

impl Budget {
    pub fn new(limit: u64) -> Budget {
        Budget { limit, left: limit }
    }

    fn spend(&mut self, bytes: u64) -> Result<(), Unusable> {
        self.left = self
            .left
            .checked_sub(bytes)
            .ok_or(Unusable::UnpacksToMoreThan { bytes: self.limit })?;
        Ok(())
    }
}

/// The archive as a folder with its stem for a name.
pub fn open(archive: &Node, budget: &mut Budget) -> Result<Node, Unusable> {
    let source: Box<dyn Source> = match &archive.body {
        Body::File(path) => Box::new(BufReader::new(fs::File::open(path)?)),
        _ => {
            let mut copy = tempfile::spooled_tempfile(IN_MEMORY);
            archive.copy_to(&mut copy, budget.limit)?;
            Box::new(copy)
        }
    };
    let body = index(source, budget).map_err(|why| match why {
        Unusable::Unreadable(said) => Unusable::CannotUnpack(said),
        why => why,
    })?;
    Ok(Node::new(names::stem(&archive.name), body))
}

/// Goes by the content, since students rename one kind of archive to another.
fn index(mut source: Box<dyn Source>, budget: &mut Budget) -> Result<Body, Unusable> {
    let mut head = Vec::new();
    source.rewind()?;
    (&mut source).take(262).read_to_end(&mut head)?;
    source.rewind()?;
    if head.starts_with(b"\x1f\x8b") {
        index_tar(MultiGzDecoder::new(source), budget)
    } else if head.get(257..) == Some(b"ustar") && !head.starts_with(b"PK\x03\x04") {
        index_tar(source, budget)
    } else {
        index_zip(source, budget)
    }
}

fn index_zip(source: Box<dyn Source>, budget: &mut Budget) -> Result<Body, Unusable> {
    let zip = ZipArchive::new(source).map_err(io::Error::from)?;
    if zip.has_duplicate_names() {
        return Err(Unusable::Ambiguous);
    }
    let entries = zip.metadata();
    let store = Arc::new(Mutex::new(Store::Zip(zip)));
    let mut tree = Tree::default();
    for index in 0..entries.len() {
        let entry = entries.entry(index).map_err(io::Error::from)?;
        // Many tools write UTF-8 without saying so.
        let path = str::from_utf8(entry.name_raw())
            .map(Into::into)
            .or_else(|_| entry.name())
            .map_err(io::Error::from)?;
        let body = match () {
            () if entry.is_dir() => None,
            () if entry.is_symlink() => Some(Body::Unusable(Unusable::NotAFile)),
            () => {
                let (place, size) = (index as u64, entry.size());
                Some(Body::Member(Member { store: store.clone(), place, size }))
            }
        };
        // PowerShell puts a backslash between the parts of a path.
        tree.insert(&path.replace('\\', "/"), body);
    }
    let folder = Node::new("", tree.into_body());
    budget.spend(unpacked_size(&folder))?;
    Ok(folder.body)
}

/// A zip's members are unpacked one by one, so those that never are, cost nothing.
fn unpacked_size(node: &Node) -> u64 {
    match &node.body {
        Body::Member(member) => member.size,
        _ => node.own_children().iter().flatten().map(unpacked_size).fold(0, u64::saturating_add),
    }
}

fn index_tar(stream: impl Read, budget: &mut Budget) -> Result<Body, Unusable> {
    let mut copy = tempfile::spooled_tempfile(IN_MEMORY);
    let size = io::copy(&mut stream.take(budget.left + 1), &mut copy)?;
    // What a refused archive has cost stays spent, or a thousand of them would cost it each.
    budget.spend(size).inspect_err(|_| budget.left = 0)?;
    copy.rewind()?;

    let mut tar = tar::Archive::new(copy);
    let mut found = Vec::new();
    for entry in tar.entries_with_seek()? {
        let entry = entry?;
        let (path, kind) = (names::text(&entry.path_bytes()), entry.header().entry_type());
        found.push((path, kind, entry.raw_file_position(), entry.size()));
    }
    let store = Arc::new(Mutex::new(Store::Tar(Box::new(tar.into_inner()))));
    let mut tree = Tree::default();
    for (path, kind, place, size) in found {
        if kind.is_file() {
            tree.insert(&path, Some(Body::Member(Member { store: store.clone(), place, size })));
        } else if kind.is_dir() {
            tree.insert(&path, None);
        } else if !kind.is_pax_global_extensions() {
            tree.insert(&path, Some(Body::Unusable(Unusable::NotAFile)));
        }
    }
    Ok(tree.into_body())
}

#[derive(Default)]
struct Tree {
    folders: BTreeMap<String, Tree>,
    files: BTreeMap<String, Body>,
}

impl Tree {
    /// Adds a file, or a folder if there is no body.
    fn insert(&mut self, path: &str, body: Option<Body>) {
        let mut parts: Vec<_> = path.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
        let unfit = |part: &&str| *part == ".." || part.len() > PART_BYTES || part.contains('\0');
        if parts.len() > PATH_PARTS || parts.iter().any(unfit) {
            self.files.insert(path.into(), Body::Unusable(Unusable::PathLeavesArchive));
            return;
        }
        let file = body.and_then(|body| Some((parts.pop()?.to_owned(), body)));
        let folder =
            parts.iter().fold(self, |tree, &part| tree.folders.entry(part.into()).or_default());
        folder.files.extend(file);
    }

    fn into_body(self) -> Body {
        let folders = self.folders.into_iter().map(|(name, tree)| (name, tree.into_body()));
        Body::Packed(folders.chain(self.files).map(|(name, body)| Node::new(name, body)).collect())
    }
}
