//! Gathers what there is to see of a program that has failed: the smallest boards that it fails
//! on, and traces of it on those and on three boards that every program is given.

use crate::judge::attempt::Attempt;
use crate::judge::exam::Exam;
use crate::judge::marks::path_verdict;
use crate::judge::probe::{self, Probe, TINY};
use crate::judge::search::SearchResults;
use crate::judge::sight::{Layout, Roles, Run, Walk, distinct};
use crate::model::{Trace, Verdict};

/// No more ways of failing than this are looked into, for one search.
const SUBJECTS: usize = 3;

/// Why a run was watched.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// The program fails on it. This is the number of the subject.
    Subject(usize),
    /// It has every kind of vehicle and move.
    Sample,
    /// The goal test has to say yes of it.
    Solved,
    /// On it, any check for repeats at all keeps a search from going back.
    Line,
}

pub struct Evidence<'a> {
    /// For each search and each way in which it fails, the smallest board that was found.
    pub subjects: Vec<Probe>,
    /// The answers of the runs that were to be watched, which every language gives.
    probes: Vec<(Purpose, Probe)>,
    pub layout: Layout,
    pub runs: Vec<Run<'a>>,
    pub purposes: Vec<Purpose>,
}

impl<'a> Evidence<'a> {
    /// There is none while an answer is lacking.
    pub fn gather(searches: &[SearchResults], exam: &Exam<'a>) -> Option<Self> {
        let (mut subjects, mut asked) = (Vec::new(), Vec::new());
        for search in searches {
            for attempt in failures(search) {
                let probe = Probe::of(attempt, search.task, exam).shrunk(search, exam)?;
                let watched = Probe::watch(&probe.case.puzzle, &probe.board, search, exam);
                asked.push((Purpose::Subject(subjects.len()), watched));
                subjects.push(probe);
            }
        }
        for search in searches {
            let boards = [
                (Purpose::Sample, probe::sample()),
                (Purpose::Solved, probe::alone(0)),
                (Purpose::Line, probe::alone(4)),
            ];
            asked.extend(
                boards.into_iter().map(|(why, it)| (why, Probe::watch(TINY, &it, search, exam))),
            );
        }
        let watched = asked.into_iter().map(|(purpose, answer)| Some((purpose, answer?)));
        let watched: Vec<(Purpose, (Probe, Option<&Trace>))> = watched.collect::<Option<_>>()?;
        let samples = watched.iter().filter(|it| it.0 == Purpose::Sample);
        let layout = layout(samples.filter_map(|it| it.1.1));
        let probes = watched.iter().map(|(why, it)| (*why, it.0.clone())).collect();
        let run = |(why, (probe, trace)): (_, (_, Option<_>))| {
            Some((why, Run::new(probe, trace?, &layout)))
        };
        let (purposes, runs) = watched.into_iter().filter_map(run).unzip();
        Some(Self { subjects, probes, layout, runs, purposes })
    }

    /// Whether the walk that a mended program takes on the sample is `such`.
    pub fn sample_is(
        &self,
        such: impl Fn(&Walk) -> bool,
        search: &SearchResults,
        mended: &Exam,
    ) -> Option<bool> {
        let (probe, trace) = Probe::watch(TINY, &probe::sample(), search, mended)?;
        Some(
            trace
                .map(|it| [Run::new(probe, it, &self.layout)])
                .is_some_and(|runs| such(&Walk::new(&runs[0], &Roles::of(&runs)))),
        )
    }

    /// How many of the runs, which come first, are of boards that the program fails on.
    pub fn failures(&self) -> usize {
        self.purposes.partition_point(|it| matches!(it, Purpose::Subject(_)))
    }

    pub fn probes(&self, purpose: Purpose) -> impl Iterator<Item = &Probe> {
        self.probes.iter().filter(move |it| it.0 == purpose).map(|it| &it.1)
    }
}

/// How the program keeps its boards, by the fullest of these traces of the sample.
pub fn layout<'t>(samples: impl Iterator<Item = &'t Trace>) -> Layout {
    let fullest = samples.max_by_key(|trace| trace.calls.len());
    fullest.map(|trace| Layout::learn(trace, &probe::sample())).unwrap_or_default()
}

/// The easiest case with each verdict, where the path itself is wrong.
fn failures<'s, 'a>(search: &'s SearchResults<'a>) -> Vec<&'s Attempt<'a>> {
    let verdict = |it: &Attempt| {
        let worst = path_verdict(&it.flaws);
        let is_plain = it.puzzle.board.walls().is_empty() && it.puzzle.expected.steps().is_some();
        (is_plain && (Verdict::Timeout..=Verdict::WrongOrder).contains(&worst)).then_some(worst)
    };
    // A solved start tells little, so it is taken last.
    let (solved, mut attempts): (Vec<_>, Vec<_>) =
        search.basis().iter().partition(|it| it.puzzle.board.is_solved());
    attempts.extend(solved);
    let verdicts = distinct(attempts.iter().filter_map(|it| verdict(it)));
    let first = |wanted| attempts.iter().copied().find(|it| verdict(it) == Some(wanted));
    verdicts.into_iter().take(SUBJECTS).filter_map(first).collect()
}
