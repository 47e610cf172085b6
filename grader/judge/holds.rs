//! Answers that may be right in a way that the grader cannot check, so that a person decides.

use rush_hour::formats::decode;

use super::attempt::Attempt;
use super::exam::Exam;
use super::marks::Loss;
use super::prices::Bill;
use super::reply::Reply;
use super::search::SearchResults;
use crate::course::round;
use crate::model::{Cause, File, Flaw, HoldReason, Shape, Task};

/// The attempts that carry points, each with its search.
fn scored<'s, 'a>(
    searches: &'s [SearchResults<'a>],
) -> impl Iterator<Item = (Task, &'s Attempt<'a>)> {
    let all = searches.iter().flat_map(|it| it.attempts.iter().map(|attempt| (it.task, attempt)));
    all.filter(|(_, attempt)| !attempt.puzzle.is_extra())
}

/// The reason to hold a program whose failures may say nothing about its searches.
pub fn beyond_judging(searches: &[SearchResults], bill: &Bill, exam: &Exam) -> Option<HoldReason> {
    let open = || scored(searches).filter(|(task, _)| !bill.settled.contains(task));
    let opaque = |(_, attempt): (Task, &Attempt)| match &attempt.reply {
        Reply::Failed(Flaw::OpaqueNodes { shown }) => Some(HoldReason::OpaqueNodes {
            puzzle: attempt.puzzle.name.clone(),
            shown: shown.clone(),
        }),
        _ => None,
    };
    not_tried(searches)
        .or_else(|| open().find_map(opaque))
        .or_else(|| depth_limit(searches, exam).filter(|_| bill.unexplained > 0.0))
}

/// A program that is asked for a search that it has never heard of may well run another.
pub fn no_such_stage(exam: &Exam) -> Option<HoldReason> {
    let task = exam.selection.checkpoint?;
    let names = |file: &File| {
        let text = decode(&file.bytes).to_lowercase();
        ['\'', '"'].iter().any(|quote| text.contains(&format!("{}{quote}", task.word())))
    };
    let is_known = task == Task::Moves
        || exam.assignment.searches.contains(&task)
        || exam.assignment.shape == Shape::Nodes
        || exam.hand_in.files.iter().any(names);
    (!is_known).then(|| HoldReason::NoSuchStage { task, searches: exam.assignment.searches.into() })
}

/// The reason to think that a program never ran as its author meant.
pub fn not_tried(searches: &[SearchResults]) -> Option<HoldReason> {
    scored(searches).find_map(|(_, attempt)| hindrance(attempt))
}

fn hindrance(attempt: &Attempt) -> Option<HoldReason> {
    let Reply::Failed(Flaw::Crashed(crash)) = &attempt.reply else { return None };
    let cause = crash.chain().map(|it| &it.cause).find(|cause| {
        matches!(
            cause,
            Cause::DoesNotCompile { .. }
                | Cause::NotForSbcl
                | Cause::NoFunction { .. }
                | Cause::MissingModule(_)
                | Cause::Refused
        )
    });
    // At the top level such an error is usual, and says nothing about a later one.
    let cause = cause.or(Some(&crash.cause).filter(|it| **it == Cause::AwayFromHome))?.clone();
    Some(HoldReason::NotTried { puzzle: attempt.puzzle.name.clone(), cause, crash: crash.clone() })
}

/// Not every depth limit can be lifted from outside, and the assignment may allow one.
fn depth_limit(searches: &[SearchResults], exam: &Exam) -> Option<HoldReason> {
    if !exam.assignment.allows_depth_limit || exam.selection.checkpoint.is_some() {
        return None;
    }
    let (mut cases, mut points) = (Vec::new(), 0.0);
    for search in searches {
        for attempt in search.basis().iter().filter(|attempt| attempt.loses(Loss::All)) {
            // A limit can stop a dfs anywhere, and any other search only beyond all that it solves.
            let is_too_deep = search.task == Task::Dfs
                || attempt.puzzle.expected.steps() > search.longest_solved();
            let gave_up = matches!(attempt.reply, Reply::NoSolution { .. });
            if !gave_up || !is_too_deep || search.longest_solved() <= Some(1) {
                return None;
            }
            cases.push((attempt.puzzle.name.clone(), search.task));
            points += exam.worth(attempt.puzzle);
        }
    }
    (!cases.is_empty()).then_some(HoldReason::DepthLimit { cases, points })
}

/// The reason to hold a `score` that may be low through our guess, or that a person who tried the
/// rest of the program might raise by much. A checkpoint is for practice, so there it stands.
pub fn unexplained_loss(
    searches: &[SearchResults],
    bill: &Bill,
    exam: &Exam,
    score: f64,
) -> Option<HoldReason> {
    let max_score = exam.max_score();
    let answers = scored(searches).filter_map(|(_, attempt)| attempt.answer);
    let guess = answers.flat_map(|answer| &answer.adjustments).find(|it| it.is_guess());
    if let Some(guess) = guess.filter(|_| score < max_score) {
        return Some(HoldReason::Guessed(guess.clone()));
    }
    let is_low = 2.0 * score < max_score && (round(bill.doubtful) > 0.0 || score == 0.0);
    let is_harsh = 3.0 * bill.doubtful_in_written > max_score;
    if !(is_low || is_harsh) || exam.selection.checkpoint.is_some() {
        return None;
    }
    let flawed = scored(searches).filter(|(_, attempt)| !attempt.flaws.is_empty());
    let rank = |(task, it): &(Task, &Attempt)| (bill.settled.contains(task), !it.loses(Loss::All));
    let (task, attempt) = flawed.min_by_key(rank)?;
    Some(HoldReason::LowScore {
        points: round(if score == 0.0 { max_score } else { bill.doubtful }),
        has_findings: !bill.findings.is_empty(),
        puzzle: attempt.puzzle.name.clone(),
        task,
        flaw: attempt.flaws.first()?.clone(),
    })
}
