//! What the grader prints at the end: the fewer the students, the more about each.

use std::fmt::{self, Display, Formatter};
use std::io::{self, Write};

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::class::{Class, Row};
use super::names::CLASS_PAGE;
use super::names::GRADEBOOK;
use super::names::SHEET;
use super::safe::plain;
use super::text::{BAD, BOLD, Cases, Failures, Fold, GOOD, Mistakes, Standing, WAITING};
use super::text::{indented, partial_warning};
use super::words;
use crate::model::Verdict;

/// The largest class that gets a line for each student, and each failure in full.
const SMALL_CLASS: usize = 30;
/// The most lines that a list gets in the summary of a larger one.
const LIST: usize = 3;
/// The columns that a line of the table or the summary may take.
const WIDTH: usize = 100;

impl Class<'_> {
    /// Prints the results for a person, in colour.
    pub fn print(&self, out: &mut impl Write) -> io::Result<()> {
        out.write_all(Screen(self).to_string().as_bytes())?;
        out.flush()
    }

    /// What the instructor should know about the sheet and the gradebook, a line each.
    pub fn notices(&self) -> impl Iterator<Item = String> {
        let room = if self.rows.len() > SMALL_CLASS { LIST } else { SMALL_CLASS };
        self.notices.iter().map(move |notice| {
            let shown = notice.names[..room.min(notice.names.len())].join("; ");
            let rest = notice.names.len().saturating_sub(room);
            let rest = if rest > 0 {
                format!("; and {rest} more in the class report")
            } else {
                String::new()
            };
            plain(&format!("{} ({}): {shown}{rest}.", notice.text, notice.names.len())).into_owned()
        })
    }
}

struct Screen<'a>(&'a Class<'a>);

impl Display for Screen<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let class = self.0;
        match &class.rows[..] {
            [row] => one(f, row)?,
            rows if rows.len() <= SMALL_CLASS => {
                // The table comes last, so that it is what stays on the screen.
                rows.iter().try_for_each(|row| troubles(f, row))?;
                table(f, rows)?;
                headline(f, class)?;
            }
            _ => {
                headline(f, class)?;
                summary(f, class)?;
            }
        }
        for notice in
            class.partial.iter().map(|flags| partial_warning(flags)).chain(class.notices())
        {
            writeln!(f, "{WAITING}{notice}{WAITING:#}")?;
        }
        places(f, class)
    }
}

/// Everything about one student, with the findings first and the outcome last.
fn one(f: &mut Formatter<'_>, row: &Row) -> fmt::Result {
    let detail = format!(
        "{}{}{}\n{}",
        Mistakes(row),
        Failures(row, Fold::Explained),
        Cases(row),
        Standing(row)
    );
    f.write_str(detail.trim_start_matches('\n'))?;
    if let Some(hold) = row.hold().filter(|hold| hold.public_reason().is_none()) {
        indented(f, "", &hold.reason)?;
        hold.provisional
            .iter()
            .try_for_each(|score| writeln!(f, "    Provisional score: {score}."))?;
    }
    private_notes(f, row)?;
    writeln!(f)
}

/// What went wrong for one student of a few, if anything did.
fn troubles(f: &mut Formatter<'_>, row: &Row) -> fmt::Result {
    let (grade, failures) = (&row.record.grade, Failures(row, Fold::Explained).to_string());
    let quiet = failures.is_empty() && grade.findings.is_empty() && row.hold().is_none();
    if quiet && row.record.copies.is_empty() {
        return Ok(());
    }
    writeln!(f, "{BOLD}{}{BOLD:#}", plain(row.name()))?;
    row.hold().iter().try_for_each(|hold| indented(f, "! ", &format!("Held: {}", hold.reason)))?;
    grade.findings.iter().try_for_each(|finding| indented(f, "- ", &words::finding(finding)))?;
    private_notes(f, row)?;
    writeln!(f, "{failures}")
}

fn private_notes(f: &mut Formatter<'_>, row: &Row) -> fmt::Result {
    let mut notes = row.private_notes().into_iter();
    notes.try_for_each(|note| indented(f, "* ", &format!("For the instructor: {note}")))
}

