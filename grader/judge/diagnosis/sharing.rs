//! A board that is changed where it should have been copied. Some programs change theirs on
//! purpose, so the proof is that the program works once a function is kept from it.

use super::children;
use super::evidence::{Evidence, Purpose};
use super::lead::boards;
use super::searching::has_searched;
use crate::judge::exam::Exam;
use crate::judge::probe::Probe;
use crate::judge::search::SearchResults;
use crate::judge::sight::{Run, Step, Walk, distinct};
use crate::model::{Caption, Finding, Mistake, Place, Repair};

/// No more functions than this are isolated, one after another.
const SUSPECTS: usize = 6;

/// The finding, and the repair that shows it. The outer `None` means that an answer is lacking.
pub fn mended(
    evidence: &Evidence,
    walks: &[Walk],
    searches: &[SearchResults],
    exam: &Exam,
) -> Option<Option<(Finding, Repair)>> {
    let has_failed = |walk: &&Walk| walk.run.probe.solution.is_none() && walk.run.probe.steps > 0;
    let failed = || walks.iter().filter(has_failed).filter(|_| exam.repair.is_none());
    let Some(walk) = failed().find(|it| first_change(it.run).is_some()).or(failed().next()) else {
        return Some(None);
    };
    let (run, change) = (walk.run, first_change(walk.run));
    let search = searches.iter().find(|it| it.task == run.task())?;
    // A failure that does not come again, or may be only slowness, proves nothing by going away.
    let control = Probe::ask(&run.probe.board, search, exam)?;
    if control.solution.is_some() || (control.ran_out() && change.is_none()) {
        return Some(None);
    }
    let found = |place, repair| Some(Some((finding(run, change, place), repair)));
    for (place, repair) in repairs(walk) {
        if Probe::ask(&run.probe.board, search, &exam.with(repair.clone()))?.solution.is_some() {
            return found(place, repair);
        }
    }
    // With a second mistake it still fails, but its boards come right.
    let is_sound = |walk: &Walk| {
        has_searched(walk) && children::check(walk, std::slice::from_ref(walk)).is_none()
    };
    let mut samples = walks.iter().zip(&evidence.purposes).filter(|it| *it.1 == Purpose::Sample);
    let is_spoilt = change.is_some() && !samples.any(|it| is_sound(it.0));
    for (place, repair) in repairs(walk).into_iter().take(2).filter(|_| is_spoilt) {
        if evidence.sample_is(is_sound, search, &exam.with(repair.clone()))? {
            return found(place, repair);
        }
    }
    Some(None)
}

/// Where no repair works: a call that gives several children, all of them the board that it was
/// given and has changed.
pub fn check(walks: &[Walk]) -> Option<Finding> {
    walks.iter().find_map(|Walk { run, .. }| {
        let is_spoilt = |step: &&Step| {
            let items = step.call.result.map_or(&[][..], |it| run.trace.parts(it));
            items.iter().filter(|&&it| run.holds_board(it)).count() > 1
                && step.became.is_some_and(|it| step.returned == [it])
        };
        let step = run.steps.iter().find(is_spoilt)?;
        Some(finding(run, Some(step), step.place))
    })
}

/// The first call that changed its board, from the inside.
fn first_change<'r, 'a>(run: &'r Run<'a>) -> Option<&'r Step<'a>> {
    let changed = || (0..run.steps.len()).filter(|&it| run.steps[it].became.is_some());
    let outer: Vec<_> = changed().take(50).flat_map(|it| run.around(it)).collect();
    changed().find(|it| !outer.contains(it)).map(|it| &run.steps[it])
}

/// What to try, the root cause first: what should have copied, and then what wrote.
fn repairs<'a>(walk: &Walk<'_, 'a>) -> Vec<(&'a Place, Repair)> {
    let (run, search, change) = (walk.run, walk.search(), first_change(walk.run));
    let steps = || run.steps.iter().filter(|it| it.given.is_some() && Some(it.place) != search);
    let copiers =
        steps().filter(|it| it.became.is_none() && it.returned.first() == it.given.as_ref());
    let changers = steps().filter(|it| it.became.is_some() && walk.roles.makes(it.place));
    let builders =
        steps().filter(|it| change.is_some() && !it.call.changed.is_empty() && !run.says_yes(it));
    let suspects = copiers.chain(change).chain(changers).chain(builders).map(|it| it.place);
    let longest = run.trace.functions.iter().max_by_key(|it| it.lines).map(|it| &it.place);
    let writers = change.map(|it| it.place).into_iter().chain(longest);
    let named = |repair: fn(String) -> Repair| {
        move |it: &'a Place| Some((it, repair(it.function.clone()?)))
    };
    let isolated = distinct(suspects).into_iter().take(SUSPECTS).filter_map(named(Repair::Isolate));
    isolated.chain(distinct(writers).into_iter().filter_map(named(Repair::CopyIn))).collect()
}

fn finding(run: &Run, change: Option<&Step>, culprit: &Place) -> Finding {
    let exhibit = match change.and_then(|it| it.given.zip(it.became)) {
        Some((given, became)) => {
            boards(run, &[(Caption::Given, given), (Caption::Afterwards, became)])
        }
        None => run.probe.exhibit(),
    };
    Finding::new(Mistake::ChangesBoard, Some(culprit), exhibit)
}
