//! Owners, modes and flags of files.

use std::fs::{self, File, Metadata, Permissions, ReadDir};
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use rustix::fs::inotify::{self, CreateFlags, WatchFlags};
use rustix::fs::{Access, OFlags};

use super::sandbox::NOBODY;
use crate::run::platform::Confinement;

/// Makes a file or folder of ours the hand-in's to use, whatever our umask is.
pub fn hand_over(path: &Path, executable: bool, confinement: Confinement) -> io::Result<()> {
    if confinement == Confinement::Stranger {
        std::os::unix::fs::lchown(path, Some(NOBODY), Some(NOBODY))?;
    }
    if executable { set_mode(path, 0o700) } else { Ok(()) }
}

/// Lets a hand-in, and if it can be helped no other user, read a file or a folder.
pub fn let_through(path: &Path, confinement: Confinement) -> io::Result<()> {
    match confinement {
        Confinement::Stranger => set_mode(path, if path.is_dir() { 0o755 } else { 0o644 }),
        _ => set_mode(path, 0o700),
    }
}

fn set_mode(path: &Path, mode: u32) -> io::Result<()> {
    fs::set_permissions(path, Permissions::from_mode(mode))
}

/// Lists a folder, even one that a program made with a mode that shuts us out.
pub fn open_folder(path: &Path) -> io::Result<ReadDir> {
    if rustix::fs::access(path, Access::READ_OK | Access::WRITE_OK | Access::EXEC_OK).is_err() {
        set_mode(path, 0o700)?;
    }
    fs::read_dir(path)
}

/// Tells whether anything in a folder was touched, at less cost than looking at each file.
pub struct Tripwire(Option<OwnedFd>);

impl Tripwire {
    /// A user may have only so many, so there is no failure: one that is not set always trips.
    pub fn new(folder: &Path) -> Self {
        let events = WatchFlags::CREATE
            | WatchFlags::DELETE
            | WatchFlags::MOVE
            | WatchFlags::MODIFY
            | WatchFlags::CLOSE_WRITE;
        let watch = inotify::init(CreateFlags::CLOEXEC | CreateFlags::NONBLOCK).ok();
        Self(watch.filter(|watch| inotify::add_watch(watch, folder, events).is_ok()))
    }

    /// Whether something directly in the folder may have changed since this was last asked.
    pub fn tripped(&self) -> bool {
        let Some(watch) = &self.0 else { return true };
        let events = || rustix::io::read(watch, &mut [0; 4096]).ok();
        std::iter::from_fn(events).take(1000).count() > 0
    }
}

/// Clears flags such as `O_APPEND`, which all who share a descriptor also share.
pub fn reset_flags(file: &File) -> io::Result<()> {
    Ok(rustix::fs::fcntl_setfl(file, OFlags::empty())?)
}

/// A number that tells a file from one that was renamed into its place.
pub fn identity(metadata: &Metadata) -> u64 {
    metadata.ino()
}

pub fn is_executable(metadata: &Metadata) -> bool {
    metadata.mode() & 0o100 != 0
}

pub fn is_own_folder(metadata: &Metadata) -> bool {
    metadata.is_dir() && metadata.uid() == rustix::process::geteuid().as_raw()
}

/// A path without links.
pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize()
}
