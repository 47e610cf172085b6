//! Turns answers into marks and findings. It is pure: it has no process, file or clock.
//!
//! [`judge()`] is given all that a program has answered so far, and either asks for more or gives
//! the grade. Each answer is read (`values`, `nodes`), replayed (`attempt`), judged beside the same
//! search's other answers (`search`), and given its points (`marks`). A program that has failed is
//! watched (`sight`) until its mistakes are shown (`diagnosis`), and is charged for those (`prices`).
//! Last, `holds` and `unseen` look for a reason to leave the grade to a person.

mod attempt;
mod bounds;
mod counts;
mod diagnosis;
mod exam;
mod holds;
pub mod likeness;
mod marks;
mod moves;
mod nodes;
mod notation;
mod prices;
mod probe;
mod reply;
mod reproduce;
mod search;
mod sight;
mod symptoms;
#[cfg(test)]
mod tests;
mod unseen;
mod values;

use exam::Exam;
use prices::Bill;
use search::SearchResults;

use crate::course::{Course, Marking, Ruling, Selection, group, round};
use crate::model::{
    Adjustment, Answers, Case, Charge, Counts, Exhibit, Finding, Grade, HandIn, HoldReason,
    Judgement, Mistake, Remark, Shape, Standing, Task, Whose,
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
    if let Some(reason) = holds::no_such_stage(exam) {
        return Some(Grade::held(reason, exam.max_score()));
    }
    let mut searches = examined(exam)?;
    let mut remarks = adjustments(&searches);
    let group = rule_on_counts(&mut searches, exam, &mut remarks);
    let mut bill = assess(&mut searches, exam)?;
    bill.findings.extend(other_name(&remarks));

    let score = round((exam.max_score() - bill.total()).max(0.0));
    let mut reason = holds::beyond_judging(&searches, &bill, exam);
    if reason.is_none() && exam.selection.is_whole() {
        reason = unseen::failure(&searches, &bill.settled, exam)?;
    }
    let reason = reason.or_else(|| holds::unexplained_loss(&searches, &bill, exam, score));
    // What looks like a mistake may be what our guess made of a correct program.
    if matches!(reason, Some(HoldReason::Guessed(_))) {
        bill.findings.clear();
    }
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
        max_score: exam.max_score(),
        findings: bill.findings,
        conventions: searches.iter().filter_map(|search| search.convention.clone()).collect(),
        cases: cases(searches, exam),
        group,
        remarks,
    })
}

/// Each search's answers to its cases, with their flaws.
fn examined<'a>(exam: &Exam<'a>) -> Option<Vec<SearchResults<'a>>> {
    // Every search is asked before any is given up, so that one round serves them all.
    let tasks = exam.selection.tasks(exam.assignment);
    let asked: Vec<_> = tasks.into_iter().map(|task| exam.cases(task)).collect();
    let mut searches = asked.into_iter().collect::<Option<Vec<_>>>()?;
    searches.iter_mut().for_each(|search| examine(search, exam));
    Some(searches)
}

/// The mistakes and their costs. If one can be put right, the mended program is assessed in turn.
fn assess(searches: &mut [SearchResults], exam: &Exam) -> Option<Bill> {
    let mut diagnosis = match searches {
        [search] if search.task == Task::Moves => diagnosis::checkpoint::diagnose(search, exam)?,
        _ => diagnosis::diagnose(searches, exam)?,
    };
    if diagnosis.leads.iter().any(|lead| lead.finding.mistake == Mistake::NoRepeatCheck) {
        // Large counts pass until they are seen to come of that.
        let attempts = searches.iter_mut().filter(|it| it.task == Task::Bfs);
        attempts.flat_map(|it| &mut it.attempts).for_each(attempt::Attempt::reject_too_many);
        diagnosis = diagnosis::diagnose(searches, exam)?;
    }
    let Some(mended) = diagnosis.repair.take().map(|repair| exam.with(repair)) else {
        return Some(prices::bill(diagnosis, searches, exam));
    };
    let (lead, mut afterwards) = (diagnosis.leads.remove(0), examined(&mended)?);
    let mut bill = assess(&mut afterwards, &mended)?;
    // The cases that it spoils may be those that a second mistake does.
    let left = prices::loss(searches, exam, |_| true) - bill.total();
    let by_cases = exam.course.settings.marking == Marking::Cases;
    let finding = Finding {
        cost: round(left.clamp(0.0, prices::price(&lead.finding, exam))),
        charge: if by_cases { Charge::ByCases } else { Charge::Once },
        cases: prices::cases(&lead.flaws, searches, &[]),
        ..lead.finding
    };
    bill.findings.insert(0, finding);
    bill.settled = searches.iter().map(|search| search.task).collect();
    Some(bill)
}

/// Applies the course's ruling on counts that follow no convention, and gives their group.
fn rule_on_counts(
    searches: &mut [SearchResults],
    exam: &Exam,
    remarks: &mut Vec<Remark>,
) -> Option<String> {
    let count = |it: &&attempt::Attempt| Some((it.puzzle.name.clone(), it.count()?));
    let counts: Counts = (searches.iter().filter(|search| search.unconventional.is_some()))
        .map(|search| (search.task, search.evidence().iter().filter_map(count).collect()))
        .collect();
    if exam.course.settings.groups.on(&counts) == Some(Ruling::Reject) {
        for search in searches {
            let Some(nearest) = search.unconventional else { continue };
            let right = search.attempts.iter_mut().filter(|it| it.is_right());
            right.for_each(|attempt| counts::hold_to(attempt, nearest, Whose::Nearest));
        }
        remarks.push(Remark::CountsRejected);
    }
    (!counts.is_empty()).then(|| group(&counts))
}

/// An entry function with another name spoils no case, so it costs nothing.
fn other_name(remarks: &[Remark]) -> Option<Finding> {
    let is_called = |it: &Remark| matches!(it, Remark::Adjusted(Adjustment::Called { .. }));
    remarks.iter().any(is_called).then(|| Finding::new(Mistake::OtherName, None, Exhibit::Nothing))
}

/// Finds the flaws of one search's answers, and the mistakes that they show together.
fn examine(search: &mut SearchResults, exam: &Exam) {
    let (task, assignment) = (search.task, exam.assignment);
    if task == Task::Moves {
        return;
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
    if assignment.orders(task) {
        counts::judge(search, exam.course);
    } else {
        bounds::judge(search);
    }
    symptoms::note(search, assignment.shape);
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
