//! What the standard collections take, so that a search can stop before it passes its limit.

use rustc_hash::{FxHashMap, FxHashSet};

/// How many slots a vector with this capacity will have once it holds `len` items. A full one doubles.
pub(super) fn slots(len: usize, capacity: usize) -> usize {
    if len > capacity { len.max(2 * capacity) } else { capacity }
}

/// The most that a vector will take if it gains `more` items.
pub(super) fn vec_bytes<T>(items: &Vec<T>, more: usize) -> usize {
    size_of::<T>() * slots(items.len() + more, items.capacity())
}

/// The most that a hash map will take if it gains `more` entries.
pub(super) fn map_bytes<K, V>(map: &FxHashMap<K, V>, more: usize) -> usize {
    table_bytes(map.len() + more, map.capacity(), size_of::<(K, V)>())
}

/// The most that a hash set will take if it gains `more` items.
pub(super) fn set_bytes<T>(set: &FxHashSet<T>, more: usize) -> usize {
    table_bytes(set.len() + more, set.capacity(), size_of::<T>())
}

/// A hash table is at most 7/8 full, with a byte beside each slot and a few more at its end.
/// A full one is copied into one of twice the size, so for a moment it takes three times as much.
fn table_bytes(len: usize, capacity: usize, entry: usize) -> usize {
    let slots = (capacity * 8).div_ceil(7);
    ((entry + 1) * slots + slots.min(1) * 32) * if len > capacity { 3 } else { 1 }
}
