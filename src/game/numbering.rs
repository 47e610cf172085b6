//! A number for each state, with one digit for each vehicle's offset.

use std::ops::Range;
use std::sync::OnceLock;

use crate::bitboard::{Grid, Joints, Word};
use crate::board::{Board, Vehicle};

// ANCHOR: digit
/// One vehicle's digit. As with hours, minutes and seconds, each digit has a base of its own.
#[derive(Clone, Debug)]
pub(super) struct Digit<W> {
    /// The offsets that the vehicle can have. How many there are is the base.
    pub offsets: Range<usize>,
    /// What one step forward adds to the number: the product of the bases before this one.
    pub place_value: u64,
    /// The vehicle's joints when the digit is zero.
    at_zero: Joints<W>,
    /// How many bits one step forward shifts them.
    stride: u32,
}
// ANCHOR_END: digit

impl<W: Word> Digit<W> {
    /// The vehicle's joints when it is at `offset`.
    #[inline]
    pub fn joints(&self, offset: usize) -> Joints<W> {
        let bits = self.stride * (offset - self.offsets.start) as u32;
        Joints { across: self.at_zero.across << bits, down: self.at_zero.down << bits }
    }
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
    // ANCHOR: number
    pub fn new(board: &Board, grid: &Grid<W>) -> Self {
        let (mut digits, mut start, mut numbers) = (Vec::new(), 0_u64, Some(1_u64));
        let mut place_value = 1_u64;
        for vehicle in board.vehicles() {
            let offsets = offsets(board, vehicle);
            let (digit, base) = ((vehicle.offset() - offsets.start) as u64, offsets.len() as u64);
            let at_zero = grid.joints_of(&vehicle.at(offsets.start));
            let stride = grid.index(vehicle.axis.cell(0, 1));
            digits.push(Digit { offsets, place_value, at_zero, stride });
            start = start.wrapping_add(place_value.wrapping_mul(digit));
            numbers = numbers.and_then(|numbers| numbers.checked_mul(base));
            // Past 64 bits the number is only a hash, and any scrambled place value will do.
            place_value = numbers.unwrap_or(place_value.wrapping_mul(0x9E37_79B9) | 1);
        }
        Self { digits, start, numbers, groups: OnceLock::new() }
    }
    // ANCHOR_END: number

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
        for digit in &self.digits {
            if group.len() * digit.offsets.len() > 1024 {
                groups.push(std::mem::replace(&mut group, vec![Joints::default()]));
            }
            let with = |offset| group.iter().map(move |&lower| lower ^ digit.joints(offset));
            group = digit.offsets.clone().flat_map(with).collect();
        }
        groups.push(group);
        groups
    }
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
