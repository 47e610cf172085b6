//! Cells, directions and the vehicles that lie on them.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// A place on the board, counted from zero at the top left. Cells sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// How far down.
    pub row: usize,
    /// How far across.
    pub col: usize,
}

impl Cell {
    /// The cell at `row` and `col`.
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// The cell `distance` away, unless that is above or left of the board.
    pub fn toward(self, direction: Direction, distance: usize) -> Option<Self> {
        let Self { row, col } = self;
        Some(match direction {
            Direction::Up => Self::new(row.checked_sub(distance)?, col),
            Direction::Right => Self::new(row, col.checked_add(distance)?),
            Direction::Down => Self::new(row.checked_add(distance)?, col),
            Direction::Left => Self::new(row, col.checked_sub(distance)?),
        })
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}, {}]", self.row, self.col)
    }
}

/// One of the four ways to go, numbered as the CS 440 assignment numbers them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    /// Toward row 0.
    Up = 0,
    /// Toward the exit.
    Right = 1,
    /// Away from row 0.
    Down = 2,
    /// Away from the exit.
    Left = 3,
}

impl Direction {
    /// All four, in the order of their numbers.
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// The direction with this number, if there is one.
    pub fn from_number(number: usize) -> Option<Self> {
        Self::ALL.get(number).copied()
    }

    /// The way back.
    pub const fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    /// The axis that this direction runs along.
    pub const fn axis(self) -> Axis {
        match self {
            Self::Left | Self::Right => Axis::Across,
            Self::Up | Self::Down => Axis::Down,
        }
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["up", "right", "down", "left"][*self as usize])
    }
}

/// How a vehicle lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Axis {
    /// Along a row.
    Across,
    /// Along a column.
    Down,
}

impl Axis {
    /// The direction in which cells come later in reading order: right, or down.
    pub const fn forward(self) -> Direction {
        match self {
            Self::Across => Direction::Right,
            Self::Down => Direction::Down,
        }
    }

    /// The lane of this axis that holds `cell`, and how far along it the cell is.
    pub const fn locate(self, cell: Cell) -> (usize, usize) {
        match self {
            Self::Across => (cell.row, cell.col),
            Self::Down => (cell.col, cell.row),
        }
    }

    /// The cell that is `offset` along `lane`: the inverse of [`Axis::locate`].
    pub const fn cell(self, lane: usize, offset: usize) -> Cell {
        match self {
            Self::Across => Cell::new(lane, offset),
            Self::Down => Cell::new(offset, lane),
        }
    }
}

impl fmt::Display for Axis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["across", "down"][*self as usize])
    }
}

// ANCHOR: vehicle
/// A straight run of cells that moves along its own axis.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Vehicle {
    /// What its file calls it, such as `g` or `t1`. Copies of a board share the text.
    pub name: Arc<str>,
    /// Its top or left cell.
    pub first: Cell,
    /// How it lies.
    pub axis: Axis,
    /// How many cells it covers.
    pub length: usize,
}
// ANCHOR_END: vehicle

impl Vehicle {
    /// The number of the row or column that it moves along.
    pub const fn lane(&self) -> usize {
        self.axis.locate(self.first).0
    }

    /// How far along its lane its first cell is.
    pub const fn offset(&self) -> usize {
        self.axis.locate(self.first).1
    }

    /// Its bottom or right cell.
    pub const fn last(&self) -> Cell {
        self.axis.cell(self.lane(), self.offset() + self.length - 1)
    }

    /// The cell that it frees by moving in `direction`.
    pub fn tail(&self, direction: Direction) -> Cell {
        match direction {
            Direction::Right | Direction::Down => self.first,
            Direction::Left | Direction::Up => self.last(),
        }
    }

    /// The cells that it covers, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let (axis, lane, offset) = (self.axis, self.lane(), self.offset());
        (offset..offset + self.length).map(move |along| axis.cell(lane, along))
    }

    /// The same vehicle at another offset along its lane.
    pub fn at(&self, offset: usize) -> Self {
        Self { first: self.axis.cell(self.lane(), offset), ..self.clone() }
    }

    /// Whether both lie along one lane, so that neither can ever pass the other.
    pub fn shares_lane(&self, other: &Self) -> bool {
        self.axis == other.axis && self.lane() == other.lane()
    }

    /// Whether it covers `cell`.
    pub fn covers(&self, cell: Cell) -> bool {
        let (lane, along) = self.axis.locate(cell);
        lane == self.lane() && (self.offset()..self.offset() + self.length).contains(&along)
    }
}
