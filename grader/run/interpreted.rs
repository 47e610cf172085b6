//! A Python or Lisp hand-in, loaded once and copied by `fork` for each case.
//!
//! A request to a driver is one line, with tabs between its fields. A reply is a line of JSON.
//! The hand-in's own code can write replies too, so none of them can stand for a fault.

use std::ffi::OsString;
use std::io;

use rush_hour::formats::{self, Format};
use serde::Deserialize;
use serde_json::Value;

use super::limits::{ANSWER_TOO_LONG, Budget};
use super::plan::{self, Plan};
use super::platform::{Exchange, Server};
use super::runner::Lease;
use super::tidy;
use super::workers::Worker;
use super::workspace::Workspace;
use crate::model::{
    Adjustment, Answer, Crash, Ending, Fault, LispAnswer, Question, Repair, Stop, Trace,
};

/// No more adjustments than this are taken from one phase, and none with a longer reply.
const ADJUSTMENTS: usize = 8;
const ADJUSTMENT_BYTES: usize = 1000;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Reply {
    Adjusted(Adjustment),
    Hint(Hint),
    Watched(Box<Trace>),
    Returned(Value),
    Searched(LispAnswer),
    Crashed(Crash),
    OutOfMemory(()),
    TooLong(()),
}

/// Something that a driver saw, by which another call may do better.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Hint {
    /// The source has names that only Python 2 knows.
    Python2,
    /// The source uses `/`, which the two Pythons read differently.
    Divides,
    /// The search gave up, and has a depth limit that could be lifted.
    Liftable,
    /// The search returned no answer, so it may have printed it.
    Unanswered,
}

/// What a driver said in one phase.
#[derive(Default)]
struct Said {
    ending: Option<Ending>,
    adjustments: Vec<Adjustment>,
    hints: Vec<Hint>,
    trace: Option<Box<Trace>>,
}

/// What differs between the interpreted languages.
pub struct Script {
    /// The interpreter's arguments.
    pub arguments: Vec<OsString>,
    /// The function that the assignment names.
    pub function: String,
    /// The entry, and then the other source files.
    pub sources: Vec<String>,
    pub plan: Plan,
    pub format: Format,
}

/// One hand-in under one interpreter.
pub struct Session<'a> {
    lease: Lease<'a>,
    script: Script,
    /// What the top level came to, once it has run.
    loading: Option<Said>,
}

impl<'a> Session<'a> {
    pub fn new(lease: Lease<'a>, script: Script) -> Self {
        Self { lease, script, loading: None }
    }

    /// Whether the driver gave this hint while it loaded the hand-in.
    pub fn hints(&mut self, hint: Hint) -> Result<bool, Fault> {
        if self.loading.is_none() {
            let Self { lease, script, loading } = self;
            let budget = Budget::load(lease.settings());
            lease.with_server(&script.arguments, |server, workspace| {
                *loading = Some(load(server, script, &script.plan, &budget, workspace)?);
                // Laying out the first case would remove what the top level wrote.
                if workspace.changes.is_empty() { Ok(()) } else { server.unload() }
            })?;
        }
        Ok(self.loading.iter().any(|said| said.hints.contains(&hint)))
    }

    /// Calls the hand-in, passing `options` on to the driver.
    pub fn call(
        &mut self,
        question: &Question,
        options: &str,
    ) -> Result<(Answer, Vec<Hint>), Fault> {
        let Self { lease, script, loading } = self;
        let failure = |loading: &Option<Said>| loading.as_ref()?.ending.clone();
        if let Some(failure) = failure(loading) {
            return Ok((failure.into(), Vec::new()));
        }
        let ending = if script.format == Format::Cmsc471 { "" } else { ".text" };
        let file = format!("{}{ending}", question.puzzle);
        let puzzle = formats::write(&question.board, &question.puzzle, script.format);
        let plan = plan::with_puzzle(&script.plan, &file, puzzle);
        let settings = lease.settings();
        let budget = Budget::case(settings, question.cpu_seconds);

        lease.with_server(&script.arguments, |server, workspace| {
            // While a hand-in is loaded it could make that fail, which must not count as our fault.
            let is_ready = server.is_loaded()
                && !workspace.changes.damaged
                && workspace.scratch.lay_out(&plan).is_ok();
            if !is_ready {
                *loading = Some(load(server, script, &plan, &Budget::load(settings), workspace)?);
                if let Some(failure) = failure(loading) {
                    return Ok((failure.into(), Vec::new()));
                }
                if workspace.changes.damaged
                    && workspace.scratch.plant(&file, &plan[&file]).is_err()
                {
                    workspace.check_room()?;
                }
            }
            workspace.clear_output()?;
            let line = format!("{file}\t{}\t{options} {}", question.task.word(), asked(question));
            let exchange = server.call(&line, &budget, workspace)?;
            let said = hear(&exchange, &budget, workspace, false)?;
            // How far a program got before it was stopped is a matter of luck.
            let output = match exchange.stop {
                Stop::At(_) => String::new(),
                _ => workspace.stdout.tail(tidy::OUTPUT_BYTES)?,
            };
            let earlier = loading.iter().flat_map(|loading| loading.adjustments.clone());
            let answer = Answer {
                ending: said.ending.unwrap_or(Ending::Returned(Value::Null)),
                output: tidy::steady(&output, workspace.scratch.path()),
                adjustments: earlier.chain(said.adjustments).collect(),
                trace: said.trace,
            };
            Ok((answer, said.hints))
        })
    }
}

