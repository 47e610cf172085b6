//! Puzzles that no one can have prepared for, to tell a search from a table of answers.

use std::cell::LazyCell;

use rush_hour::generate::{Recipe, generate};

use super::attempt::Attempt;
use super::exam::Exam;
use super::marks::{Loss, price};
use super::search::SearchResults;
use crate::course::{Expected, Puzzle, digest};
use crate::model::{HoldReason, Task, Verdict};

/// Long enough for many thousands of different boards, and a small part of test3's work.
const STEPS: usize = 4;

/// So short that no program that solves real puzzles can be too slow for it.
const TRIVIAL_STEPS: usize = 2;

/// The evidence, if a search solves puzzles of the course and not generated ones.
/// One that is `settled` has been seen to search. The outer `None` means that an answer is lacking.
pub fn failure(
    searches: &[SearchResults],
    settled: &[Task],
    exam: &Exam,
) -> Option<Option<HoldReason>> {
    let count = exam.course.settings.unseen_puzzles;
    let puzzles = LazyCell::new(|| (0..count).map(|it| make(exam, it, STEPS)).collect::<Vec<_>>());
    let solves_enough = |search: &&SearchResults| {
        let solved = search.basis().iter().filter(|attempt| attempt.solution.is_some()).count();
        !settled.contains(&search.task)
            && (2 * solved > search.basis().len() || search.longest_solved() >= Some(STEPS))
    };
    let results: Vec<_> =
        searches.iter().filter(solves_enough).map(|it| try_out(it, &puzzles, exam)).collect();
    Some(results.into_iter().collect::<Option<Vec<_>>>()?.into_iter().flatten().next())
}

fn try_out(search: &SearchResults, puzzles: &[Puzzle], exam: &Exam) -> Option<Option<HoldReason>> {
    // A search with a flaw may well fail on one new board, and has paid for it.
    let is_flawless =
        search.basis().iter().all(|it| it.solution.is_some() && !it.loses(Loss::Shortest));
    let attempts: Vec<_> = puzzles.iter().map(|puzzle| ask(puzzle, search, exam)).collect();
    let mut first = None;
    for mut attempt in attempts.into_iter().collect::<Option<Vec<_>>>()? {
        if attempt.ended(Verdict::Timeout) || attempt.ended(Verdict::OverLimit) {
            return after_running_out(search, exam);
        }
        if is_flawless && search.task != Task::Dfs {
            attempt.require_shortest();
        }
        match evidence(&attempt, search.task) {
            Some(reason) if is_flawless => return Some(Some(reason)),
            Some(reason) => first = first.or(Some(reason)),
            None if is_flawless => {}
            None => return Some(None),
        }
    }
    Some(first)
}

/// Being slow is no evidence. Being unable to finish two steps, after solving far more, is.
fn after_running_out(search: &SearchResults, exam: &Exam) -> Option<Option<HoldReason>> {
    // A depth-first search may wander through the whole space, however near the goal is.
    if search.task == Task::Dfs || search.longest_solved() <= Some(STEPS) {
        return Some(None);
    }
    let trivial = make(exam, u8::MAX, TRIVIAL_STEPS);
    Some(evidence(&ask(&trivial, search, exam)?, search.task))
}

fn make(exam: &Exam, index: u8, steps: usize) -> Puzzle {
    let files = exam.hand_in.files.iter().flat_map(|file| [file.path.as_bytes(), &file.bytes]);
    let seed = u64::from_str_radix(&digest(files)[..16], 16).unwrap_or_default();
    let board = generate(&Recipe::steps(steps as u32), seed.wrapping_add(index.into()));
    let board = board.expect("puzzles of so few steps are plentiful");
    let (name, expected) = (format!("unseen-{}", u32::from(index) + 1), Expected::of_paths(&board));
    Puzzle::new(name, board, expected, &exam.course.settings)
}

fn ask<'a>(puzzle: &'a Puzzle, search: &SearchResults, exam: &'a Exam) -> Option<Attempt<'a>> {
    let Exam { course, selection, assignment, .. } = *exam;
    let limits = search.basis().iter().map(|it| selection.seconds(course, it.puzzle, search.task));
    // Twice the longest limit, so that a program that only just passed does not fail by chance.
    let cpu_seconds = 2.0 * limits.fold(0.0, f64::max).min(course.settings.time.extra);
    let answer = exam.ask(puzzle, search.task, cpu_seconds)?;
    let mut attempt = Attempt::new(puzzle, Some(answer), assignment.shape);
    attempt.replay(search.notation);
    Some(attempt)
}

fn evidence(attempt: &Attempt, task: Task) -> Option<HoldReason> {
    let flaw =
        attempt.flaws.iter().find(|flaw| matches!(price(flaw).1, Loss::All | Loss::Shortest))?;
    Some(HoldReason::FailsUnseen { task, board: attempt.puzzle.board.clone(), flaw: flaw.clone() })
}
