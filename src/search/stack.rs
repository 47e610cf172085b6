//! Last in, first out: the frontier of depth-first search and of iterative deepening.

use serde::{Deserialize, Serialize};

use super::memory::vec_bytes;
use super::state_map::StateMap;
use super::{Frontier, NodeOf, Problem};

// ANCHOR: repeats
/// Which repeated states iterative deepening skips. Every rule finds the same path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Repeats {
    /// Skip nothing.
    None,
    /// Skip a state that is on the current path.
    Path,
    /// Skip a state met in this round at the same depth or less.
    Round,
    /// As round, and also skip a state met at a smaller depth in any round.
    #[default]
    All,
}
// ANCHOR_END: repeats

/// When a state was last entered.
#[derive(Clone, Copy, PartialEq)]
struct Visit {
    depth: u32,
    round: u32,
}

impl Visit {
    const NEVER: Self = Self { depth: u32::MAX, round: 0 };
}

/// Gives out the newest node, but a node's children in their own order: first move first.
///
/// It drops a repeat on the way out. Dropping it on the way in would mark a state as visited
/// while it still waits, and the search would then not go there by the first way that it can.
pub struct Stack<P: Problem> {
    nodes: Vec<NodeOf<P>>,
    /// Where the children of the node last removed begin.
    children: usize,
    /// The nodes from the start to the one last removed.
    path: Vec<NodeOf<P>>,
    visits: StateMap<P::State, Visit>,
    /// `None` enters each state once, at whatever depth.
    repeats: Option<Repeats>,
    round: u32,
    /// Whether repeats are dropped on the way in after all. See `for_rounds`.
    early: bool,
}

impl<P: Problem> Stack<P> {
    /// A stack that skips repeats by this rule.
    pub fn new(repeats: Repeats) -> Self {
        Self { repeats: Some(repeats), ..Self::once() }
    }

    /// A stack whose rounds each go a little deeper. Under [`Repeats::All`] the earlier rounds have
    /// then found each state's least depth, so a repeat can be known as soon as it is made.
    pub(super) fn for_rounds(repeats: Repeats) -> Self {
        Self { early: repeats == Repeats::All, ..Self::new(repeats) }
    }

    /// A stack with a plain visited set. Under a depth limit it can miss a solution.
    pub fn once() -> Self {
        Self {
            nodes: Vec::new(),
            children: 0,
            path: Vec::new(),
            visits: StateMap::new(),
            repeats: None,
            round: 0,
            early: false,
        }
    }

    /// Makes an empty stack ready for the next round of a deepening search.
    pub fn next_round(&mut self) {
        self.round += 1;
        if self.repeats != Some(Repeats::All) {
            self.visits.clear();
        }
    }

    /// Takes back the node that was just added.
    pub(super) fn take_back(&mut self) {
        self.nodes.pop();
    }

    // ANCHOR: enters
    /// Whether to enter `node` or to skip it as a repeat.
    #[inline(always)]
    fn enters(&mut self, problem: &P, node: &NodeOf<P>) -> bool {
        let now = Visit { depth: node.depth, round: self.round };
        match self.repeats {
            Some(Repeats::None) => true,
            Some(Repeats::Path) => self.path.iter().all(|above| above.state != node.state),
            Some(Repeats::Round | Repeats::All) => self.visit(problem, node, |last| {
                now.depth < last.depth || (now.depth == last.depth && now.round > last.round)
            }),
            None => self.visit(problem, node, |last| last == Visit::NEVER),
        }
    }
    // ANCHOR_END: enters

    /// Records a visit to `node` if `again` accepts the last visit to its state.
    #[inline(always)]
    fn visit(&mut self, problem: &P, node: &NodeOf<P>, again: impl Fn(Visit) -> bool) -> bool {
        let last = self.visits.or_insert(problem, &node.state, Visit::NEVER);
        let enters = again(*last);
        if enters {
            *last = Visit { depth: node.depth, round: self.round };
        }
        enters
    }
}

impl<P: Problem> Frontier<P> for Stack<P> {
    // ANCHOR: rule
    #[inline(always)]
    fn add(&mut self, problem: &P, node: NodeOf<P>) {
        if !self.early || self.enters(problem, &node) {
            self.nodes.push(node);
        }
    }

    #[inline(always)]
    fn remove(&mut self, problem: &P) -> Option<NodeOf<P>> {
        self.nodes[self.children..].reverse();
        loop {
            let next = self.nodes.pop();
            self.children = self.nodes.len();
            let node = next?;
            self.path.truncate(node.depth as usize);
            if self.early || self.enters(problem, &node) {
                self.path.push(node.clone());
                return Some(node);
            }
        }
    }
    // ANCHOR_END: rule

    fn path(&self) -> Vec<P::Action> {
        self.path.iter().filter_map(|node| node.action).collect()
    }

    fn waiting(&self) -> usize {
        self.nodes.len()
    }

    fn keeps_first_shortest(&self) -> bool {
        self.early
    }

    fn bytes(&self, more: usize) -> usize {
        vec_bytes(&self.nodes, more) + vec_bytes(&self.path, more) + self.visits.bytes(more)
    }
}
