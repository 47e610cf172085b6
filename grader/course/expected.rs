//! What is known about a puzzle: its reviewed figures, and finer ones as they come to be needed.

use std::ops::RangeInclusive;
use std::sync::OnceLock;

use rush_hour::search::{self, Limits};
use rush_hour::textbook::{Counter, Deepening, DepthSkip, DepthTest, Metered, Tally};
use rush_hour::{Board, Metric, Move, with_game};

use super::convention::Convention;
use super::rows::ROWS;
use super::snapshot::Snapshot;
use super::trial::{Figures, Order, Reordered, Search};
use crate::model::Task;

/// No program counts this far within a time limit.
pub const MOST_NODES: u64 = 10_000_000_000;

/// All that answers are compared with.
#[derive(Clone, Debug)]
pub struct Expected {
    board: Board,
    /// The first shortest path in move order and the last, if there is a solution.
    pub paths: Option<[Vec<Move>; 2]>,
    /// How many states moves can reach.
    pub reachable: u64,
    /// The counts that an honest search for a shortest path can report.
    pub possible: RangeInclusive<i64>,
    /// How many states lie at each depth, down to the solution's.
    states: Vec<u64>,
    /// How many nodes a search with no check for repeats has at each depth, down to one past the
    /// solution's. The list ends early once it passes [`MOST_NODES`].
    tree: Vec<u64>,
    /// The work of each search in [`ROWS`], unless it is too costly. The snapshot's rows are
    /// filled in from the start, so no search can take the place of a reviewed figure.
    tallies: Vec<OnceLock<Option<Tally>>>,
    /// The work of a round with limit 0, without and with `past-limit`.
    first_rounds: [OnceLock<Tally>; 2],
}

impl Expected {
    pub fn new(board: &Board, snapshot: &Snapshot) -> Self {
        let paths = snapshot.path.as_ref().zip(snapshot.last_first_path.as_ref());
        let [least, most] = snapshot.possible_counts.unwrap_or([0, MOST_NODES]);
        let reviewed = |row| snapshot.tally(row).map_or_else(OnceLock::new, OnceLock::from);
        Self {
            board: board.clone(),
            paths: paths.map(|(first, last)| [first.0.clone(), last.0.clone()]),
            reachable: snapshot.reachable_states,
            possible: least as i64..=most as i64,
            states: snapshot.states_by_depth.clone(),
            tree: snapshot.tree_nodes_by_depth.clone(),
            tallies: ROWS.iter().map(reviewed).collect(),
            first_rounds: Default::default(),
        }
    }

    /// For a board that has no snapshot. Its paths are searched for at once.
    pub fn of_paths(board: &Board) -> Self {
        let paths = shortest(board, Order::Prescribed).zip(shortest(board, Order::Reversed));
        Self { paths: paths.map(Into::into), ..Self::new(board, &Snapshot::default()) }
    }

    /// The length of a shortest solution.
    pub fn steps(&self) -> Option<usize> {
        self.path(false).map(<[Move]>::len)
    }

    /// The shortest path that a search finds if it takes the first move first, or the last.
    pub fn path(&self, last_first: bool) -> Option<&[Move]> {
        self.paths.as_ref().map(|paths| &*paths[usize::from(last_first)])
    }

    /// The count under `convention`, unless it is too costly or there is no solution.
    pub fn count(&self, convention: Convention) -> Option<i64> {
        let in_rounds = matches!(convention.search(), Search::Deepening(_));
        Some(convention.counting.count(&Figures {
            total: self.tally(convention.row)?,
            first_round: self.first_round(convention.search().is_past_limit()),
            rounds: if in_rounds { self.steps()? as u64 + 1 } else { 1 },
        }))
    }

    /// The work of the search at this place in [`ROWS`], which is run at most once.
    pub(super) fn tally(&self, row: usize) -> Option<Tally> {
        self.paths.as_ref()?;
        *self.tallies[row].get_or_init(|| {
            let search = ROWS[row].search;
            // Where a rule for repeats is too costly in its plainest form, the rest are not tried.
            if let Search::Deepening(Deepening { skip, .. }) = search {
                let plainest = Search::Deepening(Deepening { skip, ..Deepening::default() });
                if plainest != search {
                    self.tally(plainest.row()?)?;
                }
            }
            Some(search.trial(&self.board, Order::Prescribed)?.figures.total)
        })
    }

    fn first_round(&self, past_limit: bool) -> Tally {
        *self.first_rounds[usize::from(past_limit)].get_or_init(|| {
            let test = if past_limit { DepthTest::PastLimit } else { DepthTest::OnEntry };
            with_game!(&self.board, Metric::Steps, |game| {
                let meter = Metered::new(game);
                Deepening { test, ..Deepening::default() }.run(&meter, [0]);
                meter.total()
            })
        })
    }

    /// Whether the reference searches still give the reviewed path and counts. The finer
    /// conventions come from the same code, and nobody reviews those.
    pub(super) fn is_reproducible(&self) -> bool {
        [Task::Bfs, Task::Ids].into_iter().all(|task| {
            let reference = Convention::all(task)[0];
            self.tally(reference.row).is_none_or(|reviewed| {
                reference.search().trial(&self.board, Order::Prescribed).is_some_and(|trial| {
                    (trial.path.as_deref(), trial.figures.total) == (self.path(false), reviewed)
                })
            })
        })
    }

    /// The goal tests of an iterative deepening with no check for repeats: the costliest search
    /// that the textbook teaches. It never searches, since a snapshot has this figure.
    pub fn plain_ids_nodes(&self) -> Option<u64> {
        let plain = Deepening { skip: DepthSkip::Nothing, ..Deepening::default() };
        let tally = self.tallies[Search::Deepening(plain).row()?].get()?;
        tally.map(|tally| tally[Counter::Checked])
    }

    /// How many states lie at least `margin` steps nearer to the start than a solution does.
    pub fn states_short_of_goal(&self, margin: usize) -> u64 {
        self.states.iter().rev().skip(margin).sum()
    }

    /// How many nodes a search with no check for repeats has, down to `depth`.
    pub fn tree_to(&self, depth: usize) -> u64 {
        self.tree.get(..=depth).map_or(MOST_NODES, |levels| levels.iter().sum())
    }
}

/// The first shortest path when moves are taken in `order`.
fn shortest(board: &Board, order: Order) -> Option<Vec<Move>> {
    with_game!(board, Metric::Steps, |game| {
        let outcome = search::bfs(&Reordered { game, order }, Limits::default(), &mut ());
        outcome.path().map(|path| game.steps(path))
    })
}
