//! Iterative deepening, with a choice wherever programs differ.
//!
//! It runs on a stack. A recursive search visits the same nodes in the same order as a stack that
//! takes the first move first: its calls are the nodes *removed* if it looks for a repeat inside
//! the call, and the nodes *checked* if it looks before calling.

use rustc_hash::{FxHashMap, FxHashSet};

use super::node::Node;
use super::{Found, Metered, Path};
use crate::search::Problem;

/// Which repeated states are skipped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum DepthSkip {
    /// As `Round`, and also a state met at a smaller depth in any round.
    #[default]
    All,
    /// A state met in this round at the same depth or less.
    Round,
    /// A state on the current path.
    Path,
    /// The state that the parent came from.
    Parent,
    /// Nothing.
    Nothing,
    /// A state met in this round at a smaller depth.
    Shallower,
    /// A state met in any round at a smaller depth.
    ShallowerEver,
    /// A state expanded in this round at the same depth or less. Leaves are not remembered.
    Expanded,
    /// A state met in this round at this very depth, as by a set of (state, depth) pairs.
    SameDepth,
    /// A mistake: a state met in this round, at whatever depth.
    Visited,
    /// A mistake: a state expanded in this round, at whatever depth.
    VisitedExpanded,
    /// A mistake: a state met in any round, at whatever depth.
    VisitedEver,
    /// A mistake: a state expanded in any round, at whatever depth.
    VisitedExpandedEver,
}

/// When a node is put to the goal test, and how the limit stops the search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum DepthTest {
    /// When it is entered. A node at the limit is not expanded.
    #[default]
    OnEntry,
    /// When it is pushed.
    OnPush,
    /// When it is entered. A node at the limit is expanded, and its children are entered and
    /// then thrown away, as by `if depth > limit: return`.
    PastLimit,
}

/// When a repeat is dropped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum DepthDrop {
    /// When it is popped.
    #[default]
    OnEntry,
    /// Before it is pushed. A state is remembered from then on.
    OnPush,
    /// Before it is pushed, but a state is remembered only once it is popped.
    Explored,
}

/// One way to write iterative deepening. The default is [`search::ids`](crate::search::ids).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Deepening {
    /// What is skipped.
    pub skip: DepthSkip,
    /// When it is skipped.
    pub drop: DepthDrop,
    /// Whether the last move is tried first, as it is when children are pushed in their order.
    pub last_first: bool,
    /// When the goal test comes.
    pub test: DepthTest,
    /// Whether the start is not remembered, as when only children are ever marked.
    pub forgets_start: bool,
}

impl Deepening {
    /// Searches once for each of `limits`, until it finds a goal or nothing is cut off.
    pub fn run<P: Problem>(
        self,
        problem: &Metered<P>,
        limits: impl IntoIterator<Item = u32>,
    ) -> Option<Path<P>> {
        let (depths, pairs) = Default::default();
        let mut met =
            Met { skip: self.skip, forgets_start: self.forgets_start, depths, pairs, round: 0 };
        problem.deepen(limits, |limit| {
            met.next_round();
            self.round(problem, &mut met, limit)
        })
    }

    fn round<P: Problem>(
        self,
        problem: &Metered<P>,
        met: &mut Met<P>,
        limit: u32,
    ) -> Found<P::Action> {
        let tests_on_push = self.test == DepthTest::OnPush;
        let last_depth = limit + u32::from(self.test == DepthTest::PastLimit);
        let root = problem.root();
        if tests_on_push && problem.is_goal(&root) {
            return Found::Solution(root.solution());
        }
        let mut frontier = problem.frontier(root);
        let mut result = Found::Failure;
        while let Some(node) = frontier.pop_newest() {
            if !self.enters(met, &node, limit) {
                continue;
            } else if !tests_on_push && problem.is_goal(&node) && node.depth <= limit {
                return Found::Solution(node.solution());
            } else if node.depth == last_depth {
                result = Found::Cutoff;
                continue;
            }
            let mut children = Vec::new();
            for child in problem.expand(&node) {
                if !self.pushes(met, &child, limit) {
                    continue;
                } else if tests_on_push && problem.is_goal(&child) {
                    children.into_iter().for_each(|sibling| frontier.push(sibling));
                    return Found::Solution(child.solution());
                }
                children.push(child);
            }
            if !self.last_first {
                children.reverse();
            }
            children.into_iter().for_each(|child| frontier.push(child));
        }
        result
    }

    fn enters<P: Problem>(self, met: &mut Met<P>, node: &Node<P>, limit: u32) -> bool {
        let is_start = node.depth == 0;
        match self.drop {
            _ if is_start && self.forgets_start => true,
            DepthDrop::OnEntry => met.admits(node, limit),
            DepthDrop::OnPush if !is_start => true,
            DepthDrop::OnPush | DepthDrop::Explored => {
                met.remember(node, limit);
                true
            }
        }
    }

    fn pushes<P: Problem>(self, met: &mut Met<P>, child: &Node<P>, limit: u32) -> bool {
        match self.drop {
            DepthDrop::OnEntry => true,
            DepthDrop::OnPush => met.admits(child, limit),
            DepthDrop::Explored => !met.is_repeat(child),
        }
    }
}

/// What a rule for repeats remembers.
struct Met<P: Problem> {
    skip: DepthSkip,
    forgets_start: bool,
    /// The depth and the round at which each state was last admitted.
    depths: FxHashMap<P::State, (u32, u32)>,
    pairs: FxHashSet<(P::State, u32)>,
    round: u32,
}

impl<P: Problem> Met<P> {
    fn next_round(&mut self) {
        use DepthSkip::{All, ShallowerEver, VisitedEver, VisitedExpandedEver};
        self.round += 1;
        self.pairs.clear();
        if !matches!(self.skip, All | ShallowerEver | VisitedEver | VisitedExpandedEver) {
            self.depths.clear();
        }
    }

    fn is_repeat(&self, node: &Node<P>) -> bool {
        use DepthSkip::*;
        let last = || self.depths.get(&node.state).copied();
        match self.skip {
            Nothing => false,
            Parent => node.is_step_back(),
            Path => node.repeats_depth().is_some_and(|depth| depth > 0 || !self.forgets_start),
            SameDepth => self.pairs.contains(&(node.state.clone(), node.depth)),
            All | Round | Expanded => last().is_some_and(|(depth, round)| {
                depth < node.depth || (depth == node.depth && round == self.round)
            }),
            Shallower | ShallowerEver => last().is_some_and(|(depth, _)| depth < node.depth),
            Visited | VisitedExpanded | VisitedEver | VisitedExpandedEver => last().is_some(),
        }
    }

    fn remember(&mut self, node: &Node<P>, limit: u32) {
        use DepthSkip::*;
        match self.skip {
            Nothing | Parent | Path => {}
            SameDepth => {
                self.pairs.insert((node.state.clone(), node.depth));
            }
            Expanded | VisitedExpanded | VisitedExpandedEver if node.depth >= limit => {}
            _ => {
                self.depths.insert(node.state.clone(), (node.depth, self.round));
            }
        }
    }

    /// Remembers `node` unless it is a repeat, and says whether it was new.
    fn admits(&mut self, node: &Node<P>, limit: u32) -> bool {
        let new = !self.is_repeat(node);
        if new {
            self.remember(node, limit);
        }
        new
    }
}
