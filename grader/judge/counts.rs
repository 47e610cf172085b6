//! Judges order and counts where the order of moves is prescribed: CS 440's `bfs` and `ids`.

use super::attempt::Attempt;
use super::bounds::possible;
use super::marks::Loss;
use super::mistake::Mistake;
use super::reply::Reply;
use super::reproduce::{Reproduced, reproduce};
use super::stage::Stage;
use crate::course::{BUDGET, Convention, Course, MAX_LIMIT};
use crate::model::Task;

/// What a search's counts turned out to be.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Finding {
    /// A convention explains them all, or all but a stray one.
    Explained,
    Mistaken(Mistake),
    /// No correct search gives them.
    Wrong,
    /// They may be those of a correct search that we did not foresee.
    Unexplained,
}

pub fn judge(stage: &mut Stage, course: &Course) {
    let pinned = course.settings.pinned(stage.task);
    let orders = require_order(stage, pinned);
    let (finding, convention) = explain(stage, course, pinned, &orders);
    // Where the evidence leaves several conventions open, the other cases may follow any of them.
    let mut allowed = vec![convention];
    let evidence = stage.evidence();
    if pinned.is_none() && stage.attempts.iter().any(|attempt| !fits(convention, attempt)) {
        let agrees = |other, it: &&Attempt| !fits(convention, it) || fits(other, it);
        let others = candidates(stage.task, &orders);
        let others = others.filter(|&other| evidence.iter().all(|it| agrees(other, it)));
        allowed.extend(others.filter(|_| finding == Finding::Explained));
    }
    let basis = stage.basis().len();
    let fitting = evidence.iter().filter(|attempt| fits(convention, attempt)).count();
    let is_followed = 2 * fitting > evidence.len();
    for (index, attempt) in stage.attempts.iter_mut().enumerate() {
        let is_evidence = index < basis && !attempt.puzzle.board.is_solved();
        let allowed = if is_evidence { &allowed[..1] } else { &allowed[..] };
        if attempt.is_shortest() && !allowed.iter().any(|&it| fits(it, attempt)) {
            reject(attempt, finding, convention, pinned.is_some());
        }
    }
    match finding {
        Finding::Explained if is_followed => stage.convention = Some(describe(stage, convention)),
        Finding::Mistaken(mistake) => stage.diagnose(mistake, |attempt| {
            !attempt.puzzle.board.is_solved()
                && (attempt.loses(Loss::Count) || is_searched_wrongly(attempt))
        }),
        _ => {}
    }
}

/// The convention in words, and the editions whose pseudocode would have counted the same.
fn describe(stage: &Stage, convention: Convention) -> String {
    let evidence = stage.evidence();
    let counts = |of| evidence.iter().map(move |it| it.puzzle.expected.count(of));
    let same =
        Convention::editions(stage.task).filter(|&(_, it)| counts(it).eq(counts(convention)));
    let editions: Vec<&str> = same.map(|(edition, _)| edition).collect();
    if editions.is_empty() {
        return convention.describe();
    }
    format!("{}, as in the {} pseudocode", convention.describe(), editions.join(" and "))
}

/// Holds the paths to one order, and gives the orders that they leave open: whether the last move
/// may be first. A stack takes it first, so `ids` may, if it always does.
fn require_order(stage: &mut Stage, pinned: Option<Convention>) -> Vec<bool> {
    let follows = |attempt: &Attempt, last_first| {
        attempt.solution.as_deref() == attempt.puzzle.expected.path(last_first)
    };
    let only = |order: bool| {
        stage.basis().iter().filter(|it| follows(it, order) && !follows(it, !order)).count()
    };
    let orders = match pinned {
        Some(convention) => vec![convention.search().is_last_first()],
        None if stage.task == Task::Bfs => vec![false],
        None if only(false) + only(true) == 0 => vec![false, true],
        None => vec![only(true) > only(false)],
    };
    for attempt in &mut stage.attempts {
        let followed = orders.iter().find(|&&order| follows(attempt, order));
        attempt.require_order(*followed.unwrap_or(&orders[0]));
    }
    orders
}

// ANCHOR: explain
fn explain(
    stage: &Stage,
    course: &Course,
    pinned: Option<Convention>,
    orders: &[bool],
) -> (Finding, Convention) {
    let evidence = stage.evidence();
    let right: Vec<&Attempt> = evidence.iter().copied().filter(|it| it.is_right()).collect();
    let (nearest, misses) = nearest(candidates(stage.task, orders), &right);
    let paths_are_right = right.len() == evidence.len();
    if paths_are_right && misses == 0 {
        return (Finding::Explained, pinned.unwrap_or(nearest));
    }

    if let Some(Reproduced { mistake, convention }) = recognise(stage, course, misses) {
        return (Finding::Mistaken(mistake), pinned.or(convention).unwrap_or(nearest));
    }
    (weigh(stage, nearest, pinned.is_some()), pinned.unwrap_or(nearest))
}
// ANCHOR_END: explain

fn candidates(task: Task, orders: &[bool]) -> impl Iterator<Item = Convention> {
    let all = Convention::all(task).iter().copied();
    all.filter(|convention| orders.contains(&convention.search().is_last_first()))
}

/// Whether the count is the convention's. Where that is too costly to know, any large one is.
fn fits(convention: Convention, attempt: &Attempt) -> bool {
    let Some(count @ 0..) = attempt.count() else { return false };
    match attempt.puzzle.expected.count(convention) {
        Some(expected) if expected == count => true,
        _ if attempt.puzzle.board.is_solved() => count == 0 || count == 1,
        Some(_) => false,
        None => {
            // The search generated more than the budget, and a node has two children a vehicle.
            let large = BUDGET / (8 * attempt.puzzle.board.vehicles().len() as u64);
            count > large as i64 && possible(attempt.puzzle).contains(&count)
        }
    }
}

