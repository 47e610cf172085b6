//! The board as a person sees it: named vehicles, walls and a goal car.
//!
//! A [`Board`] that exists is legal, because every way to make one checks it.

mod build;
mod geometry;
mod moves;

use std::fmt;

pub use build::{BoardError, MAX_SIDE};
pub use geometry::{Axis, Cell, Direction, Vehicle};
pub use moves::{IllegalMove, Move, ReplayError, notation};

// ANCHOR: board
/// One legal position of the game.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    rows: usize,
    cols: usize,
    vehicles: Vec<Vehicle>,
    walls: Vec<Cell>,
    /// The goal car's place in `vehicles`. A debugging board may have none.
    goal: Option<usize>,
}
// ANCHOR_END: board

/// What is on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Square<'a> {
    /// Nothing.
    Blank,
    /// Something that never moves.
    Wall,
    /// Part of the vehicle with this name.
    Vehicle(&'a str),
}

impl Board {
    /// The height.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The width.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// How many cells a lane of this axis has.
    pub fn lane_length(&self, axis: Axis) -> usize {
        axis.locate(Cell::new(self.rows, self.cols)).1
    }

    /// The vehicles: those across and then those down, lane by lane.
    ///
    /// No move changes this order, so two equal positions are equal boards, and a vehicle's
    /// index names it for a whole game.
    pub fn vehicles(&self) -> &[Vehicle] {
        &self.vehicles
    }

    /// The walls, in reading order.
    pub fn walls(&self) -> &[Cell] {
        &self.walls
    }

    /// The goal car, which always lies across.
    pub fn goal(&self) -> Option<&Vehicle> {
        self.goal.map(|index| &self.vehicles[index])
    }

    /// Every cell, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let cols = self.cols;
        (0..self.rows).flat_map(move |row| (0..cols).map(move |col| Cell::new(row, col)))
    }

    /// Whether `cell` is on the board.
    pub fn contains(&self, cell: Cell) -> bool {
        cell.row < self.rows && cell.col < self.cols
    }

    /// The index in [`Board::vehicles`] of the vehicle that covers `cell`.
    pub fn index_at(&self, cell: Cell) -> Option<usize> {
        self.vehicles.iter().position(|vehicle| vehicle.covers(cell))
    }

    /// The vehicle that covers `cell`.
    pub fn vehicle_at(&self, cell: Cell) -> Option<&Vehicle> {
        self.index_at(cell).map(|index| &self.vehicles[index])
    }

    /// What is on `cell`. Everything beyond the edge is wall.
    pub fn at(&self, cell: Cell) -> Square<'_> {
        match self.vehicle_at(cell) {
            Some(vehicle) => Square::Vehicle(&vehicle.name),
            None if self.contains(cell) && !self.walls.contains(&cell) => Square::Blank,
            None => Square::Wall,
        }
    }

    // ANCHOR: is_solved
    /// The goal test: does the goal car touch the right edge?
    pub fn is_solved(&self) -> bool {
        self.goal().is_some_and(|car| car.last().col == self.cols - 1)
    }
    // ANCHOR_END: is_solved

    /// This board with each vehicle at a new offset. The caller vouches that none overlap.
    pub(crate) fn rearranged(&self, mut offset: impl FnMut(&Vehicle) -> usize) -> Self {
        let mut board = self.clone();
        for vehicle in &mut board.vehicles {
            vehicle.first = vehicle.axis.cell(vehicle.lane(), offset(vehicle));
        }
        board
    }
}

/// A plain grid in even columns: `.` for a blank, `#` for a wall, and the vehicles' names.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let widths = self.vehicles.iter().map(|vehicle| vehicle.name.chars().count());
        let width = widths.max().unwrap_or(1);
        for cell in self.cells() {
            let label = match self.at(cell) {
                Square::Blank => ".",
                Square::Wall => "#",
                Square::Vehicle(name) => name,
            };
            if cell.col + 1 < self.cols {
                write!(f, "{label:width$} ")?;
            } else {
                writeln!(f, "{label}")?;
            }
        }
        Ok(())
    }
}
