//! Holds the board that a program read against the file that it was given.

use super::lead::boards;
use crate::judge::sight::{Layout, Run, START, Walk};
use crate::model::{Caption, Exhibit, Finding, Mistake, Place};

pub fn check(walks: &[Walk], layout: &Layout) -> Option<Finding> {
    walks.iter().find_map(misread).or_else(|| walks.iter().find_map(|it| turned(it, layout)))
}

/// A run in which no board is the start, or one that its vehicles could make.
fn misread(walk: &Walk) -> Option<Finding> {
    let run = walk.run;
    let mut seen =
        run.steps.iter().flat_map(|it| it.given.map_or(it.made.clone(), |given| vec![given]));
    let first = walk.expansions.first().map(|it| it.board);
    let loaded = first.or_else(|| run.steps.iter().rev().find_map(|step| step.given))?;
    // A grid of the program's own, such as of the cells that are taken, has no goal car in it.
    let (pieces, file) = (&run.picture(loaded).pieces, &run.picture(START).pieces);
    let goal = file.iter().find(|it| it.name == "g")?;
    let has_names =
        pieces.iter().any(|it| it.name.starts_with(['g', 'G']) || it.spots == goal.spots)
            || pieces.iter().all(|piece| file.iter().any(|it| it.name == piece.name));
    (has_names && seen.all(|id| run.board(id).is_none())).then(|| {
        let exhibit = boards(run, &[(Caption::File, START), (Caption::Loaded, loaded)]);
        Finding::new(Mistake::Misread, loader(run, loaded), exhibit)
    })
}

/// A grid may be kept by column, but then the goal test has to know it.
fn turned(walk: &Walk, layout: &Layout) -> Option<Finding> {
    let run = walk.run;
    let is_missed = run.probe.steps == 0 && run.probe.solution.is_none();
    (layout.by_column && walk.roles.goals.is_empty() && is_missed).then(|| {
        let loaded = run.picture(START).transposed().grid();
        let exhibit =
            Exhibit::Boards(vec![(Caption::File, run.grid(START)), (Caption::Loaded, loaded)]);
        Finding::new(Mistake::Misread, loader(run, START), exhibit)
    })
}

/// The innermost function that first made `board`.
fn loader<'a>(run: &Run<'a>, board: usize) -> Option<&'a Place> {
    let makes =
        |&step: &usize| run.steps[step].made.contains(&board) && run.steps[step].given.is_none();
    let reads = |it: &usize| run.has_file(&run.steps[*it]) || !run.steps[*it].returned.is_empty();
    let outer = (0..run.steps.len()).find(makes).filter(reads)?;
    let inside = |step: &usize| run.around(*step).any(|it| it == outer);
    let inner = (outer..run.steps.len()).filter(makes).rfind(inside);
    Some(run.steps[inner.unwrap_or(outer)].place)
}
