//! The ways to make a board, and the reasons that one can be illegal.

use std::sync::Arc;

use super::{Axis, Board, Cell, Square, Vehicle};

/// The most rows, and the most columns, that a board can have.
pub const MAX_SIDE: usize = 16;

/// Why something is not a legal board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its variant and fields mean")]
pub enum BoardError {
    #[error("the board is {rows} by {cols}, but each side must be from 1 to {MAX_SIDE}")]
    Size { rows: usize, cols: usize },
    #[error("this row has {found} cells, but the first row has {expected}")]
    Ragged { row: usize, found: usize, expected: usize },
    #[error("vehicle {name} covers only {cell}, but a vehicle has two or more cells")]
    TooShort { name: Arc<str>, cell: Cell },
    #[error("vehicle {name} is bent at {cell}: its cells must be in one row or one column")]
    Bent { name: Arc<str>, cell: Cell },
    #[error("vehicle {name} is split: its cell {cell} does not touch the rest")]
    Split { name: Arc<str>, cell: Cell },
    #[error("{name} at {cell} does not fit on the board")]
    OffBoard { name: Arc<str>, cell: Cell },
    #[error("vehicle {name} overlaps something else at {cell}")]
    Overlap { name: Arc<str>, cell: Cell },
    #[error("two vehicles are named {name}; the second is at {cell}")]
    SameName { name: Arc<str>, cell: Cell },
    #[error("the goal car {name} at {cell} lies down, but it must lie across to reach the exit")]
    GoalLiesDown { name: Arc<str>, cell: Cell },
    #[error("no vehicle is named {name}, so it cannot be the goal car")]
    NoSuchGoal { name: Arc<str> },
}

impl BoardError {
    /// The vehicle at fault and where, so that a reader of files can name the line.
    pub fn culprit(&self) -> Option<(&str, Cell)> {
        match self {
            Self::TooShort { name, cell }
            | Self::Bent { name, cell }
            | Self::Split { name, cell }
            | Self::OffBoard { name, cell }
            | Self::Overlap { name, cell }
            | Self::SameName { name, cell }
            | Self::GoalLiesDown { name, cell } => Some((name, *cell)),
            Self::Size { .. } | Self::Ragged { .. } | Self::NoSuchGoal { .. } => None,
        }
    }
}

impl Board {
    /// Checks a list of vehicles and walls, and makes them a board. `goal` names the goal car.
    pub fn new(
        rows: usize,
        cols: usize,
        mut vehicles: Vec<Vehicle>,
        mut walls: Vec<Cell>,
        goal: Option<&str>,
    ) -> Result<Self, BoardError> {
        check_size(rows, cols)?;
        check_placement(rows, cols, &vehicles, &walls)?;
        vehicles.sort_by_key(|vehicle| (vehicle.axis, vehicle.lane(), vehicle.offset()));
        walls.sort_unstable();
        walls.dedup();
        let goal = goal.map(|name| find_goal(&vehicles, name)).transpose()?;
        Ok(Self { rows, cols, vehicles, walls, goal })
    }

