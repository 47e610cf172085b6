//! How big a puzzle's space is, in three senses, each at most the one before: [`bound`], [`legal()`]
//! and [`reachable`].
//!
//! ```
//! use rush_hour::search::Limits;
//! use rush_hour::{Board, Metric, count};
//!
//! let board = Board::from_letters("...... ...... ...gg1 .....1 .....1 ......")?;
//! assert_eq!(count::bound(&board), 20_u32.into());
//! assert_eq!(count::legal(&board, Limits::MEMORY), Some(17_u32.into()));
//! assert_eq!(count::reachable(&board, Metric::Steps, Limits::MEMORY).states(), 17);
//! # Ok::<(), rush_hour::BoardError>(())
//! ```

mod legal;

pub use legal::{legal, legal_watched};
pub use num_bigint::BigUint;

use crate::search::{Counts, Limits, Node, Observer, Status, bfs};
use crate::{Board, Metric, with_game};

// ANCHOR: bound
/// The product of each vehicle's positions, as if it had its lane to itself.
pub fn bound(board: &Board) -> BigUint {
    let vehicles = board.vehicles().iter();
    vehicles.map(|vehicle| board.lane_length(vehicle.axis) - vehicle.length + 1).product()
}
// ANCHOR_END: bound

/// The states that moves can reach.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reachable {
    /// How many are first reached at each depth. The start is alone at depth 0.
    pub depths: Vec<u64>,
    /// Whether that is all. If not, the search was cut off, and the last depth has more.
    pub complete: bool,
}

impl Reachable {
    /// How many there are in all.
    pub fn states(&self) -> u64 {
        self.depths.iter().sum()
    }
}

/// Counts the states that moves can reach, moving on from solved states too, in at most `memory`
/// bytes. The metric changes their depths, but not their number.
pub fn reachable(board: &Board, metric: Metric, memory: usize) -> Reachable {
    reachable_watched(board, metric, memory, &|_| true)
}

// ANCHOR: reachable
/// As [`reachable`]. Now and then `progress` is told the count, and ends it by returning `false`.
pub fn reachable_watched(
    board: &Board,
    metric: Metric,
    memory: usize,
    progress: &dyn Fn(u64) -> bool,
) -> Reachable {
    // With no goal to stop at, breadth-first search checks every state once and then gives up.
    let (vehicles, walls) = (board.vehicles().to_vec(), board.walls().to_vec());
    let aimless = Board::new(board.rows(), board.cols(), vehicles, walls, None);
    let aimless = aimless.expect("a board is still legal without a goal");
    let mut census = Census { depths: Vec::new(), progress };
    let limits = Limits { depth: None, memory };
    let status = with_game!(&aimless, metric, |game| bfs(game, limits, &mut census).status);
    Reachable { depths: census.depths, complete: status == Status::Unsolvable }
}
// ANCHOR_END: reachable

struct Census<'a> {
    depths: Vec<u64>,
    progress: &'a dyn Fn(u64) -> bool,
}

impl<S, A> Observer<S, A> for Census<'_> {
    // ANCHOR: depths
    #[inline]
    fn checked(&mut self, node: &Node<S, A>) {
        match self.depths.get_mut(node.depth as usize) {
            Some(count) => *count += 1,
            None => self.depths.push(1),
        }
    }
    // ANCHOR_END: depths

    #[inline]
    fn should_stop(&mut self, counts: &Counts) -> bool {
        counts.checked as u16 == u16::MAX && !(self.progress)(counts.checked)
    }
}
