//! What a search needs to know about a puzzle.

use std::hash::Hash;

// ANCHOR: problem
/// A start, a goal test and a way to get from one state to the next. Every action costs one.
pub trait Problem {
    /// Everything that tells one position from another.
    type State: Clone + Eq + Hash;
    /// A way to go from one state to the next.
    type Action: Copy;

    /// Where the search begins.
    fn start(&self) -> Self::State;

    /// The goal test.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// Calls `visit` with each action that `state` allows and its result, always in one order.
    fn successors(&self, state: &Self::State, visit: impl FnMut(Self::Action, Self::State));
    // ANCHOR_END: problem

    // ANCHOR: successors_after
    /// Optional, for speed: the successors of a state that was reached by the action `last`.
    ///
    /// It may leave out an action if a shorter path, or an equally short one that is earlier in
    /// the order, is sure to lead to the same place. Only searches that reach every state by its
    /// first shortest path ask for this, and they would drop those successors as repeats.
    #[inline]
    fn successors_after(
        &self,
        state: &Self::State,
        last: Option<Self::Action>,
        visit: impl FnMut(Self::Action, Self::State),
    ) {
        let _ = last;
        self.successors(state, visit);
    }
    // ANCHOR_END: successors_after

    /// Optional, for speed: how many numbers the states need, if each can have one of its own.
    /// A search then keeps a bit or a number in place of a state.
    ///
    /// A problem that answers this also gives [`Problem::number`] and [`Problem::numbered`].
    fn numbers(&self) -> Option<u64> {
        None
    }

    /// The number of a state, which is below [`Problem::numbers`].
    fn number(&self, _state: &Self::State) -> u64 {
        panic!("a problem that gives `numbers` must give `number` too")
    }

    /// The state that has this number.
    fn numbered(&self, _number: u64) -> Self::State {
        panic!("a problem that gives `numbers` must give `numbered` too")
    }
}

// ANCHOR: node
/// A state, and how the search reached it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node<S, A> {
    /// The position.
    pub state: S,
    /// The action that led here. The start has none.
    pub action: Option<A>,
    /// How many actions it is from the start.
    pub depth: u32,
}
// ANCHOR_END: node

/// The node of a problem.
pub type NodeOf<P> = Node<<P as Problem>::State, <P as Problem>::Action>;
