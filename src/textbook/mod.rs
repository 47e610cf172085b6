//! Breadth-first search and iterative deepening as textbooks print them and students write them.
//!
//! Correct programs find the same path and report different counts, because they differ in when
//! they test for the goal, when they drop a repeated state and what they count. [`second`],
//! [`third`] and [`fourth`] follow the pseudocode of those editions of Russell and Norvig line by
//! line. [`BreadthFirst`] and [`Deepening`] turn each difference into a choice, and the grader
//! knows every combination. All of them are written to be recognised, not to be fast.
//!
//! ```
//! use rush_hour::textbook::{Counter, Metered, second, third};
//! use rush_hour::{Board, Game, Metric};
//!
//! let test3 = Board::from_letters("...... ...1.. 3gg1.. 3..1.. 3222.. ......")?;
//! let game: Game = Game::new(&test3, Metric::Steps);
//! let (old, new) = (Metered::new(&game), Metered::new(&game));
//!
//! assert_eq!(second::bfs(&old), third::bfs(&new));
//! assert_eq!(old.total()[Counter::Checked], 156);
//! assert_eq!(new.total()[Counter::Checked], 43);
//! # Ok::<(), rush_hour::BoardError>(())
//! ```

mod breadth;
mod deepening;
pub mod fourth;
mod meter;
mod node;
pub mod second;
#[cfg(test)]
mod tests;
pub mod third;

pub use breadth::{BreadthFirst, BreadthSkip, BreadthTest};
pub use deepening::{Deepening, DepthDrop, DepthSkip, DepthTest};
pub use meter::{Counter, Metered, Tally};
pub use node::{Found, Path};
