//! The answers of one search on all its puzzles, which are judged together.

use super::attempt::Attempt;
use super::notation::Notation;
use super::reply::Reply;
use crate::course::Convention;
use crate::model::{Followed, Mistake, Task};

/// The attempts at one task, and what they show together.
#[derive(Debug)]
pub struct SearchResults<'a> {
    pub task: Task,
    pub attempts: Vec<Attempt<'a>>,
    pub notation: Notation,
    /// The convention that explains the counts.
    pub convention: Option<Followed>,
    /// The nearest convention, if the counts are possible and follow none.
    pub unconventional: Option<Convention>,
    /// The mistakes that the answers alone point to, each with the puzzles that do.
    pub signs: Vec<(Mistake, Vec<String>)>,
}

impl<'a> SearchResults<'a> {
    pub fn new(task: Task, attempts: Vec<Attempt<'a>>) -> Self {
        let (convention, unconventional, signs) = Default::default();
        Self { task, attempts, notation: Notation::ASKED, convention, unconventional, signs }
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

    /// Records `mistake` with the puzzles that `show` it, if there are any.
    pub fn note(&mut self, mistake: Mistake, show: impl Fn(&Attempt) -> bool) {
        let showing = self.basis().iter().filter(|attempt| show(attempt));
        let puzzles: Vec<_> = showing.map(|it| it.puzzle.name.clone()).collect();
        self.signs.extend((!puzzles.is_empty()).then_some((mistake, puzzles)));
    }
}
