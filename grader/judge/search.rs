//! The answers of one search on all its puzzles, which are judged together.

use super::attempt::Attempt;
use super::notation::Notation;
use super::reply::Reply;
use crate::model::{Finding, Followed, Mistake, Task};

/// The attempts at one task, and what they show together.
#[derive(Debug)]
pub struct SearchResults<'a> {
    pub task: Task,
    pub attempts: Vec<Attempt<'a>>,
    pub notation: Notation,
    /// The convention that explains the counts.
    pub convention: Option<Followed>,
    pub findings: Vec<Finding>,
}

impl<'a> SearchResults<'a> {
    pub fn new(task: Task, attempts: Vec<Attempt<'a>>) -> Self {
        Self { task, attempts, notation: Notation::ASKED, convention: None, findings: Vec::new() }
    }

    /// The attempts that conclusions are drawn from: those with points, which come first, so that
    /// `--extras` changes no score. If none has points, all of them.
    pub fn basis(&self) -> &[Attempt<'a>] {
        match self.attempts.partition_point(|attempt| !attempt.puzzle.is_extra()) {
            0 => &self.attempts,
            with_points => &self.attempts[..with_points],
        }
    }

    /// The attempts that say how the search works. A solved start is often a special case in the
    /// code, and a crash says nothing.
    pub fn evidence(&self) -> Vec<&Attempt<'a>> {
        let is_evidence = |attempt: &&Attempt| {
            attempt.puzzle.expected.steps().is_some_and(|steps| steps > 0)
                && (attempt.solution.is_some() || matches!(attempt.reply, Reply::NoSolution { .. }))
        };
        self.basis().iter().filter(is_evidence).collect()
    }

    /// The steps of the longest puzzle that it solves.
    pub fn longest_solved(&self) -> Option<usize> {
        let solved = self.basis().iter().filter(|attempt| attempt.solution.is_some());
        solved.filter_map(|attempt| attempt.puzzle.expected.steps()).max()
    }

    /// Records `mistake` with the smallest puzzle that `shows` it, if there is one.
    pub fn diagnose(&mut self, mistake: Mistake, shows: impl Fn(&Attempt) -> bool) {
        let first = self.basis().iter().find(|attempt| shows(attempt));
        self.findings.extend(first.map(|it| Finding { mistake, puzzle: it.puzzle.name.clone() }));
        self.attempts.iter_mut().for_each(|attempt| attempt.is_explained |= shows(attempt));
    }
}
