//! What `rush-hour solve` prints: for a person, as JSON, and in a trace.

use anyhow::Result;
use rush_hour::compare::{grouped, label};
use rush_hour::formats::Puzzle;
use rush_hour::search::{Counts, Cutoff, Status};
use rush_hour::solve::{Algorithm, Event, Options, Solution, story};
use rush_hour::{Metric, Move, notation};
use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};

use crate::console::counted;
use crate::{memory, paint};

/// One entry of a trace.
pub fn event(event: &Event, colour: bool) -> String {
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

pub fn json(puzzle: &str, solution: &Solution, options: &Options) -> Result<String> {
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

pub fn prose(puzzle: &Puzzle, solution: &Solution, options: &Options, colour: bool) -> String {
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
            format!("{search}: unsolvable, as bfs shows, so this search was called off\n")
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
