//! Answers that may be right in a way that the grader cannot check, so that a person decides.

use super::attempt::Attempt;
use super::exam::Exam;
use super::marks::Loss;
use super::reply::Reply;
use super::search::SearchResults;
use crate::course::{Ruling, group, round};
use crate::model::{Cause, Counts, Flaw, HoldReason, Remark, Task};

/// The attempts that carry points, each with its search.
fn scored<'s, 'a>(
    searches: &'s [SearchResults<'a>],
) -> impl Iterator<Item = (Task, &'s Attempt<'a>)> {
    let all = searches.iter().flat_map(|it| it.attempts.iter().map(|attempt| (it.task, attempt)));
    all.filter(|(_, attempt)| !attempt.puzzle.is_extra())
}

/// The reason to hold a program whose failures may say nothing about its searches.
pub fn beyond_judging(searches: &[SearchResults], exam: &Exam) -> Option<HoldReason> {
    let opaque = |(_, attempt): (Task, &Attempt)| match &attempt.reply {
        Reply::Failed(Flaw::OpaqueNodes { shown }) => Some(HoldReason::OpaqueNodes {
            puzzle: attempt.puzzle.name.clone(),
            shown: shown.clone(),
        }),
        _ => None,
    };
    (scored(searches).find_map(|(_, attempt)| not_tried(attempt)))
        .or_else(|| scored(searches).find_map(opaque))
        .or_else(|| depth_limit(searches, exam))
}

fn not_tried(attempt: &Attempt) -> Option<HoldReason> {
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

/// The reason to hold a `score` that may be low through our guess, or that is under half for no
/// reason that we can name. A checkpoint is for practice, so there a low score stands.
pub fn unexplained_loss(searches: &[SearchResults], exam: &Exam, score: f64) -> Option<HoldReason> {
    let max_score = exam.course.max_score(exam.selection, exam.assignment);
    let lost = |attempt: &Attempt| exam.worth(attempt.puzzle) - exam.earned(attempt);
    let answers = scored(searches).filter_map(|(_, attempt)| attempt.answer);
    let guess = answers.flat_map(|answer| &answer.adjustments).find(|it| it.is_guess());
    if let Some(guess) = guess.filter(|_| score < max_score) {
        return Some(HoldReason::Guessed(guess.clone()));
    }
    let (explained, others): (Vec<_>, Vec<_>) =
        scored(searches).partition(|(_, it)| it.is_explained);
    let explained: f64 = explained.iter().map(|(_, attempt)| lost(attempt)).sum();
    if 2.0 * score >= max_score
        || 2.0 * explained > max_score
        || exam.selection.checkpoint.is_some()
    {
        return None;
    }
    let flawed = others.into_iter().filter(|(_, attempt)| lost(attempt) > 0.0);
    let (task, attempt) = flawed.min_by_key(|(_, attempt)| !attempt.loses(Loss::All))?;
    let flaw = attempt.flaws.first()?.clone();
    Some(HoldReason::LowScore { puzzle: attempt.puzzle.name.clone(), task, flaw })
}

/// Applies the course's ruling on counts that are in doubt, or says what there is to rule on.
pub fn unexplained_counts(
    searches: &mut [SearchResults],
    exam: &Exam,
    remarks: &mut Vec<Remark>,
) -> Option<HoldReason> {
    let settings = &exam.course.settings;
    let in_doubt = |attempt: &Attempt| attempt.loses(Loss::Undecided);
    let at_stake =
        scored(searches).filter(|(_, it)| in_doubt(it)).map(|(_, it)| exam.worth(it.puzzle));
    let points = round(at_stake.sum::<f64>() * settings.shares.count / settings.shares.sum());
    if points == 0.0 {
        return None;
    }
    let count = |it: &&Attempt| Some((it.puzzle.name.clone(), it.count()?));
    let counts: Counts = (searches.iter().filter(|search| search.attempts.iter().any(in_doubt)))
        .map(|search| (search.task, search.evidence().iter().filter_map(count).collect()))
        .collect();
    let Some(ruling) = settings.groups.on(&counts) else {
        let (group, course_is_built_in) = (group(&counts), exam.course.dir().is_none());
        return Some(HoldReason::UnexplainedCounts { counts, group, points, course_is_built_in });
    };
    let accepted = ruling == Ruling::Accept;
    for attempt in searches.iter_mut().flat_map(|search| &mut search.attempts) {
        attempt.flaws.retain_mut(|flaw| match flaw {
            Flaw::Count { in_doubt, .. } => !(std::mem::take(in_doubt) && accepted),
            _ => true,
        });
    }
    remarks.push(Remark::CountsRuledOn { accepted });
    None
}
