//! The instructor's page: who is held, how the class did, and what to teach again.

use std::collections::BTreeSet;
use std::fmt::Write;

use anyhow::Result;
use serde::Serialize;

use super::class::{Class, Notice, Row, word};
use super::html::{render, tone};
use super::points::Points;
use super::text::partial_warning;
use super::words;
use crate::model::Task;
use crate::model::{Case, Verdict};

#[derive(Serialize)]
struct Page<'a> {
    partial: Option<String>,
    graded: usize,
    max_score: Points,
    averages: Option<(Points, Points)>,
    essays_to_mark: usize,
    has_essay: bool,
    has_extras: bool,
    held: Vec<Held<'a>>,
    notices: &'a [Notice],
    /// Each band's label and how many are in it.
    bands: Vec<(String, usize)>,
    mistakes: Vec<Mistake<'a>>,
    noted: Vec<(Link<'a>, Vec<String>)>,
    columns: &'a [(&'a str, Task)],
    students: Vec<Student<'a>>,
}

/// A name and the address of its feedback page.
type Link<'a> = (&'a str, String);

/// Submissions that are held for one and the same reason, which one decision may settle.
#[derive(Serialize)]
struct Held<'a> {
    reason: String,
    students: Vec<(Link<'a>, Option<Points>)>,
}

#[derive(Serialize)]
struct Mistake<'a> {
    title: &'a str,
    example: Option<String>,
    students: Vec<Link<'a>>,
}

#[derive(Serialize)]
struct Student<'a> {
    link: Link<'a>,
    late: bool,
    settled: bool,
    score: Option<String>,
    essay: Option<String>,
    total: Option<String>,
    cells: String,
    /// How many of the cases that carry no points passed, and how many there are.
    extras: (usize, usize),
    files: Vec<(&'a str, Option<&'a str>)>,
}

pub fn page(class: &Class) -> Result<Vec<u8>> {
    let (rows, columns) = (&class.rows, columns(class));
    let mistakes = class.mistakes().into_iter().map(|(title, rows)| {
        let example = rows[0].record.grade.findings.iter().find(|it| words::title(it) == title);
        let example = example.map(words::advice);
        Mistake { title, example, students: rows.into_iter().map(link).collect() }
    });
    let noted = rows.iter().filter(|row| !row.record.copies.is_empty());
    let (waiting, graded): (Vec<_>, Vec<_>) = rows.iter().partition(|row| row.marks.is_none());
    let page = Page {
        partial: class.partial.as_deref().map(partial_warning),
        graded: graded.len(),
        max_score: Points::rounded(class.max_score().0),
        averages: class.averages(),
        essays_to_mark: class.essays_to_mark(),
        has_essay: rows.iter().any(|row| row.max_essay.0 > 0.0),
        has_extras: rows
            .iter()
            .flat_map(|row| &row.record.grade.cases)
            .any(|case| case.max_points == 0.0),
        held: held(&waiting),
        notices: &class.notices,
        bands: class.distribution(8).iter().map(|band| (band.to_string(), band.students)).collect(),
        mistakes: mistakes.collect(),
        noted: noted.map(|row| (link(row), row.private_notes())).collect(),
        columns: &columns,
        students: waiting.iter().chain(&graded).map(|row| student(row, &columns)).collect(),
    };
    render("class.html", page)
}

fn link<'a>(row: &Row<'a>) -> Link<'a> {
    (row.name(), row.feedback_file("html").replace(' ', "%20"))
}

fn held<'a>(rows: &[&Row<'a>]) -> Vec<Held<'a>> {
    let mut holds: Vec<_> = rows.iter().filter_map(|row| Some((row.hold()?, link(row)))).collect();
    holds.sort_by(|(a, _), (b, _)| a.reason.cmp(&b.reason));
    let alike = holds.chunk_by(|(a, _), (b, _)| a.reason == b.reason);
    let held = alike.map(|holds| Held {
        reason: holds[0].0.reason.clone(),
        students: holds.iter().map(|(hold, link)| (link.clone(), hold.provisional)).collect(),
    });
    held.collect()
}

/// The cases that carry points for anyone, with the puzzles in the course's order.
fn columns<'a>(class: &Class<'a>) -> Vec<(&'a str, Task)> {
    let (mut puzzles, mut columns) = (Vec::new(), BTreeSet::new());
    let cases = class.rows.iter().flat_map(|row| &row.record.grade.cases);
    for case in cases.filter(|case| case.max_points > 0.0) {
        let place = puzzles.iter().position(|&name| name == case.puzzle).unwrap_or_else(|| {
            puzzles.push(case.puzzle.as_str());
            puzzles.len() - 1
        });
        columns.insert((place, case.algorithm));
    }
    columns.into_iter().map(|(place, task)| (puzzles[place], task)).collect()
}

fn student<'a>(row: &Row<'a>, columns: &[(&str, Task)]) -> Student<'a> {
    let record = row.record;
    let extras = record.grade.cases.iter().filter(|case| case.max_points == 0.0);
    let passed = extras.clone().filter(|case| case.verdict == Verdict::Pass).count();
    let files = row.attachments.iter().map(|file| (file.what.as_str(), file.found.as_deref()));
    Student {
        link: link(row),
        late: row.late,
        settled: row.entry.score.is_some(),
        score: row.marks.map(|marks| marks.score.to_string()),
        essay: row.entry.essay.map(|essay| essay.to_string()),
        total: row.marks.map(|marks| marks.total.to_string()),
        cells: cells(&record.grade.cases, columns),
        extras: (passed, extras.count()),
        files: files.collect(),
    }
}

/// A row's case cells. They hold nobody's text, and are too many to go through the template quickly.
fn cells(cases: &[Case], columns: &[(&str, Task)]) -> String {
    let mut html = String::new();
    for &column in columns {
        let _ = match cases.iter().find(|case| (case.puzzle.as_str(), case.algorithm) == column) {
            None => write!(html, "<td></td>"),
            Some(case) if tone(case) == "good" => {
                write!(html, "<td class=good>{}</td>", Points(case.points))
            }
            Some(case) => {
                let (tone, verdict, points) = (tone(case), word(case.verdict), Points(case.points));
                write!(html, "<td class={tone} title={verdict}>{points}</td>")
            }
        };
    }
    html
}
