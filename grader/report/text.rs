//! One student's feedback as text. It holds nothing that the student may not read.

use std::fmt::{self, Display, Formatter};

use anstyle::{AnsiColor, Style};

use super::class::{Row, case_name, word};
use super::points::Points;
use super::safe::{plain, plain_lines};
use super::sheet::Entry;
use super::words;
use crate::course::ReportSettings;
use crate::model::Record;
use crate::model::{Case, Verdict};

pub const BOLD: Style = Style::new().bold();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();
pub const WAITING: Style = AnsiColor::Yellow.on_default();

/// What the grader alone has to tell a student, with no essay and no penalty.
pub fn feedback_text(record: &Record) -> String {
    let settings = ReportSettings { essay_points: 0.0, ..ReportSettings::default() };
    page(&Row::new(record, Entry::default(), String::new(), &settings), None)
}

/// The plain text that goes beside a student's page.
pub fn page(row: &Row, partial: Option<&str>) -> String {
    let partial =
        partial.map(|flags| format!("{}\n\n", partial_warning(flags))).unwrap_or_default();
    let failures = Failures(row, Fold::Nothing).to_string();
    let heading = if failures.is_empty() { "" } else { "\nWhat happened\n" };
    let text =
        format!("{partial}{}{}{}{heading}{failures}", Standing(row), Mistakes(row), Cases(row));
    anstream::adapter::strip_str(&text).to_string()
}

/// What every report of a partial run says first.
pub fn partial_warning(flags: &str) -> String {
    format!("This run used {}, so it is not a final grade.", plain(flags))
}

/// A label, some points, and the words that follow them.
pub type Sum = (&'static str, String, String);

/// The parts of a total. There are none while the submission is held.
pub fn sums(row: &Row) -> Vec<Sum> {
    let Some(marks) = row.marks else { return Vec::new() };
    let by = if row.entry.score.is_some() { ", set by your instructor" } else { "" };
    let mut sums = vec![("Program", marks.score.to_string(), format!("of {}{by}", row.max_score))];
    let unmarked = row.entry.essay.is_none() && row.max_essay.0 > 0.0;
    if let Some(essay) = row.entry.essay {
        sums.push(("Essay", essay.to_string(), format!("of {}", row.max_essay)));
    } else if unmarked {
        sums.push(("Essay", "?".into(), format!("of {}, not marked yet", row.max_essay)));
    }
    if marks.late_penalty.0 > 0.0 {
        sums.push(("Late", marks.late_penalty.to_string(), "taken off".into()));
    }
    if row.entry.essay.is_some() || marks.late_penalty.0 > 0.0 {
        let so_far = if unmarked { " so far" } else { "" };
        sums.push(("Total", marks.total.to_string(), format!("of {}{so_far}", row.max_total)));
    }
    sums
}

/// What else the student should know, a sentence each.
pub fn remarks(row: &Row) -> Vec<String> {
    let grade = &row.record.grade;
    let counts = grade
        .conventions
        .iter()
        .map(|it| format!("Your {} counts {}.", it.task.word(), words::counting(it)));
    counts.chain(grade.remarks.iter().map(words::remark)).collect()
}

/// The first finding that a case's failure follows from.
pub fn follows_from(row: &Row, case: &Case) -> Option<usize> {
    let is_it = |(puzzle, task): &(String, _)| (puzzle, task) == (&case.puzzle, &case.algorithm);
    row.record.grade.findings.iter().position(|finding| finding.cases.iter().any(is_it))
}

pub fn verdict_style(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Pass => GOOD,
        Verdict::Skipped => Style::new().dimmed(),
        _ => BAD,
    }
}

/// Each piece of feedback, with the cases that it is about.
pub fn failures<'a>(row: &Row<'a>) -> Vec<(String, Vec<&'a Case>)> {
    let mut groups: Vec<(String, Vec<&Case>)> = Vec::new();
    for case in row.record.grade.cases.iter().filter(|case| !case.flaws.is_empty()) {
        let feedback = words::feedback(case);
        let traits = |it: &'a Case| (it.verdict, &it.paths, follows_from(row, it));
        let is_alike = |other| traits(other) == traits(case);
        match groups.iter_mut().find(|(text, group)| *text == feedback && is_alike(group[0])) {
            Some((_, group)) => group.push(case),
            None => groups.push((feedback, vec![case])),
        }
    }
    groups
}

