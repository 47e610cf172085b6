//! A note on each state that a search has met, such as its least depth.

use rustc_hash::FxHashMap;

use super::Problem;
use super::memory::map_bytes;

/// Filed under the state's number where it has one, since that is smaller than the state.
pub(super) struct Notes<S, N> {
    by_number: FxHashMap<u64, N>,
    by_state: FxHashMap<S, N>,
}

impl<S: Clone + Eq + std::hash::Hash, N> Notes<S, N> {
    pub fn new() -> Self {
        Self { by_number: FxHashMap::default(), by_state: FxHashMap::default() }
    }

    /// The note on `state`, which is `blank` if there was none.
    #[inline(always)]
    pub fn on(&mut self, problem: &impl Problem<State = S>, state: &S, blank: N) -> &mut N {
        match problem.numbers() {
            Some(_) => self.by_number.entry(problem.number(state)).or_insert(blank),
            None => self.by_state.entry(state.clone()).or_insert(blank),
        }
    }

    pub fn clear(&mut self) {
        self.by_number.clear();
        self.by_state.clear();
    }

    /// The most memory that it will take if it gains `more` notes.
    pub fn bytes(&self, more: usize) -> usize {
        map_bytes(&self.by_number, more) + map_bytes(&self.by_state, more)
    }
}
