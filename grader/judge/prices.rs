//! Marks as a teaching assistant does: a mistake is charged once, however many cases it spoils.

use std::collections::BTreeSet;

use super::diagnosis::{Diagnosis, FlawId, Lead};
use super::exam::Exam;
use super::marks::mark;
use super::search::SearchResults;
use crate::course::{Marking, round};
use crate::model::{Charge, Finding, Task};

/// What a program loses, and for what.
#[derive(Default)]
pub struct Bill {
    pub findings: Vec<Finding>,
    /// What its cases lose for flaws that no finding explains.
    pub unexplained: f64,
    /// What is lost in full, and might not be if a person tried the rest of the program.
    pub doubtful: f64,
    /// The part of that in searches that the student was seen to have written.
    pub doubtful_in_written: f64,
    /// The searches whose failures are explained, with the rest shown to work.
    pub settled: Vec<Task>,
}

impl Bill {
    pub fn total(&self) -> f64 {
        self.unexplained + self.findings.iter().map(|it| it.cost).sum::<f64>()
    }
}

/// What the cases would lose if they had only the flaws that are `counted`.
pub fn loss(searches: &[SearchResults], exam: &Exam, counted: impl Fn(FlawId) -> bool) -> f64 {
    let mut loss = 0.0;
    for search in searches {
        for (at, attempt) in search.attempts.iter().enumerate() {
            let flaws =
                attempt.flaws.iter().enumerate().filter(|it| counted((search.task, at, it.0)));
            let flaws: Vec<_> = flaws.map(|it| it.1.clone()).collect();
            loss +=
                exam.worth(attempt.puzzle) * (1.0 - mark(&flaws, &exam.course.settings.shares).1);
        }
    }
    loss
}

/// The most that a finding costs once the rest is shown to work.
pub fn price(finding: &Finding, exam: &Exam) -> f64 {
    let settings = &exam.course.settings;
    match settings.marking {
        Marking::Mistakes => settings.prices.percent(finding.area) / 100.0 * exam.max_score(),
        Marking::Cases => f64::INFINITY,
    }
}

pub fn bill(diagnosis: Diagnosis, searches: &[SearchResults], exam: &Exam) -> Bill {
    let Diagnosis { leads, tried, written, .. } = diagnosis;
    let by_cases = exam.course.settings.marking == Marking::Cases;
    let is_whole = |lead: &&Lead| lead.finding.charge == Charge::WholeSearch;
    let absent: Vec<_> = leads.iter().filter(is_whole).map(|it| it.finding.cases[0].1).collect();
    let lost = |counted: &dyn Fn(FlawId) -> bool| {
        loss(searches, exam, |id| !absent.contains(&id.0) && counted(id))
    };
    // A flaw beside a legal solution needs no more proof that the rest works.
    let is_tried = |&(task, at, _): &FlawId| {
        tried.contains(&task)
            || searches.iter().any(|it| it.task == task && it.attempts[at].solution.is_some())
    };
    let explained: BTreeSet<FlawId> = leads.iter().flat_map(|it| &it.flaws).copied().collect();
    let forgiven = |id: FlawId| explained.contains(&id) && is_tried(&id);

    let mut bill = Bill { unexplained: lost(&|id| !explained.contains(&id)), ..Bill::default() };
    bill.doubtful = lost(&|id| !forgiven(id));
    bill.doubtful_in_written = lost(&|id| !forgiven(id) && written.contains(&id.0));
    let (mut pool, mut untried) =
        (lost(&|_| true) - bill.doubtful, bill.doubtful - bill.unexplained);
    for Lead { mut finding, flaws } in leads {
        if finding.charge == Charge::WholeSearch {
            let task = finding.cases[0].1;
            let whole = exam.max_score() / searches.len() as f64;
            finding.cost =
                round(if by_cases { loss(searches, exam, |id| id.0 == task) } else { whole });
        } else {
            let once = lost(&|id| flaws.contains(&id) && forgiven(id))
                .min(price(&finding, exam))
                .min(pool);
            let in_full = lost(&|id| flaws.contains(&id) && !forgiven(id)).min(untried);
            (pool, untried) = (pool - once, untried - in_full);
            finding.cost = round(once + in_full);
            finding.cases = cases(&flaws, searches, &absent);
            finding.charge = if in_full > 1e-9 { Charge::Untried } else { Charge::Once };
        }
        if by_cases {
            finding.charge = Charge::ByCases;
        }
        bill.findings.push(finding);
    }
    bill.settled = tried
        .into_iter()
        .filter(|task| explained.iter().any(|id| id.0 == *task))
        .chain(absent)
        .collect();
    bill
}

pub fn cases(
    flaws: &BTreeSet<FlawId>,
    searches: &[SearchResults],
    absent: &[Task],
) -> Vec<(String, Task)> {
    let attempts: BTreeSet<_> = flaws.iter().map(|&(task, at, _)| (task, at)).collect();
    let named = |(task, at): (Task, usize)| {
        let search = searches.iter().find(|it| it.task == task && !absent.contains(&task))?;
        Some((search.attempts[at].puzzle.name.clone(), task))
    };
    attempts.into_iter().filter_map(named).collect()
}
