//! The states that a search has met, and what remembering them costs.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Problem;

/// A set of states: one bit each where the problem numbers them, and the states themselves if not.
pub struct Visited<P: Problem> {
    /// Bit `n % 64` of word `n / 64` stands for number `n`. Words with no bit set are left out.
    words: FxHashMap<u64, u64>,
    states: FxHashSet<P::State>,
}

impl<P: Problem> Default for Visited<P> {
    fn default() -> Self {
        Self { words: FxHashMap::default(), states: FxHashSet::default() }
    }
}

impl<P: Problem> Visited<P> {
    // ANCHOR: insert
    /// Adds `state`, and says whether it is new.
    #[inline]
    pub fn insert(&mut self, problem: &P, state: &P::State) -> bool {
        let Some(number) = problem.number(state) else {
            return self.states.insert(state.clone());
        };
        let (word, bit) = (self.words.entry(number / 64).or_default(), 1 << (number % 64));
        let new = *word & bit == 0;
        *word |= bit;
        new
    }
    // ANCHOR_END: insert

    /// The most memory that it will take if it gains `more` states.
    pub fn bytes(&self, more: usize) -> usize {
        map_bytes(&self.words, more)
            + table_bytes(self.states.len(), self.states.capacity(), size_of::<P::State>(), more)
    }
}

/// The most that a vector will take if it gains `more` items. A full one doubles.
pub(super) fn vec_bytes<T>(items: &Vec<T>, more: usize) -> usize {
    let doubles = items.len() + more > items.capacity();
    size_of::<T>() * items.capacity() * if doubles { 2 } else { 1 }
}

/// The most that a hash map will take if it gains `more` entries.
pub(super) fn map_bytes<K, V>(map: &FxHashMap<K, V>, more: usize) -> usize {
    table_bytes(map.len(), map.capacity(), size_of::<(K, V)>(), more)
}

/// A hash table is at most 7/8 full, with a byte beside each slot. A full one is copied into one
/// of twice the size, so for a moment it takes three times as much.
fn table_bytes(len: usize, capacity: usize, entry: usize, more: usize) -> usize {
    (entry + 1) * (capacity / 7 * 8) * if len + more > capacity { 3 } else { 1 }
}
