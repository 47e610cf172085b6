//! Finds the mistakes of a program that has failed, by looking at what it does.
//!
//! `evidence` shrinks the boards that it fails on and has it watched. The game is held against the
//! rules first (`load`, `sharing`, `results`, `children`, `goal`). Then each search is looked for
//! (`absence`) and held against its kind (`inquiry`, with `searching`, `unsolved` and `stopping`).
//! Where nothing can be seen inside, `outside` goes by the answers.

mod absence;
mod botch;
pub mod checkpoint;
mod children;
mod deciding;
mod evidence;
mod goal;
mod inquiry;
mod lead;
mod load;
mod outside;
mod results;
mod searching;
mod sharing;
mod stopping;
mod unsolved;
mod witness;

use evidence::Evidence;
pub use lead::{FlawId, Lead};
use lead::{can_cause, flaws};
use witness::Witness;

use super::exam::Exam;
use super::holds;
use super::probe::Probe;
use super::search::SearchResults;
use super::sight::{Roles, Walk};
use crate::model::{Area, Charge, Finding, Mistake, Repair, Task};

/// What was found out about a program.
#[derive(Default)]
pub struct Diagnosis {
    /// The root cause first.
    pub leads: Vec<Lead>,
    /// The searches that were shown to work but for the leads.
    pub tried: Vec<Task>,
    /// Those that the student has set about, whether or not they could be tried.
    pub written: Vec<Task>,
    /// A repair that puts the first lead right. The program is to be judged again with it.
    pub repair: Option<Repair>,
}

// ANCHOR: diagnose
/// There is none while an answer is lacking.
pub fn diagnose(searches: &[SearchResults], exam: &Exam) -> Option<Diagnosis> {
    let mut diagnosis = Diagnosis::default();
    if !outside::has_failed(searches) {
        return Some(diagnosis);
    } else if let Some(crash) = stopping::at_the_start(searches) {
        let exhibit = Probe::of(&searches[0].basis()[0], searches[0].task, exam).exhibit();
        diagnosis.add(Finding::new(Mistake::DoesNotLoad, crash.place.as_ref(), exhibit), searches);
        return Some(diagnosis);
    } else if holds::not_tried(searches).is_some() {
        return Some(diagnosis);
    }
    let evidence = Evidence::gather(searches, exam)?;
    let roles = Roles::of(&evidence.runs);
    let walks: Vec<_> = evidence.runs.iter().map(|run| Walk::new(run, &roles)).collect();
    let mended = match results::mended(&walks, searches, exam)? {
        None => sharing::mended(&evidence, &walks, searches, exam)?,
        found => found,
    };
    if let Some((finding, repair)) = mended {
        diagnosis.add(finding, searches);
        return Some(Diagnosis { repair: Some(repair), ..diagnosis });
    }
    let game = game(&walks, &evidence);
    let is_game_right = game.is_empty();
    game.into_iter().for_each(|finding| diagnosis.add(finding, searches));
    for search in searches {
        let witness = Witness { search, searches, evidence: &evidence, all_walks: &walks, exam };
        diagnosis.hear(&witness, is_game_right)?;
    }
    if children::is_barely_begun(&walks) {
        diagnosis.tried.clear();
    }
    Some(diagnosis)
}
// ANCHOR_END: diagnose

/// The mistakes in the game. One that leaves no board right hides any other.
fn game(walks: &[Walk], evidence: &Evidence) -> Vec<Finding> {
    let fails = |walk: &Walk| evidence.subjects.iter().any(|it| it.task == walk.run.task());
    // Where one search works, a fault elsewhere than on the boards that fail may do no harm.
    let suspect = if walks.iter().all(fails) { walks } else { &walks[..evidence.failures()] };
    let fatal = load::check(suspect, &evidence.layout).or_else(|| sharing::check(suspect));
    if let Some(finding) = fatal.or_else(|| results::check(walks)) {
        return vec![finding];
    }
    let children = suspect.iter().find_map(|walk| children::check(walk, walks));
    let goal = goal::check(suspect, children.is_none());
    children.into_iter().chain(goal).collect()
}

impl Diagnosis {
    /// Adds what is wrong with one search. It gives `None` while an answer is lacking.
    fn hear(&mut self, witness: &Witness, is_game_right: bool) -> Option<()> {
        let task = witness.task();
        if let Some(finding) = absence::check(witness) {
            let cases = witness.search.basis().iter().map(|it| (it.puzzle.name.clone(), task));
            let finding =
                Finding { charge: Charge::WholeSearch, cases: cases.collect(), ..finding };
            self.leads.push(Lead { finding, flaws: flaws(witness.search, |_, _| true) });
            return Some(());
        }
        let outcome = inquiry::hold(witness, is_game_right)?;
        outcome.leads.into_iter().for_each(|lead| self.merge(lead));
        self.tried.extend(outcome.is_tried.then_some(task));
        self.written.extend(absence::is_written(witness).then_some(task));
        Some(())
    }

    /// Adds a finding that explains every flaw of these searches that it can cause.
    fn add(&mut self, finding: Finding, searches: &[SearchResults]) {
        let caused = |search| flaws(search, |_, flaw| can_cause(finding.mistake, flaw));
        let flaws = searches.iter().flat_map(caused).collect();
        self.merge(Lead { finding, flaws });
    }

    /// Two searches that show one mistake are charged for it once.
    fn merge(&mut self, lead: Lead) {
        let function = |it: &Finding| it.place.as_ref().map(|it| it.function.clone());
        let is_same = |known: &&mut Lead| {
            let (known, new) = (&known.finding, &lead.finding);
            match new.mistake {
                _ if known.charge == Charge::WholeSearch => false,
                _ if matches!(new.area, Area::Order | Area::Count) => known.area == new.area,
                Mistake::Crashes | Mistake::Spins => {
                    known.mistake == new.mistake
                        && (function(known) == function(new) || new.area == Area::Repeats)
                }
                mistake => known.mistake == mistake,
            }
        };
        match self.leads.iter_mut().find(is_same) {
            Some(known) => known.flaws.extend(lead.flaws),
            None => self.leads.push(lead),
        }
    }
}
