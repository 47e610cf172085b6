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
    /// The checkpoint is none of its assignment's `searches`, and it does not know the word.
    NoSuchStage {
        task: Task,
        searches: Vec<Task>,
    },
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
    /// It loses these `points` in full, and no mistake was shown to be the only one behind that.
    /// This is the first of its worst cases.
    LowScore {
        points: f64,
        has_findings: bool,
        puzzle: String,
        task: Task,
        flaw: Flaw,
    },
}

/// For some searches, the count on each puzzle.
pub type Counts = Vec<(Task, Vec<(String, i64)>)>;
