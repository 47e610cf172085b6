//! Sets of cells, held as the bits of one integer.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

/// The word that holds any board, up to 16 by 16.
pub type Wide = ethnum::U256;

/// An unsigned integer used as a set of cells. The narrowest that holds a board is the fastest.
pub trait Word:
    Copy
    + Debug
    + Default
    + Eq
    + Hash
    + Send
    + Sync
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
    + Sub<Output = Self>
    + 'static
{
    /// How many cells it holds.
    const BITS: u32;
    /// The empty set.
    const ZERO: Self;
    /// The set of cell 0 alone.
    const ONE: Self;

    /// The first cell of the set.
    fn first(self) -> u32;

    /// How many cells are in the set.
    fn count(self) -> u32;

    /// The set of one cell.
    #[inline]
    fn bit(index: u32) -> Self {
        Self::ONE << index
    }

    /// Whether a cell is in the set.
    #[inline]
    fn has(self, index: u32) -> bool {
        (self >> index) & Self::ONE != Self::ZERO
    }

    /// The cells of the set, lowest bit first, which is reading order.
    #[inline]
    fn ones(mut self) -> impl Iterator<Item = u32> {
        std::iter::from_fn(move || {
            (self != Self::ZERO).then(|| {
                let index = self.first();
                self = self & (self - Self::ONE); // clears the lowest bit
                index
            })
        })
    }
}

macro_rules! word {
    ($($integer:ty: $zero:expr, $one:expr;)*) => {$(
        impl Word for $integer {
            const BITS: u32 = <$integer>::BITS;
            const ZERO: Self = $zero;
            const ONE: Self = $one;

            #[inline]
            fn first(self) -> u32 {
                self.trailing_zeros()
            }

            #[inline]
            fn count(self) -> u32 {
                self.count_ones()
            }
        }
    )*};
}

word! {
    u64: 0, 1;
    u128: 0, 1;
    Wide: Wide::ZERO, Wide::ONE;
}
