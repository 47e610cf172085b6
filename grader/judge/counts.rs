//! Judges order and counts where the order of moves is prescribed, for `bfs` and `ids`.

use super::attempt::Attempt;
use super::marks::Loss;
use super::reply::Reply;
use super::reproduce::{Reproduced, reproduce};
use super::search::SearchResults;
use crate::course::{BUDGET, Convention, Course, MAX_LIMIT};
use crate::model::{CountFault, Counted, Followed, Mistake, Task, Whose};

// ANCHOR: counts
/// A count passes if an honest search could report it. It does not if the course insists on a
/// convention, or a mistake gives all the program's counts exactly and no convention does.
pub fn judge(search: &mut SearchResults, course: &Course) {
    let pinned = course.settings.pinned(search.task);
    let orders = require_order(search, pinned);
    let evidence = search.evidence();
    let right: Vec<&Attempt> = evidence.iter().copied().filter(|it| it.is_right()).collect();
    let (nearest, misses) = nearest(candidates(search.task, &orders), &right);
    let is_known = right.len() == evidence.len() && misses == 0;
    let mistake = (!is_known).then(|| recognise(search, course, misses)).flatten();
    let corrected = mistake.and_then(|it| it.corrected(nearest));
    let held_to =
        (pinned.map(|it| (it, Whose::Course))).or(corrected.map(|it| (it, Whose::Corrected)));
    // ANCHOR_END: counts

    let is_constant =
        evidence.len() > 2 && evidence.iter().all(|it| it.count() == evidence[0].count());
    let convention = pinned.unwrap_or(nearest);
    let fitting = evidence.iter().filter(|attempt| fits(convention, attempt)).count();
    if mistake.is_none() && 2 * fitting > evidence.len() {
        search.convention = Some(followed(search, convention));
    }
    if !is_known && mistake.is_none() && pinned.is_none() && is_unconventional(search, nearest) {
        search.unconventional = Some(nearest).filter(|_| !is_constant);
    }
    for attempt in search.attempts.iter_mut().filter(|attempt| attempt.is_shortest()) {
        let possible = attempt.puzzle.expected.possible.clone();
        match (attempt.count(), held_to) {
            (None, _) => attempt.reject_count(CountFault::Missing),
            (Some(count), _) if !possible.contains(&count) => {
                let counted = Counted::Nodes;
                attempt.reject_count(CountFault::OutOfRange { counted, count, range: possible })
            }
            _ if is_constant && !fits(nearest, attempt) => {
                attempt.reject_count(CountFault::Constant)
            }
            (_, Some((convention, whose))) => hold_to(attempt, convention, whose),
            (_, None) => {}
        }
    }
    if let Some(Reproduced { mistake, .. }) = mistake {
        search.note(mistake, |attempt| {
            let is_off = mistake == Mistake::StartNotMarked && !fits(nearest, attempt);
            !attempt.puzzle.board.is_solved()
                && (is_off || attempt.loses(Loss::Count) || is_searched_wrongly(attempt))
        });
    }
}

/// Finds fault with a count that is not the one that `convention` gives.
pub fn hold_to(attempt: &mut Attempt, convention: Convention, whose: Whose) {
    if let Some(count) = attempt.count().filter(|_| !fits(convention, attempt)) {
        let expected = attempt.puzzle.expected.count(convention).filter(|&count| count >= 0);
        attempt.reject_count(CountFault::Differs { count, whose, expected });
    }
}

/// The convention, and the editions whose pseudocode would have counted the same.
fn followed(search: &SearchResults, convention: Convention) -> Followed {
    let evidence = search.evidence();
    let counts = |of| evidence.iter().map(move |it| it.puzzle.expected.count(of));
    let same =
        Convention::editions(search.task).filter(|&(_, it)| counts(it).eq(counts(convention)));
    let editions = same.map(|(edition, _)| edition).collect();
    Followed { task: search.task, name: convention.name(), editions }
}

/// Holds the paths to one order, and gives the orders that they leave open: whether the last move
/// may be first. A stack takes it first, so `ids` may, if it always does.
fn require_order(search: &mut SearchResults, pinned: Option<Convention>) -> Vec<bool> {
    let follows = |attempt: &Attempt, last_first| {
        attempt.solution.as_deref() == attempt.puzzle.expected.path(last_first)
    };
    let only = |order: bool| {
        search.basis().iter().filter(|it| follows(it, order) && !follows(it, !order)).count()
    };
    let orders = match pinned {
        Some(convention) => vec![convention.search().is_last_first()],
        None if search.task == Task::Bfs => vec![false],
        None if only(false) + only(true) == 0 => vec![false, true],
        None => vec![only(true) > only(false)],
    };
    for attempt in &mut search.attempts {
        let followed = orders.iter().find(|&&order| follows(attempt, order));
        attempt.require_order(*followed.unwrap_or(&orders[0]));
    }
    orders
}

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
            count > large as i64 && attempt.puzzle.expected.possible.contains(&count)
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

impl Reproduced {
    /// The convention that its counts are held to, if they are spoilt by it.
    fn corrected(self, nearest: Convention) -> Option<Convention> {
        match self.mistake {
            // The count is still of what the search did.
            Mistake::StartNotMarked => None,
            Mistake::CountIsLength => Some(nearest),
            _ => self.convention,
        }
    }
}

fn recognise(search: &SearchResults, course: &Course, misses: usize) -> Option<Reproduced> {
    let evidence = search.evidence();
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
        search.basis().iter().any(|attempt| attempt.solution.is_some())
            && evidence.iter().all(|it| it.count().is_none_or(|count| rounds.contains(&count)))
    };
    let found = evidence.iter().any(|attempt| attempt.solution.is_some());
    (found || is_blocked()).then(|| reproduce(course, search.task, &evidence, misses)).flatten()
}

/// Whether the paths are right and the counts possible, but more than a stray one fits nothing.
/// Stored rulings are about such searches.
fn is_unconventional(search: &SearchResults, nearest: Convention) -> bool {
    let evidence = search.evidence();
    let (fitting, missed): (Vec<&Attempt>, Vec<_>) =
        search.basis().iter().filter(|it| it.is_right()).partition(|it| fits(nearest, it));
    // One step tells no two conventions apart.
    let is_established = fitting.iter().any(|it| it.puzzle.expected.steps() > Some(1));
    let is_possible = |it: &&Attempt| {
        it.puzzle.board.is_solved()
            || it.count().is_some_and(|n| it.puzzle.expected.possible.contains(&n))
    };
    // Two counts of three can fit by chance, and then a second miss at the solved start tells.
    let strays = missed.iter().filter(|it| !it.puzzle.board.is_solved() || fitting.len() < 3);
    (strays.count() > 1 || !is_established)
        && evidence.iter().all(|it| it.is_right())
        && missed.iter().all(is_possible)
}

/// Whether the search itself went wrong, and not only the way that its answer is written.
fn is_searched_wrongly(attempt: &Attempt) -> bool {
    let says_none = matches!(attempt.reply, Reply::NoSolution { .. });
    (attempt.solution.is_some() && !attempt.is_right()) || (says_none && !attempt.flaws.is_empty())
}
