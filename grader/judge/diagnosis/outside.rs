//! What the answers alone can show, for a program whose boards cannot be seen.

use rush_hour::IllegalMove;

use super::evidence::Purpose;
use super::witness::Witness;
use crate::judge::probe::{self, Probe};
use crate::judge::search::SearchResults;
use crate::model::{Area, Finding, Flaw, Mistake, PathFault, Task};

/// A search has been through more states than this before it gets to the sample's solution.
const SAMPLE_STATES: i64 = 25;

/// Whether there is anything to look into. A program that has not failed is never watched.
pub fn has_failed(searches: &[SearchResults]) -> bool {
    let is_flawed = |search: &SearchResults| {
        !search.signs.is_empty() || search.basis().iter().any(|it| !it.flaws.is_empty())
    };
    let has_twin = |search: &SearchResults| {
        searches.iter().any(|it| it.task != search.task && are_twins(it, search))
    };
    searches
        .iter()
        .any(|it| is_flawed(it) || has_twin(it) || is_never_long(it) || expands_too_many(it))
}

/// On a short path, different searches can do just the same.
fn is_telling(search: &SearchResults) -> bool {
    search.longest_solved() > Some(3)
}

/// Whether two searches have the same paths and counts on every puzzle.
pub fn are_twins(one: &SearchResults, other: &SearchResults) -> bool {
    let is_informed = [one.task, other.task].contains(&Task::Astar);
    !is_informed
        && is_telling(one)
        && one.basis().iter().zip(other.basis()).all(|(a, b)| a.reply == b.reply)
}

/// Whether a depth-first search has found a shortest path on several long puzzles.
fn is_never_long(search: &SearchResults) -> bool {
    let long = || search.basis().iter().filter(|it| it.puzzle.expected.steps() > Some(3));
    search.task == Task::Dfs && long().count() > 2 && long().all(|it| it.is_shortest())
}

/// Whether a breadth-first search counts more nodes than the puzzle has moves between its states.
fn expands_too_many(search: &SearchResults) -> bool {
    search.task == Task::Bfs && search.basis().iter().any(|it| it.has_too_many())
}

/// Which of two twins is the other under a new name. The paths and the counts say what both are.
pub fn impostor(search: &SearchResults, twin: &SearchResults) -> Option<Mistake> {
    // Two searches with one mistake in their counts can be alike without being the same.
    let is_miscounted = search.basis().iter().any(|it| it.has_impossible_count())
        || search.signs.iter().any(|it| it.0.area() == Area::Count);
    let is_long = search.basis().iter().any(|it| it.solution.is_some() && !it.is_shortest());
    let is_deepening = |it: &SearchResults| it.signs.iter().any(|it| it.0 == Mistake::IdsForBfs);
    match (search.task, twin.task) {
        _ if is_miscounted => None,
        (Task::Bfs, Task::Dfs) => is_long.then_some(Mistake::DfsForBfs),
        (Task::Dfs, Task::Bfs) => (!is_long).then_some(Mistake::DfsIsBfs),
        (Task::Bfs, Task::Ids) => is_deepening(search).then_some(Mistake::IdsForBfs),
        (Task::Ids, Task::Bfs) => (!is_deepening(twin) && !is_long).then_some(Mistake::BfsForIds),
        _ => None,
    }
}

/// A mistake in the game that both searches show on a shrunk board. The outer `None` means that
/// an answer is lacking.
pub fn of_game(witness: &Witness, subject: &Probe, is_tried: &mut bool) -> Option<Option<Finding>> {
    if !witness.others_fail() {
        return Some(None);
    }
    let ask = |board| Probe::ask(&board, witness.search, witness.exam);
    let sample = witness.sample();
    // A program with right paths elsewhere knows how to read a board and write a move.
    let writes_well = sample.solution.is_some() || ask(probe::alone(4))?.solution.is_some();
    let mistake = match (subject.path_fault(), subject.case.flaws.first()) {
        (Some(PathFault::StopsShort { .. }), _) => {
            let has_searched =
                matches!(sample.path_fault(), Some(PathFault::StopsShort { steps: 2.. }));
            *is_tried |= has_searched;
            // A path that only lacked its last move would have cleared the way for it.
            let is_unmoved =
                ask(probe::blocked())?.path_fault() == Some(&PathFault::StopsShort { steps: 0 });
            (is_unmoved && (has_searched || writes_well)).then_some(Mistake::GoalTooSoon)
        }
        (Some(PathFault::Illegal { reason, number, .. }), _) => {
            // After the first move, a blocker may have been lost by an earlier one.
            let is_offered = match reason {
                IllegalMove::AgainstWall { .. } | IllegalMove::WrongAxis { .. } => true,
                reason => *number == 1 && matches!(reason, IllegalMove::Blocked { .. }),
            };
            (is_offered && writes_well).then_some(Mistake::IllegalMove)
        }
        (_, Some(Flaw::GaveUp { .. })) if sample.gave_up() => {
            // The goal car alone has five states. From the solved one, a BFS has been to all of them.
            let mut solved = witness.evidence.probes(Purpose::Solved);
            let has_passed = solved
                .any(|it| it.task == Task::Bfs && it.gave_up() && it.reply.count() == Some(5));
            *is_tried |= has_passed && sample.reply.count() > Some(SAMPLE_STATES);
            has_passed.then_some(Mistake::GoalMissed)
        }
        (_, Some(Flaw::GaveUp { .. } | Flaw::NotShortest { .. })) => {
            let is_tiny = subject.board.vehicles().len() <= 3 && subject.steps <= sample.steps;
            (is_tiny && sample.solution.is_some()).then_some(Mistake::MissingMove)
        }
        _ => None,
    };
    Some(mistake.map(|it| Finding::new(it, None, subject.exhibit())))
}
