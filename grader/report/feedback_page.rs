//! One student's page. The template is given only what that student may read.

use anyhow::Result;
use rush_hour::view;
use serde::Serialize;

use super::class::{Row, case_name, word};
use super::html::{render, tone};
use super::text::{
    Sum, case_names, earned, failures, follows_from, partial_warning, remarks, sums,
};
use super::words;
use crate::model::{Attachment, Case, Finding, Paths};

/// The most failures that get a drawn board. One mistake tends to fail many cases alike.
const FIGURES: usize = 4;

#[derive(Serialize)]
struct Page<'a> {
    name: &'a str,
    partial: Option<String>,
    held: bool,
    reason: Option<String>,
    sums: Vec<Sum>,
    comment: &'a str,
    findings: Vec<Shown>,
    cases: Vec<Line>,
    failures: Vec<Failure<'a>>,
    remarks: Vec<String>,
    attachments: &'a [Attachment],
}

#[derive(Serialize)]
struct Shown {
    headline: String,
    exhibit: String,
    advice: String,
    cost: String,
    cases: usize,
}

#[derive(Serialize)]
struct Line {
    case: String,
    verdict: String,
    tone: &'static str,
    earned: String,
    /// The number of the failure that explains it.
    failure: Option<usize>,
}

#[derive(Serialize)]
struct Failure<'a> {
    number: usize,
    /// The number of the finding that it is folded under, or 0.
    finding: usize,
    cases: String,
    verdict: String,
    tone: &'static str,
    feedback: &'a str,
    figure: Option<String>,
}

pub fn page(row: &Row, partial: Option<&str>) -> Result<Vec<u8>> {
    let (grade, groups) = (&row.record.grade, failures(row));
    let mut room = 0..FIGURES;
    let failures = groups.iter().zip(1..).map(|((feedback, cases), number)| Failure {
        number,
        finding: follows_from(row, cases[0]).map_or(0, |index| index + 1),
        cases: case_names(cases),
        verdict: word(cases[0].verdict),
        tone: tone(cases[0]),
        feedback,
        figure: cases[0]
            .paths
            .as_deref()
            .filter(|it| {
                it.expected.as_ref().is_some_and(|path| *path != it.returned)
                    && room.next().is_some()
            })
            .and_then(figure),
    });
    let explains = |case: &Case| groups.iter().position(|(_, group)| group.contains(&case));
    let cases = grade.cases.iter().map(|case| Line {
        case: case_name(case),
        verdict: word(case.verdict),
        tone: tone(case),
        earned: earned(case),
        failure: explains(case).map(|index| index + 1),
    });
    let page = Page {
        name: row.name(),
        partial: partial.map(partial_warning),
        held: row.marks.is_none(),
        reason: row.hold().and_then(|hold| hold.public_reason().map(Into::into)),
        sums: sums(row),
        comment: &row.entry.comment,
        findings: grade.findings.iter().map(shown).collect(),
        cases: cases.collect(),
        failures: failures.collect(),
        remarks: remarks(row),
        attachments: row.attachments,
    };
    render("feedback.html", page)
}

fn shown(finding: &Finding) -> Shown {
    Shown {
        headline: words::headline(finding),
        exhibit: words::exhibit(&finding.exhibit),
        advice: words::advice(finding),
        cost: words::cost(finding),
        cases: finding.cases.len(),
    }
}

fn figure(paths: &Paths) -> Option<String> {
    Some(view::paths(
        &paths.start,
        [("Your path", &paths.returned), ("Expected", paths.expected.as_ref()?)],
    ))
}
