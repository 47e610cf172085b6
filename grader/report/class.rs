//! Each student's final marks, worked out once for every report.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::PathBuf;

use serde::Serialize;

use super::points::Points;
use super::sheet::Entry;
use super::words;
use crate::course::ReportSettings;
use crate::model::Attachment;
use crate::model::Record;
use crate::model::{Case, Standing};

/// A class whose reports have been written.
pub struct Class<'a> {
    pub(super) rows: Vec<Row<'a>>,
    /// What the instructor should know about the sheet, the gradebook and the folder.
    pub(super) notices: Vec<Notice>,
    pub(super) out: PathBuf,
    pub(super) partial: Option<String>,
    /// The title of the gradebook's column, if one was filled in.
    pub(super) gradebook: Option<String>,
}

/// Something that is so of a list of names.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Notice {
    pub text: String,
    pub names: Vec<String>,
}

impl Notice {
    /// A notice, unless it would be about nobody.
    pub fn about(text: impl Into<String>, names: Vec<String>) -> Option<Self> {
        (!names.is_empty()).then(|| Self { text: text.into(), names })
    }
}

/// One submission, with what the instructor entered for it.
pub struct Row<'a> {
    pub record: &'a Record,
    pub entry: Entry,
    /// What its feedback files are called.
    stem: String,
    /// The files that a person marks, where this run is a grading.
    pub attachments: &'a [Attachment],
    pub late: bool,
    pub max_score: Points,
    pub max_essay: Points,
    pub max_total: Points,
    /// A submission that is still held has none.
    pub marks: Option<Marks>,
}

/// What a graded or settled submission earns.
#[derive(Clone, Copy)]
pub struct Marks {
    /// For the program: the instructor's if there is one, else the grader's.
    pub score: Points,
    pub late_penalty: Points,
    /// The score and the essay, less the penalty.
    pub total: Points,
    /// The share of what was earned that lateness leaves.
    pub share_kept: f64,
}

/// Why a submission waits for the instructor.
pub struct Hold {
    pub reason: String,
    pub provisional: Option<Points>,
}

impl<'a> Row<'a> {
    pub fn new(record: &'a Record, entry: Entry, stem: String, settings: &ReportSettings) -> Self {
        let late = entry.late.unwrap_or(record.student.late);
        let share_lost = if late { settings.late_penalty_percent / 100.0 } else { 0.0 };
        let marks = entry.score.or(judged_score(record)).map(|score| {
            let earned = Points::rounded(score.0 + entry.essay.unwrap_or_default().0);
            let late_penalty = Points::rounded(earned.0 * share_lost);
            let total = Points::rounded(earned.0 - late_penalty.0);
            Marks { score, late_penalty, total, share_kept: 1.0 - share_lost }
        });
        let (max_score, max_essay) = (record.grade.max_score, settings.essay_points);
        Self {
            record,
            entry,
            stem,
            attachments: &record.attachments,
            late,
            max_score: Points(max_score),
            max_essay: Points(max_essay),
            max_total: Points::rounded(max_score + max_essay),
            marks,
        }
    }

    pub fn name(&self) -> &'a str {
        &self.record.student.name
    }

    pub fn status(&self) -> &'static str {
        if self.marks.is_some() { "graded" } else { "held" }
    }

    /// Why it is held, unless it is not or the sheet has settled it.
    pub fn hold(&self) -> Option<Hold> {
        match &self.record.grade.standing {
            Standing::Held { reason, provisional } if self.marks.is_none() => Some(Hold {
                reason: words::hold_reason(reason),
                provisional: provisional.map(Points),
            }),
            _ => None,
        }
    }

    /// Whether the total still lacks the essay's points.
    pub fn awaits_essay(&self) -> bool {
        self.max_essay.0 > 0.0 && self.entry.essay.is_none()
    }

    /// What is for the instructor alone, a sentence each.
    pub fn private_notes(&self) -> Vec<String> {
        self.record.copies.iter().map(words::copy_of).collect()
    }

    /// Where its feedback is, inside the output folder.
    pub fn feedback_file(&self, extension: &str) -> String {
        format!("feedback/{}.{extension}", self.stem)
    }

    /// The files that were asked for and not handed in.
    pub fn missing_files(&self) -> Vec<&'a str> {
        let missing = self.attachments.iter().filter(|file| file.found.is_none());
        missing.map(|file| file.what.as_str()).collect()
    }
}

