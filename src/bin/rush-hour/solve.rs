//! `rush-hour solve`.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Once;
use std::time::Duration;

use anyhow::{Context, Result};
use rush_hour::compare::label;
use rush_hour::heuristics::Heuristic;
use rush_hour::search::{Cutoff, Limits, Repeats};
use rush_hour::solve::batch::SharedMemory;
use rush_hour::solve::{Algorithm, NoGoal, Options, Solution, Watch, solve_watched};

use crate::args::{Batch, Search};
use crate::console::{Answer, Console, create};
use crate::input::{Entry, Input};
use crate::solution::{self, json, prose};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  rush-hour solve puzzles/test2.text
  rush-hour solve puzzles/test3.text --algorithm ids --repeats path
  rush-hour solve puzzles/test2.text --trace
  rush-hour solve puzzles/ladder --algorithm astar --metric slides --json")]
pub struct Args {
    /// The search
    #[arg(short, long, value_enum, default_value_t)]
    algorithm: Algorithm,
    /// Look no deeper than this
    #[arg(long, value_name = "N")]
    limit: Option<u32>,
    /// Which repeated states ids and idastar skip
    #[arg(long, value_enum, default_value_t)]
    repeats: Repeats,
    /// What guides astar and idastar
    #[arg(long, value_enum, default_value_t)]
    heuristic: Heuristic,
    /// Check no more nodes than this
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    #[command(flatten)]
    search: Search,
    #[command(flatten)]
    batch: Batch,
    /// Show each state as it is checked (on standard error, with --json)
    #[arg(long)]
    trace: bool,
    /// Write the trace to a file
    #[arg(long, value_name = "FILE")]
    trace_file: Option<PathBuf>,
    #[command(flatten)]
    input: Input,
}

/// How every trace begins.
const TRACE: &str = "trace of ";

/// After this long, a search that may never end says so even where no progress is shown.
const SUSPICIOUS: Duration = Duration::from_secs(5);

struct Solver<'a> {
    args: &'a Args,
    console: &'a Console,
    options: Options,
    memory: SharedMemory,
    trace_file: Option<File>,
    warning: Once,
}

pub fn run(args: &Args, console: &Console) -> Result<()> {
    let Args { algorithm, repeats, heuristic, .. } = *args;
    let (metric, limits) = (args.search.metric, args.search.limits(args.limit));
    let options = Options { algorithm, metric, repeats, heuristic, limits };
    let trace_file = args.trace_file.as_ref().map(|it| create(it, TRACE.as_bytes())).transpose()?;
    let traces = args.trace || trace_file.is_some();
    let jobs = if traces { NonZeroUsize::MIN } else { args.batch.jobs.count() };
    let (entries, jobs) = args.input.shared_out(jobs);
    let memory = SharedMemory::new(limits.memory, jobs);
    let solver = Solver { args, console, options, memory, trace_file, warning: Once::new() };
    let between = args.batch.between();
    if traces {
        // One at a time, so that each answer comes straight after its trace.
        let mut answers = entries.map(|entry| solver.traced(&entry?));
        return answers.try_for_each(|answer| console.print_answers(vec![answer], between));
    }
    console.answer_all(entries, jobs, between, |entry| solver.untraced(&entry))
}

impl Solver<'_> {
    fn untraced(&self, entry: &Entry) -> Result<Answer> {
        let Self { args, console, options, .. } = self;
        let counter = console.counter(&entry.puzzle.name, "checked");
        let progress = |checked| {
            if options.forgets() && console.elapsed() > SUSPICIOUS {
                self.warning.call_once(|| console.note(WARNING));
            }
            counter(checked)
        };
        let search = |memory| {
            let shown = console.watched || options.forgets();
            let watch =
                Watch { nodes: args.nodes, progress: shown.then_some(&progress), trace: None };
            let options = Options { limits: Limits { memory, ..options.limits }, ..*options };
            solve_watched(&entry.puzzle.board, &options, watch)
        };
        let ran_out = |solution: &Solution| solution.cutoff() == Some(Cutoff::Memory);
        self.answer(entry, self.memory.run(search, |it| it.as_ref().is_ok_and(ran_out)))
    }

    fn answer(&self, entry: &Entry, solution: Result<Solution, NoGoal>) -> Result<Answer> {
        let Self { args, console, options, .. } = self;
        let solution = solution.map_err(|error| entry.no_goal(error))?;
        let text = if args.batch.json {
            json(&entry.puzzle.name, &solution, options)?
        } else {
            prose(&entry.puzzle, &solution, options, console.colour)
        };
        Ok(Answer { text, fell_short: solution.cutoff().is_some() })
    }

    fn traced(&self, entry: &Entry) -> Result<Answer> {
        let (out, colour): (Box<dyn Write>, _) = match &self.trace_file {
            Some(file) => (Box::new(file), false),
            None if self.args.batch.json => (Box::new(io::stderr()), false),
            None => (Box::new(io::stdout()), self.console.colour),
        };
        let mut out = BufWriter::new(out);
        let begun = writeln!(out, "{TRACE}{} by {}\n", entry.puzzle.name, label(&self.options));
        let state = RefCell::new((out, begun));
        let trace = |event| {
            let (out, written) = &mut *state.borrow_mut();
            if written.is_ok() {
                *written = writeln!(out, "{}", solution::event(&event, colour));
            }
            written.is_ok()
        };
        let watch = Watch { nodes: self.args.nodes, progress: None, trace: Some(&trace) };
        let solution = solve_watched(&entry.puzzle.board, &self.options, watch);
        let (mut out, written) = state.into_inner();
        written.and_then(|()| out.flush()).context("cannot write the trace")?;
        self.answer(entry, solution)
    }
}

const WARNING: &str = "still searching: with --repeats none or path, each level can multiply the \
    work, and this may take years. --nodes N puts an end to it; --repeats all finds the same path";
