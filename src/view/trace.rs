//! Records one of the library's searches, for a figure to play back.

use std::collections::VecDeque;
use std::fmt;

use serde::{Serialize, Serializer};

use super::space::Space;
use super::{MAX_CHECKED, TooBig};
use crate::bitboard::Wide;
use crate::game::{Action, State};
use crate::search::{self, Counts, Cutoff, Limits, Node, Observer, Repeats, Stack, Status};

/// A search that a figure can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Search {
    /// [`search::bfs`].
    Bfs,
    /// [`search::dfs`] with no limit.
    Dfs,
    /// [`search::dfs`] with this limit on depth.
    DfsTo(u32),
    /// [`search::ids`].
    Ids(Repeats),
    /// The classic mistake: iterative deepening that enters each state once a round.
    IdsVisitedSet,
}

impl fmt::Display for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bfs => write!(f, "BFS"),
            Self::Dfs => write!(f, "DFS"),
            Self::DfsTo(limit) => write!(f, "DFS to depth {limit}"),
            Self::Ids(Repeats::All) => write!(f, "IDS"),
            Self::Ids(Repeats::Round) => write!(f, "IDS, skipping this round's repeats"),
            Self::Ids(Repeats::Path) => write!(f, "IDS, skipping repeats on the path"),
            Self::Ids(Repeats::None) => write!(f, "IDS, skipping nothing"),
            Self::IdsVisitedSet => write!(f, "IDS with a visited set"),
        }
    }
}

/// What a search did. Each list but `rounds` has an item for each node that was checked.
#[derive(Default, Serialize)]
pub struct Trace {
    pub title: String,
    /// Whether children join the back of the frontier, and not the front.
    queue: bool,
    /// Each round's first check, and its limit on depth if it has one.
    pub rounds: Vec<(usize, Option<u32>)>,
    pub states: Vec<usize>,
    /// How many checks ago its parent was checked. The start has 0.
    parents: Vec<usize>,
    /// How many repeats were dropped from the front of the frontier to get to it.
    skipped: Vec<usize>,
    children: Vec<Children>,
    pub solved: bool,
    /// How it ended, as a sentence.
    pub ending: String,
    pub counts: Counts,
}

/// The states that a node put on the frontier. The common cases are one digit in JSON.
#[derive(PartialEq)]
enum Children {
    NotExpanded,
    All,
    These(Vec<usize>),
}

impl Serialize for Children {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::NotExpanded => serializer.serialize_u8(0),
            Self::All => serializer.serialize_u8(1),
            Self::These(states) => states.serialize(serializer),
        }
    }
}

impl Trace {
    pub fn of(space: &Space, search: Search) -> Result<Self, TooBig> {
        let trace =
            Self { title: search.to_string(), queue: search == Search::Bfs, ..Self::default() };
        let mut recorder =
            Recorder { space, trace, waiting: VecDeque::new(), counts: Counts::default() };
        let status = recorder.run(search);
        let Recorder { mut trace, counts, .. } = recorder;
        (trace.solved, trace.counts) = (matches!(status, Status::Solved(_)), counts);
        trace.ending = match status {
            Status::Solved(path) if path.len() == 1 => "Solved in 1 step.".into(),
            Status::Solved(path) => format!("Solved in {} steps.", path.len()),
            Status::Unsolvable => "There is no solution.".into(),
            Status::Cutoff(Cutoff::Depth) => "There is no solution within the limit.".into(),
            Status::Cutoff(_) => return Err(TooBig::Checked(search)),
        };
        Ok(trace)
    }

    /// The check at which the parent of this check's node was expanded.
    pub fn parent(&self, check: usize) -> Option<usize> {
        (self.parents[check] > 0).then(|| check - self.parents[check])
    }
}

/// A node on the frontier.
struct Waiting {
    state: usize,
    depth: u32,
    parent: usize,
}

/// Keeps a copy of the frontier, to tell which node each check took and what it passed over.
struct Recorder<'a> {
    space: &'a Space,
    trace: Trace,
    waiting: VecDeque<Waiting>,
    counts: Counts,
}

impl Recorder<'_> {
    fn run(&mut self, search: Search) -> Status<Action> {
        let (game, limits) = (&self.space.game, Limits::default());
        let outcome = match search {
            Search::Bfs => search::bfs(game, limits, self),
            Search::Dfs => search::dfs(game, limits, self),
            Search::DfsTo(limit) => {
                self.round(limit);
                search::dfs(game, Limits::to_depth(limit), self)
            }
            Search::Ids(repeats) => search::ids(game, repeats, limits, self),
            Search::IdsVisitedSet => return self.deepen_with_visited_set(),
        };
        self.counts = outcome.counts;
        outcome.status
    }

    fn deepen_with_visited_set(&mut self) -> Status<Action> {
        let mut limit = 0;
        loop {
            self.round(limit);
            let (game, limits) = (&self.space.game, Limits::to_depth(limit));
            let round = search::search(game, &mut Stack::once(), limits, self);
            self.counts.add(round.counts);
            if round.status != Status::Cutoff(Cutoff::Depth) {
                return round.status;
            }
            limit += 1;
        }
    }
}

impl Observer<State<Wide>, Action> for Recorder<'_> {
    fn round(&mut self, limit: u32) {
        self.trace.rounds.push((self.trace.states.len(), Some(limit)));
    }

    fn created(&mut self, node: &Node<State<Wide>, Action>) {
        let (trace, state) = (&mut self.trace, self.space.numbers[&node.state]);
        let checks = trace.states.len();
        let Some(Children::These(children)) = trace.children.last_mut().filter(|_| node.depth > 0)
        else {
            if trace.rounds.is_empty() {
                trace.rounds.push((0, None));
            }
            self.waiting = [Waiting { state, depth: 0, parent: checks }].into();
            return;
        };
        let place = if trace.queue { self.waiting.len() } else { children.len() };
        self.waiting.insert(place, Waiting { state, depth: node.depth, parent: checks - 1 });
        children.push(state);
        if *children == self.space.next[trace.states[checks - 1]] {
            trace.children[checks - 1] = Children::All;
        }
    }

    fn checked(&mut self, node: &Node<State<Wide>, Action>) {
        let (trace, state) = (&mut self.trace, self.space.numbers[&node.state]);
        let place =
            self.waiting.iter().position(|one| (one.state, one.depth) == (state, node.depth));
        let place = place.expect("a node is created before it is checked");
        trace.parents.push(trace.states.len() - self.waiting[place].parent);
        trace.states.push(state);
        trace.skipped.push(place);
        trace.children.push(Children::NotExpanded);
        self.waiting.drain(..=place);
    }

    fn expanded(&mut self, _: &Node<State<Wide>, Action>) {
        if let Some(children) = self.trace.children.last_mut() {
            *children = Children::These(Vec::new());
        }
    }

    fn should_stop(&mut self, _: &Counts) -> bool {
        self.trace.states.len() >= MAX_CHECKED
    }
}