fn table(f: &mut Formatter<'_>, rows: &[Row]) -> fmt::Result {
    let width = rows.iter().map(|row| plain(row.name()).width()).fold(10, usize::max).min(36);
    let totals =
        rows.iter().any(|row| row.marks.is_some_and(|marks| marks.total.0 != marks.score.0));
    let total = |text: &str| if totals { format!("{text:>8}") } else { String::new() };
    writeln!(
        f,
        "{BOLD}{:width$}  {:>6}{}  passed  remark{BOLD:#}",
        "submission",
        "score",
        total("total")
    )?;
    for row in rows {
        let (style, score) = match row.marks {
            Some(marks) if marks.score >= row.max_score => (GOOD, marks.score.to_string()),
            Some(marks) => (BAD, marks.score.to_string()),
            None => (WAITING, "held".to_owned()),
        };
        let cases = row.record.grade.cases.iter().filter(|case| case.max_points > 0.0);
        let passed = cases.clone().filter(|case| case.verdict == Verdict::Pass).count();
        let passed = match cases.count() {
            0 => "-".to_owned(),
            count => format!("{passed}/{count}"),
        };
        let name = cut(row.name(), width);
        let name = format!("{name}{}", " ".repeat(width.saturating_sub(name.width())));
        let total = total(&row.marks.map(|marks| marks.total.to_string()).unwrap_or_default());
        let remark = cut(&remark(row), WIDTH - width - total.len() - 18);
        let line = format!("{name}  {style}{score:>6}{style:#}{total}  {passed:>6}  {remark}");
        writeln!(f, "{}", line.trim_end())?;
    }
    writeln!(f)
}

/// Why a row is not full marks, in a few words.
fn remark(row: &Row) -> String {
    let grade = &row.record.grade;
    let mut words: Vec<_> = grade.findings.iter().map(|it| words::title(it).to_owned()).collect();
    if words.is_empty() {
        let lost = grade.cases.iter().filter(|case| case.points < case.max_points);
        words.extend(lost.map(|case| case.verdict).min().map(super::class::word));
    }
    match row.hold() {
        Some(hold) => words = vec![hold.reason.replace('\n', " ")],
        None if row.entry.score.is_some() => words.insert(0, "score from the sheet".to_owned()),
        None => {}
    }
    if row.late {
        words.insert(0, "late".to_owned());
    }
    words.join("; ")
}

fn headline(f: &mut Formatter<'_>, class: &Class) -> fmt::Result {
    let graded = class.scores().len();
    write!(f, "{BOLD}{graded} graded, {} held.{BOLD:#}", class.rows.len() - graded)?;
    if let Some((mean, median)) = class.averages() {
        write!(f, " Mean {mean} and median {median}, out of {}.", class.max_score())?;
    }
    writeln!(f)
}

fn summary(f: &mut Formatter<'_>, class: &Class) -> fmt::Result {
    let bands = class.distribution(4);
    let most = bands.iter().map(|band| band.students).fold(1, usize::max);
    for band in bands.iter().rev() {
        let bar = "█".repeat((band.students * 40).div_ceil(most));
        let line = format!("  {:>12}  {:>4} {bar}", band.to_string(), band.students);
        writeln!(f, "{}", line.trim_end())?;
    }
    let held = class.rows.iter().filter(|row| row.hold().is_some());
    list(f, "Held", held.map(|row| format!("{}: {}", cut(row.name(), 30), remark(row))).collect())?;
    let mistakes = class.mistakes();
    let mistakes = mistakes.iter().map(|(title, rows)| format!("{:>4}  {title}", rows.len()));
    list(f, "Commonest mistakes", mistakes.collect())?;
    match class.rows.iter().filter(|row| !row.record.copies.is_empty()).count() {
        0 => Ok(()),
        count => writeln!(f, "The class report has notes for you alone on {count} of them."),
    }
}

fn list(f: &mut Formatter<'_>, heading: &str, lines: Vec<String>) -> fmt::Result {
    match lines.len() {
        0 => {}
        1..=LIST => writeln!(f, "{BOLD}{heading}{BOLD:#}")?,
        count => writeln!(f, "{BOLD}{heading}{BOLD:#} ({LIST} of {count})")?,
    }
    lines.iter().take(LIST).try_for_each(|line| writeln!(f, "  {}", cut(line, 78)))
}

fn places(f: &mut Formatter<'_>, class: &Class) -> fmt::Result {
    let path = |name: &str| plain(&class.out.join(name).to_string_lossy()).into_owned();
    if let Some(column) = &class.gradebook {
        writeln!(f, "{}.\nGradebook to upload: {}", plain(column), path(GRADEBOOK))?;
    }
    if let [row] = &class.rows[..] {
        return writeln!(f, "Feedback page: {}", path(&row.feedback_file("html")));
    }
    match class.essays_to_mark() {
        _ if class.partial.is_some() => {}
        0 => writeln!(f, "Scores and comments of your own: {}", path(SHEET))?,
        count => {
            writeln!(f, "Essay points ({count} to enter) and scores of your own: {}", path(SHEET))?
        }
    }
    writeln!(f, "Class report: {}. For one student in full, add --student NAME.", path(CLASS_PAGE))
}

/// `text` made safe, in at most `width` columns.
fn cut(text: &str, width: usize) -> String {
    let text = plain(text);
    if text.width() <= width {
        return text.into_owned();
    }
    let mut used = 0;
    let fits = |c: &char| {
        used += c.width().unwrap_or(0);
        used < width
    };
    text.chars().take_while(fits).chain(['…']).collect()
}
