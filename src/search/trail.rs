//! The way back from a node to the start.

use super::visited::vec_bytes;

/// A node's place on a [`Trail`].
pub(super) type Place = u32;

/// For each node removed from a frontier, its parent and the action that led to it.
///
/// States are not kept: the actions are enough to rebuild them.
#[derive(Debug)]
pub(super) struct Trail<A>(Vec<(Place, Option<A>)>);

impl<A> Default for Trail<A> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<A: Copy> Trail<A> {
    #[inline]
    pub fn push(&mut self, parent: Place, action: Option<A>) {
        self.0.push((parent, action));
    }

    /// The place of the newest node.
    #[inline]
    pub fn newest(&self) -> Place {
        self.0.len().saturating_sub(1) as Place
    }

    // ANCHOR: path
    /// Follows the parents back from the newest node, then turns the actions round.
    pub fn path(&self) -> Vec<A> {
        let mut path = Vec::new();
        let mut place = self.newest();
        while let Some(&(parent, Some(action))) = self.0.get(place as usize) {
            path.push(action);
            place = parent;
        }
        path.reverse();
        path
    }
    // ANCHOR_END: path

    pub fn bytes(&self, more: usize) -> usize {
        // A trail with more nodes than places counts as past every limit.
        match Place::try_from(self.0.len() + more) {
            Ok(_) => vec_bytes(&self.0, more),
            Err(_) => usize::MAX / 2 + 1,
        }
    }
}
