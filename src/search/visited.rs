//! The states that a search has met.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Problem;
use super::memory::{map_bytes, set_bytes, vec_bytes};

/// The most numbers that are given a bit each.
pub(super) const MOST_BITS: u64 = 1 << 30;

/// A set of states, in the smallest form that the problem's numbering allows.
pub struct Visited<P: Problem>(Form<P::State>);

enum Form<S> {
    /// Few enough numbers for each to have a bit.
    Bits(Bitmap),
    /// Too many for that: the numbers themselves.
    Numbers(Numbers),
    /// No numbering: the states themselves.
    States(FxHashSet<S>),
}

impl<P: Problem> Visited<P> {
    /// An empty set.
    pub fn new(problem: &P) -> Self {
        Self(match problem.numbers() {
            Some(numbers @ ..=MOST_BITS) => Form::Bits(Bitmap::new(numbers)),
            Some(_) => Form::Numbers(Numbers::default()),
            None => Form::States(FxHashSet::default()),
        })
    }

    /// Adds `state`, and says whether it is new.
    #[inline(always)]
    pub fn insert(&mut self, problem: &P, state: &P::State) -> bool {
        match &mut self.0 {
            Form::Bits(bits) => bits.insert(problem.number(state)),
            Form::Numbers(numbers) => numbers.insert(problem.number(state)),
            Form::States(states) => insert_state(states, state),
        }
    }

    /// The most memory that it will take if it gains `more` states.
    pub fn bytes(&self, more: usize) -> usize {
        match &self.0 {
            Form::Bits(bits) => size_of_val(&*bits.index) + vec_bytes(&bits.pages, more),
            Form::Numbers(numbers) => numbers.bytes(more),
            Form::States(states) => set_bytes(states, more),
        }
    }
}

/// Out of line, like [`Numbers::insert`], so that the bitmap's loop stays small.
#[inline(never)]
fn insert_state<S: Clone + Eq + std::hash::Hash>(states: &mut FxHashSet<S>, state: &S) -> bool {
    states.insert(state.clone())
}

/// A bit for each number, in pages that are made when first needed.
struct Bitmap {
    /// For each page, one more than its place in `pages`, or zero if it has not been made.
    index: Vec<u32>,
    pages: Vec<[u64; Self::WORDS]>,
}

impl Bitmap {
    const WORDS: usize = 32;

    fn new(numbers: u64) -> Self {
        Self { index: vec![0; numbers as usize / 64 / Self::WORDS + 1], pages: Vec::new() }
    }

    // ANCHOR: insert
    #[inline(always)]
    fn insert(&mut self, number: u64) -> bool {
        let (word, bit) = (number as usize / 64, 1 << (number % 64));
        let page = &mut self.index[word / Self::WORDS];
        if *page == 0 {
            self.pages.push([0; Self::WORDS]);
            *page = self.pages.len() as u32;
        }
        let word = &mut self.pages[*page as usize - 1][word % Self::WORDS];
        let new = *word & bit == 0;
        *word |= bit;
        new
    }
    // ANCHOR_END: insert
}

/// The low halves of numbers, grouped by their high halves. That nearly halves the memory, and
/// many small tables grow more smoothly than one big one, which must be copied whole.
#[derive(Default)]
struct Numbers {
    groups: FxHashMap<u32, FxHashSet<u32>>,
    group_bytes: usize,
    biggest_group: usize,
}

impl Numbers {
    #[inline(never)]
    fn insert(&mut self, number: u64) -> bool {
        let group = self.groups.entry((number >> 32) as u32).or_default();
        if group.len() == group.capacity() {
            self.group_bytes -= set_bytes(group, 0);
            group.reserve(1);
            self.group_bytes += set_bytes(group, 0);
            self.biggest_group = self.biggest_group.max(set_bytes(group, 0));
        }
        group.insert(number as u32)
    }

    fn bytes(&self, more: usize) -> usize {
        map_bytes(&self.groups, more) + self.group_bytes + 2 * self.biggest_group
    }
}
