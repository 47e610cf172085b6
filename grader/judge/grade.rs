//! The result of judging one hand-in.

use rush_hour::Move;
use serde::{Deserialize, Serialize};

use crate::model::Task;

/// Everything that judging found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grade {
    /// The score, or why there is none.
    pub standing: Standing,
    /// The points on offer.
    pub max_score: f64,
    /// Each case, in the course's order.
    pub cases: Vec<Case>,
    /// The mistakes that were recognised.
    pub diagnosis: Vec<Diagnosis>,
    /// The convention that explains the counts of each algorithm.
    pub conventions: Vec<(Task, String)>,
    /// Sentences for the student that are not mistakes.
    pub notes: Vec<String>,
}

impl Grade {
    /// A submission that could not be judged at all.
    pub fn held(reason: impl Into<String>, max_score: f64) -> Self {
        Self {
            standing: Standing::Held { reason: reason.into(), provisional: None, group: None },
            max_score,
            cases: Vec::new(),
            diagnosis: Vec::new(),
            conventions: Vec::new(),
            notes: Vec::new(),
        }
    }
}

/// A held submission has no score to misread.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Standing {
    /// Graded, with this score.
    Graded(f64),
    /// A person has to look.
    Held {
        /// Why, and what to do.
        reason: String,
        /// The score if the doubt is settled in the student's favour, where cases were run.
        provisional: Option<f64>,
        /// The name that hand-ins with the same unexplained counts share in the settings.
        group: Option<String>,
    },
}

/// The first of these that applies to a case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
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

/// One algorithm on one puzzle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Case {
    /// The puzzle's name.
    pub puzzle: String,
    /// What was called.
    pub algorithm: Task,
    /// How it went.
    pub verdict: Verdict,
    /// The points earned.
    pub points: f64,
    /// The points on offer.
    pub max_points: f64,
    /// What was expected, what came back and the board at the first wrong move, if anything is wrong.
    pub feedback: String,
    /// What a page needs to draw two paths that differ.
    pub paths: Option<Paths>,
}

/// A student's path beside the expected one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Paths {
    /// The start, in the CS 440 format.
    pub board: String,
    /// The expected moves.
    pub expected: Vec<Move>,
    /// The student's moves, up to and including the first illegal one, and cut short if very long.
    pub returned: Vec<Move>,
}

/// A mistake that was recognised by reproducing it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagnosis {
    /// A few words that are the same for everyone who made it, to count a class's mistakes by.
    pub title: String,
    /// What to change, with the smallest puzzle that shows it and the chapter that explains it.
    pub sentence: String,
}
