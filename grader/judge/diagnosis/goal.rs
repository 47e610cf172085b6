//! Holds a program's goal test against the rules.

use super::lead::boards;
use crate::judge::sight::{Id, Step, Walk, is_truth};
use crate::model::{Caption, Finding, Flaw, Mistake, PathFault};

/// A test that is no function of its own is accused only if the boards `are_right`.
pub fn check(walks: &[Walk], are_right: bool) -> Option<Finding> {
    if walks.iter().any(|walk| !walk.roles.goals.is_empty()) {
        return None;
    }
    walks.iter().find_map(|it| too_soon(it, are_right)).or_else(|| walks.iter().find_map(missed))
}

fn tests<'w, 'a>(walk: &'w Walk<'_, 'a>) -> impl Iterator<Item = (usize, &'w Step<'a>)> {
    let is_test = |it: &Step| walk.roles.tests.contains(&it.place) && !walk.roles.expands(it.place);
    walk.run.steps.iter().enumerate().filter(move |(_, it)| is_test(it) && it.call.result.is_some())
}

/// The search ended well at a board that is not solved.
fn too_soon(walk: &Walk, are_right: bool) -> Option<Finding> {
    let run = walk.run;
    let Some(Flaw::Illegal { fault: PathFault::StopsShort { .. }, board, .. }) =
        run.probe.case.flaws.first()
    else {
        return None;
    };
    let is_end = |id: &Id| run.board(*id) == Some(board);
    let after = walk.expansions.last().map_or(0, |it| it.step);
    let mut yeses = tests(walk).filter(|&(at, step)| at >= after && run.says_yes(step));
    let (place, end) = match yeses.find(|(_, step)| step.given.as_ref().is_some_and(is_end)) {
        Some((_, step)) => (Some(step.place), step.given?),
        // The test is not a function of its own. It cannot have seen a solved board.
        None if are_right
            && walk.depths.keys().all(|&id| !run.is_solved(id))
            && !walk.expansions.is_empty() =>
        {
            (walk.search(), walk.depths.keys().copied().find(is_end)?)
        }
        None => return None,
    };
    Some(Finding::new(Mistake::GoalTooSoon, place, boards(run, &[(Caption::Given, end)])))
}

/// The search went on past a solved board, and nothing had said yes of it.
fn missed(walk: &Walk) -> Option<Finding> {
    let run = walk.run;
    if run.probe.solution.as_ref().is_some_and(|path| path.len() == run.probe.steps)
        || run.probe.crash().is_some()
    {
        return None;
    }
    let passed = walk.expansions.iter().find(|it| run.is_solved(it.board))?;
    let asked = || tests(walk).filter(|(_, step)| step.given == Some(passed.board));
    // What only prints a board gives nothing back either.
    let noes = asked()
        .filter(|(_, it)| !run.says_yes(it) && (is_truth(run, it) || !run.probe.has_printed));
    let test = noes.min_by_key(|(_, it)| (!is_truth(run, it), it.call.arguments.len()));
    let unread = || {
        tests(walk)
            .find(|(_, it)| is_truth(run, it))
            .filter(|_| tests(walk).all(|(_, it)| !run.says_yes(it)))
    };
    let place = test.or_else(unread).map(|(_, step)| step.place).or(walk.search());
    Some(Finding::new(Mistake::GoalMissed, place, boards(run, &[(Caption::Given, passed.board)])))
}
