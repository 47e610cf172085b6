//! The figures that are drawn from a puzzle's whole state graph.

use minijinja::{Value, context};
use serde::Serialize;

use super::graph::{Ground, Visits};
use super::html::{data, markup, render, value};
use super::layout::Layout;
use super::picture::{Marks, picture};
use super::space::Space;
use super::trace::{Search, Trace};
use super::{PAGE_STYLE, SCRIPT, STYLE, TooBig};
use crate::formats::printable;
use crate::search::Repeats;
use crate::{Board, Direction};

/// How many of the first states that a search checks are in its still picture.
const STILL_STATES: usize = 8;

/// A board to play, which names each move and shows where each operator applies.
pub fn play(board: &Board) -> Result<String, TooBig> {
    let scene = Scene::new(board, &[])?;
    Ok(scene.play(data(&scene)))
}

/// A search to step through, run and rewind, with a tab for each of `searches`.
pub fn search(board: &Board, searches: &[Search]) -> Result<String, TooBig> {
    let scene = Scene::new(board, searches)?;
    Ok(scene.search(data(&scene)))
}

/// The whole state graph, once for each of `searches`, with the order of its visits.
pub fn graph(board: &Board, searches: &[Search]) -> Result<String, TooBig> {
    let mut scene = Scene::new(board, searches)?;
    let layout = scene.lay_out();
    Ok(scene.graph(&layout, searches.len(), data(&scene)))
}

/// A page that stands alone, with all three figures of `board`.
pub fn explore(board: &Board, name: &str) -> Result<String, TooBig> {
    let mut scene = Scene::new(board, &[Search::Bfs, Search::Ids(Repeats::All), Search::Dfs])?;
    let layout = scene.lay_out();
    // The figures share the page's one copy of the data.
    let none = || markup("");
    let context = context!(
        name => printable(name).as_ref(),
        states => scene.space.states.len(),
        has_goal => board.goal().is_some(),
        shortest => value(scene.space.goals.first().map(|&goal| scene.space.depths[goal])),
        play => markup(scene.play(none())),
        search => markup(scene.search(none())),
        graph => markup(scene.graph(&layout, 2, none())),
        data => data(&scene),
        style => markup([PAGE_STYLE, STYLE].concat()),
        script => markup(SCRIPT),
    );
    Ok(render("explore.html", context) + "\n")
}

/// Everything that the script is told.
#[derive(Serialize)]
struct Scene {
    space: Space,
    traces: Vec<Trace>,
    layout: Option<Layout>,
}

impl Scene {
    fn new(board: &Board, searches: &[Search]) -> Result<Self, TooBig> {
        let space = Space::of(board)?;
        let traces = searches.iter().map(|&search| Trace::of(&space, search));
        Ok(Self { traces: traces.collect::<Result<_, _>>()?, space, layout: None })
    }

    fn lay_out(&mut self) -> Layout {
        self.layout.insert(Layout::of(&self.space)).clone()
    }

    fn picture(&self, state: usize) -> Value {
        picture(&self.space.board(state), &Marks::default())
    }

    fn play(&self, data: Value) -> String {
        let moves: Vec<_> = self.space.by[0].iter().map(|&step| &self.space.steps[step]).collect();
        let operators = Direction::ALL.map(|way| format!("move-{way}"));
        let board = self.picture(0);
        render(
            "play.html",
            context!(board, moves => value(moves), operators => value(operators), data),
        )
    }

    fn search(&self, data: Value) -> String {
        let searches = self.traces.iter().map(|trace| {
            let first = trace.states.iter().take(STILL_STATES).map(|&state| self.picture(state));
            context!(first => first.collect::<Vec<_>>(), ..summary(trace))
        });
        let searches: Vec<_> = searches.collect();
        render("search.html", context!(board => self.picture(0), searches, data))
    }

    /// The graph with the first `count` searches.
    fn graph(&self, layout: &Layout, count: usize, data: Value) -> String {
        let searches = self.traces[..count].iter().map(|trace| {
            let board = self.picture(trace.states.last().copied().unwrap_or(0));
            context!(board, visits => value(Visits::of(trace, layout)), ..summary(trace))
        });
        let context = context!(
            searches => searches.collect::<Vec<_>>(),
            ground => value(Ground::of(&self.space, layout)),
            layout => value(layout),
            states => layout.points.len(),
            data,
        );
        render("graph.html", context)
    }
}

fn summary(trace: &Trace) -> Value {
    context!(
        title => trace.title.as_str(),
        ending => trace.ending.as_str(),
        counts => value(trace.counts),
        rounds => trace.rounds.len(),
    )
}
