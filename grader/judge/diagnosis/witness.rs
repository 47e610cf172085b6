//! All that was seen of one search, beside what was seen of the others.

use super::evidence::{Evidence, Purpose};
use super::lead::{Lead, can_cause, flaws};
use crate::judge::attempt::Attempt;
use crate::judge::exam::Exam;
use crate::judge::probe::Probe;
use crate::judge::search::SearchResults;
use crate::judge::sight::Walk;
use crate::model::{Area, Finding, Mistake, Place, Task};

pub struct Witness<'w, 'a> {
    pub search: &'w SearchResults<'a>,
    pub searches: &'w [SearchResults<'a>],
    pub evidence: &'w Evidence<'a>,
    /// One for each of the evidence's runs.
    pub all_walks: &'w [Walk<'w, 'a>],
    pub exam: &'w Exam<'a>,
}

impl<'w, 'a> Witness<'w, 'a> {
    pub fn task(&self) -> Task {
        self.search.task
    }

    fn watched(&self, is_own: bool) -> impl Iterator<Item = (Purpose, &'w Walk<'w, 'a>)> {
        let all = self.evidence.purposes.iter().copied().zip(self.all_walks);
        all.filter(move |(_, walk)| (walk.run.task() == self.task()) == is_own)
    }

    pub fn walks(&self) -> impl Iterator<Item = &'w Walk<'w, 'a>> {
        self.watched(true).map(|it| it.1)
    }

    pub fn walk(&self, purpose: Purpose) -> Option<&'w Walk<'w, 'a>> {
        self.watched(true).find(|it| it.0 == purpose).map(|it| it.1)
    }

    /// The other searches' walks.
    pub fn others(&self) -> impl Iterator<Item = (Purpose, &'w Walk<'w, 'a>)> {
        self.watched(false)
    }

    /// The smallest boards that it fails on, each with its walk.
    pub fn failures(&self) -> impl Iterator<Item = (&'w Probe, Option<&'w Walk<'w, 'a>>)> {
        let all = self.evidence.subjects.iter().enumerate();
        let own = all.filter(|(_, subject)| subject.task == self.task());
        own.map(|(number, subject)| (subject, self.walk(Purpose::Subject(number))))
    }

    pub fn has_failed(&self) -> bool {
        self.failures().next().is_some()
    }

    pub fn others_fail(&self) -> bool {
        self.evidence.subjects.iter().any(|it| it.task != self.task())
    }

    pub fn sample(&self) -> &'w Probe {
        let mut samples = self.evidence.probes(Purpose::Sample);
        samples.find(|it| it.task == self.task()).expect("each search is given the sample")
    }

    /// The function that does the searching.
    pub fn place(&self) -> Option<&'a Place> {
        self.walk(Purpose::Sample)?.search()
    }

    /// A lead that explains every flaw of this search that the mistake can cause.
    pub fn explaining_all(&self, finding: Finding) -> Lead {
        Lead { flaws: flaws(self.search, |_, flaw| can_cause(finding.mistake, flaw)), finding }
    }

    /// A lead for each mistake that the answers show by themselves, if it is `such`.
    pub fn signs(&self, such: impl Fn(Mistake) -> bool) -> Vec<Lead> {
        let lead = |(mistake, puzzles): &(Mistake, Vec<String>)| {
            let shows = |it: &Attempt| puzzles.contains(&it.puzzle.name);
            // A wrong path says more than a wrong count.
            let first =
                self.search.basis().iter().filter(|it| shows(it)).min_by_key(|it| it.is_right())?;
            let exhibit = Probe::of(first, self.task(), self.exam).exhibit();
            let is_in_search = matches!(mistake.area(), Area::Search | Area::Repeats | Area::Count);
            let finding = Finding::new(*mistake, self.place().filter(|_| is_in_search), exhibit);
            let flaws = flaws(self.search, |it, flaw| shows(it) && can_cause(*mistake, flaw));
            Some(Lead { finding, flaws })
        };
        self.search.signs.iter().filter(|it| such(it.0)).filter_map(lead).collect()
    }

    pub fn sign(&self, such: impl Fn(Mistake) -> bool) -> Option<Lead> {
        self.signs(such).into_iter().next()
    }
}
