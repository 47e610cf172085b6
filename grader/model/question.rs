//! What a program is asked.

use rush_hour::Board;
use serde::{Deserialize, Serialize};

/// The function of a hand-in to call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Task {
    /// Breadth-first search.
    Bfs,
    /// Depth-first search.
    Dfs,
    /// Iterative deepening.
    Ids,
    /// The legal moves of the start: the exercises' first checkpoint.
    Moves,
}

impl Task {
    /// Its name, both to a program that is asked for it and in the reports.
    pub fn word(self) -> &'static str {
        match self {
            Self::Bfs => "bfs",
            Self::Dfs => "dfs",
            Self::Ids => "ids",
            Self::Moves => "moves",
        }
    }
}

/// One call of a hand-in.
#[derive(Clone, Copy, Debug)]
pub struct Question<'a> {
    /// The puzzle's name, which is also the stem of its file.
    pub puzzle: &'a str,
    /// The puzzle.
    pub board: &'a Board,
    /// What to call.
    pub task: Task,
    /// The limit on CPU time.
    pub cpu_seconds: f64,
}
