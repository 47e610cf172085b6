//! The run's temporary folder, and the workers in it in which hand-ins run.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use tempfile::TempDir;

use super::platform::{self, Confinement, Sandbox, Server};
use super::runtime::{Kind, Runtime};
use super::scratch;
use super::workspace::Workspace;

const PREFIX: &str = "rush-hour-grader-";
const DRIVERS_FOLDER: &str = "drivers";
const LOCK: &str = "lock";

/// The programs that call a hand-in's functions, by file name.
const DRIVERS: [(&str, &str); 11] = [
    ("calling.py", include_str!("drivers/calling.py")),
    ("copying.py", include_str!("drivers/copying.py")),
    ("describe.py", include_str!("drivers/describe.py")),
    ("driver.py", include_str!("drivers/driver.py")),
    ("exercising.py", include_str!("drivers/exercising.py")),
    ("hand_in.py", include_str!("drivers/hand_in.py")),
    ("mending.py", include_str!("drivers/mending.py")),
    ("reading.py", include_str!("drivers/reading.py")),
    ("surroundings.py", include_str!("drivers/surroundings.py")),
    ("watching.py", include_str!("drivers/watching.py")),
    (
        "driver.lisp",
        concat!(
            include_str!("drivers/host.lisp"),
            include_str!("drivers/loader.lisp"),
            include_str!("drivers/answer.lisp"),
            include_str!("drivers/depth.lisp"),
            include_str!("drivers/summary.lisp"),
            include_str!("drivers/watching.lisp"),
            include_str!("drivers/mending.lisp"),
            include_str!("drivers/driver.lisp"),
        ),
    ),
];

/// A place where one hand-in at a time runs.
pub struct Worker {
    /// The warm interpreter. It comes first so that it is stopped before its folder is removed.
    pub server: Option<Server>,
    pub sandbox: Sandbox,
    pub workspace: Workspace,
}

impl Worker {
    /// A command that runs in the working folder and has none of our environment.
    pub fn command(&self, runtime: &Runtime, program: &Path) -> Command {
        let folder = self.workspace.scratch.path();
        let mut command = Command::new(program);
        command.current_dir(folder).env_clear().envs(runtime.environment.iter().cloned());
        command.env("HOME", folder).env("TMPDIR", folder).env("LC_ALL", "C.UTF-8");
        command.env("TERM", "xterm").env("USER", "student");
        command
    }
}

/// Makes workers, and keeps those that are not in use.
pub struct Workers {
    idle: Mutex<HashMap<Kind, Vec<Worker>>>,
    made: AtomicUsize,
    confinement: Confinement,
    root: PathBuf,
    /// Held for as long as this run lives, which tells other runs to leave the folder alone.
    _lock: File,
    _removed_on_drop: TempDir,
}

impl Workers {
    pub fn new(confinement: Confinement) -> io::Result<Self> {
        remove_abandoned();
        let folder = tempfile::Builder::new().prefix(PREFIX).tempdir()?;
        let root = platform::real_path(folder.path())?;
        platform::let_through(&root, confinement)?;
        // The lock gets its name only once it is held.
        let lock = File::create(root.join("new"))?;
        lock.lock()?;
        fs::rename(root.join("new"), root.join(LOCK))?;

        let drivers = root.join(DRIVERS_FOLDER);
        fs::create_dir(&drivers)?;
        platform::let_through(&drivers, confinement)?;
        for (name, source) in DRIVERS {
            fs::write(drivers.join(name), source)?;
            platform::let_through(&drivers.join(name), confinement)?;
        }
        let (idle, made) = Default::default();
        Ok(Self { idle, made, confinement, root, _lock: lock, _removed_on_drop: folder })
    }

    /// Where the driver of this name is.
    pub fn driver(&self, name: &str) -> PathBuf {
        self.root.join(DRIVERS_FOLDER).join(name)
    }

    /// A worker for this runtime, in which nothing in `hidden` can be read.
    pub fn take(&self, runtime: &Runtime, hidden: &[PathBuf]) -> io::Result<Worker> {
        let mut idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(worker) = idle.get_mut(&runtime.kind).and_then(Vec::pop) {
            return Ok(worker);
        }
        drop(idle);
        let number = self.made.fetch_add(1, Ordering::Relaxed);
        let workspace = Workspace::new(self.root.join(format!("{number:06}")), self.confinement)?;
        let readable = [&runtime.readable[..], &[self.root.join(DRIVERS_FOLDER)]].concat();
        let hidden = [hidden, std::slice::from_ref(&self.root)].concat();
        let sandbox = Sandbox::new(self.confinement, &readable, &hidden, workspace.scratch.path())?;
        Ok(Worker { server: None, sandbox, workspace })
    }

    /// Keeps a worker for the next hand-in, unless something of the last one cannot be got rid of.
    pub fn give_back(&self, kind: &Kind, mut worker: Worker) {
        let unloaded = worker.server.as_mut().map_or(Ok(()), Server::unload);
        worker.workspace.scratch.distrust();
        if unloaded.is_ok() {
            let mut idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner);
            idle.entry(kind.clone()).or_default().push(worker);
        }
    }
}

/// Removes the folders of runs that were killed, which hold copies of students' work.
fn remove_abandoned() {
    for entry in fs::read_dir(std::env::temp_dir()).into_iter().flatten().flatten() {
        let ours = entry.file_name().to_string_lossy().starts_with(PREFIX)
            && entry.metadata().is_ok_and(|metadata| platform::is_own_folder(&metadata));
        if ours && File::open(entry.path().join(LOCK)).is_ok_and(|lock| lock.try_lock().is_ok()) {
            // Another run may be removing it too.
            let _ = scratch::remove(&entry.path());
        }
    }
}
