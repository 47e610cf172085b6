//! The rules of the game, applied to every cell at once.
//!
//! Cell `[row, col]` is bit `row * cols + col` of a [`Word`], so a set of cells is one integer,
//! moving the whole set by a cell is a shift, and its bits come out in reading order.

mod word;

use std::ops::BitXor;

pub use word::{Wide, Word};

use crate::board::{Axis, Board, Cell, Direction, Vehicle};

// ANCHOR: joints
/// Where every vehicle is. A *joint* is a cell that is fixed to the next cell of its lane, so a
/// car has one and a truck two. Unlike covered cells, joints show where two vehicles part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Joints<W> {
    /// Cells fixed to the cell on their right.
    pub across: W,
    /// Cells fixed to the cell below.
    pub down: W,
}
// ANCHOR_END: joints

impl<W: Word> Joints<W> {
    /// The joints of the vehicles that lie along `axis`.
    #[inline(always)]
    pub fn along(self, axis: Axis) -> W {
        match axis {
            Axis::Across => self.across,
            Axis::Down => self.down,
        }
    }
}

/// Adds a vehicle that is not there, or removes one that is.
impl<W: Word> BitXor for Joints<W> {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        Self { across: self.across ^ other.across, down: self.down ^ other.down }
    }
}

/// All the legal moves of a state.
#[derive(Clone, Copy, Debug)]
pub struct Moves<W> {
    /// The cells that they free. A cell is one end of one vehicle, so it stands for one move.
    pub freed: W,
    sideways: W,
    down_or_left: W,
}

impl<W: Word> Moves<W> {
    /// The moves that free these cells, given for each direction.
    #[inline(always)]
    pub fn new([up, right, down, left]: [W; 4]) -> Self {
        Self { freed: up | right | down | left, sideways: right | left, down_or_left: down | left }
    }

    /// The number of the direction of the move that frees this cell.
    #[inline(always)]
    pub fn direction(&self, index: u32) -> usize {
        usize::from(self.sideways.has(index)) + 2 * usize::from(self.down_or_left.has(index))
    }
}

/// What no move changes: the board's shape, its walls and the length of its longest vehicle.
#[derive(Clone, Debug)]
pub struct Grid<W> {
    cols: u32,
    longest: usize,
    /// The cells that are not walls.
    floor: W,
    /// By direction, the cells where a shift does not wrap round to another row.
    has_neighbour: [W; 4],
}

impl<W: Word> Grid<W> {
    /// The grid under `board`.
    ///
    /// # Panics
    ///
    /// If the board has more cells than `W` has bits. [`Wide`] holds every board.
    pub fn new(board: &Board) -> Self {
        let cells = (board.rows() * board.cols()) as u32;
        assert!(cells <= W::BITS, "{cells} cells do not fit in {} bits", W::BITS);
        let longest = board.vehicles().iter().map(|vehicle| vehicle.length).max().unwrap_or(0);
        let floor = !W::ZERO >> (W::BITS - cells);
        let mut grid =
            Self { cols: board.cols() as u32, longest, floor, has_neighbour: [floor; 4] };
        grid.floor = floor ^ grid.set(board.walls().iter().copied());
        for (way, col) in [(Direction::Left, 0), (Direction::Right, board.cols() - 1)] {
            let edge = grid.set((0..board.rows()).map(|row| Cell::new(row, col)));
            grid.has_neighbour[way as usize] = floor ^ edge;
        }
        grid
    }

    /// The bit that stands for `cell`.
    #[inline(always)]
    pub fn index(&self, cell: Cell) -> u32 {
        cell.row as u32 * self.cols + cell.col as u32
    }

    /// The cell that a bit stands for.
    #[inline(always)]
    pub fn cell(&self, index: u32) -> Cell {
        Cell::new((index / self.cols) as usize, (index % self.cols) as usize)
    }

    /// The set of these cells.
    pub fn set(&self, cells: impl IntoIterator<Item = Cell>) -> W {
        cells.into_iter().fold(W::ZERO, |set, cell| set | W::bit(self.index(cell)))
    }

    /// The joints of one vehicle.
    pub fn joints_of(&self, vehicle: &Vehicle) -> Joints<W> {
        let joints = self.set(vehicle.cells().take(vehicle.length - 1));
        match vehicle.axis {
            Axis::Across => Joints { across: joints, down: W::ZERO },
            Axis::Down => Joints { across: W::ZERO, down: joints },
        }
    }

    /// The joints of all the vehicles on `board`.
    pub fn joints(&self, board: &Board) -> Joints<W> {
        let each = board.vehicles().iter().map(|vehicle| self.joints_of(vehicle));
        each.fold(Joints::default(), BitXor::bitxor)
    }

    /// Moves every cell of a set one cell.
    #[inline(always)]
    pub fn shift(&self, cells: W, direction: Direction) -> W {
        match direction {
            Direction::Up => cells >> self.cols,
            Direction::Right => cells << 1,
            Direction::Down => cells << self.cols,
            Direction::Left => cells >> 1,
        }
    }

    // ANCHOR: blanks
    /// The cells covered by the vehicles that lie along `axis`: each joint and the cell after it.
    #[inline(always)]
    pub fn covered(&self, joints: Joints<W>, axis: Axis) -> W {
        joints.along(axis) | self.shift(joints.along(axis), axis.forward())
    }

    /// The cells with nothing on them.
    #[inline(always)]
    pub fn blanks(&self, joints: Joints<W>) -> W {
        self.floor & !(self.covered(joints, Axis::Across) | self.covered(joints, Axis::Down))
    }
    // ANCHOR_END: blanks

    // ANCHOR: operator
    /// The blanks that can go toward `way`: those with a vehicle on that side that points at them.
    #[inline(always)]
    pub fn operator(&self, joints: Joints<W>, way: Direction) -> W {
        let beside = self.shift(self.covered(joints, way.axis()), way.opposite());
        self.blanks(joints) & beside & self.has_neighbour[way as usize]
    }
    // ANCHOR_END: operator

    /// The cells freed by the legal moves in `direction`.
    #[inline(always)]
    pub fn freed(&self, joints: Joints<W>, direction: Direction) -> W {
        let (way, axis) = (direction.opposite(), direction.axis());
        // The cells from which the same vehicle goes on toward `way`.
        let mut goes_on = joints.along(axis);
        if way != axis.forward() {
            goes_on = self.shift(goes_on, direction);
        }
        // Each blank passes two cells of its vehicle, and then any more, to the far end.
        let mut blanks = self.shift(self.shift(self.operator(joints, way), way), way);
        for _ in 2..self.longest {
            blanks = (blanks & !goes_on) | self.shift(blanks & goes_on, way);
        }
        blanks
    }

    /// The legal moves whose freed cells are among `allowed`, which has a set for each direction.
    #[inline(always)]
    pub fn moves(&self, joints: Joints<W>, allowed: [W; 4]) -> Moves<W> {
        let [up, right, down, left] = allowed;
        Moves::new([
            up & self.freed(joints, Direction::Up),
            right & self.freed(joints, Direction::Right),
            down & self.freed(joints, Direction::Down),
            left & self.freed(joints, Direction::Left),
        ])
    }
}
