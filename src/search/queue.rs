//! First in, first out: the frontier of breadth-first search.

use super::line::{Line, push_if};
use super::memory::vec_bytes;
use super::parents::Parents;
use super::{Frontier, Node, NodeOf, Problem, Visited};

/// Gives out the oldest node. It drops a repeat on the way in, so no state waits twice.
///
/// Nodes are numbered as they come in, from 0 for the start, and they leave in the same order.
pub struct Queue<P: Problem> {
    visited: Visited<P>,
    /// The states of the nodes that wait.
    line: Line<P::State>,
    /// For each node after the start, the action that led to it.
    actions: Vec<P::Action>,
    parents: Parents,
    /// How many nodes have come in.
    added: usize,
    /// The depth of the nodes that are leaving, and the first node that is deeper.
    depth: u32,
    deeper: usize,
}

impl<P: Problem> Queue<P> {
    /// An empty queue.
    pub fn new(problem: &P) -> Self {
        Self {
            visited: Visited::new(problem),
            line: Line::new(problem),
            actions: Vec::new(),
            parents: Parents::default(),
            added: 0,
            depth: 0,
            deeper: 1,
        }
    }

    #[inline(always)]
    fn action(&self, node: usize) -> Option<P::Action> {
        self.actions.get(node.checked_sub(1)?).copied()
    }
}

impl<P: Problem> Frontier<P> for Queue<P> {
    // ANCHOR: rule
    #[inline(always)]
    fn add(&mut self, problem: &P, node: NodeOf<P>) {
        let new = self.visited.insert(problem, &node.state);
        self.line.push_if(new, problem, node.state);
        if let Some(action) = node.action {
            push_if(new, &mut self.actions, action);
        }
        self.added += usize::from(new);
    }

    #[inline(always)]
    fn remove(&mut self, problem: &P) -> Option<NodeOf<P>> {
        let (state, node) = (self.line.pop(problem)?, self.parents.len());
        if node == self.deeper {
            (self.depth, self.deeper) = (self.depth + 1, self.added);
        }
        self.parents.push(self.added);
        Some(Node { state, action: self.action(node), depth: self.depth })
    }
    // ANCHOR_END: rule

    // ANCHOR: path
    /// Follows the parents back to the start, then turns the actions round.
    fn path(&self) -> Vec<P::Action> {
        let mut path = Vec::new();
        let mut node = self.parents.len().saturating_sub(1);
        while let Some(action) = self.action(node) {
            path.push(action);
            node = self.parents.of(node);
        }
        path.reverse();
        path
    }
    // ANCHOR_END: path

    #[inline(always)]
    fn waiting(&self) -> usize {
        self.added - self.parents.len()
    }

    fn bytes(&self, more: usize) -> usize {
        let tree = vec_bytes(&self.actions, more) + self.parents.bytes(more);
        self.visited.bytes(more) + self.line.bytes(more) + tree
    }

    fn keeps_first_shortest(&self) -> bool {
        true
    }
}
