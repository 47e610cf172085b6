//! Inequalities that the counts of a correct search meet, in whatever order it takes its moves.

use std::ops::RangeInclusive;

use super::attempt::Attempt;
use super::marks::Loss;
use super::mistake::Mistake;
use super::reply::Written;
use super::stage::Stage;
use crate::course::{MOST_NODES, Puzzle};
use crate::model::Task;

const MEANING: &str = " The third value is all the nodes that the search created, and the fourth \
                       is all those whose children it made, from its start to its end.";

/// The counts that a search for a shortest path might give, whatever it takes for a node.
pub fn possible(puzzle: &Puzzle) -> RangeInclusive<i64> {
    puzzle.expected.possible.clone()
}

fn between(least: u64, most: u64) -> RangeInclusive<i64> {
    least as i64..=most.min(MOST_NODES) as i64
}

/// Judges the counts of a search for which no order is prescribed.
pub fn judge(stage: &mut Stage, has_two_counts: bool) {
    let task = stage.task;
    let counts = |attempt: &Attempt| attempt.reply.written().map(|it| (it.count, it.expanded));
    let solved: Vec<&Attempt> = stage.evidence().into_iter().filter(|it| is_counted(it)).collect();
    let is_constant = solved.len() > 3 && solved.iter().all(|it| counts(it) == counts(solved[0]));
    let fit_swapped = solved.len() > 1
        && 2 * solved.len() > stage.basis().len()
        && solved.iter().filter_map(|it| counts(it)).any(|(created, expanded)| expanded > created)
        && solved.iter().all(|attempt| {
            let Some((Some(created), Some(expanded))) = counts(attempt) else { return false };
            objection(task, attempt, expanded, created).is_none()
        });
    for attempt in stage.attempts.iter_mut().filter(|attempt| is_counted(attempt)) {
        let Some(&Written { count, expanded, .. }) = attempt.reply.written() else { continue };
        let objection = match (count, expanded) {
            _ if is_constant => Some("The counts are the same on every puzzle.".into()),
            (Some(created), Some(expanded)) => objection(task, attempt, created, expanded),
            (Some(count), None) if !has_two_counts => outside("nodes", count, along(attempt, 1)),
            _ => Some("A count is missing, or is not a whole number.".into()),
        };
        if let Some(text) = objection {
            let meaning = if has_two_counts { MEANING } else { "" };
            attempt.reject_count(Loss::Count, text + meaning);
        }
    }
    if fit_swapped && !is_constant {
        stage.diagnose(Mistake::CountsSwapped, |attempt| attempt.loses(Loss::Count));
    }
}

fn is_counted(attempt: &Attempt) -> bool {
    attempt.solution.is_some() && !attempt.loses(Loss::Shortest)
}

/// At least the nodes along the path, less `uncounted` of them.
fn along(attempt: &Attempt, uncounted: usize) -> RangeInclusive<i64> {
    let steps = attempt.solution.as_ref().map_or(0, Vec::len);
    between(steps.saturating_sub(uncounted) as u64, MOST_NODES)
}

/// The first inequality that the counts break. Each allows for the start or the goal being
/// counted or not.
fn objection(task: Task, attempt: &Attempt, created: i64, expanded: i64) -> Option<String> {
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
        _ => (along(attempt, 1), along(attempt, 1)),
    };
    // No vehicle has more than two moves, and each round of a deepening search has its own start.
    let most_moves = 2 * board.vehicles().len() as i64;
    let rounds = if task == Task::Ids { steps as i64 + 1 } else { 1 };
    // A depth-first search may expand a state again without creating it again.
    let fewest = || if task == Task::Dfs { 0 } else { expanded - rounds };
    let children = || fewest()..=most_moves * (expanded + 1) + rounds;
    (outside("expanded nodes", expanded, expansions))
        .or_else(|| outside("created nodes", created, creations))
        .or_else(|| outside(&format!("created nodes for {expanded} expanded"), created, children()))
}

fn outside(what: &str, count: i64, range: RangeInclusive<i64>) -> Option<String> {
    let (least, most) = (range.start(), range.end());
    let limit =
        if count < *least { format!("at least {least}") } else { format!("at most {most}") };
    let text = format!("The count of {what} is {count}, but a correct search gives {limit}.");
    (!range.contains(&count)).then_some(text)
}
