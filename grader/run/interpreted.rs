//! A Python or Lisp hand-in, loaded once and copied by `fork` for each case.
//!
//! A request to a driver is one line, with tabs between its fields. A reply is a line of JSON.
//! The hand-in's own code can write replies too, so none of them can stand for a fault.

use std::ffi::OsString;
use std::io;

use rush_hour::formats::{self, Format};
use serde::Deserialize;
use serde_json::Value;

use super::desk::Desk;
use super::limits::{Budget, Limit, Stage, Stop};
use super::lisp::Search;
use super::plan::{self, Plan};
use super::platform::{Exchange, Server};
use super::workshop::Cell;
use super::{Ending, Fault, Lease, Request, Run, tidy};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Reply {
    Note(String),
    Returned(Value),
    Searched(Search),
    Crashed(String),
    /// There is a depth limit that a second call could lift.
    Liftable(()),
    OutOfMemory(()),
    TooLong(()),
}

/// What a driver said in one stage.
#[derive(Default)]
struct Said {
    ending: Option<Ending>,
    notes: Vec<String>,
    liftable: bool,
}

/// What differs between the interpreted languages.
pub struct Script {
    /// The interpreter's arguments.
    pub arguments: Vec<OsString>,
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
    loading: Said,
}

impl<'a> Session<'a> {
    pub fn new(lease: Lease<'a>, script: Script) -> Self {
        Self { lease, script, loading: Said::default() }
    }

    /// Calls the hand-in, passing `option` on to the driver. Also says whether the driver saw a
    /// depth limit that it could lift.
    pub fn call(&mut self, request: &Request, option: &str) -> Result<(Run, bool), Fault> {
        if let Some(failure) = &self.loading.ending {
            return Ok((failure.clone().into(), false));
        }
        let Self { lease, script, loading } = self;
        let ending = if script.format == Format::Cmsc471 { "" } else { ".text" };
        let file = format!("{}{ending}", request.puzzle);
        let puzzle = formats::write(request.board, request.puzzle, script.format);
        let plan = plan::with_puzzle(&script.plan, &file, puzzle);
        let (load, case) =
            (lease.budget(Stage::Load), lease.budget(Stage::Case(request.cpu_seconds)));
        let runtime = lease.runtime;

        lease.with_cell(|cell| {
            let mut command = cell.command(runtime, &runtime.programs[0]);
            command.args(&script.arguments);
            let Cell { server, sandbox, desk } = cell;
            let server = match server {
                Some(server) => server,
                None => server.insert(Server::start(sandbox, command, &load, desk)?),
            };
            // While a hand-in is loaded it could make that fail, which must not count as our fault.
            if !server.is_loaded() || desk.changes.damaged || desk.scratch.lay_out(&plan).is_err() {
                server.unload()?;
                desk.scratch.distrust();
                desk.scratch.lay_out(&plan)?;
                *loading = run_top_level(server, &script.sources, &load, desk)?;
                if let Some(failure) = &loading.ending {
                    return Ok((failure.clone().into(), false));
                }
                if desk.changes.damaged && desk.scratch.plant(&file, &plan[&file]).is_err() {
                    desk.check_room()?;
                }
            }
            desk.clear_output()?;
            let line = format!("{file}\t{}\t{option}", request.task.word());
            let exchange = server.call(&line, &case, desk)?;
            let said = hear(&exchange, &case, desk, false)?;
            // How far a program got before it was stopped is a matter of luck.
            let stopped = matches!(exchange.stop, Stop::At(_));
            let output =
                if stopped { String::new() } else { desk.stdout.tail(tidy::OUTPUT_BYTES)? };
            let run = Run {
                ending: said.ending.unwrap_or(Ending::Returned(Value::Null)),
                output: tidy::steady(&output, desk.scratch.path()),
                notes: [&loading.notes[..], &said.notes].concat(),
            };
            Ok((run, said.liftable))
        })
    }
}

fn run_top_level(
    server: &mut Server,
    sources: &[String],
    budget: &Budget,
    desk: &mut Desk,
) -> io::Result<Said> {
    desk.clear_output()?;
    let exchange = server.load(&sources.join("\t"), budget, desk)?;
    // The driver says this before any of the student's code can have run.
    if !exchange.replies.starts_with(b"\nloading\n") {
        let said = desk.stdout.head(500)?;
        return Err(io::Error::other(format!("the driver did not start. {said}")));
    }
    hear(&exchange, budget, desk, server.is_loaded())
}

/// Reads a stage's replies. There is an ending unless the program is `still_running`.
fn hear(
    exchange: &Exchange,
    budget: &Budget,
    desk: &Desk,
    still_running: bool,
) -> io::Result<Said> {
    let folder = desk.scratch.path();
    let mut said = Said::default();
    let lines = exchange.replies.split(|&byte| byte == b'\n');
    for reply in lines.filter_map(|line| serde_json::from_slice(line).ok()) {
        said.ending = Some(match reply {
            Reply::Returned(value) => Ending::Returned(value),
            Reply::Searched(search) => Ending::Searched(search.into_answer(folder)),
            Reply::Crashed(text) => Ending::Crashed(tidy::error(&text, folder)),
            Reply::OutOfMemory(()) => budget.explain(Stop::At(Limit::Memory)),
            Reply::TooLong(()) => budget.explain(Stop::At(Limit::Answer)),
            Reply::Liftable(()) => {
                said.liftable = true;
                continue;
            }
            Reply::Note(text) => {
                said.notes.extend((said.notes.len() < 5).then(|| tidy::error(&text, folder)));
                continue;
            }
        });
    }
    if matches!(exchange.stop, Stop::At(_)) || (said.ending.is_none() && !still_running) {
        said = Said { ending: Some(budget.explain(exchange.stop)), ..Said::default() };
    }
    if let Some(Ending::Crashed(_) | Ending::Returned(Value::Null)) = said.ending {
        desk.check_room()?;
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
