//! The result of judging one hand-in.

use rush_hour::{Board, Move};
use serde::Serialize;

use super::answer::Adjustment;
use super::files::Trouble;
use super::flaw::{Flaw, RawMove};
use super::hand_in::{Attachment, Student};
use super::hold::HoldReason;
use super::mistake::Finding;
use super::question::{Question, Task};

// ANCHOR: judgement
/// What the judge makes of the answers that it has been given so far.
pub enum Judgement {
    /// It needs the answers to these too.
    Ask(Vec<Question>),
    /// It needs no more.
    Done(Box<Grade>),
}
// ANCHOR_END: judgement

/// One submission, ready to report.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub student: Student,
    pub grade: Grade,
    /// The files that a person marks.
    pub attachments: Vec<Attachment>,
    /// The programs that it is the same as. They are for the instructor alone.
    pub copies: Vec<CopyOf>,
}

/// Everything that judging found.
#[derive(Clone, Debug, PartialEq)]
pub struct Grade {
    /// The score, or why there is none.
    pub standing: Standing,
    /// The points on offer.
    pub max_score: f64,
    /// Each case, in the course's order.
    pub cases: Vec<Case>,
    /// The mistakes that were shown, the root cause first.
    pub findings: Vec<Finding>,
    /// For each search whose counts follow a convention, which.
    pub conventions: Vec<Followed>,
    /// The name under which the course can rule on counts that follow none.
    pub group: Option<String>,
    /// What the student should know that is no mistake.
    pub remarks: Vec<Remark>,
}

impl Grade {
    /// A submission that could not be judged at all.
    pub fn held(reason: HoldReason, max_score: f64) -> Self {
        let (cases, findings, conventions, group, remarks) = Default::default();
        let standing = Standing::Held { reason, provisional: None };
        Self { standing, max_score, cases, findings, conventions, group, remarks }
    }
}

/// A held submission has no score to misread.
#[derive(Clone, Debug, PartialEq)]
#[allow(clippy::large_enum_variant, reason = "there is one for each student")]
pub enum Standing {
    /// Graded, with this score.
    Graded(f64),
    /// A person has to look.
    Held {
        reason: HoldReason,
        /// What it would get if nothing more were found, where it ran as its author meant.
        provisional: Option<f64>,
    },
}

/// The first of these that applies to a case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// It was not run.
    Skipped,
    /// It ran out of time.
    Timeout,
    /// It passed the limit on memory, output, processes or scratch space.
    OverLimit,
    /// It did not build, raised an error or exited.
    Crash,
    /// Nothing readable, or "no solution" where there is one.
    WrongAnswer,
    /// An illegal move, or it stops short.
    IllegalPath,
    /// A longer path than needed.
    NotShortest,
    /// Shortest, but not the first in move order.
    WrongOrder,
    /// The right path with the wrong count.
    WrongCount,
    /// Right.
    Pass,
}

/// One search on one puzzle.
#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    /// The puzzle's name.
    pub puzzle: String,
    pub algorithm: Task,
    pub verdict: Verdict,
    pub points: f64,
    pub max_points: f64,
    /// Everything that is wrong, the worst first.
    pub flaws: Vec<Flaw>,
    /// Is there if the path is what is wrong.
    pub paths: Option<Box<Paths>>,
}

/// A student's path beside the expected one.
#[derive(Clone, Debug, PartialEq)]
pub struct Paths {
    pub start: Board,
    /// The expected moves, if there is a solution.
    pub expected: Option<Vec<Move>>,
    /// The student's moves, up to and including the first illegal one, and cut short if very long.
    pub returned: Vec<Move>,
    /// The first of them as they were written, and how many more there are.
    pub written: (Vec<RawMove>, usize),
    pub exit: Exit,
}

/// Where a path has its `['exit']`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Exit {
    #[default]
    Last,
    First,
    Missing,
}

/// The convention that a search's counts follow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Followed {
    pub task: Task,
    /// The name by which the settings can pin it.
    pub name: String,
    /// The editions of the textbook whose pseudocode would have counted the same.
    pub editions: Vec<&'static str>,
}

/// Something for the student that is no mistake.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remark {
    /// It was handed in by a group of so many.
    Group(usize),
    LatestAttempt,
    PassedOver {
        program: String,
        others: Vec<String>,
    },
    Renamed {
        program: String,
        asked: String,
    },
    LeftOut(Vec<Trouble>),
    Adjusted(Adjustment),
    /// The course has ruled against counts such as its own.
    CountsRejected,
}

/// A program that is the same as a hand-in's, but for comments and spacing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CopyOf {
    /// The file of ours at this path.
    Published(&'static str),
    /// That of these authors, each a list of partners, and of so many more.
    Classmates(Vec<Vec<String>>, usize),
}
