//! The document that `--json` prints. People script against it: add fields, but change none.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, Write};

use serde::Serialize;

use super::class::{Class, Notice, Row};
use super::last_run::MARKING;
use super::points::Points;
use super::words;
use crate::model::{self, Area, Attachment, Task, Verdict};

#[derive(Serialize)]
struct Document<'a> {
    submissions: Vec<Submission<'a>>,
    partial: Option<&'a str>,
    notices: &'a [Notice],
    version: u32,
    marking: u32,
}

#[derive(Serialize)]
struct Submission<'a> {
    name: &'a str,
    status: &'static str,
    reason: Option<String>,
    score: Option<Points>,
    max_score: Points,
    diagnosis: Vec<String>,
    cases: Vec<Case<'a>>,
    findings: Vec<Finding<'a>>,
    mistakes: Vec<&'a str>,
    id: Option<&'a str>,
    provisional_score: Option<Points>,
    group: Option<&'a str>,
    score_by_instructor: bool,
    essay: Option<Points>,
    late: bool,
    late_penalty: Option<Points>,
    total: Option<Points>,
    max_total: Points,
    comment: &'a str,
    conventions: BTreeMap<Task, String>,
    notes: Vec<String>,
    attachments: &'a [Attachment],
    private_notes: Vec<String>,
    feedback_page: String,
}

#[derive(Serialize)]
struct Finding<'a> {
    area: Area,
    file: Option<&'a str>,
    function: Option<&'a str>,
    line: Option<u32>,
    cost: Points,
    text: String,
}

#[derive(Serialize)]
struct Case<'a> {
    puzzle: &'a str,
    algorithm: Task,
    verdict: Verdict,
    points: Points,
    max_points: Points,
    feedback: String,
}

impl Class<'_> {
    /// Writes the whole class as one JSON document.
    pub fn json(&self, out: &mut impl Write) -> io::Result<()> {
        let document = Document {
            submissions: self.rows.iter().map(submission).collect(),
            partial: self.partial.as_deref(),
            notices: &self.notices,
            version: 1,
            marking: MARKING,
        };
        let mut out = BufWriter::new(out);
        document.serialize(&mut serde_json::Serializer::with_formatter(&mut out, Harmless))?;
        writeln!(out)?;
        out.flush()
    }
}

fn submission<'a>(row: &'a Row) -> Submission<'a> {
    let (record, grade, hold) = (row.record, &row.record.grade, row.hold());
    let cases = grade.cases.iter().map(|case| Case {
        puzzle: &case.puzzle,
        algorithm: case.algorithm,
        verdict: case.verdict,
        points: Points(case.points),
        max_points: Points(case.max_points),
        feedback: words::feedback(case),
    });
    Submission {
        name: row.name(),
        status: row.status(),
        reason: hold.as_ref().map(|hold| hold.reason.clone()),
        score: row.marks.map(|marks| marks.score),
        max_score: row.max_score,
        diagnosis: grade.findings.iter().map(words::sentence).collect(),
        findings: grade.findings.iter().map(finding).collect(),
        cases: cases.collect(),
        mistakes: grade.findings.iter().map(words::title).collect(),
        id: record.student.id.as_deref(),
        provisional_score: hold.as_ref().and_then(|hold| hold.provisional),
        group: grade.group.as_deref(),
        score_by_instructor: row.entry.score.is_some(),
        essay: row.entry.essay,
        late: row.late,
        late_penalty: row.marks.map(|marks| marks.late_penalty),
        total: row.marks.map(|marks| marks.total),
        max_total: row.max_total,
        comment: &row.entry.comment,
        conventions: grade.conventions.iter().map(|it| (it.task, words::convention(it))).collect(),
        notes: grade.remarks.iter().map(words::remark).collect(),
        attachments: row.attachments,
        private_notes: row.private_notes(),
        feedback_page: row.feedback_file("html"),
    }
}

fn finding(finding: &model::Finding) -> Finding<'_> {
    let place = finding.place.as_ref();
    Finding {
        area: finding.area,
        file: place.map(|it| &*it.file),
        function: place.and_then(|it| it.function.as_deref()),
        line: place.map(|it| it.line),
        cost: Points(finding.cost),
        text: words::finding(finding),
    }
}

/// JSON must escape only the ASCII controls. A terminal acts on some others, so this escapes those.
struct Harmless;

impl serde_json::ser::Formatter for Harmless {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        if text.is_ascii() {
            return out.write_all(text.as_bytes());
        }
        text.chars().zip(super::safe::plain(text).chars()).try_for_each(|(c, shown)| {
            if c == shown { write!(out, "{c}") } else { write!(out, "\\u{:04x}", c as u32) }
        })
    }
}
