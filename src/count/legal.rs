//! Counting the legal placements without listing them.
//!
//! Fill the board one cell at a time. How the rest can be filled depends only on how many of each
//! lane's vehicle cells have been laid so far: the *profile*. So all the fillings that share a
//! profile are counted together, and the work grows with the profiles, not with the placements.

use ethnum::U256;
use num_bigint::BigUint;

use crate::board::MAX_SIDE;
use crate::{Axis, Board};

/// For each lane that is partly filled, how many of its vehicles' cells are laid, in 5 bits.
type Profile = u128;

/// Profiles in order, each with the number of ways to arrive at it.
type Tally = Vec<(Profile, U256)>;

/// The placements without overlap in which each vehicle keeps its lane, and its order among the
/// vehicles that lie along that lane. `None` if counting them needs more than `memory` bytes.
///
/// A vehicle is never on a wall, but may be on either side of one.
pub fn legal(board: &Board, memory: usize) -> Option<BigUint> {
    legal_watched(board, memory, &|_| true)
}

/// As [`legal`]. After each cell `progress` is told how many profiles have been worked out, and
/// ends the count by returning `false`.
pub fn legal_watched(
    board: &Board,
    memory: usize,
    progress: &dyn Fn(u64) -> bool,
) -> Option<BigUint> {
    // The lanes that the filling crosses are all open at once, so cross those with less in them.
    let [along, crossed] = match [Axis::Across, Axis::Down].map(|axis| lanes(board, axis)) {
        [across, down] if profiles(&down) <= profiles(&across) => [across, down],
        [across, down] => [down, across],
    };
    let (mut tally, mut work): (Tally, u64) = (vec![(0, U256::ONE)], 0);
    for (place, lane) in along.iter().enumerate() {
        for (offset, other) in crossed.iter().enumerate() {
            let lanes = [lane.at(offset, MAX_SIDE), other.at(place, offset)];
            let is_wall = board.walls().contains(&lane.axis.cell(place, offset));
            tally = fill(&tally, lanes, is_wall, memory)?;
            work += tally.len() as u64;
            progress(work).then_some(())?;
        }
        // That lane is complete in every profile, and its bits are free for the next.
        tally.iter_mut().for_each(|(profile, _)| *profile %= unit(MAX_SIDE));
    }
    tally.first().map(|(_, ways)| BigUint::from_bytes_le(&ways.to_le_bytes()))
}

/// The tally after one more cell, on which two lanes cross.
fn fill(tally: &Tally, lanes: [Crossing; 2], is_wall: bool, memory: usize) -> Option<Tally> {
    // The cell goes to neither lane, to the first, or to the second.
    let choices = &[[false, false], [true, false], [false, true]][..if is_wall { 1 } else { 3 }];
    let filled = choices.iter().flat_map(|&[first, second]| {
        let allowed = move |&&(profile, _): &&(Profile, U256)| {
            lanes[0].allows(profile, first) && lanes[1].allows(profile, second)
        };
        let laid = lanes[0].laid(first) + lanes[1].laid(second);
        tally.iter().filter(allowed).map(move |&(profile, ways)| (profile + laid, ways))
    });
    // Sorting takes up to as much room again.
    let entries = filled.clone().count();
    if (tally.capacity() + 2 * entries).saturating_mul(size_of::<(Profile, U256)>()) > memory {
        return None;
    }
    let mut next = Vec::with_capacity(entries);
    next.extend(filled);
    // Each choice kept its profiles in order, so this only has three runs to merge.
    next.sort_by_key(|&(profile, _)| profile);
    let mut overflow = false;
    next.dedup_by(|(profile, ways), (kept, total)| {
        let same = profile == kept;
        if same {
            *total = total.saturating_add(*ways);
            overflow |= *total == U256::MAX;
        }
        same
    });
    (!overflow).then_some(next)
}

/// The vehicles of one lane, as a string of cells to be laid in order.
struct Lane {
    axis: Axis,
    length: usize,
    /// How many cells they have in all.
    cells: usize,
    /// Bit `n` is set if a gap may come after `n` cells, because no vehicle is half laid.
    breaks: u32,
}

fn lanes(board: &Board, axis: Axis) -> Vec<Lane> {
    let length = board.lane_length(axis);
    let empty = |_| Lane { axis, length, cells: 0, breaks: 1 };
    let mut lanes: Vec<_> = (0..board.rows() * board.cols() / length).map(empty).collect();
    for vehicle in board.vehicles().iter().filter(|vehicle| vehicle.axis == axis) {
        let lane = &mut lanes[vehicle.lane()];
        lane.cells += vehicle.length;
        lane.breaks |= 1 << lane.cells;
    }
    lanes
}

/// The most profiles that these lanes can have between them.
fn profiles(lanes: &[Lane]) -> u128 {
    lanes.iter().map(|lane| lane.cells.min(lane.length - lane.cells) as u128 + 1).product()
}

impl Lane {
    /// What this lane allows on its cell at `offset`. It is kept in this `slot` of a profile.
    fn at(&self, offset: usize, slot: usize) -> Crossing {
        let to_lay = (1 << self.cells) - 1;
        // A gap here has to leave room for the cells still to be laid.
        let least = self.cells.saturating_sub(self.length - 1 - offset);
        Crossing { slot, allowed: [self.breaks & (u32::MAX << least), to_lay] }
    }
}

/// One lane's view of one cell.
#[derive(Clone, Copy)]
struct Crossing {
    slot: usize,
    /// For leaving the cell and for taking it, the numbers of cells laid that allow it, as bits.
    allowed: [u32; 2],
}

impl Crossing {
    fn allows(self, profile: Profile, takes: bool) -> bool {
        let laid = (profile >> (5 * self.slot)) as u32 % 32;
        self.allowed[usize::from(takes)] >> laid & 1 == 1
    }

    fn laid(self, takes: bool) -> Profile {
        if takes { unit(self.slot) } else { 0 }
    }
}

/// One cell laid in the lane that is kept in `slot`.
const fn unit(slot: usize) -> Profile {
    1 << (5 * slot)
}
