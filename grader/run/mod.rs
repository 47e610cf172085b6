//! Runs a hand-in, confined and within its limits.
//!
//! A [`Runner`] serves a whole class. It lends each [`Program`] a *worker*: a working folder, the
//! confinement around it and, for Python and Lisp, an interpreter that is already warm.

mod compiled;
mod interpreted;
mod java;
mod limits;
mod lisp;
mod plan;
mod platform;
mod python;
mod pythons;
mod runtime;
mod scratch;
mod tidy;
mod workers;
mod workspace;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{env, thread};

use anyhow::{Result, anyhow};
use rush_hour::Board;
use rush_hour::formats::Format;

use crate::course::RunSettings;
pub use crate::model::Task;
use crate::model::{Answer, Cause, Crash, Ending, Fault, HandIn, Language, Question, Stop};
use limits::Budget;
use plan::Plan;
use platform::Confinement;
use runtime::{Kind, Runtime};
use workers::{Worker, Workers};

/// What the C library calls the errors with which confinement refuses a call.
const REFUSALS: [&str; 4] = [
    "Permission denied",
    "Function not implemented",
    "Operation not permitted",
    "Invalid cross-device link",
];

/// Runs the hand-ins of a class, from any number of threads. Dropping it removes its files.
pub struct Runner {
    settings: RunSettings,
    confinement: Confinement,
    cs440_boards: Plan,
    cmsc471_boards: Plan,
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

    /// A text that changes when what runs this language does, or the limits that it inherits.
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
        format!("{runtime}{:?} {:?}", self.confinement, self.inherited_limit())
    }

    fn inherited_limit(&self) -> Option<char> {
        platform::inherited_limit(&Budget::load(&self.settings))
    }

    /// Makes a hand-in ready to be called. It is built or loaded at the first call.
    pub fn start<'a>(&'a self, hand_in: &'a HandIn) -> Result<Program<'a>, Fault> {
        Ok(Program { runner: self, hand_in, solver: self.solver(hand_in)? })
    }

    fn solver<'a>(&'a self, hand_in: &'a HandIn) -> Result<Box<dyn Solver + Send + 'a>, Fault> {
        Ok(match &hand_in.language {
            Language::Python => Box::new(python::Python::new(self, hand_in)),
            Language::Lisp => Box::new(lisp::Lisp::new(self, hand_in)?),
            Language::Rust => Box::new(compiled::Compiled::rust(self, hand_in)?),
            Language::Other(name) => Box::new(compiled::Compiled::other(self, hand_in, name)?),
        })
    }

    fn runtime(&self, kind: &Kind) -> Result<&Runtime, Fault> {
        let find = || match kind {
            Kind::NewestPython => {
                Runtime::newest_python(self.runtime(&Kind::Python3)?, &self.settings)
            }
            _ => Runtime::find(kind, &self.settings),
        };
        self.runtimes.get(kind).ok_or(Fault::Bug)?.get_or_init(find).as_ref().map_err(Fault::clone)
    }

    fn lease(&self, kind: &Kind) -> Result<Lease<'_>, Fault> {
        let runtime = self.runtime(kind)?;
        let workers = self.workers.get_or_init(|| Ok(Workers::new(self.confinement)?));
        let workers = workers.as_ref().map_err(Fault::clone)?;
        Ok(Lease { runner: self, runtime, workers, worker: None })
    }
}

/// A hand-in in one language or another.
trait Solver {
    fn run(&mut self, question: &Question) -> Result<Answer, Fault>;
}

/// A hand-in that can be called.
pub struct Program<'a> {
    runner: &'a Runner,
    hand_in: &'a HandIn,
    solver: Box<dyn Solver + Send + 'a>,
}

impl Program<'_> {
    /// Calls it once, from clean state. A failure that may be the machine's is never an answer.
    pub fn run(&mut self, question: &Question) -> Result<Answer, Fault> {
        let mut result = self.run_until_not_killed(question);
        let has_failed = match &result {
            Ok(Answer { ending: ending @ (Ending::Crashed(_) | Ending::Stopped(..)), .. }) => {
                !ending.is_timeout()
            }
            Ok(_) | Err(Fault::Missing { .. }) => false,
            Err(_) => true,
        };
        if has_failed && let Some(flag) = self.runner.inherited_limit() {
            return Err(Fault::InheritedLimit(flag));
        }
        if let Ok(Answer { ending: Ending::Crashed(crash), .. }) = &mut result
            && self.runner.confinement != Confinement::None
        {
            blame_confinement(crash);
        }
        result
    }

    fn run_until_not_killed(&mut self, question: &Question) -> Result<Answer, Fault> {
        let killed = |answer: &Answer| matches!(answer.ending, Ending::Stopped(_, Stop::KILLED));
        if let Some(answer) = self.solver.run(question).ok().filter(|answer| !killed(answer)) {
            return Ok(answer);
        }
        // A fault, or a kill from outside, may be a passing one. Only the kernel's own count of
        // its kills turns the second into a fault, since a program can get itself killed.
        let shortages = platform::kills_for_memory();
        self.solver = self.runner.solver(self.hand_in)?;
        let answer = self.solver.run(question)?;
        if killed(&answer) && platform::kills_for_memory() != shortages {
            return Err(Fault::OutOfMemory);
        }
        Ok(answer)
    }
}

/// Every language passes on the C library's words for an error, so one rule serves them all.
fn blame_confinement(crash: &mut Crash) {
    let is_refusal = REFUSALS.iter().any(|words| crash.said.contains(words));
    if is_refusal && matches!(crash.cause, Cause::Raised | Cause::DoesNotBuild) {
        crash.cause = Cause::Refused;
    }
    crash.while_loading.iter_mut().for_each(|earlier| blame_confinement(earlier));
}

/// A hand-in's claim to a worker, which is free again when this is dropped.
struct Lease<'a> {
    runner: &'a Runner,
    runtime: &'a Runtime,
    workers: &'a Workers,
    worker: Option<Worker>,
}

impl<'a> Lease<'a> {
    fn settings(&self) -> &'a RunSettings {
        &self.runner.settings
    }

    /// Does `work` in the worker. A worker in which something went wrong is never used again.
    fn with_worker<T>(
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
