//! Boards as text, in each format.

use super::names::{LETTERS, names};
use crate::{Axis, Board, Cell, Vehicle};

/// A way to write a board down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Format {
    /// A size line, then rows of 0, g, c1 and t1.
    Cs440,
    /// A name line and a size line, then rows of nil, g and v1.
    Cmsc471,
    /// Rows of letters, with X as the goal car.
    Letters,
    /// A square board on one line, with A as the goal car.
    Line,
    /// A name, a size, a line for each vehicle with the goal car first, and a dot.
    Princeton,
    /// A line of car,orientation,col,row,length for each vehicle. It does not hold the size.
    Csv,
}

/// Why a format cannot hold a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum Misfit {
    #[error("that format needs a goal car")]
    NoGoal,
    #[error("that format has no walls")]
    Walls,
    #[error("that format holds only square boards, from 4 by 4 up")]
    Shape,
    #[error("that format has letters for only {} vehicles", LETTERS.len())]
    Crowded,
}

impl Format {
    /// Whether `board` can be written in this format. The two courses' formats hold every board.
    pub fn holds(self, board: &Board) -> Result<(), Misfit> {
        let square = board.rows() == board.cols();
        match self {
            Self::Cs440 | Self::Cmsc471 => Ok(()),
            _ if board.goal().is_none() => Err(Misfit::NoGoal),
            Self::Princeton | Self::Csv if !board.walls().is_empty() => Err(Misfit::Walls),
            Self::Line if !square || board.rows() < 4 => Err(Misfit::Shape),
            Self::Line | Self::Letters if board.vehicles().len() > LETTERS.len() => {
                Err(Misfit::Crowded)
            }
            _ => Ok(()),
        }
    }
}

/// `board` as a file. Vehicles keep their names wherever the format allows them.
///
/// The courses' formats have no walls of their own, and get `#` for one. A board that `format`
/// cannot [hold](Format::holds) is written in CS 440's, so that nothing is lost.
pub fn write(board: &Board, name: &str, format: Format) -> String {
    let format = if format.holds(board).is_ok() { format } else { Format::Cs440 };
    let names = names(board, format);
    let size = format!("{} {}\n", board.rows(), board.cols());
    let square = board.rows() == board.cols();
    match format {
        Format::Cs440 => size + &grid(board, &names, ["0", "#", " ", "\n"]),
        Format::Cmsc471 => {
            symbol(name) + "\n" + &size + &grid(board, &names, ["nil", "#", " ", "\n"])
        }
        Format::Letters if square => grid(board, &names, [".", "x", "", "\n"]),
        Format::Letters => size + &grid(board, &names, [".", "x", "", "\n"]),
        Format::Line => grid(board, &names, ["o", "x", "", ""]) + "\n",
        Format::Princeton if square => princeton(board, name, &format!("{}\n", board.rows())),
        Format::Princeton => princeton(board, name, &size),
        Format::Csv => csv(board, &names),
    }
}

fn grid(board: &Board, names: &[String], [blank, wall, between, end]: [&str; 4]) -> String {
    let label = |cell| match board.index_at(cell) {
        Some(index) => &names[index],
        None if board.walls().contains(&cell) => wall,
        None => blank,
    };
    let row = |row| (0..board.cols()).map(|col| label(Cell::new(row, col))).collect::<Vec<_>>();
    (0..board.rows()).map(|index| row(index).join(between) + end).collect()
}

/// `name` as one word that Lisp reads as a symbol and lets CMSC 471's loader assign to.
fn symbol(name: &str) -> String {
    let plain = |letter: char| if letter.is_alphanumeric() || letter == '_' { letter } else { '-' };
    let word: String = name.chars().map(plain).collect();
    let constant = ["t", "nil", "pi"].iter().any(|constant| word.eq_ignore_ascii_case(constant));
    if word.starts_with(char::is_alphabetic) && !constant { word } else { format!("puzzle-{word}") }
}

fn princeton(board: &Board, name: &str, size: &str) -> String {
    let others = board.vehicles().iter().filter(|&vehicle| Some(vehicle) != board.goal());
    let line = |Vehicle { first, axis, length, .. }: &Vehicle| {
        let way = if *axis == Axis::Across { 'h' } else { 'v' };
        format!("{} {} {way} {length}\n", first.col, first.row)
    };
    let lines: String = board.goal().into_iter().chain(others).map(line).collect();
    format!("{}\n{size}{lines}.\n", symbol(name))
}

fn csv(board: &Board, names: &[String]) -> String {
    let line = |(Vehicle { first, axis, length, .. }, name): (&Vehicle, &String)| {
        let way = if *axis == Axis::Across { 'H' } else { 'V' };
        format!("{name},{way},{},{},{length}\n", first.col + 1, first.row + 1)
    };
    let lines: String = board.vehicles().iter().zip(names).map(line).collect();
    format!("car,orientation,col,row,length\n{lines}")
}
