//! Uninformed search, taught through the game Rush Hour.
//!
//! ```
//! use rush_hour::{Board, Game, Metric, search};
//!
//! let board = Board::from_letters("...... ...... ...gg1 .....1 .....1 ......")?;
//! let game: Game = Game::new(&board, Metric::Steps);
//! let outcome = search::bfs(&game, search::Limits::default(), &mut ());
//!
//! let path = game.steps(outcome.path().expect("test2 has a solution"));
//! assert_eq!(rush_hour::notation(&path), "[[[2, 5], 2], [[2, 3], 1], ['exit']]");
//! assert_eq!(outcome.counts.checked, 8);
//! # Ok::<(), rush_hour::BoardError>(())
//! ```
//!
//! # Words
//!
//! Each idea has one word, the same in the code, the book and the output.
//!
//! | Word | Meaning |
//! |---|---|
//! | cell | A place on the board, by zero-based row and column. A *blank* is an empty one. |
//! | lane | The row or column that a vehicle moves along. |
//! | step | One vehicle moving one cell. A [`Move`] names it by the cell that it frees. |
//! | slide | A run of steps by one vehicle. |
//! | state | Where all the vehicles are. |
//! | node | A state, and how a search reached it. |
//! | frontier | The nodes that wait to be checked. |
//! | checked | Put to the goal test. |
//! | expanded | Asked for its successors. |
//! | created | Put on the frontier. |
//!
//! # Where to read
//!
//! [`board`] is the game as a person sees it, and [`bitboard`] holds its rules as shifts and
//! masks. [`search`] knows nothing of cars; [`game`] is what lets it play.
//!
//! To get answers, start at [`formats`], [`solve`] and [`count`]. [`textbook`] has the searches
//! as students write them, for the grader to count by, and [`view`] draws the book's figures.

#![forbid(unsafe_code)]

pub mod bitboard;
pub mod board;
pub mod compare;
pub mod count;
pub mod formats;
pub mod game;
pub mod generate;
pub mod heuristics;
pub mod search;
pub mod solve;
pub mod textbook;
pub mod view;

pub use board::{
    Axis, Board, BoardError, Cell, Direction, IllegalMove, Move, ReplayError, Square, Vehicle,
    notation,
};
pub use game::{Game, Metric};
