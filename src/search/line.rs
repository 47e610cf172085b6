//! The states that wait in a [`Queue`](super::Queue).

use super::Problem;
use super::memory::vec_bytes;
use super::visited::MOST_BITS;

/// Adds `item` if it is `wanted`. Whether a state is new is a toss-up, and a processor that guesses
/// an `if` wrongly loses more time than it takes to write the item and take it back.
#[inline(always)]
pub(super) fn push_if<T>(wanted: bool, items: &mut Vec<T>, item: T) {
    let len = items.len() + usize::from(wanted);
    items.push(item);
    items.truncate(len);
}

/// States, first in and first out.
pub(super) enum Line<S> {
    States(Fifo<S>),
    /// In a big space memory runs out before time does, so only the states' numbers wait.
    Numbers(Fifo<u64>),
}

impl<S: Clone> Line<S> {
    pub fn new(problem: &impl Problem<State = S>) -> Self {
        match problem.numbers() {
            Some(numbers) if numbers > MOST_BITS => Self::Numbers(Fifo { items: vec![], head: 0 }),
            _ => Self::States(Fifo { items: vec![], head: 0 }),
        }
    }

    #[inline(always)]
    pub fn push_if(&mut self, wanted: bool, problem: &impl Problem<State = S>, state: S) {
        match self {
            Self::States(states) => push_if(wanted, &mut states.items, state),
            Self::Numbers(numbers) => push_if(wanted, &mut numbers.items, problem.number(&state)),
        }
    }

    #[inline(always)]
    pub fn pop(&mut self, problem: &impl Problem<State = S>) -> Option<S> {
        match self {
            Self::States(states) => states.pop(),
            Self::Numbers(numbers) => numbers.pop().map(|number| problem.numbered(number)),
        }
    }

    pub fn bytes(&self, more: usize) -> usize {
        match self {
            Self::States(states) => vec_bytes(&states.items, more),
            Self::Numbers(numbers) => vec_bytes(&numbers.items, more),
        }
    }
}

/// The items from `head` on. Unlike a `VecDeque`, it can take an item back without an `if`.
pub(super) struct Fifo<T> {
    items: Vec<T>,
    head: usize,
}

impl<T: Clone> Fifo<T> {
    #[inline(always)]
    fn pop(&mut self) -> Option<T> {
        // Closing the gap copies all that waits, so the gap is left until it is worth that.
        if self.head > 512 && self.head > self.items.len() / 5 {
            self.items.drain(..std::mem::take(&mut self.head));
        }
        let item = self.items.get(self.head)?.clone();
        self.head += 1;
        Some(item)
    }
}
