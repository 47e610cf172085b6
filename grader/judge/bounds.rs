//! Inequalities that the counts of a correct search meet, in whatever order it takes its moves.

use std::ops::RangeInclusive;

use super::attempt::Attempt;
use super::marks::Loss;
use super::reply::Written;
use super::search::SearchResults;
use crate::course::{MOST_NODES, Puzzle};
use crate::model::{CountFault, Counted, Mistake, Shape, Task};

fn between(least: u64, most: u64) -> RangeInclusive<i64> {
    least as i64..=most.min(MOST_NODES) as i64
}

/// Judges the counts of a search for which no order is prescribed.
pub fn judge(search: &mut SearchResults) {
    let task = search.task;
    let counts = |attempt: &Attempt| attempt.reply.written().map(|it| (it.count, it.expanded));
    let solved: Vec<&Attempt> = search.evidence().into_iter().filter(|it| is_counted(it)).collect();
    let is_constant = solved.len() > 3 && solved.iter().all(|it| counts(it) == counts(solved[0]));
    let fit_swapped = solved.len() > 1
        && 2 * solved.len() > search.basis().len()
        && solved.iter().filter_map(|it| counts(it)).any(|(created, expanded)| expanded > created)
        && solved.iter().all(|attempt| {
            let Some((Some(created), Some(expanded))) = counts(attempt) else { return false };
            objection(task, attempt, expanded, created).is_none()
        });
    for attempt in search.attempts.iter_mut().filter(|attempt| is_counted(attempt)) {
        let Some(&Written { count, expanded, .. }) = attempt.reply.written() else { continue };
        let objection = match (count, expanded) {
            _ if is_constant => Some(CountFault::Constant),
            (Some(created), Some(expanded)) => objection(task, attempt, created, expanded),
            (Some(count), None) if attempt.asked != Shape::Nodes => {
                outside(Counted::Nodes, count, along(task, attempt))
            }
            _ => Some(CountFault::Missing),
        };
        if let Some(fault) = objection {
            attempt.reject_count(fault);
        }
    }
    if fit_swapped && !is_constant {
        search.note(Mistake::CountsSwapped, |attempt| attempt.loses(Loss::Count));
    }
}

fn is_counted(attempt: &Attempt) -> bool {
    attempt.solution.is_some() && !attempt.loses(Loss::Shortest)
}

/// A search goes along its path, and a good heuristic or luck may spare it every other node.
fn along(task: Task, attempt: &Attempt) -> RangeInclusive<i64> {
    let steps = attempt.solution.as_ref().map_or(0, Vec::len);
    // A* goes no deeper than a shortest solution, but a depth-first search may go anywhere.
    let most = if task == Task::Astar {
        *attempt.puzzle.expected.possible.end() as u64
    } else {
        MOST_NODES
    };
    between(steps.saturating_sub(1) as u64, most)
}

/// The first inequality that the counts break. Each allows for the start or the goal being
/// counted or not.
fn objection(task: Task, attempt: &Attempt, created: i64, expanded: i64) -> Option<CountFault> {
    let Puzzle { board, expected, .. } = attempt.puzzle;
    let steps = expected.steps().unwrap_or(0);
    let (creations, expansions) = match task {
        Task::Bfs => (
            between(
                expected.states_short_of_goal(1).saturating_sub(1),
                expected.tree_to(steps + 1) + 1,
            ),
            between(expected.states_short_of_goal(2), expected.tree_to(steps) + 1),
        ),
        _ => (along(task, attempt), along(task, attempt)),
    };
    // No vehicle has more than two moves, and each round of a deepening search has its own start.
    let most_moves = 2 * board.vehicles().len() as i64;
    let rounds = if task == Task::Ids { steps as i64 + 1 } else { 1 };
    // A depth-first search may expand a state again without creating it again.
    let fewest = || if task == Task::Dfs { 0 } else { expanded - rounds };
    let children = || fewest()..=most_moves * (expanded + 1) + rounds;
    (outside(Counted::Expanded, expanded, expansions))
        .or_else(|| outside(Counted::Created, created, creations))
        .or_else(|| outside(Counted::CreatedFor(expanded), created, children()))
}

fn outside(counted: Counted, count: i64, range: RangeInclusive<i64>) -> Option<CountFault> {
    (!range.contains(&count)).then_some(CountFault::OutOfRange { counted, count, range })
}
