//! Why a search whose game is right has no solution, or too long a one.

use super::lead::boards;
use super::searching::AGAIN;
use crate::judge::probe::Probe;
use crate::judge::sight::{Id, START, Step, Walk, distinct};
use crate::model::{Caption, Datum, Exhibit, Finding, Mistake, Place, Task, Verdict};

/// `subject` is the answer that the run gives when it is not watched.
pub fn why(walk: &Walk, subject: &Probe, others_fail: bool) -> Option<Finding> {
    let (run, is_deepening) = (walk.run, walk.run.task() == Task::Ids);
    if let Some(finding) = untried_move(walk) {
        return Some(finding);
    } else if subject.verdict() == Verdict::NotShortest {
        // A round that was deep enough has passed the solution by.
        let is_late = is_deepening && walk.is_whole && walk.most_rounds() > subject.steps;
        return is_late
            .then(|| Finding::new(Mistake::IgnoresDepth, walk.search(), subject.exhibit()));
    }
    let found = walk.goal_found();
    if let Some(at) = found.filter(|&at| walk.expansions.last().is_some_and(|it| it.step > at)) {
        let place = run.around(at).next().map(|it| run.steps[it].place);
        let exhibit = boards(run, &[(Caption::Given, run.steps[at].given?)]);
        return Some(Finding::new(Mistake::GoalIgnored, place, exhibit));
    }
    let has_ended = run.trace.spinning.is_none() && subject.crash().is_none() && !subject.ran_out();
    // A goal test that is no function of its own may have said yes unseen.
    let may_have_found =
        walk.roles.goals.is_empty() && walk.depths.keys().any(|&it| run.is_solved(it));
    if has_ended && (found.is_some() || may_have_found) {
        return Some(Finding::new(Mistake::AnswerLost, None, subject.exhibit()));
    }
    let is_stuck = is_deepening && walk.rounds() > AGAIN && walk.deepest() < 3 && !may_have_found;
    ((has_ended && subject.gave_up()) || is_stuck).then(|| stopped_short(walk, others_fail))?
}

/// A move from the start that no round takes. The first would, whatever it does about repeats.
fn untried_move(walk: &Walk) -> Option<Finding> {
    let is_judged =
        walk.run.task() == Task::Ids && walk.rounds() > 2 && walk.deepest() > 1 && walk.has_all;
    let is_tried = |id: Id| walk.times_tested(id) != Some(0);
    let children =
        walk.run.children(START).into_iter().filter(|_| is_judged && !walk.edges.is_empty());
    let (_, child, id) = children.into_iter().find(|it| !it.2.is_some_and(is_tried))?;
    let exhibit = Exhibit::Boards(vec![
        (Caption::Start, walk.run.grid(START)),
        (Caption::Dropped, child.grid()),
    ]);
    // One that it has made may have been taken for another.
    match id {
        Some(id) => same_key(walk, id),
        None => Some(Finding::new(Mistake::NeverQueued, walk.search(), exhibit)),
    }
}

/// A search that ends, or goes round, with boards that it has made and never expanded.
fn stopped_short(walk: &Walk, others_fail: bool) -> Option<Finding> {
    let (task, expanded) = (walk.run.task(), walk.expanded());
    let made = expanded.iter().filter_map(|it| walk.children.get(it)).flatten().copied();
    let mut left = distinct(made);
    left.retain(|it| !expanded.contains(it) && walk.depths.contains_key(it));
    if let Some(finding) = left.iter().find_map(|&it| same_key(walk, it)) {
        return Some(finding);
    }
    let passed_over = left.iter().find(|it| walk.is_whole && walk.depths[it] <= walk.deepest());
    // Where keys are seen to differ, a board was not mistaken for another.
    let (has_keys, is_first) = (keys(walk).next().is_some(), walk.deepest() == 0);
    let mistake = match passed_over {
        _ if task == Task::Ids && is_blocked(walk) => Mistake::NeverReset,
        Some(_) if has_keys && task != Task::Ids => Mistake::NeverQueued,
        Some(_) => Mistake::TakenForRepeat,
        None if is_first && others_fail && !has_keys => Mistake::TakenForRepeat,
        None if is_first && task == Task::Bfs => Mistake::NeverQueued,
        None if walk.is_whole || task == Task::Ids => Mistake::NoDeeper,
        None => return None,
    };
    let exhibit = boards(
        walk.run,
        &[(Caption::Start, START), (Caption::Dropped, *passed_over.or(left.first())?)],
    );
    Some(Finding::new(mistake, walk.search(), exhibit))
}

/// Whether each round comes back to the start, and only the first to its children.
fn is_blocked(walk: &Walk) -> bool {
    let Some(&child) = walk.children.get(&START).and_then(|it| it.first()) else { return false };
    walk.rounds() > 5
        && match walk.times_tested(child) {
            Some(times) => (1..=2).contains(&times),
            None => walk.run.trace.spinning.is_none() && walk.times_expanded(child) <= 2,
        }
}

/// The calls that turn one board into something else that could stand for it.
fn keys<'w, 'a>(walk: &'w Walk<'_, 'a>) -> impl Iterator<Item = &'w Step<'a>> {
    let (run, roles, search) = (walk.run, walk.roles, walk.search());
    run.steps.iter().filter(move |step| {
        let is_data = |it: usize| {
            matches!(run.trace.values[it], Datum::Text(_) | Datum::Parts(_) | Datum::Number(2..))
        };
        let is_game =
            |it: &Place| roles.makes(it) || roles.expands(it) || roles.goals.contains(&it);
        let caller = step.call.parent.map(|it| run.steps[it].place);
        step.given.is_some()
            && step.call.arguments.len() == 1
            && step.call.result.is_some_and(is_data)
            && !is_game(step.place)
            && (caller == search || !caller.is_some_and(is_game))
    })
}

/// A function that gave `board` the key of another that was expanded.
fn same_key(walk: &Walk, board: Id) -> Option<Finding> {
    let expanded = walk.expanded();
    keys(walk).filter(|it| it.given == Some(board)).find_map(|key| {
        let same =
            keys(walk).filter(|it| it.place == key.place && it.call.result == key.call.result);
        let other = same.filter_map(|it| it.given).find(|it| expanded.contains(it))?;
        let exhibit = boards(walk.run, &[(Caption::Known, other), (Caption::Dropped, board)]);
        Some(Finding::new(Mistake::SameKey, Some(key.place), exhibit))
    })
}
