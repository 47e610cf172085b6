//! Depth-first search in rounds, each allowed a little farther than the last.

use super::{
    Counts, Cutoff, Frontier, Limits, NodeOf, Observer, Outcome, Problem, Repeats, Stack, Status,
    search,
};

// ANCHOR: ids
/// Iterative deepening: depth-first search with a limit of 0, then 1, then 2, and so on.
///
/// It ends as unsolvable after a round in which no node reached the limit. With
/// [`Repeats::None`] that never happens if an action can be undone.
pub fn ids<P: Problem>(
    problem: &P,
    repeats: Repeats,
    limits: Limits,
    observer: &mut impl Observer<P::State, P::Action>,
) -> Outcome<P::Action> {
    let (mut stack, mut counts) = (Stack::for_rounds(repeats), Counts::default());
    for limit in 0..=limits.depth.unwrap_or(u32::MAX) {
        observer.round(limit);
        let round = search(problem, &mut stack, Limits { depth: Some(limit), ..limits }, observer);
        counts.add(round.counts);
        if !matches!(round.status, Status::Cutoff(Cutoff::Depth)) {
            return Outcome { status: round.status, counts };
        }
        stack.next_round();
    }
    Outcome { status: Status::Cutoff(Cutoff::Depth), counts }
}
// ANCHOR_END: ids

/// IDA*: iterative deepening in which the limit is on depth plus `estimate`.
///
/// The path is a shortest one if `estimate` never overstates the actions left to a goal.
pub fn idastar<P: Problem>(
    problem: &P,
    estimate: impl Fn(&P::State) -> u32,
    repeats: Repeats,
    limits: Limits,
    observer: &mut impl Observer<P::State, P::Action>,
) -> Outcome<P::Action> {
    let (mut stack, mut counts) = (Stack::for_rounds(repeats), Counts::default());
    let mut limit = estimate(&problem.start());
    while limits.depth.is_none_or(|depth| limit <= depth) {
        observer.round(limit);
        let mut bounded = Bounded { stack: &mut stack, estimate: &estimate, limit, next: None };
        let round = search(problem, &mut bounded, Limits { depth: None, ..limits }, observer);
        counts.add(round.counts);
        match (round.status, bounded.next) {
            (Status::Unsolvable, Some(next)) => limit = next,
            (status, _) => return Outcome { status, counts },
        }
        stack.next_round();
    }
    Outcome { status: Status::Cutoff(Cutoff::Depth), counts }
}

/// A stack that turns away any node whose depth plus estimate passes a limit.
struct Bounded<'a, P: Problem, E> {
    stack: &'a mut Stack<P>,
    estimate: E,
    limit: u32,
    /// The least total that was turned away: the next round's limit.
    next: Option<u32>,
}

impl<P: Problem, E: Fn(&P::State) -> u32> Frontier<P> for Bounded<'_, P, E> {
    // ANCHOR: bounded
    fn add(&mut self, problem: &P, node: NodeOf<P>) {
        // The stack goes first, because most nodes are repeats and an estimate costs more.
        let waiting = self.stack.waiting();
        self.stack.add(problem, node.clone());
        if self.stack.waiting() > waiting {
            let total = node.depth.saturating_add((self.estimate)(&node.state));
            if total > self.limit {
                self.stack.take_back();
                self.next = Some(self.next.map_or(total, |next| next.min(total)));
            }
        }
    }
    // ANCHOR_END: bounded

    fn remove(&mut self, problem: &P) -> Option<NodeOf<P>> {
        self.stack.remove(problem)
    }

    fn path(&self) -> Vec<P::Action> {
        self.stack.path()
    }

    fn waiting(&self) -> usize {
        self.stack.waiting()
    }

    fn bytes(&self, more: usize) -> usize {
        self.stack.bytes(more)
    }
}
