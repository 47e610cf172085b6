//! `rush-hour solve`.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Once;
use std::time::Duration;

use anyhow::{Context, Result};
use rush_hour::compare::{grouped, label};
use rush_hour::formats::Puzzle;
use rush_hour::heuristics::Heuristic;
use rush_hour::search::{Counts, Cutoff, Limits, Repeats, Status};
use rush_hour::solve::batch::SharedMemory;
use rush_hour::solve::{Algorithm, Event, Options, Solution, Watch, solve_watched, story};
use rush_hour::{Metric, Move, notation};
use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};

use crate::args::{Jobs, Search};
use crate::console::{Answer, Console, counted, create};
use crate::input::{Entry, Input};
use crate::{memory, paint};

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
    jobs: Jobs,
    /// Print one line of JSON for each puzzle
    #[arg(long)]
    json: bool,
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
    let jobs = if traces { NonZeroUsize::MIN } else { args.jobs.count() };
    let (entries, jobs) = args.input.shared_out(jobs);
    let memory = SharedMemory::new(limits.memory, jobs);
    let solver = Solver { args, console, options, memory, trace_file, warning: Once::new() };
    let between = if args.json { "" } else { "\n" };
    if traces {
        // One at a time, so that each answer comes straight after its trace.
        let mut answers = entries.map(|entry| solver.traced(&entry?));
        return answers.try_for_each(|answer| console.print_answers(vec![answer], between));
    }
    console.answer_all(entries, jobs, between, |entry| solver.answer(&entry, None))
}

impl Solver<'_> {
    fn answer(&self, entry: &Entry, trace: Option<&dyn Fn(Event) -> bool>) -> Result<Answer> {
        let Self { args, console, options, .. } = self;
        let counter = console.counter(&entry.puzzle.name, "checked");
        let progress = |checked| {
            if options.forgets() && console.elapsed() > SUSPICIOUS {
                self.warning.call_once(|| console.note(WARNING));
            }
            counter(checked)
        };
        let shown = trace.is_none() && (console.watched || options.forgets());
        let watch = Watch { nodes: args.nodes, progress: shown.then_some(&progress), trace };
        let solution = self.memory.run(
            |memory| {
                let options = Options { limits: Limits { memory, ..options.limits }, ..*options };
                solve_watched(&entry.puzzle.board, &options, watch)
            },
            |solution| solution.as_ref().is_ok_and(|it| it.cutoff() == Some(Cutoff::Memory)),
        );
        let solution = solution.map_err(|error| entry.no_goal(error))?;
        let text = if args.json {
            json(&entry.puzzle.name, &solution, options)?
        } else {
            prose(&entry.puzzle, &solution, options, console.colour)
        };
        Ok(Answer { text, fell_short: solution.cutoff().is_some() })
    }

    fn traced(&self, entry: &Entry) -> Result<Answer> {
        let (out, colour): (Box<dyn Write>, _) = match &self.trace_file {
            Some(file) => (Box::new(file), false),
            None if self.args.json => (Box::new(io::stderr()), false),
            None => (Box::new(io::stdout()), self.console.colour),
        };
        let mut out = BufWriter::new(out);
        let begun = writeln!(out, "{TRACE}{} by {}\n", entry.puzzle.name, label(&self.options));
        let state = RefCell::new((out, begun));
        let trace = |event| {
            let (out, written) = &mut *state.borrow_mut();
            if written.is_ok() {
                *written = writeln!(out, "{}", describe(&event, colour));
            }
            written.is_ok()
        };
        let answer = self.answer(entry, Some(&trace));
        let (mut out, written) = state.into_inner();
        written.and_then(|()| out.flush()).context("cannot write the trace")?;
        answer
    }
}

const WARNING: &str = "still searching: with --repeats none or path, each level can multiply the \
    work, and this may take years. --nodes N puts an end to it; --repeats all finds the same path";

