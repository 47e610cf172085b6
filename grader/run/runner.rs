//! What is shared by all the hand-ins of a class: the runtimes, the boards and the workers.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{env, thread};

use anyhow::{Result, anyhow};
use include_dir::{Dir, include_dir};
use rush_hour::Board;
use rush_hour::formats::Format;

use super::limits::Budget;
use super::plan::{self, Plan};
use super::platform::{self, Confinement};
use super::runtime::{Kind, Runtime};
use super::workers::{Worker, Workers};
use crate::course::RunSettings;
use crate::model::{Fault, Language};

/// This stage's own source. Unlike the executable, it stays the same when a puzzle is built in.
static SOURCE: Dir = include_dir!("$CARGO_MANIFEST_DIR/grader/run");

/// Runs the hand-ins of a class, from any number of threads. Dropping it removes its files.
pub struct Runner {
    pub(super) settings: RunSettings,
    pub(super) confinement: Confinement,
    pub(super) cs440_boards: Plan,
    pub(super) cmsc471_boards: Plan,
    hidden: Vec<PathBuf>,
    // These wait until they are needed, since a rerun often has nothing to run.
    runtimes: HashMap<Kind, OnceLock<Result<Runtime, Fault>>>,
    workers: OnceLock<Result<Workers, Fault>>,
}

impl Runner {
    /// A runner that puts `boards` in every working folder. It starts no process yet.
    ///
    /// # Errors
    /// If it is to confine and the system cannot.
    pub fn new(settings: &RunSettings, boards: &[(String, Board)], confined: bool) -> Result<Self> {
        Self::with(settings, boards, if confined { Confinement::Full } else { Confinement::None })
    }

    /// A runner for root in a throw-away container whose kernel lacks Landlock. Hand-ins run as
    /// the user `nobody`, so only files' modes keep them out; every other guard is in place.
    pub fn as_stranger(settings: &RunSettings, boards: &[(String, Board)]) -> Result<Self> {
        Self::with(settings, boards, Confinement::Stranger)
    }

    fn with(
        settings: &RunSettings,
        boards: &[(String, Board)],
        confinement: Confinement,
    ) -> Result<Self> {
        platform::check(confinement).map_err(|why| {
            anyhow!(
                "This system cannot confine students' programs: {why}. \
                 If you trust the code, run it with --unconfined."
            )
        })?;
        let kinds = [Kind::Python3, Kind::Python2, Kind::NewestPython, Kind::Lisp, Kind::Rust];
        let kinds = kinds.into_iter().chain(settings.languages.keys().cloned().map(Kind::Other));
        let runner = Self {
            settings: settings.clone(),
            confinement,
            cs440_boards: plan::boards(boards, Format::Cs440),
            cmsc471_boards: plan::boards(boards, Format::Cmsc471),
            hidden: Vec::new(),
            runtimes: kinds.map(|kind| (kind, OnceLock::new())).collect(),
            workers: OnceLock::new(),
        };
        let binaries =
            ["grader", "rush-hour"].map(which::which_all).into_iter().flatten().flatten();
        let own =
            env::current_exe().into_iter().flat_map(|exe| [exe.with_file_name("rush-hour"), exe]);
        Ok(runner.hiding(binaries.chain(own).chain(env::home_dir()).chain(env::current_dir())))
    }

    /// Keeps these from hand-ins even if they lie inside a language's runtime.
    #[must_use]
    pub fn hiding(mut self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        self.hidden.extend(paths.into_iter().map(|path| path.as_ref().to_path_buf()));
        self
    }

    /// A text that changes with anything here that could change an answer in this language.
    pub fn fingerprint(&self, language: &Language) -> String {
        let stamp = |kind| self.runtime(&kind).map(Runtime::fingerprint).unwrap_or_default();
        let runtime = match language {
            // Each takes a start of that Python, which is much of the time of a rerun.
            Language::Python => thread::scope(|scope| {
                scope.spawn(|| stamp(Kind::Python2));
                [Kind::NewestPython, Kind::Python3, Kind::Python2].map(stamp).concat()
            }),
            Language::Lisp => stamp(Kind::Lisp),
            Language::Rust => stamp(Kind::Rust),
            Language::Other(name) => stamp(Kind::Other(name.clone())),
        };
        let mut source = DefaultHasher::new();
        hash(&SOURCE, &mut source);
        let rules = (language, &self.settings, self.confinement, self.inherited_limit());
        format!("{runtime}{rules:?} {}", source.finish())
    }

    pub(super) fn inherited_limit(&self) -> Option<char> {
        platform::inherited_limit(&Budget::load(&self.settings))
    }

    pub(super) fn runtime(&self, kind: &Kind) -> Result<&Runtime, Fault> {
        let find = || match kind {
            Kind::NewestPython => {
                Runtime::newest_python(self.runtime(&Kind::Python3)?, &self.settings)
            }
            _ => Runtime::find(kind, &self.settings),
        };
        self.runtimes.get(kind).ok_or(Fault::Bug)?.get_or_init(find).as_ref().map_err(Fault::clone)
    }

    pub(super) fn lease(&self, kind: &Kind) -> Result<Lease<'_>, Fault> {
        let runtime = self.runtime(kind)?;
        let workers = self.workers.get_or_init(|| Ok(Workers::new(self.confinement)?));
        let workers = workers.as_ref().map_err(Fault::clone)?;
        Ok(Lease { runner: self, runtime, workers, worker: None })
    }
}

/// A hand-in's claim to a worker, which is free again when this is dropped.
pub struct Lease<'a> {
    runner: &'a Runner,
    pub runtime: &'a Runtime,
    pub workers: &'a Workers,
    worker: Option<Worker>,
}

impl<'a> Lease<'a> {
    pub fn settings(&self) -> &'a RunSettings {
        &self.runner.settings
    }

    /// Does `work` in the worker. A worker in which something went wrong is never used again.
    pub fn with_worker<T>(
        &mut self,
        work: impl FnOnce(&mut Worker) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let mut worker = match self.worker.take() {
            Some(worker) => worker,
            None => self.workers.take(self.runtime, &self.runner.hidden)?,
        };
        let result = work(&mut worker)?;
        self.worker = Some(worker).filter(|worker| !worker.workspace.changes.too_many);
        Ok(result)
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        if let Some(worker) = self.worker.take() {
            self.workers.give_back(&self.runtime.kind, worker);
        }
    }
}

fn hash(dir: &Dir, hasher: &mut DefaultHasher) {
    dir.files().for_each(|file| hasher.write(file.contents()));
    dir.dirs().for_each(|dir| hash(dir, hasher));
}
