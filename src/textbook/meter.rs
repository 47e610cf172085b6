//! Counts what a search does from the outside, so that its code can stay the pseudocode.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::ops::Index;
use std::rc::Rc;

use super::node::{Found, Node, Path};
use crate::search::Problem;

// ANCHOR: counter
/// What a program may mean by "the number of nodes".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Counter {
    /// Nodes put to the goal test.
    Checked,
    /// Nodes taken off the frontier, repeats included. In a recursive search, the calls.
    Removed,
    /// Nodes asked for their successors.
    Expanded,
    /// Nodes put on the frontier.
    Created,
    /// The start and every successor, repeats included.
    Generated,
}
// ANCHOR_END: counter

impl Counter {
    /// All five, in the order of a [`Tally`].
    pub const ALL: [Self; 5] =
        [Self::Checked, Self::Removed, Self::Expanded, Self::Created, Self::Generated];

    /// Its name in snapshots and settings.
    pub fn name(self) -> &'static str {
        ["checked", "removed", "expanded", "created", "generated"][self as usize]
    }
}

/// A figure for each [`Counter`], by which it is indexed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally(pub [u64; 5]);

impl Index<Counter> for Tally {
    type Output = u64;

    fn index(&self, counter: Counter) -> &u64 {
        &self.0[counter as usize]
    }
}

/// A problem that counts what one search asks of it.
pub struct Metered<'a, P> {
    problem: &'a P,
    counts: [Cell<u64>; 5],
    /// The total as each round ended.
    rounds: RefCell<Vec<Tally>>,
    budget: u64,
}

impl<'a, P: Problem> Metered<'a, P> {
    /// Counts without end.
    pub fn new(problem: &'a P) -> Self {
        Self::with_budget(problem, u64::MAX)
    }

    /// Once more than `budget` nodes are generated, no node has successors, so any search ends.
    pub fn with_budget(problem: &'a P, budget: u64) -> Self {
        Self { problem, counts: Default::default(), rounds: RefCell::default(), budget }
    }

    /// Whether the budget ran out. If so, the search's answer and counts mean nothing.
    pub fn is_spent(&self) -> bool {
        self.counts[Counter::Generated as usize].get() > self.budget
    }

    /// All the work so far.
    pub fn total(&self) -> Tally {
        Tally(self.counts.each_ref().map(Cell::get))
    }

    /// The work of each round of a deepening search.
    pub fn rounds(&self) -> Vec<Tally> {
        let mut before = Tally::default();
        let own_share = |&total: &Tally| {
            let before = std::mem::replace(&mut before, total);
            Tally(Counter::ALL.map(|counter| total[counter] - before[counter]))
        };
        self.rounds.borrow().iter().map(own_share).collect()
    }

    /// The outer loop of iterative deepening, which is the same in every edition.
    pub fn deepen(
        &self,
        limits: impl IntoIterator<Item = u32>,
        mut depth_limited: impl FnMut(u32) -> Found<P::Action>,
    ) -> Option<Path<P>> {
        for limit in limits {
            let result = depth_limited(limit);
            self.rounds.borrow_mut().push(self.total());
            match result {
                Found::Solution(path) => return Some(path),
                Found::Cutoff if !self.is_spent() => {}
                Found::Cutoff | Found::Failure => return None,
            }
        }
        None
    }

    fn count(&self, counter: Counter) {
        self.counts[counter as usize].update(|count| count + 1);
    }

    pub(super) fn root(&self) -> Rc<Node<P>> {
        self.count(Counter::Generated);
        Node::root(self.problem.start())
    }

    pub(super) fn is_goal(&self, node: &Node<P>) -> bool {
        self.count(Counter::Checked);
        self.problem.is_goal(&node.state)
    }

    /// The children of `node`. Each counts as generated only when the search asks for it.
    pub(super) fn expand(&self, node: &Rc<Node<P>>) -> impl Iterator<Item = Rc<Node<P>>> {
        self.count(Counter::Expanded);
        let mut children = Vec::new();
        if !self.is_spent() {
            let visit = |action, state| children.push(node.child(action, state));
            self.problem.successors(&node.state, visit);
        }
        children.into_iter().inspect(|_| self.count(Counter::Generated))
    }

    /// A frontier that holds `node` alone.
    pub(super) fn frontier(&self, node: Rc<Node<P>>) -> Frontier<'_, P> {
        let mut frontier = Frontier { meter: self, nodes: VecDeque::new() };
        frontier.push(node);
        frontier
    }
}

/// A queue or a stack that counts what goes in and what comes out.
pub(super) struct Frontier<'a, P: Problem> {
    meter: &'a Metered<'a, P>,
    nodes: VecDeque<Rc<Node<P>>>,
}

impl<P: Problem> Frontier<'_, P> {
    pub fn push(&mut self, node: Rc<Node<P>>) {
        self.meter.count(Counter::Created);
        self.nodes.push_back(node);
    }

    pub fn pop_oldest(&mut self) -> Option<Rc<Node<P>>> {
        self.nodes.pop_front().inspect(|_| self.meter.count(Counter::Removed))
    }

    pub fn pop_newest(&mut self) -> Option<Rc<Node<P>>> {
        self.nodes.pop_back().inspect(|_| self.meter.count(Counter::Removed))
    }
}
