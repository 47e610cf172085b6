//! Puzzle files, read and written.
//!
//! A [`Reader`] recognises the [`Format`] from the content and gives one puzzle at a time, so a
//! file may be of any length. [`parse`] is the short way to read a single board.
//!
//! ```
//! use rush_hour::formats::{Format, parse, write};
//!
//! let board = parse("1 4\ng g 0 0\n")?;
//! assert_eq!(write(&board, "tiny", Format::Cmsc471), "tiny\n1 4\ng g nil nil\n");
//! # Ok::<(), rush_hour::formats::ReadError>(())
//! ```

mod error;
mod exit;
mod grid;
mod letters;
mod lines;
mod lists;
mod names;
mod path;
mod reader;
mod text;
mod writer;

pub use error::{Cause, ReadError};
pub use lines::{Size, SizeError};
pub(crate) use names::renamed;
pub use path::{PathError, parse_path};
pub use reader::Reader;
pub use text::{decode, printable, spreadsheet_safe};
pub use writer::{Format, Misfit, write};

use crate::Board;

/// A board, and what its file calls it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// Its name line, or else its file's name, followed by `:LINE` if it is one of many.
    pub name: String,
    /// The start.
    pub board: Board,
    /// The line of the file on which it begins, counted from one.
    pub line: usize,
}

/// What a file may leave unsaid.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hints {
    /// The goal car's name, in place of the format's own rule.
    pub goal: Option<String>,
    /// The size of any board that does not state its own.
    pub size: Option<Size>,
}

/// Reads a text that holds exactly one board, in any format.
pub fn parse(text: &str) -> Result<Board, ReadError> {
    let mut puzzles = Reader::new(text.as_bytes(), "puzzle", Hints::default());
    let first = puzzles.next().unwrap_or(Err(Cause::NoPuzzle.at(1)))?;
    match puzzles.next().transpose()? {
        Some(second) => Err(Cause::SecondPuzzle.at(second.line)),
        None => Ok(first.board),
    }
}
