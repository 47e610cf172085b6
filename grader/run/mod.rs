//! Runs a hand-in, confined and within its limits.
//!
//! A [`Runner`] serves a whole class. It lends each [`Program`] a *cell*: a working folder, the
//! confinement around it and, for Python and Lisp, an interpreter that is already warm.

mod compiled;
mod desk;
mod dialect;
mod interpreted;
mod java;
mod limits;
mod lisp;
mod outcome;
mod plan;
mod platform;
mod python;
mod runtime;
mod scratch;
mod settings;
mod tidy;
mod workshop;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{env, io, thread};

use rush_hour::Board;
use rush_hour::formats::Format;

use crate::collect::{HandIn, Language};
use limits::{Budget, KILLED, Stage};
pub use outcome::{Ending, Fault, LispAnswer, Request, Run, Task};
use plan::Plan;
use platform::Confinement;
use runtime::{Kind, Runtime};
pub use settings::Settings;
use workshop::{Cell, Workshop};

/// Runs the hand-ins of a class, from any number of threads. Dropping it removes its files.
pub struct Runner {
    settings: Settings,
    confinement: Confinement,
    cs440_boards: Plan,
    cmsc471_boards: Plan,
    hidden: Vec<PathBuf>,
    // These wait until they are needed, since a rerun often has nothing to run.
    runtimes: HashMap<Kind, OnceLock<Result<Runtime, Fault>>>,
    workshop: OnceLock<Result<Workshop, Fault>>,
}

impl Runner {
    /// A runner that puts `boards` in every working folder. It starts no process yet.
    ///
    /// # Errors
    /// If a setting is out of range, or if it is to confine and the system cannot.
    pub fn new(
        settings: &Settings,
        boards: &[(String, Board)],
        confined: bool,
    ) -> Result<Self, Fault> {
        Self::with(settings, boards, if confined { Confinement::Full } else { Confinement::None })
    }

    /// A runner for root in a throw-away container whose kernel lacks Landlock. Hand-ins run as
    /// the user `nobody`, so only files' modes keep them out; every other guard is in place.
    pub fn as_stranger(settings: &Settings, boards: &[(String, Board)]) -> Result<Self, Fault> {
        Self::with(settings, boards, Confinement::Stranger)
    }

    fn with(
        settings: &Settings,
        boards: &[(String, Board)],
        confinement: Confinement,
    ) -> Result<Self, Fault> {
        settings.check().map_err(Fault)?;
        platform::check(confinement).map_err(|why| {
            Fault(format!(
                "This system cannot confine students' programs: {why}. \
                 If you trust the code, run it with --unconfined."
            ))
        })?;
        let kinds = [Kind::Python3, Kind::Python2, Kind::Lisp, Kind::Rust].into_iter();
        let kinds = kinds.chain(settings.languages.keys().cloned().map(Kind::Other));
        let runner = Self {
            settings: settings.clone(),
            confinement,
            cs440_boards: plan::boards(boards, Format::Cs440),
            cmsc471_boards: plan::boards(boards, Format::Cmsc471),
            hidden: Vec::new(),
            runtimes: kinds.map(|kind| (kind, OnceLock::new())).collect(),
            workshop: OnceLock::new(),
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

    /// A text that changes when what runs this language does.
    pub fn fingerprint(&self, language: &Language) -> Result<String, Fault> {
        let stamp = |kind| self.runtime(&kind).map(Runtime::fingerprint);
        match language {
            // Each takes a start of that Python, which is much of the time of a rerun.
            Language::Python => thread::scope(|scope| {
                scope.spawn(|| stamp(Kind::Python2));
                match (stamp(Kind::Python3), stamp(Kind::Python2)) {
                    (Err(fault), Err(_)) => Err(fault),
                    (three, two) => Ok(three.unwrap_or_default() + &two.unwrap_or_default()),
                }
            }),
            Language::Lisp => stamp(Kind::Lisp),
            Language::Rust => stamp(Kind::Rust),
            Language::Other(name) => stamp(Kind::Other(name.clone())),
        }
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
        let unknown = || Fault(format!("The course's settings have no language {kind:?}."));
        let found = self.runtimes.get(kind).ok_or_else(unknown)?;
        found.get_or_init(|| Runtime::find(kind, &self.settings)).as_ref().map_err(Fault::clone)
    }

    fn lease(&self, kind: &Kind) -> Result<Lease<'_>, Fault> {
        let runtime = self.runtime(kind)?;
        let workshop = self.workshop.get_or_init(|| Ok(Workshop::new(self.confinement)?));
        let workshop = workshop.as_ref().map_err(Fault::clone)?;
        Ok(Lease { runner: self, runtime, workshop, cell: None })
    }
}

/// A hand-in in one language or another.
trait Solver {
    fn run(&mut self, request: &Request) -> Result<Run, Fault>;
}

/// A hand-in that can be called.
pub struct Program<'a> {
    runner: &'a Runner,
    hand_in: &'a HandIn,
    solver: Box<dyn Solver + Send + 'a>,
}

impl Program<'_> {
    /// Calls it once, from clean state.
    pub fn run(&mut self, request: &Request) -> Result<Run, Fault> {
        let killed = |run: &Run| matches!(&run.ending, Ending::Crashed(text) if text == KILLED);
        if let Some(run) = self.solver.run(request).ok().filter(|run| !killed(run)) {
            return Ok(run);
        }
        // A fault, or a kill from outside, may be a passing one. Only the kernel's own count of
        // its kills turns the second into a fault, since a program can get itself killed.
        let shortages = platform::kills_for_memory();
        self.solver = self.runner.solver(self.hand_in)?;
        let run = self.solver.run(request)?;
        if killed(&run) && platform::kills_for_memory() != shortages {
            return Err(Fault(
                "The machine ran out of memory. Run again with fewer --jobs.".into(),
            ));
        }
        Ok(run)
    }
}

/// A hand-in's claim to a cell, which goes back to the workshop with it.
struct Lease<'a> {
    runner: &'a Runner,
    runtime: &'a Runtime,
    workshop: &'a Workshop,
    cell: Option<Cell>,
}

impl Lease<'_> {
    fn budget(&self, stage: Stage) -> Budget {
        Budget::new(&self.runner.settings, stage)
    }

    /// Does `work` in the cell. A cell in which something went wrong is never used again.
    fn with_cell<T>(&mut self, work: impl FnOnce(&mut Cell) -> io::Result<T>) -> Result<T, Fault> {
        let mut cell = match self.cell.take() {
            Some(cell) => cell,
            None => self.workshop.take(self.runtime, &self.runner.hidden)?,
        };
        let result = work(&mut cell)?;
        self.cell = Some(cell).filter(|cell| !cell.desk.changes.too_many);
        Ok(result)
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        if let Some(cell) = self.cell.take() {
            self.workshop.give_back(&self.runtime.kind, cell);
        }
    }
}
