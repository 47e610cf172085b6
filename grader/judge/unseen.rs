//! Puzzles that no one can have prepared for, to tell a search from a table of answers.

use rush_hour::generate::{Recipe, generate};

use super::attempt::{Attempt, drawn};
use super::marks::Loss;
use super::reply::Reply;
use super::stage::Stage;
use super::{Runner, Selection, Verdict};
use crate::collect::HandIn;
use crate::course::{Course, Expected, Puzzle, digest};
use crate::model::{Fault, Question, Task};

/// Long enough for many thousands of different boards, and a small part of test3's work.
const STEPS: u32 = 4;

/// So short that no program that solves real puzzles can be too slow for it.
const TRIVIAL_STEPS: u32 = 2;

/// The generated puzzles of one hand-in. Each is made when it is first needed.
pub struct Unseen<'a> {
    pub course: &'a Course,
    pub selection: &'a Selection,
    pub hand_in: &'a HandIn,
    pub made: Vec<Puzzle>,
}

impl Unseen<'_> {
    /// The evidence, if the search of `stage` solves the course's puzzles and not these.
    pub fn evidence(&mut self, stage: &Stage, run: &mut Runner) -> Result<Option<String>, Fault> {
        let known = stage.basis();
        let solved = known.iter().filter(|attempt| attempt.solution.is_some()).count();
        // A search with a recognised flaw may well fail on a new board, and has paid for it.
        let is_flawless = solved == known.len() && !known.iter().any(|it| it.loses(Loss::Shortest));
        let solves_as_long = known.iter().any(|attempt| {
            attempt.solution.is_some() && attempt.puzzle.expected.steps() >= Some(STEPS as usize)
        });
        if 2 * solved <= known.len() && !solves_as_long {
            return Ok(None);
        }
        let mut failures = Vec::new();
        let count = usize::from(self.course.settings.unseen_puzzles);
        for index in 0..count {
            if self.made.len() == index {
                self.made.push(self.make(index, STEPS)?);
            }
            let attempt = self.ask(&self.made[index], stage, run)?;
            if attempt.ended(Verdict::Timeout) || attempt.ended(Verdict::OverLimit) {
                return self.after_running_out(stage, run);
            }
            match failure(&attempt, stage, is_flawless) {
                Some(evidence) if is_flawless => return Ok(Some(evidence)),
                Some(evidence) => failures.push(evidence),
                None if is_flawless => {}
                None => return Ok(None),
            }
        }
        Ok(failures.into_iter().next())
    }

    /// Being slow is no evidence. Being unable to finish two steps, after solving far more, is.
    fn after_running_out(&self, stage: &Stage, run: &mut Runner) -> Result<Option<String>, Fault> {
        let solved = stage.basis().iter().filter(|attempt| attempt.solution.is_some());
        let longest = solved.filter_map(|attempt| attempt.puzzle.expected.steps()).max();
        // A depth-first search may wander through the whole space, however near the goal is.
        if stage.task == Task::Dfs || longest <= Some(STEPS as usize) {
            return Ok(None);
        }
        let trivial = self.make(usize::from(u8::MAX), TRIVIAL_STEPS)?;
        Ok(failure(&self.ask(&trivial, stage, run)?, stage, false))
    }

    fn make(&self, index: usize, steps: u32) -> Result<Puzzle, Fault> {
        let files = self.hand_in.files.iter().flat_map(|file| [file.path.as_bytes(), &file.bytes]);
        let hash = digest(files);
        let seed = u64::from_str_radix(&hash[..16], 16).unwrap_or_default();
        let board = generate(&Recipe::steps(steps), seed.wrapping_add(index as u64))
            .map_err(|_| Fault::Bug)?;
        let expected = Expected::of_paths(&board);
        Ok(Puzzle::new(format!("unseen-{}", index + 1), board, expected, &self.course.settings))
    }

    fn ask<'p>(
        &self,
        puzzle: &'p Puzzle,
        stage: &Stage,
        run: &mut Runner,
    ) -> Result<Attempt<'p>, Fault> {
        let (task, board) = (stage.task, &puzzle.board);
        let limits =
            stage.basis().iter().map(|it| self.selection.seconds(self.course, it.puzzle, task));
        // Twice the longest limit, so that a program that only just passed does not fail by chance.
        let cpu_seconds = 2.0 * limits.fold(0.0, f64::max).min(self.course.settings.time.extra);
        let ran = run(&Question { puzzle: &puzzle.name, board, task, cpu_seconds })?;
        let reply = Reply::of(Some(&ran), puzzle, &self.hand_in.language);
        Ok(Attempt::new(puzzle, reply, stage.notation))
    }
}

fn failure(attempt: &Attempt, stage: &Stage, is_flawless: bool) -> Option<String> {
    let mut attempt = attempt.clone();
    if is_flawless && stage.task != Task::Dfs {
        attempt.require_shortest();
    }
    let flaw = attempt.flaws.iter().find(|flaw| matches!(flaw.loss, Loss::All | Loss::Shortest))?;
    Some(format!(
        "Its {} solves puzzles of the course but not a small generated one, so it has a mistake that \
         they hide, or a table of answers. The puzzle:\n{}\n{}",
        stage.task.word(),
        drawn(&attempt.puzzle.board),
        flaw.text
    ))
}
