//! The one search loop, and the searches that are only a choice of frontier.

use super::{
    Counts, Cutoff, Heap, Limits, Node, NodeOf, Outcome, Problem, Queue, Repeats, Stack, Status,
};

// ANCHOR: frontier
/// A queueing rule: which node is next, and which repeated states are dropped.
pub trait Frontier<P: Problem> {
    /// Offers the start, or a child of the node last removed. The rule may drop it.
    fn add(&mut self, problem: &P, node: NodeOf<P>);

    /// The next node to check.
    fn remove(&mut self, problem: &P) -> Option<NodeOf<P>>;

    /// The actions that lead to the node last removed.
    fn path(&self) -> Vec<P::Action>;
    // ANCHOR_END: frontier

    /// How many nodes are waiting.
    fn waiting(&self) -> usize;

    /// The most memory that it will take if it gains `more` nodes.
    fn bytes(&self, more: usize) -> usize;

    /// Whether each state is only ever removed by its first shortest path, so that
    /// [`Problem::successors_after`] may be used.
    fn keeps_first_shortest(&self) -> bool {
        false
    }
}

/// Watches a search, to trace it, draw it or call it off. `()` watches nothing.
#[allow(unused_variables)]
pub trait Observer<S, A> {
    /// A round of a deepening search begins, with this limit.
    fn round(&mut self, limit: u32) {}
    /// A node was put on the frontier.
    fn created(&mut self, node: &Node<S, A>) {}
    /// A node is about to be put to the goal test.
    fn checked(&mut self, node: &Node<S, A>) {}
    /// A node is about to be asked for its successors.
    fn expanded(&mut self, node: &Node<S, A>) {}
    /// Asked before each node is checked, with the counts of this round. `true` ends the search.
    fn should_stop(&mut self, counts: &Counts) -> bool {
        false
    }
}

impl<S, A> Observer<S, A> for () {}

// ANCHOR: search
/// The general search: check the next node, and unless it is a goal, queue its children.
pub fn search<P: Problem>(
    problem: &P,
    frontier: &mut impl Frontier<P>,
    limits: Limits,
    observer: &mut impl Observer<P::State, P::Action>,
) -> Outcome<P::Action> {
    let mut run = Run { problem, frontier, limits, observer, counts: Counts::default() };
    let mut status = Status::Unsolvable;
    run.add(Node { state: problem.start(), action: None, depth: 0 });
    while let Some(node) = run.frontier.remove(problem) {
        if let Some(cutoff) = run.must_stop() {
            return run.end(Status::Cutoff(cutoff));
        }
        if run.check(&node) {
            return run.end(Status::Solved(run.frontier.path()));
        }
        if Some(node.depth) == limits.depth {
            status = Status::Cutoff(Cutoff::Depth);
        } else {
            run.expand(&node);
        }
    }
    run.end(status)
}
// ANCHOR_END: search

// ANCHOR: bfs
/// Breadth-first search: the oldest node first. It finds the first shortest path.
pub fn bfs<P: Problem>(
    problem: &P,
    limits: Limits,
    observer: &mut impl Observer<P::State, P::Action>,
) -> Outcome<P::Action> {
    search(problem, &mut Queue::new(problem), limits, observer)
}
// ANCHOR_END: bfs

// ANCHOR: dfs
/// Depth-first search: the newest node first. Its path may be very long.
///
/// Under a depth limit it enters a state again when it finds a shorter way there, so that it
/// never misses a solution within the limit.
pub fn dfs<P: Problem>(
    problem: &P,
    limits: Limits,
    observer: &mut impl Observer<P::State, P::Action>,
) -> Outcome<P::Action> {
    let mut stack = limits.depth.map_or_else(Stack::once, |_| Stack::new(Repeats::Round));
    search(problem, &mut stack, limits, observer)
}
// ANCHOR_END: dfs

// ANCHOR: astar
/// A*: the node with the least depth plus `estimate` first.
///
/// The path is a shortest one if `estimate` never overstates the actions left to a goal.
pub fn astar<P: Problem>(
    problem: &P,
    estimate: impl Fn(&P::State) -> u32,
    limits: Limits,
    observer: &mut impl Observer<P::State, P::Action>,
) -> Outcome<P::Action> {
    search(problem, &mut Heap::new(estimate), limits, observer)
}
// ANCHOR_END: astar

/// The bookkeeping of one search, kept here so that its loop reads like the pseudocode.
struct Run<'a, P, F, O> {
    problem: &'a P,
    frontier: &'a mut F,
    limits: Limits,
    observer: &'a mut O,
    counts: Counts,
}

/// Memory is measured once in this many nodes, with room for what they may add.
const MEASURE_EVERY: u64 = 256;

impl<P: Problem, F: Frontier<P>, O: Observer<P::State, P::Action>> Run<'_, P, F, O> {
    #[inline(always)]
    fn add(&mut self, node: NodeOf<P>) {
        let waiting = self.frontier.waiting();
        self.frontier.add(self.problem, node.clone());
        if self.frontier.waiting() > waiting {
            self.counts.created += 1;
            self.observer.created(&node);
        }
    }

    #[inline(always)]
    fn check(&mut self, node: &NodeOf<P>) -> bool {
        self.counts.checked += 1;
        self.counts.deepest = self.counts.deepest.max(node.depth);
        self.counts.peak_frontier =
            self.counts.peak_frontier.max(self.frontier.waiting() as u64 + 1);
        self.observer.checked(node);
        self.problem.is_goal(&node.state)
    }

    #[inline(always)]
    fn expand(&mut self, node: &NodeOf<P>) {
        self.counts.expanded += 1;
        self.observer.expanded(node);
        let last = node.action.filter(|_| self.frontier.keeps_first_shortest());
        self.problem.successors_after(&node.state, last, |action, state| {
            self.add(Node { state, action: Some(action), depth: node.depth + 1 });
        });
    }

    #[inline(always)]
    fn must_stop(&mut self) -> Option<Cutoff> {
        let due = self.counts.checked % MEASURE_EVERY == MEASURE_EVERY - 1;
        if due && self.frontier.bytes(16 * MEASURE_EVERY as usize) > self.limits.memory {
            return Some(Cutoff::Memory);
        }
        self.observer.should_stop(&self.counts).then_some(Cutoff::Stopped)
    }

    fn end(&self, status: Status<P::Action>) -> Outcome<P::Action> {
        Outcome { status, counts: self.counts }
    }
}
