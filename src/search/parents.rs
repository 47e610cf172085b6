//! Each node's parent in a [`Queue`](super::Queue), in one byte a node.

use super::memory::vec_bytes;

/// A node's children come into a queue together, so it is enough to note the number of each
/// node's first child. Those numbers never fall, so they share all but their lowest byte.
#[derive(Default)]
pub(super) struct Parents {
    /// For each node, the lowest byte of its first child's number.
    low: Vec<u8>,
    /// For each multiple of 256, the first node whose first child's number is at least that.
    high: Vec<usize>,
}

impl Parents {
    /// Notes that the next node's children, if it has any, begin at `first_child`.
    #[inline(always)]
    pub fn push(&mut self, first_child: usize) {
        while self.high.len() <= first_child / 256 {
            self.high.push(self.low.len());
        }
        self.low.push(first_child as u8);
    }

    /// How many nodes have been noted.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.low.len()
    }

    /// The last node whose children begin at `child` or before it.
    pub fn of(&self, child: usize) -> usize {
        let block = |index| self.high.get(index).copied().unwrap_or(self.low.len());
        let (start, end) = (block(child / 256), block(child / 256 + 1));
        start + self.low[start..end].partition_point(|&low| low <= child as u8) - 1
    }

    pub fn bytes(&self, more: usize) -> usize {
        vec_bytes(&self.low, more) + vec_bytes(&self.high, more / 256)
    }
}
