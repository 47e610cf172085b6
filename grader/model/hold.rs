//! Why a person has to look at a submission.

use rush_hour::Board;

use super::answer::{Adjustment, Cause, Crash};
use super::fault::Fault;
use super::files::{NoProgram, Trouble};
use super::flaw::Flaw;
use super::question::Task;

/// Why a submission has no score.
#[derive(Clone, Debug, PartialEq)]
pub enum HoldReason {
    NoProgram(NoProgram),
    /// It lost marks, and speaks of these files, which it did not get.
    MissedFiles(Vec<Trouble>),
    /// It lost marks, and one of the `rivals` may be the program that was meant.
    Rivals {
        program: String,
        rivals: Vec<String>,
    },
    Fault(Fault),
    /// For this `cause` of a crash, it may never have run as its author meant.
    NotTried {
        puzzle: String,
        cause: Cause,
        crash: Crash,
    },
    /// It lost marks after a guess of ours.
    Guessed(Adjustment),
    /// It reports success with nodes that cannot be followed.
    OpaqueNodes {
        puzzle: String,
        shown: String,
    },
    /// It gives up on these cases, which are worth `points`, just as a depth limit would make it.
    DepthLimit {
        cases: Vec<(String, Task)>,
        points: f64,
    },
    /// It solves puzzles of the course, but not this generated one.
    FailsUnseen {
        task: Task,
        board: Board,
        flaw: Flaw,
    },
    /// It earns under half, and the mistakes that were recognised do not account for that.
    /// This is the first of the worst cases that they leave unexplained.
    LowScore {
        puzzle: String,
        task: Task,
        flaw: Flaw,
    },
    /// Its paths are right and its counts are possible, but no convention gives them.
    UnexplainedCounts {
        counts: Counts,
        group: String,
        points: f64,
        course_is_built_in: bool,
    },
}

/// For some searches, the count on each puzzle.
pub type Counts = Vec<(Task, Vec<(String, i64)>)>;

impl HoldReason {
    /// The name under which one ruling settles all who are held alike.
    pub fn group(&self) -> Option<&str> {
        if let Self::UnexplainedCounts { group, .. } = self { Some(group) } else { None }
    }
}
