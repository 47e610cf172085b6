//! A function of the game that has no `return`, so that the search never gets a second board.

use crate::judge::exam::Exam;
use crate::judge::probe::{self, Probe};
use crate::judge::search::SearchResults;
use crate::judge::sight::{START, Step, Walk};
use crate::model::{Area, Datum, Finding, Mistake, Repair};

/// The finding, if it is also put right by a `return`. The outer `None` means that an answer is lacking.
pub fn mended(
    walks: &[Walk],
    searches: &[SearchResults],
    exam: &Exam,
) -> Option<Option<(Finding, Repair)>> {
    let finding = check(walks).filter(|_| exam.repair.is_none());
    let function = finding.as_ref().and_then(|it| it.place.as_ref()?.function.clone());
    let Some((finding, repair)) = finding.zip(function.map(Repair::Return)) else {
        return Some(None);
    };
    let probe = Probe::ask(&probe::sample(), &searches[0], &exam.with(repair.clone()))?;
    Some(probe.solution.map(|_| (finding, repair)))
}

pub fn check(walks: &[Walk]) -> Option<Finding> {
    if walks.iter().any(|walk| !walk.edges.is_empty() || walk.expanded().len() > 1) {
        return None;
    }
    walks.iter().find_map(|walk| {
        let (run, crash) = (walk.run, walk.run.probe.crash()?);
        let gives_nothing = |step: &Step| {
            let is_nothing = |it: usize| run.trace.values[it] == Datum::Nothing;
            step.call.changed.is_empty() && step.call.result.is_some_and(is_nothing)
        };
        let calls = |of: usize| run.steps.iter().filter(move |it| it.call.function == of);
        let is_blamed = crash.said.contains("NoneType");
        let area = |step: &Step| match (step.given, walk.expansions.is_empty()) {
            (None, true) if is_blamed && run.has_file(step) && !run.has_boards() => {
                Some(Area::Load)
            }
            (Some(START), true) if is_blamed && crash.said.contains("iterable") => {
                Some(Area::Moves)
            }
            (Some(START), false) if step.call.arguments.len() > 1 => {
                let is_each = calls(step.call.function).count() == run.children(START).len();
                (is_blamed || is_each).then_some(Area::Apply)
            }
            _ => None,
        };
        let mut silent =
            run.steps.iter().rev().filter(|it| calls(it.call.function).all(gives_nothing));
        let (step, area) = silent.find_map(|step| Some((step, area(step)?)))?;
        Some(Finding::new(Mistake::NoResult, Some(step.place), run.probe.exhibit()).within(area))
    })
}
