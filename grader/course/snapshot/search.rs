//! The searches that find out a snapshot's figures.

use anyhow::{Result, bail};
use rush_hour::search::{self, Limits, Node, Observer, Problem, Status};
use rush_hour::{Board, Metric, with_game};

use super::{Dfs, Path, Snapshot};
use crate::course::expected::{Expected, MOST_NODES};
use crate::course::rows::reviewed_rows;

/// A snapshot is worked out within this much memory.
const LIMITS: Limits = Limits { depth: None, memory: 512 << 20 };

impl Snapshot {
    /// Searches `board`. This can take seconds, so grading never does it.
    pub fn search(board: &Board) -> Result<Self> {
        let mut snapshot = Self { board: board.to_string(), ..Self::default() };
        if board.goal().is_none() {
            return Ok(snapshot);
        }
        let (reachable, mut states) = count_states(board)?;
        snapshot.reachable_states = reachable;
        let unreviewed = Expected::of_paths(board);
        let Some([first, last]) = unreviewed.paths.clone() else { return Ok(snapshot) };

        states.truncate(first.len() + 1);
        snapshot.states_by_depth = states;
        with_game!(board, Metric::Steps, |game| {
            snapshot.tree_nodes_by_depth = tree(game, first.len() + 1);
            let dfs = search::dfs(game, Limits::default(), &mut ());
            let steps = dfs.path().unwrap_or_default().len() as u64;
            snapshot.dfs = Dfs { steps, checked: dfs.counts.checked };
        });
        snapshot.possible_counts = Some(possible_counts(board, &snapshot));
        (snapshot.path, snapshot.last_first_path) = (Some(Path(first)), Some(Path(last)));
        for row in reviewed_rows() {
            let tally = row.search.row().and_then(|row| unreviewed.tally(row));
            snapshot.set_tally(row, tally.map_or(Vec::new(), |tally| tally.0.into()));
        }
        Ok(snapshot)
    }
}

/// The counts that a search for a shortest path might give, whatever it takes for a node.
///
/// It has to expand every state that is two steps short of the solution's depth. The upper end
/// allows for a count of every operator on every cell of the whole tree.
pub fn possible_counts(board: &Board, snapshot: &Snapshot) -> [u64; 2] {
    let tries = (4 * board.rows() * board.cols()) as u64;
    let least = snapshot.states_by_depth.iter().rev().skip(2).sum();
    [least, (tries * snapshot.tree_nodes_by_depth.iter().sum::<u64>()).min(MOST_NODES)]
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