/// The convention that fits most counts, and how many it misses. A few fit by chance, so if none
/// fits half of them, it is the one whose counts are closest.
fn nearest(
    candidates: impl Iterator<Item = Convention>,
    attempts: &[&Attempt],
) -> (Convention, usize) {
    let is_exact = |it, attempt: &&Attempt| attempt.puzzle.expected.count(it) == attempt.count();
    let mut inexact = Vec::new();
    for convention in candidates {
        // Easy puzzles come first, so most conventions are ruled out before they cost a search.
        if attempts.iter().all(|it| it.count() >= Some(0) && is_exact(convention, it)) {
            return (convention, 0);
        }
        inexact.push(convention);
    }
    let misses = |convention| attempts.iter().filter(|it| !fits(convention, it)).count();
    let distance = |&convention: &Convention| {
        let gap = |it: &&Attempt| match (it.puzzle.expected.count(convention), it.count()) {
            (Some(expected), Some(count)) => expected.abs_diff(count),
            (None, Some(_)) => u64::MAX,
            (_, None) => 0,
        };
        let gap = attempts.iter().map(gap).fold(0, u64::saturating_add);
        (misses(convention).min(attempts.len() / 2 + 1), gap)
    };
    let nearest = inexact.into_iter().min_by_key(distance).expect("each order has conventions");
    (nearest, misses(nearest))
}

fn recognise(stage: &Stage, course: &Course, misses: usize) -> Option<Reproduced> {
    let evidence = stage.evidence();
    let is_length = |more: usize| {
        let length = |it: &Attempt| it.solution.as_ref().map(|path| (path.len() + more) as i64);
        evidence.len() > 2 && evidence.iter().all(|it| it.is_right() && it.count() == length(it))
    };
    if is_length(0) || is_length(1) {
        return Some(Reproduced { mistake: Mistake::CountIsLength, convention: None });
    }
    // A search that never finds anything may be a stub. One that is blocked by its first round
    // still solves a solved start, and then checks no more than a node a round.
    let is_blocked = || {
        let rounds = 1..=2 * i64::from(MAX_LIMIT);
        stage.basis().iter().any(|attempt| attempt.solution.is_some())
            && evidence.iter().all(|it| it.count().is_none_or(|count| rounds.contains(&count)))
    };
    let found = evidence.iter().any(|attempt| attempt.solution.is_some());
    (found || is_blocked()).then(|| reproduce(course, stage.task, &evidence, misses)).flatten()
}

/// What to make of counts that neither a convention nor a known mistake explains.
fn weigh(stage: &Stage, nearest: Convention, is_pinned: bool) -> Finding {
    let evidence = stage.evidence();
    let (fitting, missed): (Vec<&Attempt>, Vec<_>) =
        stage.basis().iter().filter(|it| it.is_right()).partition(|it| fits(nearest, it));
    // One step tells no two conventions apart.
    let is_established = fitting.iter().any(|it| it.puzzle.expected.steps() > Some(1));
    let is_possible = |it: &&Attempt| {
        it.puzzle.board.is_solved() || it.count().is_some_and(|n| possible(it.puzzle).contains(&n))
    };
    let is_constant =
        evidence.len() > 2 && evidence.iter().all(|it| it.count() == evidence[0].count());
    let may_be_correct = !is_pinned && !is_constant && evidence.iter().all(|it| it.is_right());
    // Two counts of three can fit by chance, and then a second miss at the solved start tells.
    let strays = missed.iter().filter(|it| !it.puzzle.board.is_solved() || fitting.len() < 3);
    if strays.count() <= 1 && is_established {
        Finding::Explained
    } else if may_be_correct && missed.iter().all(is_possible) {
        Finding::Unexplained
    } else {
        Finding::Wrong
    }
}

/// Whether the search itself went wrong, and not only the way that its answer is written.
fn is_searched_wrongly(attempt: &Attempt) -> bool {
    let says_none = matches!(attempt.reply, Reply::NoSolution { .. });
    (attempt.solution.is_some() && !attempt.is_right()) || (says_none && !attempt.flaws.is_empty())
}

fn reject(attempt: &mut Attempt, finding: Finding, convention: Convention, is_pinned: bool) {
    let Some(count) = attempt.count() else {
        return attempt.reject_count(Loss::Count, "There is no whole number of nodes.".into());
    };
    let range = possible(attempt.puzzle);
    let (least, most, name) = (range.start(), range.end(), convention.name());
    let in_doubt = finding == Finding::Unexplained && range.contains(&count);
    let whose = match finding {
        _ if is_pinned => "The course's convention",
        Finding::Explained => "The convention of your other counts",
        Finding::Mistaken(_) => "Your way of counting without the mistake in the diagnosis",
        Finding::Wrong | Finding::Unexplained => "The nearest convention",
    };
    let mut text = format!("The count is {count}.");
    if !range.contains(&count) {
        text += &format!(" No correct search gives fewer than {least} or more than {most}.");
    }
    if let Some(expected @ 0..) = attempt.puzzle.expected.count(convention) {
        text += &format!(" {whose}, \"{name}\", gives {expected}.");
    }
    attempt.reject_count(if in_doubt { Loss::Doubt } else { Loss::Count }, text);
}