    /// Makes a board from rows of squares. `goal` names the goal car.
    pub fn from_grid<'a>(
        grid: &[impl AsRef<[Square<'a>]>],
        goal: Option<&str>,
    ) -> Result<Self, BoardError> {
        let cols = grid.first().map_or(0, |row| row.as_ref().len());
        check_size(grid.len(), cols)?;
        let (mut vehicles, mut walls) = (Vec::<Vehicle>::new(), Vec::new());
        for (row, squares) in grid.iter().map(AsRef::as_ref).enumerate() {
            if squares.len() != cols {
                return Err(BoardError::Ragged { row, found: squares.len(), expected: cols });
            }
            for (col, square) in squares.iter().enumerate() {
                let cell = Cell::new(row, col);
                match *square {
                    Square::Blank => {}
                    Square::Wall => walls.push(cell),
                    Square::Vehicle(name) => match vehicles.iter_mut().find(|v| *v.name == *name) {
                        Some(vehicle) => lengthen(vehicle, cell)?,
                        None => vehicles.push(Vehicle {
                            name: name.into(),
                            first: cell,
                            axis: Axis::Across,
                            length: 1,
                        }),
                    },
                }
            }
        }
        Self::new(grid.len(), cols, vehicles, walls, goal)
    }

    /// A board written in code: one word per row and one character per cell, with `.` for a
    /// blank, `#` for a wall and `g` for the goal car.
    ///
    /// ```
    /// use rush_hour::Board;
    ///
    /// assert_eq!(Board::from_letters("gg.1 ...1")?.vehicles().len(), 2);
    /// assert!(Board::from_letters("gg11 ...1").is_err(), "vehicle 1 is bent");
    /// # Ok::<(), rush_hour::BoardError>(())
    /// ```
    pub fn from_letters(text: &str) -> Result<Self, BoardError> {
        let square = |letter| match letter {
            "." => Square::Blank,
            "#" => Square::Wall,
            name => Square::Vehicle(name),
        };
        let rows = text.split_whitespace();
        let grid: Vec<Vec<_>> =
            rows.map(|row| row.matches(|_| true).map(square).collect()).collect();
        Self::from_grid(&grid, text.contains('g').then_some("g"))
    }
}

// ANCHOR: lengthen
/// Adds the next cell, in reading order, that carries this vehicle's name.
fn lengthen(vehicle: &mut Vehicle, cell: Cell) -> Result<(), BoardError> {
    if vehicle.length == 1 && cell.col == vehicle.first.col {
        vehicle.axis = Axis::Down;
    }
    let name = || vehicle.name.clone();
    let (lane, along) = vehicle.axis.locate(cell);
    if lane != vehicle.lane() {
        return Err(BoardError::Bent { name: name(), cell });
    }
    if along != vehicle.offset() + vehicle.length {
        return Err(BoardError::Split { name: name(), cell });
    }
    vehicle.length += 1;
    Ok(())
}
// ANCHOR_END: lengthen

fn check_size(rows: usize, cols: usize) -> Result<(), BoardError> {
    let fits = |side| (1..=MAX_SIDE).contains(&side);
    if fits(rows) && fits(cols) { Ok(()) } else { Err(BoardError::Size { rows, cols }) }
}

fn check_placement(
    rows: usize,
    cols: usize,
    vehicles: &[Vehicle],
    walls: &[Cell],
) -> Result<(), BoardError> {
    let on_board = |cell: Cell| cell.row < rows && cell.col < cols;
    let mut taken = [[false; MAX_SIDE]; MAX_SIDE];
    for &cell in walls {
        if !on_board(cell) {
            return Err(BoardError::OffBoard { name: "the wall".into(), cell });
        }
        taken[cell.row][cell.col] = true;
    }
    for (index, vehicle) in vehicles.iter().enumerate() {
        let (name, cell) = (|| vehicle.name.clone(), vehicle.first);
        if vehicle.length < 2 {
            return Err(BoardError::TooShort { name: name(), cell });
        }
        if !cell.toward(vehicle.axis.forward(), vehicle.length - 1).is_some_and(on_board) {
            return Err(BoardError::OffBoard { name: name(), cell });
        }
        if vehicles[..index].iter().any(|other| other.name == vehicle.name) {
            return Err(BoardError::SameName { name: name(), cell });
        }
        for cell in vehicle.cells() {
            if std::mem::replace(&mut taken[cell.row][cell.col], true) {
                return Err(BoardError::Overlap { name: name(), cell });
            }
        }
    }
    Ok(())
}

fn find_goal(vehicles: &[Vehicle], name: &str) -> Result<usize, BoardError> {
    let index = vehicles.iter().position(|vehicle| *vehicle.name == *name);
    let index = index.ok_or_else(|| BoardError::NoSuchGoal { name: name.into() })?;
    match vehicles[index].axis {
        Axis::Across => Ok(index),
        Axis::Down => {
            Err(BoardError::GoalLiesDown { name: name.into(), cell: vehicles[index].first })
        }
    }
}
