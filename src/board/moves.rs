//! Moves on a [`Board`]: the operators, playing a move and replaying a path.
//!
//! Whether a move is legal is always [`crate::bitboard`]'s decision. This file adds the names of
//! the vehicles, and the reason when the answer is no.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Axis, Board, Cell, Direction, Square, Vehicle};
use crate::bitboard::{Grid, Joints, Wide, Word};

// ANCHOR: move
/// One step of one vehicle. Moves sort in the prescribed order: by the freed cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    /// The cell that the move leaves blank.
    pub freed: Cell,
    /// The way that the vehicle goes.
    pub direction: Direction,
}
// ANCHOR_END: move

/// As Python prints it: `[[2, 5], 2]`.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}, {}]", self.freed, self.direction as usize)
    }
}

impl Serialize for Move {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        ((self.freed.row, self.freed.col), self.direction as usize).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Move {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let ((row, col), number) = Deserialize::deserialize(deserializer)?;
        let direction = Direction::from_number(number)
            .ok_or_else(|| serde::de::Error::custom("a direction is 0, 1, 2 or 3"))?;
        Ok(Self { freed: Cell::new(row, col), direction })
    }
}

/// A path in the CS 440 assignment's notation: its moves, then `['exit']`.
pub fn notation(path: &[Move]) -> String {
    let moves: String = path.iter().map(|step| format!("{step}, ")).collect();
    format!("[{moves}['exit']]")
}

/// Why a move cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its variant and fields mean")]
pub enum IllegalMove {
    #[error("{0} is not on the board")]
    OffBoard(Cell),
    #[error("there is no vehicle on {0}")]
    NoVehicle(Cell),
    #[error("{name} lies {axis}, so it cannot move {direction}")]
    WrongAxis { name: Arc<str>, axis: Axis, direction: Direction },
    #[error("moving {name} {direction} frees {frees}, not {named}")]
    WrongCell { name: Arc<str>, direction: Direction, frees: Cell, named: Cell },
    #[error("{name} cannot move {direction}: it is against the edge or a wall")]
    AgainstWall { name: Arc<str>, direction: Direction },
    #[error("{name} cannot move {direction}: {blocker} is in the way")]
    Blocked { name: Arc<str>, direction: Direction, blocker: Arc<str> },
}

/// The first illegal move of a path.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {}, {step}, is illegal: {reason}", index + 1)]
pub struct ReplayError {
    /// How many moves were played before it.
    pub index: usize,
    /// The move.
    pub step: Move,
    /// What is wrong with it.
    pub reason: IllegalMove,
    /// The board on which it was tried.
    pub board: Box<Board>,
}

impl Board {
    // ANCHOR: operator
    /// One of the four operators: moves the blank on `blank` toward `way`, if it can go.
    ///
    /// The blank goes right by way of a vehicle going left. The answer is that vehicle and its
    /// move, whose freed cell is where the blank ends up.
    pub fn operator(&self, blank: Cell, way: Direction) -> Option<(&Vehicle, Move)> {
        let grid = Grid::<Wide>::new(self);
        let applies = grid.operator(grid.joints(self), way);
        if !self.contains(blank) || !applies.has(grid.index(blank)) {
            return None;
        }
        let vehicle = self.vehicle_at(blank.toward(way, 1)?)?;
        let direction = way.opposite();
        Some((vehicle, Move { freed: vehicle.tail(direction), direction }))
    }
    // ANCHOR_END: operator

    // ANCHOR: legal_moves
    /// Every legal move, in the prescribed order.
    pub fn legal_moves(&self) -> Vec<Move> {
        let grid = Grid::<Wide>::new(self);
        let moves = grid.moves(grid.joints(self), [Wide::MAX; 4]);
        let to_move = |index| Move {
            freed: grid.cell(index),
            direction: Direction::ALL[moves.direction(index)],
        };
        moves.freed.ones().map(to_move).collect()
    }
    // ANCHOR_END: legal_moves

    /// The board after one move.
    pub fn apply(&self, step: Move) -> Result<Self, IllegalMove> {
        self.replay(&[step]).map_err(|error| error.reason)
    }

    // ANCHOR: replay
    /// The board after all of `path`. Ask it [`Board::is_solved`] to check a solution.
    pub fn replay(&self, path: &[Move]) -> Result<Self, ReplayError> {
        let grid = Grid::<Wide>::new(self);
        let mut joints = grid.joints(self);
        let mut board = self.clone();
        for (index, &step) in path.iter().enumerate() {
            if let Err(reason) = board.play(&grid, &mut joints, step) {
                return Err(ReplayError { index, step, reason, board: Box::new(board) });
            }
        }
        Ok(board)
    }
    // ANCHOR_END: replay

    /// How many slides a legal `path` makes: runs of steps by one vehicle.
    pub fn slides(&self, path: &[Move]) -> usize {
        let mut board = self.clone();
        let mut movers: Vec<usize> = Vec::new();
        for step in path {
            let Some(index) = board.index_at(step.freed) else { break };
            board.shift(index, step.direction);
            movers.push(index);
        }
        movers.dedup();
        movers.len()
    }

    fn play(
        &mut self,
        grid: &Grid<Wide>,
        joints: &mut Joints<Wide>,
        step: Move,
    ) -> Result<(), IllegalMove> {
        if !self.contains(step.freed) {
            return Err(IllegalMove::OffBoard(step.freed));
        }
        let index = self.index_at(step.freed).ok_or(IllegalMove::NoVehicle(step.freed))?;
        if !grid.freed(*joints, step.direction).has(grid.index(step.freed)) {
            return Err(self.explain(&self.vehicles[index], step));
        }
        *joints = *joints ^ grid.joints_of(&self.vehicles[index]);
        self.shift(index, step.direction);
        *joints = *joints ^ grid.joints_of(&self.vehicles[index]);
        Ok(())
    }

    fn shift(&mut self, index: usize, direction: Direction) {
        let first = &mut self.vehicles[index].first;
        *first = first.toward(direction, 1).unwrap_or(*first);
    }

    /// The reason that `step`, known to be illegal, does not move `vehicle`.
    fn explain(&self, vehicle: &Vehicle, step: Move) -> IllegalMove {
        let (name, direction) = (vehicle.name.clone(), step.direction);
        let frees = vehicle.tail(direction);
        if direction.axis() != vehicle.axis {
            return IllegalMove::WrongAxis { name, axis: vehicle.axis, direction };
        }
        if frees != step.freed {
            return IllegalMove::WrongCell { name, direction, frees, named: step.freed };
        }
        match frees.toward(direction, vehicle.length).map(|ahead| self.at(ahead)) {
            Some(Square::Vehicle(blocker)) => {
                IllegalMove::Blocked { name, direction, blocker: blocker.into() }
            }
            _ => IllegalMove::AgainstWall { name, direction },
        }
    }
}
