//! Turns answers into marks and a diagnosis.
//!
//! [`grade()`] asks for each case through the function that it is given, so all of this is tested
//! without a process. Each answer is read (`reply`), replayed (`attempt`), judged beside the
//! same search's other answers (`stage`), and given its points (`marks`).

mod attempt;
mod bounds;
mod counts;
mod doubt;
mod grade;
pub mod likeness;
mod lisp;
mod marks;
mod mistake;
mod moves;
mod notation;
mod reply;
mod reproduce;
mod selection;
mod stage;
mod symptoms;
#[cfg(test)]
mod tests;
mod unseen;

use attempt::Attempt;
pub use grade::{Case, Diagnosis, Grade, Paths, Standing, Verdict};
use marks::round;

pub use selection::Selection;
use stage::Stage;
use unseen::Unseen;

use crate::collect::HandIn;
use crate::course::{Course, Puzzle};
use crate::model::{Answer, Fault, Question, Task};
use crate::report::words;

/// Runs one call of the hand-in.
pub type Runner<'a> = dyn FnMut(&Question) -> Result<Answer, Fault> + 'a;

/// A search that has timed out on this many puzzles and finished none is in an endless loop.
const LOOPING_AFTER: usize = 3;

/// The limit for such a search from then on, in seconds.
const LOOPING_SECONDS: f64 = 0.5;

/// Runs the selected cases and judges them.
pub fn grade(
    course: &Course,
    selection: &Selection,
    hand_in: &HandIn,
    run: &mut Runner,
) -> Result<Grade, Fault> {
    let (mut stages, mut notes) = (Vec::new(), Vec::<String>::new());
    let (mut scored, mut guess) = (Vec::new(), None);
    for task in selection.tasks(&hand_in.language) {
        let runs = run_cases(course, selection, task, run)?;
        for adjustment in runs.iter().flat_map(|(_, run)| run).flat_map(|run| &run.adjustments) {
            let note = words::adjustment(adjustment);
            guess = guess.or_else(|| adjustment.is_guess().then(|| note.clone()));
            if !notes.contains(&note) {
                notes.push(note);
            }
        }
        let with_points = runs.iter().filter(|(puzzle, _)| !puzzle.is_extra());
        scored.extend(
            with_points.filter_map(|(puzzle, run)| Some((puzzle.name.clone(), run.clone()?))),
        );
        stages.push(Stage::judge(course, task, &hand_in.language, &runs));
    }
    let (limited, at_stake) = doubt::depth_limit(&stages, course).unzip();
    let refused = doubt::not_tried(&scored);
    let has_provisional = refused.is_none();
    let mut reason = refused.or_else(|| doubt::unreadable_nodes(&stages)).or(limited);
    let mut unseen = Unseen { course, selection, hand_in, made: Vec::new() };
    for stage in stages.iter().filter(|_| selection.is_whole()) {
        if reason.is_none() {
            reason = unseen.evidence(stage, run)?;
        }
    }
    let doubt = doubt::settle(&mut stages, course, &mut notes);
    let (diagnosis, conventions) = (diagnosis(&stages), conventions(&stages));
    let explained = stages.iter().flat_map(|stage| &stage.attempts).filter(|it| it.is_explained);
    let explained_loss = explained
        .map(|it| {
            course.case_points(it.puzzle)
                * (1.0 - marks::mark(&it.flaws, &course.settings.shares).1)
        })
        .sum();
    let (cases, score) = finish(course, stages);
    let max_score = course.max_score(selection);
    let reason = reason
        .or_else(|| {
            guess
                .filter(|_| score < max_score)
                .map(|note| format!("It lost marks after a guess of the grader's: {note}"))
        })
        .or_else(|| {
            doubt::low_score(&cases, explained_loss, max_score)
                .filter(|_| selection.checkpoint.is_none())
        });
    let provisional = has_provisional.then(|| round(score + at_stake.unwrap_or(0.0)));
    let held = |reason, group| Standing::Held { reason, provisional, group };
    let standing = match (reason, doubt) {
        (Some(reason), _) => held(reason, None),
        (None, Some(doubt)) => held(doubt.reason, Some(doubt.group)),
        (None, None) => Standing::Graded(score),
    };
    Ok(Grade { standing, max_score, cases, diagnosis, conventions, notes })
}

/// The run of each selected puzzle, or none where it is skipped.
fn run_cases<'a>(
    course: &'a Course,
    selection: &Selection,
    task: Task,
    run: &mut Runner,
) -> Result<Vec<(&'a Puzzle, Option<Answer>)>, Fault> {
    let mut runs: Vec<(&Puzzle, Option<Answer>)> = Vec::new();
    let timed_out = |(_, run): &(&Puzzle, Option<Answer>)| {
        run.as_ref().is_none_or(|run| run.ending.is_timeout())
    };
    for puzzle in selection.chosen(course) {
        if puzzle.hard && runs.iter().any(|earlier| earlier.0.hard && timed_out(earlier)) {
            runs.push((puzzle, None));
            continue;
        }
        let mut cpu_seconds = selection.seconds(course, puzzle, task);
        let is_looping = runs.len() >= LOOPING_AFTER && runs.iter().all(timed_out);
        let is_cut = is_looping && selection.timeout.is_none() && LOOPING_SECONDS < cpu_seconds;
        if is_cut {
            cpu_seconds = LOOPING_SECONDS;
        }
        let ran = run(&Question { puzzle: &puzzle.name, board: &puzzle.board, task, cpu_seconds })?;
        runs.push((puzzle, Some(ran)));
    }
    Ok(runs)
}

/// Each mistake once, though both searches may show it.
fn diagnosis(stages: &[Stage]) -> Vec<Diagnosis> {
    let mut all: Vec<Diagnosis> = Vec::new();
    for found in stages.iter().flat_map(|stage| &stage.diagnosis) {
        if all.iter().all(|known| known.title != found.title) {
            all.push(found.clone());
        }
    }
    if let [bfs, dfs @ Stage { task: Task::Dfs, .. }] = stages {
        all.extend(symptoms::same_search(bfs, dfs));
    }
    all
}

fn conventions(stages: &[Stage]) -> Vec<(Task, String)> {
    stages.iter().filter_map(|stage| Some((stage.task, stage.convention.clone()?))).collect()
}

/// The cases, puzzle by puzzle, and the score.
fn finish(course: &Course, stages: Vec<Stage>) -> (Vec<Case>, f64) {
    let mut cases = Vec::new();
    for Stage { task, attempts, .. } in stages {
        cases.extend(attempts.into_iter().map(|it| Attempt::finish(it, course, task)).enumerate());
    }
    cases.sort_by_key(|&(place, _)| place);
    let score = round(cases.iter().map(|(_, (_, points))| points).sum());
    (cases.into_iter().map(|(_, (case, _))| case).collect(), score)
}