impl Hold {
    /// The reason, if the student may read it. A doubt about a program that did run is put to
    /// the instructor, and may speak of classmates.
    pub fn public_reason(&self) -> Option<&str> {
        self.provisional.is_none().then_some(&self.reason)
    }
}

/// The grader's own score.
pub fn judged_score(record: &Record) -> Option<Points> {
    match record.grade.standing {
        Standing::Graded(score) => Some(Points(score)),
        Standing::Held { .. } => None,
    }
}

/// The word for a task or a verdict: the same in every report as in the JSON.
pub fn word(value: impl Serialize) -> String {
    let value = serde_json::to_value(value).unwrap_or_default();
    value.as_str().unwrap_or_default().to_owned()
}

/// What a case is called, such as `test2 bfs`.
pub fn case_name(case: &Case) -> String {
    format!("{} {}", case.puzzle, case.algorithm.word())
}

/// How many students have a score in a range: from `low`, up to but not including `high`.
/// The last band holds full marks alone.
pub struct Band {
    low: Points,
    high: Points,
    pub students: usize,
}

impl fmt::Display for Band {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { low, high, .. } = self;
        if low == high { write!(f, "{low}") } else { write!(f, "{low} to <{high}") }
    }
}

impl<'a> Class<'a> {
    /// Whether anyone still waits for the instructor.
    pub fn any_held(&self) -> bool {
        self.rows.iter().any(|row| row.marks.is_none())
    }

    /// This class with only the student of this name in it.
    pub fn only(mut self, name: &str) -> Self {
        self.rows.retain(|row| row.name() == name);
        self
    }

    pub(super) fn max_score(&self) -> Points {
        Points(self.rows.iter().map(|row| row.max_score.0).fold(0.0, f64::max))
    }

    /// The programs' scores, lowest first.
    pub(super) fn scores(&self) -> Vec<f64> {
        let mut scores: Vec<_> =
            self.rows.iter().flat_map(|row| row.marks).map(|m| m.score.0).collect();
        scores.sort_by(f64::total_cmp);
        scores
    }

    /// The mean and the median of the scores, if anyone has one.
    pub(super) fn averages(&self) -> Option<(Points, Points)> {
        let scores = self.scores();
        let median = (scores.get(scores.len() / 2)? + scores[(scores.len() - 1) / 2]) / 2.0;
        let mean = scores.iter().sum::<f64>() / scores.len() as f64;
        Some((Points::rounded(mean), Points::rounded(median)))
    }

    /// The scores in `count` equal bands, and one more for full marks.
    pub(super) fn distribution(&self, count: usize) -> Vec<Band> {
        let edge = |band: usize| Points::rounded(self.max_score().0 * band as f64 / count as f64);
        let band = |index| Band { low: edge(index), high: edge(count.min(index + 1)), students: 0 };
        let mut bands: Vec<_> = (0..=count).map(band).collect();
        for score in self.scores() {
            let index = bands.iter().rposition(|band| band.low <= Points::rounded(score));
            bands[index.unwrap_or(0)].students += 1;
        }
        bands
    }

    /// Each mistake's title and who made it, commonest first.
    pub(super) fn mistakes(&self) -> Vec<(&'a str, Vec<&Row<'a>>)> {
        let mut made: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for row in &self.rows {
            let titles = row.record.grade.findings.iter().map(words::title);
            for title in titles.collect::<BTreeSet<_>>() {
                made.entry(title).or_default().push(row);
            }
        }
        let mut mistakes: Vec<_> = made.into_iter().collect();
        mistakes.sort_by_key(|(_, rows)| std::cmp::Reverse(rows.len()));
        mistakes
    }

    /// How many graded submissions have no points for the essay yet.
    pub(super) fn essays_to_mark(&self) -> usize {
        self.rows.iter().filter(|row| row.marks.is_some() && row.awaits_essay()).count()
    }
}
