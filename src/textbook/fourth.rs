//! The 4th edition (2020): the goal test comes on generation, before the check for repeats, and
//! depth-limited search runs on a stack.

use rustc_hash::FxHashSet;

use super::{Found, Metered, Path};
use crate::search::Problem;

// ANCHOR: bfs
/// BREADTH-FIRST-SEARCH.
pub fn bfs<P: Problem>(problem: &Metered<P>) -> Option<Path<P>> {
    let node = problem.root();
    if problem.is_goal(&node) {
        return Some(node.solution());
    }
    let mut reached = FxHashSet::from_iter([node.state.clone()]);
    let mut frontier = problem.frontier(node);
    while let Some(node) = frontier.pop_oldest() {
        for child in problem.expand(&node) {
            if problem.is_goal(&child) {
                return Some(child.solution());
            }
            if reached.insert(child.state.clone()) {
                frontier.push(child);
            }
        }
    }
    None
}
// ANCHOR_END: bfs

/// ITERATIVE-DEEPENING-SEARCH. Its path is a shortest one, but the last in move order.
pub fn ids<P: Problem>(problem: &Metered<P>) -> Option<Path<P>> {
    problem.deepen(0.., |limit| dls(problem, limit))
}

// ANCHOR: dls
/// DEPTH-LIMITED-SEARCH. It takes the last move first, and tests nodes one past the limit.
fn dls<P: Problem>(problem: &Metered<P>, limit: u32) -> Found<P::Action> {
    let mut frontier = problem.frontier(problem.root());
    let mut result = Found::Failure;
    while let Some(node) = frontier.pop_newest() {
        if problem.is_goal(&node) {
            return Found::Solution(node.solution());
        }
        if node.depth > limit {
            result = Found::Cutoff;
        } else if !node.is_cycle() {
            problem.expand(&node).for_each(|child| frontier.push(child));
        }
    }
    result
}
// ANCHOR_END: dls
