//! What a search may spend, and what it reports.

use serde::{Deserialize, Serialize};

/// Where a search gives up. The default is no limit on depth, and [`Limits::MEMORY`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// Nodes this deep are checked but not expanded.
    pub depth: Option<u32>,
    /// The most bytes that the frontier and the visited states may take.
    pub memory: usize,
}

impl Limits {
    /// The default limit on memory: 2 GiB.
    pub const MEMORY: usize = 2 << 30;

    /// The default limits, with a limit on depth.
    pub fn to_depth(depth: u32) -> Self {
        Self { depth: Some(depth), ..Self::default() }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self { depth: None, memory: Self::MEMORY }
    }
}

// ANCHOR: counts
/// How much work a search did. A search in rounds adds them up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counts {
    /// Nodes put to the goal test, the start and the goal included.
    pub checked: u64,
    /// Nodes asked for their successors.
    pub expanded: u64,
    /// Nodes put on the frontier, the start included.
    pub created: u64,
    /// The most nodes that were on the frontier at once.
    pub peak_frontier: u64,
    /// The depth of the deepest node checked.
    pub deepest: u32,
}
// ANCHOR_END: counts

impl Counts {
    /// Adds the work of a later round.
    pub fn add(&mut self, round: Self) {
        self.checked += round.checked;
        self.expanded += round.expanded;
        self.created += round.created;
        self.peak_frontier = self.peak_frontier.max(round.peak_frontier);
        self.deepest = self.deepest.max(round.deepest);
    }
}

/// What ended a search before it knew the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Cutoff {
    /// [`Limits::depth`].
    Depth,
    /// [`Limits::memory`].
    Memory,
    /// [`Observer::should_stop`](super::Observer::should_stop).
    Stopped,
}

// ANCHOR: status
/// How a search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status<A> {
    /// These actions lead from the start to a goal.
    Solved(Vec<A>),
    /// No goal can be reached.
    Unsolvable,
    /// A limit came first, so there may or may not be a solution.
    Cutoff(Cutoff),
}
// ANCHOR_END: status

/// How a search ended, and what it cost.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome<A> {
    /// The answer.
    pub status: Status<A>,
    /// The work.
    pub counts: Counts,
}

impl<A> Outcome<A> {
    /// The solution, if one was found.
    pub fn path(&self) -> Option<&[A]> {
        match &self.status {
            Status::Solved(path) => Some(path),
            Status::Unsolvable | Status::Cutoff(_) => None,
        }
    }
}
