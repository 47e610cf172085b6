//! What a program is asked, and what it has answered so far.

use std::collections::BTreeMap;

use rush_hour::Board;
use serde::{Deserialize, Serialize};

use super::answer::Answer;
use super::trace::Place;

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
    /// A*, with a heuristic of the student's own.
    Astar,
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
            Self::Astar => "astar",
            Self::Moves => "moves",
        }
    }
}

/// One call of a hand-in.
#[derive(Clone, Debug)]
pub struct Question {
    /// The puzzle's name, which is also the stem of its file.
    pub puzzle: String,
    /// The puzzle.
    pub board: Board,
    /// What to call.
    pub task: Task,
    /// The limit on CPU time.
    pub cpu_seconds: f64,
    /// Whether the answer is to have a trace.
    pub is_watched: bool,
    pub repair: Option<Repair>,
}

/// A change that a driver makes to a program for one call, so that the rest of it can be tried.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Repair {
    /// The function of this name leaves its arguments alone, and its result shares nothing with them.
    Isolate(String),
    /// In the function of this name, a variable whose items are set holds a deep copy.
    CopyIn(String),
    /// The function of this name returns what it has built.
    Return(String),
    /// The function of this name does nothing, and says no.
    Silence(String),
    /// This line does nothing.
    SkipLine(Place),
}

/// All that one program has answered. An answer is found only by the very same question.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Answers(BTreeMap<String, Answer>);

impl Answers {
    pub fn get(&self, question: &Question) -> Option<&Answer> {
        self.0.get(&question.key())
    }

    pub fn insert(&mut self, question: &Question, answer: Answer) {
        self.0.insert(question.key(), answer);
    }

    /// Adds `newer`, in place of any answers to the same questions.
    pub fn extend(&mut self, newer: Answers) {
        self.0.extend(newer.0);
    }
}

impl Question {
    /// A plain call.
    pub fn new(puzzle: &str, board: &Board, task: Task, cpu_seconds: f64) -> Self {
        let (puzzle, board) = (puzzle.into(), board.clone());
        Self { puzzle, board, task, cpu_seconds, is_watched: false, repair: None }
    }

    fn key(&self) -> String {
        let Self { puzzle, board, task, cpu_seconds, is_watched, repair } = self;
        format!("{puzzle} {} {cpu_seconds} {is_watched} {repair:?}\n{board}", task.word())
    }
}
