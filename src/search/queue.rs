//! First in, first out: the frontier of breadth-first search.

use std::collections::VecDeque;

use super::trail::{Place, Trail};
use super::{Frontier, NodeOf, Problem, Visited};

// ANCHOR: queue
/// Gives out the oldest node. It drops a repeat on the way in, so no state waits twice.
pub struct Queue<P: Problem> {
    /// Each waiting node, with its parent's place on the trail.
    nodes: VecDeque<(NodeOf<P>, Place)>,
    visited: Visited<P>,
    trail: Trail<P::Action>,
}
// ANCHOR_END: queue

impl<P: Problem> Default for Queue<P> {
    fn default() -> Self {
        Self { nodes: VecDeque::new(), visited: Visited::default(), trail: Trail::default() }
    }
}

impl<P: Problem> Frontier<P> for Queue<P> {
    // ANCHOR: rule
    #[inline]
    fn add(&mut self, problem: &P, node: NodeOf<P>) {
        if self.visited.insert(problem, &node.state) {
            self.nodes.push_back((node, self.trail.newest()));
        }
    }

    #[inline]
    fn remove(&mut self) -> Option<NodeOf<P>> {
        let (node, parent) = self.nodes.pop_front()?;
        self.trail.push(parent, node.action);
        Some(node)
    }
    // ANCHOR_END: rule

    fn path(&self) -> Vec<P::Action> {
        self.trail.path()
    }

    fn waiting(&self) -> usize {
        self.nodes.len()
    }

    fn bytes(&self, more: usize) -> usize {
        let doubles = self.nodes.len() + more > self.nodes.capacity();
        let slots = self.nodes.capacity() * if doubles { 2 } else { 1 };
        slots * size_of::<(NodeOf<P>, Place)>() + self.visited.bytes(more) + self.trail.bytes(more)
    }

    fn keeps_first_shortest(&self) -> bool {
        true
    }
}
