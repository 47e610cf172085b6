//! The 2nd edition (2003): the goal test comes on removal, and repeats enter the queue.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::node::Node;
use super::{Found, Metered, Path};
use crate::search::Problem;

// ANCHOR: bfs
/// GRAPH-SEARCH with a first-in, first-out fringe.
pub fn bfs<P: Problem>(problem: &Metered<P>) -> Option<Path<P>> {
    let mut closed = FxHashSet::default();
    let mut fringe = problem.frontier(problem.root());
    while let Some(node) = fringe.pop_oldest() {
        if problem.is_goal(&node) {
            return Some(node.solution());
        }
        if closed.insert(node.state.clone()) {
            problem.expand(&node).for_each(|child| fringe.push(child));
        }
    }
    None
}
// ANCHOR_END: bfs

/// ITERATIVE-DEEPENING-SEARCH. It has no check for repeats, so it may never end without a goal.
pub fn ids<P: Problem>(problem: &Metered<P>) -> Option<Path<P>> {
    problem.deepen(0.., |limit| dls(problem, &problem.root(), limit))
}

// ANCHOR: dls
/// RECURSIVE-DLS, which compares the node's depth with the limit.
fn dls<P: Problem>(problem: &Metered<P>, node: &Rc<Node<P>>, limit: u32) -> Found<P::Action> {
    if problem.is_goal(node) {
        return Found::Solution(node.solution());
    } else if node.depth == limit {
        return Found::Cutoff;
    }
    let mut result = Found::Failure;
    for successor in problem.expand(node) {
        match dls(problem, &successor, limit) {
            Found::Cutoff => result = Found::Cutoff,
            Found::Failure => {}
            solution => return solution,
        }
    }
    result
}
// ANCHOR_END: dls
