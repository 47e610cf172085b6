//! Why a file, or one puzzle in it, cannot be read.

use super::Size;
use super::lines::{MAX_BLOCK, MAX_LINE};
use crate::BoardError;
use crate::board::MAX_SIDE;

/// A fault in a puzzle file, and where it is.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ReadError {
    /// The line, counted from one.
    pub line: usize,
    /// What is wrong there.
    pub cause: Cause,
}

/// What is wrong with a puzzle file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its variant and fields mean")]
pub enum Cause {
    #[error(transparent)]
    Board(#[from] BoardError),
    #[error("{0}")]
    Io(String),
    #[error("this is not text: save the file as UTF-8")]
    NotText,
    #[error("this line has more than {MAX_LINE} bytes, which no puzzle needs")]
    LongLine,
    #[error(
        "this goes on for more than {MAX_BLOCK} lines, but a board has at most {MAX_SIDE} rows"
    )]
    LongBlock,
    #[error("there is no puzzle here")]
    NoPuzzle,
    #[error("this text is not part of any puzzle")]
    StrayText,
    #[error("a second puzzle begins here, but only one was expected")]
    SecondPuzzle,
    #[error("the size is given as {size} (rows by columns), but the number of rows is {found}")]
    RowCount { size: Size, found: usize },
    #[error("the size is given as {size} (rows by columns), but this row has {found} cells")]
    RowWidth { size: Size, found: usize },
    #[error("`{0}` is not a size: give the rows and the columns, each from 1 to {MAX_SIDE}")]
    BadSize(String),
    #[error("this row has an empty field: write 0 for a blank")]
    EmptyField,
    #[error("`{0}` is not a blank, a wall or a vehicle's name")]
    Symbol(String),
    #[error("this has {0} cells: too many for a row, and not a square number for a whole board")]
    NotSquare(usize),
    #[error("expected a whole board on this line, as on the others")]
    NotABoard,
    #[error("expected {expected}, but found `{found}`")]
    Field { expected: &'static str, found: String },
    #[error("the header has no column named {0}")]
    NoColumn(&'static str),
    #[error("the file does not say how big the board is")]
    UnknownSize,
    #[error("the goal car could be {0} or {1}, so the board is ambiguous")]
    TwoGoals(String, String),
    #[error("the exit `K` is {0}, but the goal car can leave only at the right end of its own row")]
    Exit(&'static str),
    #[error("the letters are all in one case, so a blank `o` cannot be told from vehicle `O`")]
    OneCase,
}

impl Cause {
    pub(super) fn at(self, line: usize) -> ReadError {
        ReadError { line, cause: self }
    }

    /// A field that is not what it should be. A long one is cut short.
    pub(super) fn field(expected: &'static str, found: &str) -> Self {
        Self::Field { expected, found: excerpt(found) }
    }
}

/// As much of a user's text as a message needs.
pub(super) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}
