//! The first checkpoint: a board's moves and what they make of it, with or without a search.

use super::lead::{Lead, flaws};
use super::{Diagnosis, children, evidence, load};
use crate::judge::exam::Exam;
use crate::judge::moves;
use crate::judge::probe::{self, Probe, TINY};
use crate::judge::search::SearchResults;
use crate::judge::sight::{Roles, Run, Walk};
use crate::model::{Flaw, Task};

/// Gives each attempt its flaws. There is no diagnosis while an answer is lacking.
///
/// A search is watched if there is one. Otherwise the driver tries the functions one by one. A
/// list of moves that the program returns when it is asked for one is judged as well.
pub fn diagnose(search: &mut SearchResults, exam: &Exam) -> Option<Diagnosis> {
    let [bfs, tries] = [Task::Bfs, Task::Moves].map(|task| SearchResults::new(task, Vec::new()));
    let samples = [&bfs, &tries].map(|it| Probe::watch(TINY, &probe::sample(), it, exam));
    let samples: Vec<_> = samples.into_iter().collect::<Option<_>>()?;
    let has_solved = samples[0].0.solution.is_some();
    let layout = evidence::layout(samples.iter().filter_map(|it| it.1));
    let run = |(probe, trace): (_, Option<_>)| Some(Run::new(probe, trace?, &layout));
    let samples: Vec<_> = samples.into_iter().filter_map(run).collect();
    let has_search = samples.first().is_some_and(|sample| {
        Walk::new(sample, &Roles::of(std::slice::from_ref(sample))).expanded().len() > 1
    });

    let source = if has_search { &bfs } else { &tries };
    let puzzles = search.attempts.iter().map(|it| it.puzzle);
    let watched: Vec<_> =
        puzzles.map(|it| Probe::watch(&it.name, &it.board, source, exam)).collect();
    let mut runs: Vec<_> =
        watched.into_iter().collect::<Option<Vec<_>>>()?.into_iter().filter_map(run).collect();
    runs.extend(samples.into_iter().filter(|it| it.task() == source.task));
    let roles = Roles::of(&runs);
    let walks: Vec<_> = runs.iter().map(|run| Walk::new(run, &roles)).collect();
    let is_seen = has_solved || walks.iter().any(|walk| !walk.expansions.is_empty());

    let mut findings = Vec::new();
    for attempt in &mut search.attempts {
        moves::judge(attempt, exam.assignment, is_seen);
        let board = &attempt.puzzle.board;
        let walk = walks.iter().find(|it| it.run.probe.board == *board && board.walls().is_empty());
        let misread = || load::check(std::slice::from_ref(walk?), &layout);
        if let Some(finding) = misread().or_else(|| children::check(walk?, &walks)) {
            attempt.flaws.extend(attempt.flaws.is_empty().then_some(Flaw::WrongChildren));
            findings.push(finding);
        }
    }
    let lead = |finding| Lead { finding, flaws: flaws(search, |_, _| true) };
    let leads = findings.into_iter().take(1).map(lead).collect();
    Some(Diagnosis { leads, tried: vec![Task::Moves], ..Diagnosis::default() })
}