fn describe(event: &Event, colour: bool) -> String {
    match event {
        Event::Round(limit) => format!("round with limit {limit}\n"),
        Event::Checked { number, depth, last, board } => {
            let steps: Vec<_> = last.iter().map(Move::to_string).collect();
            let how = if last.is_empty() {
                "the start".into()
            } else {
                format!("after {}", steps.join(", "))
            };
            let goal = if board.is_solved() { ", the goal" } else { "" };
            format!("checked {number}: depth {depth}, {how}{goal}\n{}", paint::board(board, colour))
        }
    }
}

#[derive(Serialize)]
struct Json<'a> {
    puzzle: &'a str,
    algorithm: Algorithm,
    status: &'a str,
    steps: Option<usize>,
    slides: Option<usize>,
    path: Option<Path<'a>>,
    checked: u64,
    expanded: u64,
    created: u64,
    peak_frontier: u64,
    metric: Metric,
    #[serde(skip_serializing_if = "Option::is_none")]
    cutoff: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    at_least: Option<u32>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    called_off: bool,
}

/// The moves, then `["exit"]`.
struct Path<'a>(&'a [Move]);

impl Serialize for Path<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(None)?;
        self.0.iter().try_for_each(|step| list.serialize_element(step))?;
        list.serialize_element(&["exit"])?;
        list.end()
    }
}

fn json(puzzle: &str, solution: &Solution, options: &Options) -> Result<String> {
    let Counts { checked, expanded, created, peak_frontier, .. } = solution.counts;
    let mut line = Vec::with_capacity(256 + 12 * solution.steps().unwrap_or(0));
    let json = Json {
        puzzle,
        algorithm: options.algorithm,
        status: solution.status_name(),
        steps: solution.steps(),
        slides: solution.slides,
        path: solution.path().map(Path),
        checked,
        expanded,
        created,
        peak_frontier,
        metric: options.metric,
        cutoff: solution.cutoff().map(|cutoff| match cutoff {
            Cutoff::Depth => "depth",
            Cutoff::Memory => "memory",
            Cutoff::Stopped => "nodes",
        }),
        at_least: solution.at_least(options),
        called_off: solution.called_off,
    };
    serde_json::to_writer(&mut line, &json)?;
    line.push(b'\n');
    Ok(String::from_utf8(line)?)
}

fn prose(puzzle: &Puzzle, solution: &Solution, options: &Options, colour: bool) -> String {
    let Puzzle { name, board, .. } = puzzle;
    let search = label(options);
    let mut text = format!("{name}\n{}\n", paint::board(board, colour));
    text += &match &solution.status {
        Status::Solved(path) => {
            let slides = counted(solution.slides.unwrap_or(0), "slide");
            let moves = if path.is_empty() { "none".into() } else { story(board, path) };
            let (steps, path) = (counted(path.len(), "step"), notation(path));
            format!("{search}: solved in {steps} ({slides})\npath:  {path}\nmoves: {moves}\n")
        }
        Status::Unsolvable if solution.called_off => {
            format!(
                "{search}: unsolvable, as bfs shows; this search was called off before it could tell\n"
            )
        }
        Status::Unsolvable => format!("{search}: unsolvable\n"),
        Status::Cutoff(cutoff) => format!("{search}: cut off by {}\n", limit(*cutoff, options)),
    };
    if let Some(least) = solution.at_least(options) {
        let action = if options.metric == Metric::Steps { "step" } else { "slide" };
        text += &format!("any solution has at least {}\n", counted(least as usize, action));
    }
    let Counts { checked, expanded, created, peak_frontier, .. } = solution.counts;
    let [checked, expanded, created, peak] =
        [checked, expanded, created, peak_frontier].map(grouped);
    text + &format!(
        "nodes: {checked} checked, {expanded} expanded, {created} created, peak frontier {peak}\n"
    )
}

fn limit(cutoff: Cutoff, options: &Options) -> String {
    match cutoff {
        Cutoff::Depth => "the limit on depth (--limit)".into(),
        Cutoff::Memory => memory::limit(options.limits.memory),
        Cutoff::Stopped => "the limit on nodes (--nodes)".into(),
    }
}
