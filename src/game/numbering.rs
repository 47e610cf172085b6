//! A number for each state, with one digit for each lane.
//!
//! A lone vehicle's digit is its offset. Vehicles that share a stretch of lane cannot pass each
//! other, so they share a digit, which counts only the arrangements that keep their order.

use std::ops::Range;
use std::sync::OnceLock;

use crate::bitboard::{Grid, Joints, Word};
use crate::board::{Board, Vehicle};

/// One vehicle's part in the number. As with hours and minutes, each digit has a base of its own.
#[derive(Clone, Debug)]
pub(super) struct Digit<W> {
    /// The offsets that the vehicle can have. If it is alone, how many there are is the base.
    pub offsets: Range<usize>,
    /// The product of the bases before this one.
    place_value: u64,
    /// How many vehicles before it share the digit.
    rank: usize,
    /// The vehicle's joints at its first offset, and how many bits one step shifts them.
    first: Joints<W>,
    stride: u32,
}

impl<W: Word> Digit<W> {
    /// The vehicle's joints when it is at `offset`.
    #[inline]
    pub fn joints(&self, offset: usize) -> Joints<W> {
        let bits = self.stride * (offset - self.offsets.start) as u32;
        Joints { across: self.first.across << bits, down: self.first.down << bits }
    }

    /// What the vehicle adds to the number when it is at `offset`: it counts the ways to arrange
    /// it and those before it with it at a smaller offset.
    pub fn value(&self, offset: usize) -> u64 {
        let ways = arrangements(self.rank + 1, offset - self.offsets.start);
        self.place_value.wrapping_mul(ways)
    }

    /// The digit's base, if this is the last vehicle to share it.
    fn base(&self) -> u64 {
        arrangements(self.rank + 1, self.offsets.len())
    }
}

/// The ways to give some vehicles one of so many offsets each, keeping their order.
fn arrangements(vehicles: usize, offsets: usize) -> u64 {
    (0..vehicles).fold(1, |ways, placed| ways * (offsets + placed) / (placed + 1)) as u64
}

#[derive(Clone, Debug)]
pub(super) struct Numbering<W> {
    /// In the order of the board's vehicles.
    pub digits: Vec<Digit<W>>,
    /// The start's number.
    pub start: u64,
    /// How many numbers there are, unless that passes 64 bits, when states may share one.
    pub numbers: Option<u64>,
    /// Division is slow, so digits are read a few at a time: the joints for each value of a group.
    groups: OnceLock<Vec<Vec<Joints<W>>>>,
}

impl<W: Word> Numbering<W> {
    pub fn new(board: &Board, grid: &Grid<W>) -> Self {
        let ranges: Vec<_> =
            board.vehicles().iter().map(|car| (car, offsets(board, car))).collect();
        let (mut digits, mut start, mut numbers) = (Vec::new(), 0_u64, Some(1_u64));
        let mut place_value = 1_u64;
        for sharers in ranges.chunk_by(share_a_stretch) {
            for (rank, (vehicle, offsets)) in sharers.iter().enumerate() {
                let first = grid.joints_of(&vehicle.at(offsets.start));
                let stride = grid.index(vehicle.axis.cell(0, 1));
                let digit = Digit { offsets: offsets.clone(), place_value, rank, first, stride };
                start = start.wrapping_add(digit.value(vehicle.offset()));
                digits.push(digit);
            }
            let base = digits.last().map_or(1, Digit::base);
            numbers = numbers.and_then(|numbers| numbers.checked_mul(base));
            // Past 64 bits the number is only a hash, and any scrambled place value will do.
            place_value = numbers.unwrap_or(place_value.wrapping_mul(0x9E37_79B9) | 1);
        }
        Self { digits, start, numbers, groups: OnceLock::new() }
    }

    /// The position that has this number.
    pub fn joints(&self, mut number: u64) -> Joints<W> {
        let mut joints = Joints::default();
        for group in self.groups.get_or_init(|| self.group_digits()) {
            joints = joints ^ group[(number % group.len() as u64) as usize];
            number /= group.len() as u64;
        }
        joints
    }

    fn group_digits(&self) -> Vec<Vec<Joints<W>>> {
        let (mut groups, mut group) = (Vec::new(), vec![Joints::default()]);
        let mut lower_digits = 1;
        for digit in &self.digits {
            if digit.rank == 0 {
                if group.len() > 100 {
                    groups.push(std::mem::replace(&mut group, vec![Joints::default()]));
                }
                lower_digits = group.len();
            }
            let with = |(gone, offset)| {
                let leave_room = lower_digits * arrangements(digit.rank, gone + 1) as usize;
                group[..leave_room].iter().map(move |&others| others ^ digit.joints(offset))
            };
            group = digit.offsets.clone().enumerate().flat_map(with).collect();
        }
        groups.push(group);
        groups
    }
}

type Ranged<'a> = (&'a Vehicle, Range<usize>);

/// Whether two vehicles are in one lane, one after the other, with no wall between them.
fn share_a_stretch((first, its): &Ranged, (second, offsets): &Ranged) -> bool {
    first.shares_lane(second) && its.start + first.length == offsets.start
}

/// The offsets that the lane's ends, its walls and its other vehicles leave to `vehicle`.
fn offsets(board: &Board, vehicle: &Vehicle) -> Range<usize> {
    let (mut start, mut end) = (0, board.lane_length(vehicle.axis));
    for (lane, along) in board.walls().iter().map(|&wall| vehicle.axis.locate(wall)) {
        if lane == vehicle.lane() && along < vehicle.offset() {
            start = start.max(along + 1);
        } else if lane == vehicle.lane() {
            end = end.min(along);
        }
    }
    let between_walls = start..end;
    for mate in board.vehicles().iter().filter(|mate| mate.shares_lane(vehicle)) {
        if between_walls.contains(&mate.offset()) && mate.offset() < vehicle.offset() {
            start += mate.length;
        } else if between_walls.contains(&mate.offset()) {
            end -= mate.length;
        }
    }
    start..end + 1
}