/// The names of some cases, in a list.
pub fn case_names(cases: &[&Case]) -> String {
    cases.iter().map(|case| case_name(case)).collect::<Vec<_>>().join(", ")
}

/// Somebody's text, indented, with `mark` before its first line.
pub fn indented(f: &mut Formatter<'_>, mark: &str, text: &str) -> fmt::Result {
    for (index, line) in plain_lines(text).enumerate() {
        let line = format!("{:>4}{line}", if index == 0 { mark } else { "" });
        writeln!(f, "{}", line.trim_end())?;
    }
    Ok(())
}

/// The name, and the marks or that there are none yet.
pub struct Standing<'a>(pub &'a Row<'a>);

impl Display for Standing<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let row = self.0;
        writeln!(f, "{BOLD}{}{BOLD:#}", plain(row.name()))?;
        if let Some(hold) = row.hold() {
            writeln!(
                f,
                "{WAITING}Held:{WAITING:#} there is no score until your instructor has looked at this."
            )?;
            indented(f, "", hold.public_reason().unwrap_or_default())?;
        }
        for (label, points, words) in sums(row) {
            writeln!(f, "{:9}{points} {words}", format!("{label}:"))?;
        }
        if !row.entry.comment.is_empty() {
            writeln!(f, "\n{BOLD}From your instructor{BOLD:#}")?;
            indented(f, "", &row.entry.comment)?;
        }
        Ok(())
    }
}

/// The diagnosis.
pub struct Mistakes<'a>(pub &'a Row<'a>);

impl Display for Mistakes<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let diagnosis = &self.0.record.grade.findings;
        if !diagnosis.is_empty() {
            writeln!(f, "\n{BOLD}What to fix{BOLD:#}")?;
        }
        diagnosis.iter().try_for_each(|finding| indented(f, "- ", &words::finding(finding)))
    }
}

/// A line for each case, then the notes and the other files.
pub struct Cases<'a>(pub &'a Row<'a>);

impl Display for Cases<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let record = self.0.record;
        let names: Vec<_> = record.grade.cases.iter().map(case_name).collect();
        let width = names.iter().map(|name| name.chars().count()).max();
        if let Some(width) = width {
            writeln!(f, "\n{BOLD}Cases{BOLD:#}")?;
            for (case, name) in record.grade.cases.iter().zip(&names) {
                let (style, verdict) = (verdict_style(case.verdict), word(case.verdict));
                writeln!(
                    f,
                    "  {:width$}  {style}{verdict:12}{style:#}  {}",
                    plain(name),
                    earned(case)
                )?;
            }
        }
        let files =
            self.0.attachments.iter().map(|file| {
                format!("{}: {}", file.what, file.found.as_deref().unwrap_or("not found"))
            });
        for (heading, items) in [("Notes", remarks(self.0)), ("Other files", files.collect())] {
            if !items.is_empty() {
                writeln!(f, "\n{BOLD}{heading}{BOLD:#}")?;
            }
            items.iter().try_for_each(|item| indented(f, "- ", item))?;
        }
        Ok(())
    }
}

/// A case's points, in words.
pub fn earned(case: &Case) -> String {
    if case.max_points == 0.0 {
        return "not scored".to_owned();
    }
    format!("{} of {}", Points(case.points), Points(case.max_points))
}

/// For each failure, what was expected, what came back and the board.
pub struct Failures<'a>(pub &'a Row<'a>, pub Fold);

/// Which failures are left out.
#[derive(PartialEq)]
pub enum Fold {
    Nothing,
    /// Those that follow from a finding.
    Explained,
}

impl Display for Failures<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (feedback, cases) in failures(self.0) {
            if self.1 == Fold::Explained && follows_from(self.0, cases[0]).is_some() {
                continue;
            }
            let (style, names) = (verdict_style(cases[0].verdict), case_names(&cases));
            writeln!(f, "\n  {style}{}: {}{style:#}", plain(&names), word(cases[0].verdict))?;
            indented(f, "", &feedback)?;
        }
        Ok(())
    }
}
