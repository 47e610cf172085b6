//! The still picture of a state graph with a finished search drawn on it.
//!
//! Dots and edges are strokes of a few long SVG paths, not an element each, so that the script can
//! redraw thousands of them in a frame.

use std::collections::BTreeMap;
use std::iter::successors;

use serde::Serialize;

use super::layout::Layout;
use super::space::Space;
use super::trace::Trace;

/// How many colours the order of the visits is shown in. The style sheet has one for each.
const SHADES: usize = 8;

/// What is the same for every search.
#[derive(Serialize)]
pub struct Ground {
    edges: String,
    dots: String,
    goals: String,
}

impl Ground {
    pub fn of(space: &Space, layout: &Layout) -> Self {
        let edges = space.next.iter().enumerate().flat_map(|(state, next)| {
            next.iter().filter(move |&&other| state < other).map(move |&other| (state, other))
        });
        Self {
            edges: strokes(layout, edges),
            dots: dots(layout, 0..space.next.len()),
            goals: dots(layout, space.goals.iter().copied()),
        }
    }
}

/// What one search did, as it stood at its end.
#[derive(Serialize)]
pub struct Visits {
    /// The edges that the last round followed, and those of the solution.
    tree: String,
    path: String,
    /// The states of the last round, from the first checked to the last.
    shades: Vec<String>,
    /// The states that only earlier rounds checked.
    earlier: String,
    /// Where to write the number of each state's latest check.
    numbers: Vec<((i32, i32), usize)>,
}

impl Visits {
    pub fn of(trace: &Trace, layout: &Layout) -> Self {
        let (first, end) = (trace.rounds.last().map_or(0, |round| round.0), trace.states.len());
        let latest: BTreeMap<_, _> = trace.states.iter().copied().zip(0..).collect();
        let edge = |check| Some((trace.states[trace.parent(check)?], trace.states[check]));
        let shade = |check: usize| Some(check.checked_sub(first)? * SHADES / (end - first));
        let shaded = |wanted| {
            let visits = latest.iter().filter(|(_, check)| shade(**check) == wanted);
            dots(layout, visits.map(|(&state, _)| state))
        };
        let path = successors(trace.solved.then(|| end - 1), |&check| trace.parent(check));
        let numbered = latest.iter().filter(|_| layout.numbered);
        Self {
            tree: strokes(
                layout,
                latest.values().copied().filter(|&check| check >= first).filter_map(edge),
            ),
            path: strokes(layout, path.filter_map(edge)),
            shades: (0..SHADES).map(Some).map(shaded).collect(),
            earlier: shaded(None),
            numbers: numbered.map(|(&state, &check)| (layout.points[state], check + 1)).collect(),
        }
    }
}

fn strokes(layout: &Layout, edges: impl Iterator<Item = (usize, usize)>) -> String {
    let stroke = |(from, to): (usize, usize)| {
        let ((x, y), (to_x, to_y)) = (layout.points[from], layout.points[to]);
        format!("M{x} {y}l{} {}", to_x - x, to_y - y)
    };
    edges.map(stroke).collect()
}

/// A stroke of no length, with round ends, is a dot.
fn dots(layout: &Layout, states: impl Iterator<Item = usize>) -> String {
    strokes(layout, states.map(|state| (state, state)))
}
