//! Breadth-first search, with a choice wherever programs differ.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::node::Node;
use super::{Found, Metered, Path};
use crate::search::Problem;

/// When a node is put to the goal test.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum BreadthTest {
    /// When it leaves the queue.
    #[default]
    OnRemoval,
    /// When it is generated, unless it is dropped as a repeat.
    OnQueueing,
    /// When it is generated, before the check for repeats.
    OnGeneration,
    /// When it and all its siblings have been queued.
    AfterBatch,
}

/// Which repeated states are dropped, and when.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum BreadthSkip {
    /// A child whose state was ever queued.
    #[default]
    Reached,
    /// A child whose state was expanded. A state can then be queued and expanded many times.
    Explored,
    /// A node that leaves the queue when its state was already expanded.
    Closed,
    /// As `Explored`, and then as `Closed`.
    Both,
    /// A mistake: as `Reached`, but the start is not marked, so it is queued a second time.
    ReachedButStart,
    /// A mistake: nothing.
    Nothing,
}

/// One way to write breadth-first search. Every one finds the first shortest path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct BreadthFirst {
    /// When the goal test comes.
    pub test: BreadthTest,
    /// What is dropped.
    pub skip: BreadthSkip,
}

impl BreadthFirst {
    /// Searches to any depth.
    pub fn run<P: Problem>(self, problem: &Metered<P>) -> Option<Path<P>> {
        problem.deepen([u32::MAX], |limit| self.to_depth(problem, limit))
    }

    /// Searches no deeper than `limit`.
    pub fn to_depth<P: Problem>(self, problem: &Metered<P>, limit: u32) -> Found<P::Action> {
        let is_goal = |when, node: &Node<P>| self.test == when && problem.is_goal(node);
        let root = problem.root();
        if self.test != BreadthTest::OnRemoval && problem.is_goal(&root) {
            return Found::Solution(root.solution());
        }
        let mut seen = Seen::new(self.skip, &root);
        let mut frontier = problem.frontier(root);
        let mut result = Found::Failure;
        while let Some(node) = frontier.pop_oldest() {
            if !seen.keeps_removed(&node) {
                continue;
            } else if is_goal(BreadthTest::OnRemoval, &node) {
                return Found::Solution(node.solution());
            } else if node.depth == limit {
                result = Found::Cutoff;
                continue;
            }
            let mut batch: Vec<Rc<Node<P>>> = Vec::new();
            for child in problem.expand(&node) {
                if is_goal(BreadthTest::OnGeneration, &child) {
                    return Found::Solution(child.solution());
                } else if !seen.keeps_child(&child) {
                    continue;
                } else if is_goal(BreadthTest::OnQueueing, &child) {
                    return Found::Solution(child.solution());
                }
                batch.push(child.clone());
                frontier.push(child);
            }
            if let Some(goal) = batch.iter().find(|child| is_goal(BreadthTest::AfterBatch, child)) {
                return Found::Solution(goal.solution());
            }
        }
        result
    }
}

/// The states that a rule remembers.
struct Seen<P: Problem> {
    skip: BreadthSkip,
    states: FxHashSet<P::State>,
}

impl<P: Problem> Seen<P> {
    fn new(skip: BreadthSkip, root: &Node<P>) -> Self {
        let marked = (skip == BreadthSkip::Reached).then(|| root.state.clone());
        Self { skip, states: marked.into_iter().collect() }
    }

    fn keeps_removed(&mut self, node: &Node<P>) -> bool {
        match self.skip {
            BreadthSkip::Closed | BreadthSkip::Both => self.states.insert(node.state.clone()),
            BreadthSkip::Explored => {
                self.states.insert(node.state.clone());
                true
            }
            BreadthSkip::Reached | BreadthSkip::ReachedButStart | BreadthSkip::Nothing => true,
        }
    }

    fn keeps_child(&mut self, child: &Node<P>) -> bool {
        match self.skip {
            BreadthSkip::Reached | BreadthSkip::ReachedButStart => {
                self.states.insert(child.state.clone())
            }
            BreadthSkip::Explored | BreadthSkip::Both => !self.states.contains(&child.state),
            BreadthSkip::Closed | BreadthSkip::Nothing => true,
        }
    }
}
