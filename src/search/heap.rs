//! Most promising first: the frontier of A*.

use super::memory::vec_bytes;
use super::state_map::StateMap;
use super::{Frontier, NodeOf, Problem};

/// Gives out the node with the least depth plus estimate, and the newest of those that tie.
///
/// A state is queued again whenever a shorter way to it turns up.
pub struct Heap<P: Problem, E> {
    /// The waiting nodes, each with its parent's place in `trail`. Totals are small whole
    /// numbers, so a list for each is faster than a binary heap.
    by_total: Vec<Vec<(NodeOf<P>, usize)>>,
    /// No node has a smaller total than this.
    least: usize,
    waiting: usize,
    depths: StateMap<P::State, u32>,
    /// For each node that has left, where its parent is in this list, and the action from there.
    trail: Vec<(usize, Option<P::Action>)>,
    estimate: E,
}

impl<P: Problem, E: Fn(&P::State) -> u32> Heap<P, E> {
    /// An empty frontier. `estimate` guesses the number of actions from a state to a goal.
    pub fn new(estimate: E) -> Self {
        Self {
            by_total: Vec::new(),
            least: 0,
            waiting: 0,
            depths: StateMap::new(),
            trail: Vec::new(),
            estimate,
        }
    }
}

/// Totals past this share one list, so that a huge estimate cannot ask for a huge table.
const MAX_TOTAL: u32 = 1 << 20;

impl<P: Problem, E: Fn(&P::State) -> u32> Frontier<P> for Heap<P, E> {
    // ANCHOR: add
    fn add(&mut self, problem: &P, node: NodeOf<P>) {
        let best = self.depths.or_insert(problem, &node.state, u32::MAX);
        if node.depth < *best {
            *best = node.depth;
            let total =
                node.depth.saturating_add((self.estimate)(&node.state)).min(MAX_TOTAL) as usize;
            if total >= self.by_total.len() {
                self.by_total.resize_with(total + 1, Vec::new);
            }
            self.by_total[total].push((node, self.trail.len().saturating_sub(1)));
            self.least = self.least.min(total);
            self.waiting += 1;
        }
    }
    // ANCHOR_END: add

    fn remove(&mut self, problem: &P) -> Option<NodeOf<P>> {
        loop {
            let Some((node, parent)) = self.by_total.get_mut(self.least)?.pop() else {
                self.by_total[self.least].shrink_to_fit();
                self.least += 1;
                continue;
            };
            self.waiting -= 1;
            // Otherwise a shorter way was found while this node waited.
            if *self.depths.or_insert(problem, &node.state, u32::MAX) == node.depth {
                self.trail.push((parent, node.action));
                return Some(node);
            }
        }
    }

    fn path(&self) -> Vec<P::Action> {
        let mut path = Vec::new();
        let mut link = self.trail.last();
        while let Some(&(parent, Some(action))) = link {
            path.push(action);
            link = self.trail.get(parent);
        }
        path.reverse();
        path
    }

    fn waiting(&self) -> usize {
        self.waiting
    }

    fn bytes(&self, more: usize) -> usize {
        let nodes = 2 * (self.waiting + more) * size_of::<(NodeOf<P>, usize)>();
        nodes + self.depths.bytes(more) + vec_bytes(&self.trail, more)
    }
}
