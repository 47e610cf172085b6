//! A value for each state that a search has met, such as its least depth.

use rustc_hash::FxHashMap;

use super::Problem;
use super::memory::map_bytes;

/// A value is filed under its state's number where there is one, since that is smaller.
pub(super) struct StateMap<S, V> {
    by_number: FxHashMap<u64, V>,
    by_state: FxHashMap<S, V>,
}

impl<S: Clone + Eq + std::hash::Hash, V> StateMap<S, V> {
    pub fn new() -> Self {
        Self { by_number: FxHashMap::default(), by_state: FxHashMap::default() }
    }

    /// The value for `state`, which becomes `blank` if there was none.
    #[inline(always)]
    pub fn or_insert(&mut self, problem: &impl Problem<State = S>, state: &S, blank: V) -> &mut V {
        match problem.numbers() {
            Some(_) => self.by_number.entry(problem.number(state)).or_insert(blank),
            None => self.by_state.entry(state.clone()).or_insert(blank),
        }
    }

    pub fn clear(&mut self) {
        self.by_number.clear();
        self.by_state.clear();
    }

    /// The most memory that it will take if it gains `more` states.
    pub fn bytes(&self, more: usize) -> usize {
        map_bytes(&self.by_number, more) + map_bytes(&self.by_state, more)
    }
}
