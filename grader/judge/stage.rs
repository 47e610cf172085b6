//! One search of one hand-in, judged over all its puzzles together.

use super::attempt::Attempt;
use super::marks::Loss;
use super::mistake::Mistake;
use super::notation::Notation;
use super::reply::{Exit, Reply, Written};
use super::{Diagnosis, bounds, counts, moves, symptoms};
use crate::collect::Language;
use crate::course::{Course, Puzzle};
use crate::model::{Answer, Task};

/// The attempts at one task, and what they show together.
#[derive(Debug)]
pub struct Stage<'a> {
    pub task: Task,
    pub attempts: Vec<Attempt<'a>>,
    pub notation: Notation,
    /// The convention that explains the counts, in words.
    pub convention: Option<String>,
    pub diagnosis: Vec<Diagnosis>,
    /// How many of the attempts conclusions are drawn from: those with points, which come first,
    /// so that `--extras` changes no score. If none has points, all of them.
    basis: usize,
}

impl<'a> Stage<'a> {
    /// Judges the runs of a search. It is a pure function: nothing more is run.
    pub fn judge(
        course: &Course,
        task: Task,
        language: &Language,
        runs: &[(&'a Puzzle, Option<Answer>)],
    ) -> Self {
        let with_points = runs.iter().filter(|(puzzle, _)| !puzzle.is_extra()).count();
        let basis = if with_points == 0 { runs.len() } else { with_points };
        let (notation, convention, diagnosis) = (Notation::ASKED, None, Vec::new());
        let mut stage = Self { task, attempts: Vec::new(), notation, convention, diagnosis, basis };
        if task == Task::Moves {
            let attempt = |(puzzle, run): &(&'a Puzzle, Option<Answer>)| {
                moves::judge(puzzle, run.as_ref(), language)
            };
            return Self { attempts: runs.iter().map(attempt).collect(), ..stage };
        }
        let replies = read_replies(runs, language);
        if *language != Language::Lisp {
            let paths = replies[..basis].iter();
            let paths = paths.filter_map(|(puzzle, reply)| Some((&puzzle.board, reply.written()?)));
            stage.notation = Notation::of(&paths.collect::<Vec<_>>());
        }
        let attempt = |(puzzle, reply)| Attempt::new(puzzle, reply, stage.notation);
        stage.attempts = replies.into_iter().map(attempt).collect();
        if task != Task::Dfs {
            stage.attempts.iter_mut().for_each(Attempt::require_shortest);
        }
        if *language == Language::Lisp || task == Task::Dfs {
            bounds::judge(&mut stage, *language == Language::Lisp);
        } else {
            counts::judge(&mut stage, course);
        }
        symptoms::diagnose(&mut stage, language, runs);
        stage
    }

    pub fn basis(&self) -> &[Attempt<'a>] {
        &self.attempts[..self.basis]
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

    /// Records `mistake` with the smallest puzzle that `shows` it, if there is one.
    pub fn diagnose(&mut self, mistake: Mistake, shows: impl Fn(&Attempt) -> bool) {
        let first = self.basis().iter().find(|attempt| shows(attempt));
        self.diagnosis.extend(first.map(|attempt| mistake.shown_by(&attempt.puzzle.name)));
        self.attempts.iter_mut().for_each(|attempt| attempt.is_explained |= shows(attempt));
    }

    pub fn is_in_doubt(&self) -> bool {
        self.attempts.iter().any(|attempt| attempt.loses(Loss::Doubt))
    }
}

fn read_replies<'a>(
    runs: &[(&'a Puzzle, Option<Answer>)],
    language: &Language,
) -> Vec<(&'a Puzzle, Reply)> {
    let read = |(puzzle, run): &(&'a Puzzle, Option<Answer>)| {
        (*puzzle, Reply::of(run.as_ref(), puzzle, language))
    };
    let mut replies: Vec<_> = runs.iter().map(read).collect();
    // On a solved start `[]` is a path without its exit, but from a stub it means nothing.
    let finds_paths = replies.len() == 1 || replies.iter().any(|(_, it)| it.written().is_some());
    for (_, reply) in replies.iter_mut().filter(|(puzzle, _)| puzzle.board.is_solved()) {
        if let Reply::NoSolution { shown, count } = reply
            && shown.starts_with("[[],")
            && finds_paths
        {
            *reply =
                Reply::Path(Written { exit: Exit::Missing, count: *count, ..Written::default() });
        }
    }
    replies
}
