//! The 3rd edition (2010): the goal test comes on generation, after the check for repeats.

use rustc_hash::FxHashSet;

/// The recursive depth-limited search is the 2nd edition's, with the limit counted down.
pub use super::second::ids;
use super::{Metered, Path};
use crate::search::Problem;

// ANCHOR: bfs
/// BREADTH-FIRST-SEARCH. One set stands for "in explored or frontier".
pub fn bfs<P: Problem>(problem: &Metered<P>) -> Option<Path<P>> {
    let node = problem.root();
    if problem.is_goal(&node) {
        return Some(node.solution());
    }
    let mut explored_or_frontier = FxHashSet::from_iter([node.state.clone()]);
    let mut frontier = problem.frontier(node);
    while let Some(node) = frontier.pop_oldest() {
        for child in problem.expand(&node) {
            if explored_or_frontier.insert(child.state.clone()) {
                if problem.is_goal(&child) {
                    return Some(child.solution());
                }
                frontier.push(child);
            }
        }
    }
    None
}
// ANCHOR_END: bfs
