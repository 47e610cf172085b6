//! Unconfined running on any system: a process for each case, timed by the wall clock.
//! Memory and processes are not limited, and only the process that was started is stopped.

use std::ffi::OsString;
use std::fs::{self, File, Metadata, ReadDir};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use tempfile::NamedTempFile;

use super::{Confinement, Exchange};
use crate::model::{Limit, Stop};
use crate::run::limits::{ANSWER_BYTES, ANSWER_TOO_LONG, Budget};
use crate::run::workspace::Workspace;

pub fn check(confinement: Confinement) -> Result<(), String> {
    if confinement == Confinement::None { Ok(()) } else { Err("that takes Linux".into()) }
}

pub struct Sandbox;

impl Sandbox {
    pub fn new(_: Confinement, _: &[PathBuf], _: &[PathBuf], _: &Path) -> io::Result<Self> {
        Ok(Self)
    }

    pub fn run(
        &self,
        mut command: Command,
        budget: &Budget,
        workspace: &mut Workspace,
    ) -> io::Result<Stop> {
        run(command.stdin(Stdio::null()), budget, 0.0, workspace)
    }
}

fn run(
    command: &mut Command,
    budget: &Budget,
    grace: f64,
    workspace: &mut Workspace,
) -> io::Result<Stop> {
    let mut child =
        command.stdout(workspace.stdout.writer()?).stderr(workspace.stderr.writer()?).spawn()?;
    let (start, idle) = (Instant::now(), Limit::Idle { seconds: budget.idle_seconds });
    loop {
        thread::sleep(Duration::from_millis(5));
        let status = child.try_wait()?;
        let late = start.elapsed().as_secs_f64() > budget.idle_seconds + grace;
        let limit = if late { Ok(Some(idle)) } else { workspace.inspect(budget, 0) };
        match (limit, status) {
            (Ok(None), None) => {}
            (Ok(None), Some(status)) => return Ok(Stop::Exited(status.code().unwrap_or(-1))),
            (limit, _) => {
                child.kill().and_then(|()| child.wait())?;
                return Ok(Stop::At(limit?.unwrap_or(idle)));
            }
        }
    }
}

/// Stands in for a warm interpreter, by running the top level again before each case.
pub struct Server {
    command: Command,
    replies: NamedTempFile,
    /// The request that loads the hand-in, and how long that took.
    loaded: Option<(String, f64)>,
}

impl Server {
    pub fn start(
        _: &Sandbox,
        mut command: Command,
        _: &Budget,
        _: &mut Workspace,
    ) -> io::Result<Self> {
        let replies = NamedTempFile::new()?;
        command.env("RUSH_HOUR_REPLIES", replies.path());
        Ok(Self { command, replies, loaded: None })
    }

    pub fn is_loaded(&self) -> bool {
        self.loaded.is_some()
    }

    pub fn load(
        &mut self,
        request: &str,
        budget: &Budget,
        workspace: &mut Workspace,
    ) -> io::Result<Exchange> {
        let start = Instant::now();
        let exchange = self.exchange(request, budget, 0.0, workspace)?;
        let ready = exchange.stop == Stop::SUCCESS && exchange.replies.ends_with(b"\nready\n");
        self.loaded = ready.then(|| (request.into(), start.elapsed().as_secs_f64()));
        Ok(exchange)
    }

    pub fn call(
        &mut self,
        request: &str,
        budget: &Budget,
        workspace: &mut Workspace,
    ) -> io::Result<Exchange> {
        let (load, seconds) = self.loaded.clone().unwrap_or_default();
        let mut exchange =
            self.exchange(&format!("{load}\n{request}\tself"), budget, seconds, workspace)?;
        let loading = exchange.replies.windows(7).position(|bytes| bytes == b"\nready\n");
        exchange.replies.drain(..loading.unwrap_or(0));
        Ok(exchange)
    }

    fn exchange(
        &mut self,
        lines: &str,
        budget: &Budget,
        grace: f64,
        workspace: &mut Workspace,
    ) -> io::Result<Exchange> {
        let mut requests = tempfile::tempfile()?;
        writeln!(requests, "{lines}")?;
        requests.rewind()?;
        self.replies.as_file().set_len(0)?;
        let stop = run(self.command.stdin(requests), budget, grace, workspace)?;
        let mut replies = Vec::new();
        self.replies.reopen()?.take(ANSWER_BYTES as u64 + 1).read_to_end(&mut replies)?;
        let stop = if replies.len() > ANSWER_BYTES { ANSWER_TOO_LONG } else { stop };
        Ok(Exchange { replies, stop })
    }

    pub fn unload(&mut self) -> io::Result<()> {
        self.loaded = None;
        Ok(())
    }
}

pub struct Tripwire;

impl Tripwire {
    pub fn new(_: &Path) -> Self {
        Self
    }

    pub fn tripped(&self) -> bool {
        true
    }
}

/// The variables without which programs or their linkers do not start on Windows and macOS.
pub fn needed_variables() -> Vec<(&'static str, OsString)> {
    let names = ["SYSTEMROOT", "TEMP", "ProgramData", "ProgramFiles(x86)", "JAVA_HOME", "SDKROOT"];
    names.into_iter().filter_map(|name| Some((name, env::var_os(name)?))).collect()
}

pub fn hand_over(path: &Path, executable: bool, _: Confinement) -> io::Result<()> {
    #[cfg(unix)]
    if executable {
        fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
    }
    let _ = (path, executable);
    Ok(())
}

pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    // Windows would give a form of path that few programs accept.
    if cfg!(windows) { std::path::absolute(path) } else { path.canonicalize() }
}

pub fn open_folder(path: &Path) -> io::Result<ReadDir> {
    fs::read_dir(path)
}

pub fn let_through(_: &Path, _: Confinement) -> io::Result<()> {
    Ok(())
}

pub fn reset_flags(_: &File) -> io::Result<()> {
    Ok(())
}

#[cfg(unix)]
pub fn identity(metadata: &Metadata) -> u64 {
    std::os::unix::fs::MetadataExt::ino(metadata)
}

#[cfg(not(unix))]
pub fn identity(_: &Metadata) -> u64 {
    0
}

pub fn is_executable(_: &Metadata) -> bool {
    true
}

pub fn is_own_folder(metadata: &Metadata) -> bool {
    metadata.is_dir()
}

pub fn kills_for_memory() -> Option<u64> {
    None
}

pub fn inherited_limit(_: &Budget) -> Option<char> {
    None
}
