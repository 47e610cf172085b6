//! `grades.csv`: one row for each submission.

use anyhow::Result;

use super::class::{Class, Row};
use super::points::Points;
use super::safe::plain;
use super::table::new_csv;

const HEADINGS: &str = "name,id,status,score,max_score,essay,late,late_penalty,total,max_total,reason,mistakes,missing_files,comment";

/// The file's content. A held submission's score and total are blank.
pub fn csv(class: &Class) -> Result<Vec<u8>> {
    let headings = HEADINGS.split(',').map(String::from).collect();
    new_csv([headings].into_iter().chain(class.rows.iter().map(cells)))
}

fn cells(row: &Row) -> Vec<String> {
    let number =
        |points: Option<Points>| points.map(|points| points.to_string()).unwrap_or_default();
    let mistakes: Vec<_> =
        row.record.grade.diagnosis.iter().map(|one| one.title.as_str()).collect();
    vec![
        text_cell(row.name()),
        text_cell(row.record.student.id.as_deref().unwrap_or_default()),
        row.status().to_owned(),
        number(row.marks.map(|marks| marks.score)),
        row.max_score.to_string(),
        number(row.entry.essay),
        if row.late { "yes" } else { "no" }.to_owned(),
        number(row.marks.map(|marks| marks.late_penalty)),
        number(row.marks.map(|marks| marks.total)),
        row.max_total.to_string(),
        text_cell(&row.hold().map_or("", |hold| hold.reason).replace('\n', " ")),
        text_cell(&mistakes.join(" / ")),
        text_cell(&row.missing_files().join(" / ")),
        text_cell(&row.entry.comment.replace('\n', " ")),
    ]
}

/// Somebody's text, on one line, in a form that a spreadsheet shows and does not run.
pub fn text_cell(text: &str) -> String {
    rush_hour::formats::spreadsheet_safe(&plain(text)).into()
}
