//! A program's working folder: laid out to a plan, measured, and put back after each case.
//!
//! One folder serves many hand-ins, and only what differs is written, because writing all the
//! course's boards would take longer than most cases do.

use std::collections::HashMap;
use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::limits::{SCRATCH_DEPTH, SCRATCH_ENTRIES};
use super::plan::{self, Content, Plan};
use super::platform::{self, Confinement, Tripwire};

/// Every file that we write is dated to this second, so that any later write shows.
fn planting_time() -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000)
}

/// How the folder differs from its plan.
#[derive(Debug, Default)]
pub struct Changes {
    /// The files that the program made or changed.
    pub files: Vec<String>,
    /// Their size.
    pub bytes: u64,
    /// Whether it made more entries, or deeper ones, than are looked at.
    pub too_many: bool,
    /// Whether a file of the plan was changed or removed.
    pub damaged: bool,
    entries: usize,
    intact: usize,
}

impl Changes {
    /// Whether there is no difference.
    pub fn is_empty(&self) -> bool {
        self.entries == 0 && !self.damaged
    }
}

/// A working folder.
pub struct Scratch {
    root: PathBuf,
    confinement: Confinement,
    planted: Plan,
    identities: HashMap<String, u64>,
    /// Whether the folder is known to hold just what was planted.
    clean: bool,
    tripwire: Tripwire,
}

impl Scratch {
    /// Makes the folder.
    pub fn new(root: PathBuf, confinement: Confinement) -> io::Result<Self> {
        fs::create_dir(&root)?;
        platform::hand_over(&root, true, confinement)?;
        let (planted, identities) = Default::default();
        Ok(Self {
            tripwire: Tripwire::new(&root),
            root,
            confinement,
            planted,
            identities,
            clean: true,
        })
    }

    pub fn path(&self) -> &Path {
        &self.root
    }

    /// Makes the folder hold `plan` and nothing else.
    pub fn lay_out(&mut self, plan: &Plan) -> io::Result<()> {
        if self.clean && self.planted == *plan {
            return Ok(());
        }
        let stale = |path: &&String| !plan.contains_key(*path);
        let stale: Vec<String> = self.planted.keys().filter(stale).cloned().collect();
        for path in stale {
            self.planted.remove(&path);
            self.identities.remove(&path);
            self.clean &= !path.contains('/') && fs::remove_file(self.root.join(path)).is_ok();
        }
        if !self.clean {
            self.planted = self.sweep()?;
            self.clean = true;
        }
        for (path, content) in plan {
            if self.planted.get(path) != Some(content) {
                self.plant(path, content)?;
            }
        }
        Ok(())
    }

    /// Writes one file of the plan anew, and leaves the rest as it is.
    pub fn plant(&mut self, path: &str, content: &Content) -> io::Result<()> {
        match self.write(path, content) {
            // The student cannot have had a file of such a name, so nothing needs it.
            Err(error) if error.kind() == io::ErrorKind::InvalidFilename => Ok(()),
            result => result,
        }
    }

    fn write(&mut self, path: &str, content: &Content) -> io::Result<()> {
        for (end, _) in path.match_indices('/') {
            let folder = self.root.join(&path[..end]);
            fs::create_dir_all(&folder)?;
            platform::hand_over(&folder, true, self.confinement)?;
        }
        let target = self.root.join(path);
        remove(&target)?;
        let mut file = File::create_new(&target)?;
        file.write_all(&content.bytes)?;
        file.set_modified(planting_time())?;
        platform::hand_over(&target, content.executable, self.confinement)?;
        self.identities.insert(path.into(), platform::identity(&file.metadata()?));
        self.planted.insert(path.into(), content.clone());
        Ok(())
    }

    /// Notes that a program has had the folder since it was last looked at.
    pub fn distrust(&mut self) {
        self.clean = false;
    }

    /// Looks at what a program has done so far.
    pub fn changes(&mut self) -> Changes {
        let mut changes = Changes::default();
        let flat = || !self.planted.keys().any(|path| path.contains('/'));
        if !self.tripwire.tripped() && self.clean && flat() {
            return changes;
        }
        self.survey(&self.root, "", &mut changes);
        changes.damaged = changes.intact != self.planted.len();
        self.clean = changes.is_empty();
        changes
    }

    /// The program may be running, so an entry that cannot be read is one that has just gone.
    fn survey(&self, folder: &Path, prefix: &str, changes: &mut Changes) {
        for entry in platform::open_folder(folder).into_iter().flatten().flatten() {
            let Ok(metadata) = entry.metadata() else { continue };
            let path = format!("{prefix}{}", entry.file_name().to_string_lossy());
            if self.is_intact(&path, &metadata) {
                changes.intact += 1;
                continue;
            }
            let planned = metadata.is_dir() && plan::inside(&self.planted, &path).is_some();
            changes.entries += usize::from(!planned);
            changes.too_many |= changes.entries > SCRATCH_ENTRIES;
            changes.too_many |= !planned && path.matches('/').count() >= SCRATCH_DEPTH;
            if changes.too_many {
                return;
            } else if metadata.is_dir() {
                self.survey(&entry.path(), &format!("{path}/"), changes);
            } else {
                changes.bytes = changes.bytes.saturating_add(metadata.len());
                changes.files.push(path);
            }
        }
    }

    /// Removes all that is not as it was planted, and returns the rest.
    fn sweep(&self) -> io::Result<Plan> {
        let mut kept = Plan::new();
        for entry in platform::open_folder(&self.root)? {
            let entry = entry?;
            let metadata = entry.metadata()?;
            let path = entry.file_name().to_string_lossy().into_owned();
            if self.is_intact(&path, &metadata) {
                kept.insert(path.clone(), self.planted[&path].clone());
            } else {
                // A planned folder goes too: it may be the program's own, with another mode.
                remove(&entry.path())?;
            }
        }
        Ok(kept)
    }

    fn is_intact(&self, path: &str, metadata: &Metadata) -> bool {
        self.planted.get(path).is_some_and(|content| {
            metadata.is_file()
                && metadata.len() == content.bytes.len() as u64
                && metadata.modified().is_ok_and(|time| time == planting_time())
                && self.identities.get(path) == Some(&platform::identity(metadata))
        })
    }
}

/// Removes a file or a folder, if it is there, whatever modes a program gave its folders.
pub fn remove(path: &Path) -> io::Result<()> {
    match fs::symlink_metadata(path) {
        Ok(metadata) if metadata.is_dir() => fs::remove_dir_all(path).or_else(|_| {
            let entries: Vec<_> = platform::open_folder(path)?.collect::<io::Result<_>>()?;
            entries.iter().try_for_each(|entry| remove(&entry.path()))?;
            fs::remove_dir(path)
        }),
        Ok(_) => fs::remove_file(path),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        Err(error) => Err(error),
    }
}
