//! What a program is asked, and what can come back.

use rush_hour::Board;
use serde::{Deserialize, Serialize};
use serde_json::Value;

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
pub struct Request<'a> {
    /// The puzzle's name, which is also the stem of its file.
    pub puzzle: &'a str,
    /// The puzzle.
    pub board: &'a Board,
    /// What to call.
    pub task: Task,
    /// The limit on CPU time.
    pub cpu_seconds: f64,
}

/// What came of one call.
#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    /// How it ended.
    pub ending: Ending,
    /// The end of what the call printed.
    pub output: String,
    /// What was done on the student's behalf, such as lifting a depth limit, as sentences.
    pub notes: Vec<String>,
}

impl From<Ending> for Run {
    fn from(ending: Ending) -> Self {
        Self { ending, output: String::new(), notes: Vec::new() }
    }
}

// ANCHOR: ending
/// How a call ended. Each of these is the program's own doing.
#[derive(Clone, Debug, PartialEq)]
pub enum Ending {
    /// What Python returned, with tuples as lists, or another language's last line of output.
    /// It is null if nothing was returned or the line is not JSON.
    Returned(Value),
    /// What a Lisp search returned.
    Searched(LispAnswer),
    /// It did not build, raised an error or exited. The text has only the student's own lines.
    Crashed(String),
    /// It ran out of time. The text names the limit and its value.
    TimedOut(String),
    /// It passed another limit. The text names the limit and its value.
    OverLimit(String),
}
// ANCHOR_END: ending

/// `(SUCCESS|FAIL goal-node created expanded)`, as far as it could be read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LispAnswer {
    /// `SUCCESS`, or `FAIL` or the like, or neither.
    pub success: Option<bool>,
    /// The boards along the parent links, from the start to the goal, or `None` if the nodes are
    /// of a kind that cannot be read. A board is rows of lower-case names, with `None` for a blank.
    pub boards: Option<Vec<Vec<Vec<Option<String>>>>>,
    /// The third value.
    pub created: Option<i64>,
    /// The fourth value.
    pub expanded: Option<i64>,
    /// The whole answer as Lisp prints it, shortened.
    pub printed: String,
}

/// Something that is not the student's doing, such as a missing interpreter or a full disk.
/// It holds the submission, is never a grade and is never saved as progress.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Fault(pub String);

impl From<std::io::Error> for Fault {
    fn from(error: std::io::Error) -> Self {
        Self(format!("The grader could not run this hand-in: {error}"))
    }
}
