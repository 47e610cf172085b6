//! All that is asked about one search that is there, from the plainest mistake to the subtlest.

use super::evidence::Purpose;
use super::lead::{FlawId, Lead, flaws, is_notation};
use super::witness::Witness;
use super::{outside, searching, stopping, unsolved};
use crate::judge::attempt::Attempt;
use crate::judge::marks::is_form;
use crate::judge::probe::{self, Probe};
use crate::judge::sight::{START, Walk};
use crate::model::{Area, Finding, Flaw, Mistake, Repair, Task, Verdict};

/// What an inquiry came to.
pub struct Outcome {
    pub leads: Vec<Lead>,
    /// Whether the search was seen to work, but for the leads and any mistake in the game.
    pub is_tried: bool,
}

/// There is none while an answer is lacking.
pub fn hold(witness: &Witness, is_game_right: bool) -> Option<Outcome> {
    let is_tried =
        witness.sample().solution.is_some() || witness.walks().any(searching::has_searched);
    let leads =
        witness.signs(|it| is_notation(it) || matches!(it, Mistake::NoExit | Mistake::Shape));
    let mut outcome = Outcome { leads, is_tried };
    if !is_game_right {
        let lead =
            |finding| Lead { finding, flaws: flaws(witness.search, |_, flaw| !is_form(flaw)) };
        outcome.leads.extend(second_mistakes(witness).map(lead));
        return Some(outcome);
    }
    let other_kind =
        witness.walks().find_map(searching::other_kind).filter(|_| witness.has_failed());
    let on_the_line = || searching::going_back(witness.walk(Purpose::Line)?);
    match other_kind.or_else(on_the_line).or_else(|| witness.walks().find_map(searching::circling))
    {
        Some(finding) => outcome.leads.push(witness.explaining_all(finding)),
        None => {
            for (subject, walk) in witness.failures() {
                let lead = look_into(witness, subject, walk, &mut outcome.is_tried)?;
                let is_new =
                    |lead: &Lead| outcome.leads.iter().all(|it| !lead.flaws.is_subset(&it.flaws));
                outcome.leads.extend(lead.filter(is_new));
            }
        }
    }
    if !witness.has_failed() {
        let sign = witness.sign(|it| it == Mistake::SolvedStart);
        outcome
            .leads
            .extend(sign.map(|it| Lead { finding: it.finding.within(Area::Answer), ..it }));
    }
    if !outcome.is_tried
        && let Some(lead) = outcome.leads.iter().find(|it| it.finding.area == Area::Goal)
    {
        outcome.is_tried = searches_without(witness, &lead.finding)?;
    }
    outcome.leads.extend(of_count(witness, &outcome.leads));
    Some(outcome)
}

/// What is wrong with the search on the graph that a wrong game gave it.
fn second_mistakes(witness: &Witness) -> impl Iterator<Item = Finding> {
    let walks = || witness.walks().filter(|it| it.is_steady() && witness.has_failed());
    let other_kind = walks().find_map(searching::other_kind);
    let is_ordered = witness.exam.assignment.prescribes_order && other_kind.is_none();
    let order = walks().filter(|_| is_ordered).find_map(searching::first_level_order);
    [other_kind, order, walks().find_map(searching::undercount)].into_iter().flatten()
}

/// The mistake that one failure shows, where the game is right as far as can be seen.
fn look_into(
    witness: &Witness,
    subject: &Probe,
    walk: Option<&Walk>,
    is_tried: &mut bool,
) -> Option<Option<Lead>> {
    if let Some(finding) = stopping::crash(subject, walk, witness.evidence) {
        return of_crash(witness, finding, is_tried).map(Some);
    } else if subject.verdict() == Verdict::WrongOrder {
        return Some(of_order(witness, subject));
    } else if subject.steps == 0 {
        let area =
            if walk.and_then(Walk::goal_found).is_some() { Area::Answer } else { Area::Search };
        let sign = witness.sign(|it| it == Mistake::SolvedStart);
        return Some(sign.map(|lead| Lead { finding: lead.finding.within(area), ..lead }));
    }
    let seen = seen_inside(witness, subject, walk);
    let is_unreturned = |it| matches!(it, Mistake::Printed | Mistake::NoParents);
    let known = witness.sign(|it| match &seen {
        Some(seen) => seen.area == Area::Answer && is_unreturned(it),
        // To find nothing is what many mistakes do. This one is seen to stay at the start.
        None if it == Mistake::NeverReset => {
            let is_stuck = |it: &Walk| it.expanded().len() < 2 && it.times_tested(START) > Some(0);
            !witness.others_fail() && walk.is_some_and(is_stuck)
        }
        None if it == Mistake::SolvedStart => false,
        None => is_unreturned(it) || matches!(it.area(), Area::Load | Area::Search | Area::Repeats),
    });
    let finding = match known.map(|it| it.finding).or(seen) {
        None if walk.is_none_or(|it| it.expansions.is_empty()) => {
            outside::of_game(witness, subject, is_tried)?
        }
        found => found,
    };
    let may_stop =
        witness.exam.assignment.allows_depth_limit && witness.search.longest_solved() > Some(1);
    let finding = finding.filter(|it| !(may_stop && it.mistake == Mistake::NoDeeper));
    Some(finding.map(|it| witness.explaining_all(it)))
}

