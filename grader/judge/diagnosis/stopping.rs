//! Where a program was when it crashed or went round for ever, and which part of it that is.

use super::evidence::{Evidence, Purpose};
use super::searching::AGAIN;
use crate::judge::attempt::Attempt;
use crate::judge::probe::Probe;
use crate::judge::reply::Reply;
use crate::judge::search::SearchResults;
use crate::judge::sight::{Roles, Step, Walk, is_truth};
use crate::model::{Area, Cause, Crash, Finding, Flaw, Mistake, Verdict};

/// The error that keeps a program from being loaded or called, if every case has it.
pub fn at_the_start<'s>(searches: &'s [SearchResults]) -> Option<&'s Crash> {
    let crash = |attempt: &'s Attempt| {
        let Reply::Failed(Flaw::Crashed(crash)) = &attempt.reply else { return None };
        let is_unloaded = matches!(
            crash.cause,
            Cause::DoesNotCompile { .. }
                | Cause::DoesNotBuild
                | Cause::NoFunction { .. }
                | Cause::MissingModule(_)
        );
        // An error at the top level is usual. It matters only if something is missing for it.
        let is_undefined = ["undefined", "not defined"].iter().any(|it| crash.said.contains(it));
        match crash.while_loading.as_deref() {
            Some(first) if is_unloaded || is_undefined => Some(first),
            _ => is_unloaded.then_some(crash),
        }
    };
    let crashes: Option<Vec<_>> = searches.iter().flat_map(|it| it.basis()).map(crash).collect();
    crashes?.first().copied().filter(|it| !matches!(it.cause, Cause::NotForSbcl | Cause::Refused))
}

/// The finding for a crash of `subject`.
pub fn crash(subject: &Probe, walk: Option<&Walk>, evidence: &Evidence) -> Option<Finding> {
    let crash = subject.crash()?;
    let area = if crash.said.contains("unhashable") {
        Area::Repeats
    } else {
        area(subject, walk, evidence)
    };
    Some(Finding::new(Mistake::Crashes, crash.place.as_ref(), subject.exhibit()).within(area))
}

/// The finding for a loop that goes on without expanding any more boards. A search that is only
/// slow is still expanding them when it is stopped.
pub fn spin(subject: &Probe, walk: &Walk, evidence: &Evidence) -> Option<Finding> {
    let (run, place) = (walk.run, walk.run.trace.spinning.as_ref().filter(|_| subject.ran_out())?);
    let spinning = run
        .steps
        .iter()
        .rposition(|it| it.call.unfinished && it.place.function == place.function)?;
    let is_inside = |step| step == spinning || run.around(step).any(|it| it == spinning);
    let inside = walk.expansions.iter().filter(|it| is_inside(it.step)).count();
    let is_idle = inside <= 1 && walk.has_all && !walk.expansions.is_empty();
    let is_tiny = subject.steps < 3 && walk.expansions.len() < AGAIN;
    let finding = Finding::new(Mistake::Spins, Some(place), subject.exhibit());
    (is_idle || is_tiny).then(|| finding.within(area(subject, Some(walk), evidence)))
}

/// The part of the program that a run had got to when it stopped.
fn area(subject: &Probe, walk: Option<&Walk>, evidence: &Evidence) -> Area {
    let all_stop = |purpose| {
        let stopped: Vec<_> =
            evidence.probes(purpose).map(|it| it.verdict() <= Verdict::Crash).collect();
        stopped.len() > 1 && stopped.iter().all(|&it| it)
    };
    // What stops every search is in the game, and what stops them on a solved start is no move.
    let is_alike = |it: &Probe| {
        it.task != subject.task
            && it.crash().is_some_and(|it| Some(&it.place) == subject.crash().map(|it| &it.place))
    };
    let is_shared = all_stop(Purpose::Sample) || evidence.subjects.iter().any(is_alike);
    let from_outside = match (is_shared, all_stop(Purpose::Solved)) {
        (true, true) => Area::Load,
        (true, false) => Area::Moves,
        (false, _) => Area::Search,
    };
    let Some(walk @ Walk { run, roles, .. }) = walk else { return from_outside };
    let going_on = || {
        let steps = run.steps.iter().enumerate().rev();
        steps.filter(|(_, it)| it.call.unfinished && it.call.result.is_none())
    };
    if let Some(area) = going_on().find_map(|(_, step)| role(step, roles)) {
        return area;
    } else if walk.goal_found().is_some() {
        return Area::Answer;
    }
    let Some((at, step)) = going_on().find(|(_, it)| it.given.is_some()) else {
        let is_loading = going_on().any(|(_, it)| {
            run.has_file(it) && it.call.arguments.len() <= 2 && it.call.parent.is_some()
        });
        return if is_loading && !run.has_boards() {
            Area::Load
        } else if run.has_boards() {
            Area::Search
        } else {
            from_outside
        };
    };
    // A function that never ends has no role yet, so it is told by what it was given.
    let is_search = run.steps.iter().any(|it| {
        it.call.parent == Some(at) && role(it, roles).is_some_and(|it| it != Area::Apply)
    });
    let lists =
        run.steps[..at].iter().filter(|it| it.given == step.given && it.returned.is_empty());
    let moves: Vec<_> =
        lists.filter_map(|it| it.call.result).flat_map(|it| run.trace.parts(it)).collect();
    let is_move = |it: &usize| moves.contains(&it) && !run.trace.parts(*it).is_empty();
    let has_said_yes =
        run.steps[..at].iter().rfind(|it| is_truth(run, it)).is_some_and(|it| run.says_yes(it));
    match from_outside {
        _ if is_search || walk.search() == Some(step.place) => Area::Search,
        _ if step.call.arguments.iter().any(is_move) => Area::Apply,
        Area::Load if has_said_yes => Area::Answer,
        Area::Load if roles.goals.is_empty() => Area::Goal,
        Area::Load => Area::Search,
        area => area,
    }
}

fn role(step: &Step, roles: &Roles) -> Option<Area> {
    match step.place {
        it if roles.goals.contains(&it) => Some(Area::Goal),
        it if roles.expands(it) => Some(Area::Moves),
        it if roles.makes(it) && !roles.listers.is_empty() => Some(Area::Apply),
        _ => None,
    }
}