/// The options that a question has for every driver, with spaces between them.
fn asked(question: &Question) -> String {
    let repair = question.repair.iter().map(|repair| match repair {
        Repair::Isolate(function) => format!("isolate={function}"),
        Repair::CopyIn(function) => format!("copy={function}"),
        Repair::Return(function) => format!("return={function}"),
        Repair::Silence(function) => format!("silence={function}"),
        Repair::SkipLine(place) => format!("skip={}:{}", place.file, place.line),
    });
    let words = repair.filter(|it| !it.contains(char::is_whitespace));
    words.chain(question.is_watched.then(|| "trace".into())).collect::<Vec<_>>().join(" ")
}

impl Lease<'_> {
    /// Does `work` with the worker's interpreter, which is started with `arguments` if it is not
    /// running yet.
    fn with_server<T>(
        &mut self,
        arguments: &[OsString],
        work: impl FnOnce(&mut Server, &mut Workspace) -> io::Result<T>,
    ) -> Result<T, Fault> {
        let (runtime, budget) = (self.runtime, Budget::load(self.settings()));
        self.with_worker(|worker| {
            let mut command = worker.command(runtime, &runtime.programs[0]);
            command.args(arguments);
            let Worker { server, sandbox, workspace } = worker;
            let server = match server {
                Some(server) => server,
                None => server
                    .insert(runtime.start(|| Server::start(sandbox, command, &budget, workspace))?),
            };
            Ok(work(server, workspace)?)
        })
    }
}

/// Runs the top level afresh, in a working folder that holds just `plan`.
fn load(
    server: &mut Server,
    script: &Script,
    plan: &Plan,
    budget: &Budget,
    workspace: &mut Workspace,
) -> io::Result<Said> {
    server.unload()?;
    workspace.scratch.distrust();
    workspace.scratch.lay_out(plan)?;
    workspace.clear_output()?;
    let request = format!("{}\t{}", script.function, script.sources.join("\t"));
    let exchange = server.load(&request, budget, workspace)?;
    // The driver says this before any of the student's code can have run.
    if !exchange.replies.starts_with(b"\nloading\n") {
        let said = workspace.stdout.head(500)?;
        return Err(io::Error::other(format!("the driver did not start. {said}")));
    }
    hear(&exchange, budget, workspace, server.is_loaded())
}

/// Reads a phase's replies. There is an ending unless the program is `still_running`.
fn hear(
    exchange: &Exchange,
    budget: &Budget,
    workspace: &Workspace,
    still_running: bool,
) -> io::Result<Said> {
    let folder = workspace.scratch.path();
    let mut said = Said::default();
    for line in exchange.replies.split(|&byte| byte == b'\n') {
        let Ok(reply) = serde_json::from_slice(line) else { continue };
        said.ending = Some(match reply {
            Reply::Returned(value) => Ending::Returned(value),
            Reply::Searched(answer) => Ending::Searched(LispAnswer {
                printed: tidy::error(&answer.printed, folder),
                ..answer
            }),
            Reply::Crashed(crash) => Ending::Crashed(tidy::crash(crash, folder)),
            Reply::OutOfMemory(()) => budget.out_of_memory(),
            Reply::TooLong(()) => budget.stopped(ANSWER_TOO_LONG),
            Reply::Hint(hint) => {
                said.hints.push(hint);
                continue;
            }
            Reply::Watched(trace) => {
                said.trace = Some(trace).filter(|trace| trace.is_sound());
                continue;
            }
            Reply::Adjusted(adjustment) => {
                let fits = said.adjustments.len() < ADJUSTMENTS && line.len() < ADJUSTMENT_BYTES;
                said.adjustments.extend(fits.then_some(adjustment));
                continue;
            }
        });
    }
    if matches!(exchange.stop, Stop::At(_)) || (said.ending.is_none() && !still_running) {
        said.ending = Some(budget.stopped(exchange.stop));
    }
    let is_failure = |ending: &Ending| match ending {
        Ending::Stopped(_, stop) => !matches!(stop, Stop::At(_)),
        _ => matches!(ending, Ending::Crashed(_) | Ending::Returned(Value::Null)),
    };
    if said.ending.as_ref().is_some_and(is_failure) {
        workspace.check_room()?;
    }
    Ok(said)
}

/// The entry, and then the plan's other files with these extensions.
pub fn sources(entry: &str, plan: &Plan, extensions: &[&str]) -> Vec<String> {
    let source = |path: &&String| {
        *path != entry && plan::has_extension(path, extensions) && !path.contains(char::is_control)
    };
    [entry.to_owned()].into_iter().chain(plan.keys().filter(source).cloned()).collect()
}