/// A failure on the smallest board may end too soon to show its cause, which the sample then does.
fn seen_inside(witness: &Witness, subject: &Probe, walk: Option<&Walk>) -> Option<Finding> {
    let why = |walk, subject| unsolved::why(walk, subject, witness.others_fail());
    let sample = witness.walk(Purpose::Sample).filter(|it| it.run.probe.gave_up());
    (walk.and_then(|walk| why(walk, subject)))
        .or_else(|| stopping::spin(subject, walk?, witness.evidence))
        .or_else(|| sample.and_then(|walk| why(walk, &walk.run.probe)))
}

/// A crash explains the cases that crash there. The rest is tried with its line left out.
fn of_crash(witness: &Witness, mut finding: Finding, is_tried: &mut bool) -> Option<Lead> {
    if let Some(place) = finding.place.clone().filter(|_| !*is_tried) {
        let mended = witness.exam.with(Repair::SkipLine(place));
        let probe = Probe::ask(&probe::sample(), witness.search, &mended)?;
        *is_tried = probe.solution.is_some();
        // If only the count goes with the line, the line was for counting.
        if *is_tried && probe.count().is_some_and(|count| count < probe.steps as i64) {
            finding.area = Area::Count;
        }
    }
    let is_there = |flaw: &Flaw| matches!(flaw, Flaw::Crashed(it) if it.place == finding.place);
    Some(Lead { flaws: flaws(witness.search, |_, flaw| is_there(flaw)), finding })
}

/// Whether the search goes its way once a goal test that never ends says no.
fn searches_without(witness: &Witness, goal: &Finding) -> Option<bool> {
    let Some(function) = goal.place.as_ref().and_then(|it| it.function.clone()) else {
        return Some(false);
    };
    let mended = witness.exam.with(Repair::Silence(function));
    let is_sound = |it: &Walk| searching::has_searched(it) && searching::other_kind(it).is_none();
    witness.evidence.sample_is(is_sound, witness.search, &mended)
}

/// Only paths that are all shortest show that the order alone is wrong.
fn of_order(witness: &Witness, subject: &Probe) -> Option<Lead> {
    let attempts = witness.search.basis();
    if attempts.iter().any(|it| it.reply.written().is_some() && !it.is_shortest()) {
        return None;
    }
    let known = witness.sign(|it| it.area() == Area::Order);
    let mistake = known.map_or(Mistake::WrongOrder, |it| it.finding.mistake);
    // A stack is filled last move first on purpose.
    let is_shared = witness.task() == Task::Bfs || witness.others_fail();
    let finding = match witness.walks().find_map(searching::order).filter(|_| is_shared) {
        Some((place, exhibit)) => Finding::new(mistake, Some(place), exhibit),
        None => Finding::new(mistake, witness.place(), subject.exhibit()),
    };
    Some(witness.explaining_all(finding))
}

/// What is wrong with counts beside right paths, where none of the `leads` accounts for it.
fn of_count(witness: &Witness, leads: &[Lead]) -> Option<Lead> {
    let counts = flaws(witness.search, |_, flaw| matches!(flaw, Flaw::Count { .. }));
    let is_explained = |id: &FlawId| leads.iter().any(|it| it.flaws.contains(id));
    let is_about_counts = |it: Mistake| {
        matches!(it.area(), Area::Count | Area::Repeats | Area::Order | Area::Search)
            && it != Mistake::SolvedStart
    };
    let is_open =
        |lead: &Lead| lead.flaws.iter().all(|id| counts.contains(id) && !is_explained(id));
    let known = witness.sign(is_about_counts).filter(|it| is_open(it) && !witness.has_failed());
    if known.is_some() || counts.iter().all(is_explained) {
        return known;
    }
    let first = |is: fn(&Attempt) -> bool| witness.search.basis().iter().find(|it| is(it));
    let (mistake, attempt) = (first(|it| it.has_impossible_count())
        .map(|it| (Mistake::ImpossibleCount, it)))
    .or_else(|| Some((Mistake::OtherCounting, first(|it| it.has_unwanted_count())?)))?;
    let exhibit = Probe::of(attempt, witness.task(), witness.exam).exhibit();
    Some(witness.explaining_all(Finding::new(mistake, witness.place(), exhibit)))
}
