//! `grades.csv`: one row for each submission.

use anyhow::Result;

use super::class::{Class, Row};
use super::points::Points;
use super::table::{self, BOM};

const HEADINGS: &str = "name,id,status,score,max_score,essay,late,late_penalty,total,max_total,reason,mistakes,missing_files,comment";

/// The file's content. A held submission's score and total are blank.
pub fn csv(class: &Class) -> Result<Vec<u8>> {
    let headings = HEADINGS.split(',').map(String::from).collect();
    table::write(BOM, [headings].into_iter().chain(class.rows.iter().map(cells)), b',')
}

fn cells(row: &Row) -> Vec<String> {
    let number =
        |points: Option<Points>| points.map(|points| points.to_string()).unwrap_or_default();
    let mistakes: Vec<_> = row.record.grade.findings.iter().map(super::words::title).collect();
    vec![
        row.name().into(),
        row.record.student.id.clone().unwrap_or_default(),
        row.status().to_owned(),
        number(row.marks.map(|marks| marks.score)),
        row.max_score.to_string(),
        number(row.entry.essay),
        if row.late { "yes" } else { "no" }.to_owned(),
        number(row.marks.map(|marks| marks.late_penalty)),
        number(row.marks.map(|marks| marks.total)),
        row.max_total.to_string(),
        row.hold().map(|hold| hold.reason).unwrap_or_default(),
        mistakes.join(" / "),
        row.missing_files().join(" / "),
        row.entry.comment.clone(),
    ]
}
