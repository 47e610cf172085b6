//! A search that is not there: one that was never written, or is another under a new name.

use super::evidence::Purpose;
use super::witness::Witness;
use super::{outside, searching};
use crate::judge::sight::Walk;
use crate::model::{Cause, Exhibit, Finding, Function, Mistake, Task};

/// A function of no more lines than this is a stub.
const STUB_LINES: u32 = 4;
/// An entry function of more lines than this has the searches in it.
const LONG_LINES: u32 = 40;

pub fn check(witness: &Witness) -> Option<Finding> {
    missing(witness).or_else(|| impostor(witness))
}

/// Whether the student has set about this search.
pub fn is_written(witness: &Witness) -> bool {
    let is_long = |walk: &Walk| {
        walk.run
            .steps
            .first()
            .is_some_and(|entry| walk.run.trace.functions[entry.call.function].lines > LONG_LINES)
    };
    witness.walks().any(|walk| !walk.expansions.is_empty() || is_long(walk))
        || own_functions(witness).iter().any(|function| function.lines > STUB_LINES)
}

/// The functions that this search calls and no other does.
fn own_functions<'a>(witness: &Witness<'_, 'a>) -> Vec<&'a Function> {
    let theirs: Vec<_> = witness.others().flat_map(|it| &it.1.run.trace.functions).collect();
    let ours = witness.walk(Purpose::Sample).into_iter().flat_map(|it| &it.run.trace.functions);
    ours.filter(|function| theirs.iter().all(|it| it.place != function.place)).collect()
}

fn other_sample<'w, 'a>(witness: &Witness<'w, 'a>) -> Option<&'w Walk<'w, 'a>> {
    witness.others().find(|it| it.0 == Purpose::Sample).map(|it| it.1)
}

fn missing(witness: &Witness) -> Option<Finding> {
    let (sample, walk) = (witness.sample(), witness.walk(Purpose::Sample)?);
    if !walk.expansions.is_empty() || witness.search.longest_solved() > Some(0) {
        return None;
    }
    let works = |it: &&Walk| it.run.probe.solution.is_some() || searching::has_searched(it);
    let (other, own) = (other_sample(witness).filter(works), own_functions(witness));
    let place = sample.crash().and_then(|it| it.place.as_ref()).or(own.first().map(|it| &it.place));
    let is_missing = match sample.crash() {
        // A function of the game that is still to be written stops every search.
        Some(crash) => {
            let is_own =
                place.is_none_or(|at| own.iter().any(|it| it.place.function == at.function));
            (matches!(crash.cause, Cause::NoFunction { .. })
                || crash.said.contains("NotImplemented"))
                && (is_own || other.is_some())
        }
        // In one long function, a stub looks like anything else.
        None => {
            let does_little =
                other.is_some_and(|it| it.run.steps.len() > 2 * walk.run.steps.len() + 4);
            sample.gave_up()
                && !sample.has_printed_path
                && !is_written(witness)
                && (!own.is_empty() || does_little)
        }
    };
    is_missing.then(|| Finding::new(Mistake::NoSearch, place, Exhibit::Nothing))
}

fn impostor(witness: &Witness) -> Option<Finding> {
    let Witness { search, searches, .. } = witness;
    let twin = searches.iter().find(|it| it.task != search.task && outside::are_twins(it, search));
    let walk = witness.walk(Purpose::Sample);
    // A search that only calls another makes that one's calls, and one or two more.
    let calls = |walk: &Walk| walk.run.steps.len();
    let is_alike = walk.zip(other_sample(witness)).map(|(a, b)| calls(a).abs_diff(calls(b)) < 4);
    let Some(walk) = walk.filter(|it| !it.expansions.is_empty()) else {
        let mistake = outside::impostor(search, twin?).filter(|_| is_alike != Some(false))?;
        return Some(Finding::new(mistake, None, Exhibit::Nothing));
    };
    let is_by_level = witness.walks().all(|it| it.out_of_level().is_none());
    let is_breadth = is_by_level && walk.has_branched() && walk.rounds() <= 2;
    let is_never_long = search.basis().iter().all(|it| it.solution.is_none() || it.is_shortest());
    let mistake = match (search.task, twin.map(|it| it.task)) {
        (Task::Ids, twin) if is_breadth && (twin.is_some() || is_alike == Some(true)) => {
            Mistake::BfsForIds
        }
        (Task::Dfs, _) if is_breadth && is_never_long => Mistake::DfsIsBfs,
        (Task::Bfs, Some(Task::Ids)) if is_by_level && walk.rounds() > 2 => Mistake::IdsForBfs,
        // With a queueing rule of its own that is wrong, it is a slip, and its cases pay for it.
        (Task::Bfs, Some(Task::Dfs)) if !is_by_level && own_functions(witness).len() < 2 => {
            Mistake::DfsForBfs
        }
        _ => return None,
    };
    let place = own_functions(witness).last().map(|it| &it.place).or(walk.search());
    Some(Finding::new(mistake, place, Exhibit::Nothing))
}
