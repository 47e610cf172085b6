//! Searches that know nothing of cars.
//!
//! Describe a puzzle as a [`Problem`] and any search here can solve it. They are all one loop,
//! [`search`], with a different [`Frontier`]: a queue makes it [`bfs`] and a stack [`dfs`].
//!
//! ```
//! use rush_hour::search::{Limits, Problem, bfs};
//!
//! /// Reach 10 from 1 by doubling and by adding one.
//! struct Ten;
//!
//! impl Problem for Ten {
//!     type State = u32;
//!     type Action = &'static str;
//!
//!     fn start(&self) -> u32 {
//!         1
//!     }
//!
//!     fn is_goal(&self, n: &u32) -> bool {
//!         *n == 10
//!     }
//!
//!     fn successors(&self, n: &u32, mut visit: impl FnMut(&'static str, u32)) {
//!         visit("double", n * 2);
//!         visit("add one", n + 1);
//!     }
//! }
//!
//! let outcome = bfs(&Ten, Limits::default(), &mut ());
//! assert_eq!(outcome.path(), Some(&["double", "double", "add one", "double"][..]));
//! ```

mod deepening;
mod general;
mod heap;
mod line;
mod memory;
mod outcome;
mod parents;
mod problem;
mod queue;
mod stack;
mod state_map;
mod visited;

pub use deepening::{idastar, ids};
pub use general::{Frontier, Observer, astar, bfs, dfs, search};
pub use heap::Heap;
pub use outcome::{Counts, Cutoff, Limits, Outcome, Status};
pub use problem::{Node, NodeOf, Problem};
pub use queue::Queue;
pub use stack::{Repeats, Stack};
pub use visited::Visited;
