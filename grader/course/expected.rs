//! What is known about a puzzle, and the searches that find it out.

use anyhow::{Result, bail};
use rush_hour::search::{self, Limits, Node, Observer, Problem, Status};
use rush_hour::textbook::{Counter, Deepening, DepthSkip, DepthTest, Metered, Tally};
use rush_hour::{Board, Metric, Move, with_game};

use super::convention::Convention;
use super::rows::ROWS;
use super::trial::{Figures, Order, Reordered, Search};

/// No program counts this far within a time limit.
pub const MOST_NODES: u64 = 10_000_000_000;

/// A snapshot is worked out within this much memory.
const LIMITS: Limits = Limits { depth: None, memory: 512 << 20 };

/// All that the grader reads from a snapshot.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Expected {
    /// The first shortest path in move order and the last, if there is a solution.
    pub paths: Option<[Vec<Move>; 2]>,
    /// How many states moves can reach.
    pub reachable: u64,
    /// How many of them lie at each depth, down to the solution's.
    pub states: Vec<u64>,
    /// How many nodes a search with no check for repeats has at each depth, down to one past the
    /// solution's. The list ends early once it passes [`MOST_NODES`].
    pub tree: Vec<u64>,
    /// The work of each search in [`ROWS`], unless it is too costly.
    pub tallies: Vec<Option<Tally>>,
    /// The work of a round with limit 0, without and with `past-limit`.
    pub first_rounds: [Tally; 2],
}

impl Expected {
    /// Searches `board` in every way. This can take seconds, so only snapshots are made with it.
    pub fn search(board: &Board) -> Result<Self> {
        let (reachable, mut states) = count_states(board)?;
        let Some([first, last]) = Self::of_paths(board).paths else {
            return Ok(Self { reachable, ..Self::default() });
        };
        states.truncate(first.len() + 1);
        Ok(Self {
            reachable,
            states,
            tree: with_game!(board, Metric::Steps, |game| tree(game, first.len() + 1)),
            tallies: tallies(board),
            first_rounds: [DepthTest::OnEntry, DepthTest::PastLimit].map(|test| {
                with_game!(board, Metric::Steps, |game| {
                    let meter = Metered::new(game);
                    Deepening { test, ..Deepening::default() }.run(&meter, [0]);
                    meter.total()
                })
            }),
            paths: Some([first, last]),
        })
    }

    /// The paths alone.
    pub fn of_paths(board: &Board) -> Self {
        let paths = shortest(board, Order::Prescribed).zip(shortest(board, Order::Reversed));
        Self { paths: paths.map(Into::into), ..Self::default() }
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
            total: (*self.tallies.get(convention.row)?)?,
            first_round: self.first_rounds[usize::from(convention.search().is_past_limit())],
            rounds: if in_rounds { self.steps()? as u64 + 1 } else { 1 },
        }))
    }

    /// The goal tests of an iterative deepening with no check for repeats: the costliest search
    /// that the textbook teaches.
    pub fn plain_ids_nodes(&self) -> Option<u64> {
        let plain = Deepening { skip: DepthSkip::Nothing, ..Deepening::default() };
        let tally = self.tallies.get(Search::Deepening(plain).row()?)?;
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

/// Counts the nodes that are checked at each depth.
struct Depths(Vec<u64>);

impl<S, A> Observer<S, A> for Depths {
    fn checked(&mut self, node: &Node<S, A>) {
        self.0.resize(node.depth as usize + 1, 0);
        self.0[node.depth as usize] += 1;
    }
}

fn count_states(board: &Board) -> Result<(u64, Vec<u64>)> {
    let (vehicles, walls) = (board.vehicles().to_vec(), board.walls().to_vec());
    let without_goal = Board::new(board.rows(), board.cols(), vehicles, walls, None)?;
    let mut depths = Depths(Vec::new());
    let outcome =
        with_game!(&without_goal, Metric::Steps, |game| search::bfs(game, LIMITS, &mut depths));
    if outcome.status != Status::Unsolvable {
        bail!("it has more than {} states, too many for a course", outcome.counts.checked);
    }
    Ok((outcome.counts.checked, depths.0))
}

/// Counts the ways to each state, level by level, in place of walking them.
fn tree<P: Problem>(problem: &P, depth: usize) -> Vec<u64> {
    let mut ways = rustc_hash::FxHashMap::from_iter([(problem.start(), 1)]);
    let mut levels = vec![1];
    while levels.len() <= depth && levels.iter().sum::<u64>() < MOST_NODES {
        for (state, count) in std::mem::take(&mut ways) {
            problem.successors(&state, |_, next| *ways.entry(next).or_default() += count);
        }
        levels.push(ways.values().sum());
    }
    levels
}

fn tallies(board: &Board) -> Vec<Option<Tally>> {
    let mut tallies: Vec<Option<Tally>> = Vec::new();
    for row in ROWS.iter() {
        // Where a rule for repeats is too costly in its plainest form, the rest are not tried.
        let plainest = match row.search {
            Search::Deepening(Deepening { skip, .. }) => {
                let plainest = Deepening { skip, ..Deepening::default() };
                Search::Deepening(plainest).row()
            }
            _ => None,
        };
        let hopeless = plainest.is_some_and(|row| tallies.get(row) == Some(&None));
        let trial = (!hopeless).then(|| row.search.trial(board, Order::Prescribed));
        tallies.push(trial.flatten().map(|trial| trial.figures.total));
    }
    tallies
}
