//! Pictures of boards, and figures that move.
//!
//! A figure is a piece of HTML: a still picture, and the states and traces that the library
//! worked out for it. On a page that also has [`STYLE`] and [`SCRIPT`] it comes to life. The
//! script knows no rules and fetches nothing. A figure has no blank line, so it can sit in Markdown.
//!
//! ```
//! use rush_hour::Board;
//! use rush_hour::view::{self, Search};
//!
//! let board = Board::from_letters("gg.1 ...1 .... ....")?;
//! let figure = view::search(&board, &[Search::Bfs, Search::Dfs])?;
//! let page = format!("<style>{}</style>{figure}<script>{}</script>", view::STYLE, view::SCRIPT);
//! assert!(page.contains("Frontier"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod figures;
mod graph;
mod html;
mod layout;
mod paths;
mod picture;
mod space;
mod trace;

pub use figures::{explore, graph, play, search};
pub use paths::paths;
pub use picture::{Marks, still, svg};
pub use trace::Search;

/// The figures' style sheet. They take their colours from the text and the page round them.
pub const STYLE: &str = include_str!("viewer.css");

/// Colours and type for a page that stands alone, light or dark as its reader prefers.
pub const PAGE_STYLE: &str = include_str!("page.css");

/// Brings every figure on a page to life, wherever on the page it stands.
pub const SCRIPT: &str = concat!(
    include_str!("scripts/viewer.js"),
    include_str!("scripts/paths.js"),
    include_str!("scripts/play.js"),
    include_str!("scripts/search.js"),
    include_str!("scripts/graph.js"),
);

/// As much of [`SCRIPT`] as [`paths()`] needs.
pub const PATHS_SCRIPT: &str =
    concat!(include_str!("scripts/viewer.js"), include_str!("scripts/paths.js"));

/// The most states that a figure holds.
pub const MAX_STATES: usize = 30_000;

/// The most goal tests that a figure records of one search.
pub const MAX_CHECKED: usize = 1_000_000;

/// Why a puzzle does not fit in a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TooBig {
    /// It has more than [`MAX_STATES`].
    #[error("it has more than {MAX_STATES} reachable states, which is too many to draw")]
    States,
    /// This search passes [`MAX_CHECKED`].
    #[error("{0} checks more than {MAX_CHECKED} nodes on it, which is too many to draw")]
    Checked(Search),
}
