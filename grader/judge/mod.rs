//! Turns answers into marks and findings. It is pure: it has no process, file or clock.
//!
//! [`judge()`] is given all that a program has answered so far, and either asks for more or gives
//! the grade. Each answer is read (`values`, `nodes`), replayed (`attempt`), judged beside the same search's
//! other answers (`search`), and given its points (`marks`). Last, `holds` and `unseen` look for a
//! reason to leave the grade to a person.

mod attempt;
mod bounds;
mod counts;
mod exam;
mod holds;
pub mod likeness;
mod marks;
mod moves;
mod nodes;
mod notation;
mod reply;
mod reproduce;
mod search;
mod symptoms;
#[cfg(test)]
mod tests;
mod unseen;
mod values;

use exam::Exam;
use search::SearchResults;

use crate::course::{Course, Selection, round};
use crate::model::{
    Answers, Case, Finding, Grade, HandIn, HoldReason, Judgement, Remark, Shape, Standing, Task,
};
use notation::Notation;

/// The grade for these `answers`, or the questions that have to be answered first.
pub fn judge(
    course: &Course,
    selection: &Selection,
    hand_in: &HandIn,
    answers: &Answers,
) -> Judgement {
    let exam = Exam::new(course, selection, hand_in, answers);
    match grade(&exam) {
        Some(grade) => Judgement::Done(Box::new(grade)),
        None => Judgement::Ask(exam.unanswered()),
    }
}

/// There is none while an answer is lacking. The exam has then noted the question.
fn grade(exam: &Exam) -> Option<Grade> {
    let Exam { course, selection, assignment, .. } = *exam;
    // Every search is asked before any is given up, so that one round serves them all.
    let asked: Vec<_> = selection.tasks(assignment).into_iter().map(|it| exam.cases(it)).collect();
    let mut searches = asked.into_iter().collect::<Option<Vec<_>>>()?;
    searches.iter_mut().for_each(|search| examine(search, exam));

    let mut reason = holds::beyond_judging(&searches, exam);
    if reason.is_none() && selection.is_whole() {
        reason = unseen::failure(&searches, exam)?;
    }
    let mut remarks = adjustments(&searches);
    let unexplained = holds::unexplained_counts(&mut searches, exam, &mut remarks);
    let score = round(searches.iter().flat_map(|it| &it.attempts).map(|it| exam.earned(it)).sum());
    let reason = reason.or_else(|| holds::unexplained_loss(&searches, exam, score)).or(unexplained);
    // What looks like a mistake may be what our guess made of a correct program.
    let is_ours = matches!(reason, Some(HoldReason::Guessed(_)));
    let standing = reason.map_or(Standing::Graded(score), |reason| {
        let provisional = match &reason {
            HoldReason::NotTried { .. } => None,
            HoldReason::DepthLimit { points, .. } => Some(round(score + points)),
            _ => Some(score),
        };
        Standing::Held { reason, provisional }
    });
    Some(Grade {
        standing,
        max_score: course.max_score(selection, assignment),
        findings: if is_ours { Vec::new() } else { findings(&searches) },
        conventions: searches.iter().filter_map(|search| search.convention.clone()).collect(),
        cases: cases(searches, exam),
        remarks,
    })
}

/// Finds the flaws of one search's answers, and the mistakes that they show together.
fn examine(search: &mut SearchResults, exam: &Exam) {
    let (task, assignment) = (search.task, exam.assignment);
    if task == Task::Moves {
        return search.attempts.iter_mut().for_each(|attempt| moves::judge(attempt, assignment));
    }
    // On a solved start `[]` is a path without its exit, but from a stub it means nothing.
    if search.attempts.len() == 1 || search.attempts.iter().any(|it| it.reply.written().is_some()) {
        let solved = search.attempts.iter_mut().filter(|it| it.puzzle.board.is_solved());
        solved.for_each(|attempt| attempt.reply.take_empty_list_for_a_path());
    }
    if assignment.shape != Shape::Nodes {
        let paths =
            search.basis().iter().filter_map(|it| Some((&it.puzzle.board, it.reply.written()?)));
        search.notation = Notation::of(&paths.collect::<Vec<_>>());
    }
    for attempt in &mut search.attempts {
        attempt.replay(search.notation);
        if task != Task::Dfs {
            attempt.require_shortest();
        }
    }
    if assignment.prescribes_order && matches!(task, Task::Bfs | Task::Ids) {
        counts::judge(search, exam.course);
    } else {
        bounds::judge(search);
    }
    symptoms::diagnose(search, assignment.shape);
}

/// Each thing that was done on the student's behalf, once.
fn adjustments(searches: &[SearchResults]) -> Vec<Remark> {
    let answers = searches.iter().flat_map(|search| &search.attempts).filter_map(|it| it.answer);
    let mut remarks = Vec::new();
    for remark in answers.flat_map(|it| it.adjustments.clone()).map(Remark::Adjusted) {
        if !remarks.contains(&remark) {
            remarks.push(remark);
        }
    }
    remarks
}

/// Each mistake once, though several searches may show it.
fn findings(searches: &[SearchResults]) -> Vec<Finding> {
    let mut all: Vec<Finding> = Vec::new();
    for found in searches.iter().flat_map(|search| &search.findings) {
        if all.iter().all(|known| known.mistake != found.mistake) {
            all.push(found.clone());
        }
    }
    all.extend(symptoms::same_search(searches));
    all
}

/// The cases, puzzle by puzzle.
fn cases(searches: Vec<SearchResults>, exam: &Exam) -> Vec<Case> {
    let mut cases = Vec::new();
    for SearchResults { task, attempts, .. } in searches {
        cases.extend(
            attempts
                .into_iter()
                .map(|it| {
                    let worth = exam.worth(it.puzzle);
                    it.finish(task, worth, &exam.course.settings.shares)
                })
                .enumerate(),
        );
    }
    cases.sort_by_key(|&(place, _)| place);
    cases.into_iter().map(|(_, case)| case).collect()
}
