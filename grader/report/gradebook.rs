//! Makes the file to upload: who each student is, and our column. A platform imports every cell
//! that it is given, so any other, or a mark that is not final, would overwrite a better one.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::class::{Class, Marks, Notice, Row};
use super::enrolment::{self, Enrolled};
use super::owners::letters;
use super::platforms::{Assignment, Layout, Platform, trailing_number};
use super::points::Points;
use super::table::{self, Line, Table};
use crate::course::ReportSettings;

/// A gradebook as it was downloaded, and the column to fill in.
pub struct Gradebook {
    table: Table,
    layout: Layout,
    assignment: Assignment,
}

/// The gradebook to upload.
pub struct Filled {
    pub bytes: Vec<u8>,
    /// Which column was filled in, with what.
    pub column: String,
    pub notices: Vec<Notice>,
}

/// What goes in the column, which depends on what the column is out of.
#[derive(Clone, Copy, PartialEq)]
enum Measure {
    Total,
    /// The essay has a column of its own, or none.
    Program,
    /// The total, times this.
    Scaled(f64),
}

impl Measure {
    fn of(self, marks: Marks) -> Points {
        match self {
            Self::Total => marks.total,
            Self::Program => Points(marks.score.0 * marks.share_kept),
            Self::Scaled(factor) => Points(marks.total.0 * factor),
        }
    }

    fn describe(self) -> &'static str {
        match self {
            Self::Total => "totals",
            Self::Scaled(_) => "scaled totals",
            Self::Program => "the programs' scores, without the essays",
        }
    }
}

impl Gradebook {
    pub fn read(path: &Path, column: Option<&str>) -> Result<Self> {
        let Some((table, layout)) = Table::read(path, Layout::find)? else {
            bail!(
                "{} is neither Canvas's gradebook (Grades, Export) nor Moodle's grading worksheet \
                 for an assignment marked in points (Download grading worksheet), saved as CSV",
                path.display()
            );
        };
        let assignment = layout.choose(column).with_context(|| path.display().to_string())?;
        let book = Self { table, layout, assignment };
        book.table.lines[book.layout.heading..]
            .iter()
            .try_for_each(|line| book.check(line).with_context(|| book.table.place(line)))?;
        Ok(book)
    }

    /// Refuses a row in which a grade could land in the wrong column or go to the wrong student.
    fn check(&self, line: &Line) -> Result<()> {
        let written = line.get(self.layout.id);
        let id = trailing_number(written);
        let fewest = id.map_or(0, |_| self.assignment.column + 1);
        ensure!(
            (fewest..=self.table.lines[self.layout.heading].cells.len())
                .contains(&line.cells.len()),
            "the cells do not line up with the headings; download the gradebook again"
        );
        ensure!(
            id.is_none_or(|id| !written[..written.len() - id.len()].contains(char::is_numeric)),
            "a spreadsheet has rewritten the ID as {written}; download the gradebook again"
        );
        // Moodle's importer goes by the headings' words, and we by the names.
        let goes_by_words = matches!(self.layout.platform, Platform::Moodle { .. });
        ensure!(
            self.table.is_utf8 || !goes_by_words || !line.is_garbled(),
            "this is not UTF-8 text; download the gradebook again"
        );
        Ok(())
    }

    pub fn fill(&self, class: &Class, settings: &ReportSettings) -> Result<Filled> {
        let measure = self.measure(class.max_score(), settings)?;
        let (lines, column) = (&self.table.lines, self.assignment.column);
        let mut rows = vec![self.cells(&lines[self.layout.heading], None)];
        if let Platform::Canvas { points: Some(points) } = self.layout.platform {
            rows.push(self.cells(&lines[points], None));
        }
        let (enrolled, unlisted) = enrolment::pair(lines, &self.layout, &class.rows);
        // What came by email has no ID, and may be meant to replace its namesake's hand-in.
        let by_email = unlisted.iter().map(|row| &row.record.student).filter(|it| it.id.is_none());
        let by_email: HashSet<_> = by_email.map(|student| letters(&student.usual_name)).collect();

        let (mut left_out, mut changed) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
        for Enrolled { line, who, submissions } in &enrolled {
            match final_marks(submissions, line.get(column), measure, &by_email) {
                Ok(marks) => {
                    let new = Points::rounded(measure.of(marks).0);
                    let old = Points::parse(line.get(column)).filter(|&old| old != new);
                    changed.extend(old.map(|old| format!("{who} from {old} to {new}")));
                    rows.push(self.cells(line, Some(new)));
                }
                Err(why) => left_out.entry(why).or_default().push(who.clone()),
            }
        }

        let missing: usize = left_out.values().map(Vec::len).sum();
        let column = format!(
            "\"{}\" has {}: {} filled in, {missing} left out",
            self.assignment.title,
            measure.describe(),
            enrolled.len() - missing
        );
        let left_out = left_out.into_iter().map(|(why, names)| {
            Notice::about(format!("Left out of the gradebook, since {why}"), names)
        });
        let unlisted = unlisted.iter().map(|row| {
            format!("{} ({})", row.name(), row.record.student.id.as_deref().unwrap_or("no ID"))
        });
        let others = [
            Notice::about("Submissions that match no row of the gradebook", unlisted.collect()),
            Notice::about("Grades that were in the gradebook, and that this changes", changed),
        ];
        // Neither importer reads tabs unless it is told to.
        let delimiter = if self.table.delimiter == b';' { b';' } else { b',' };
        let bytes = table::write("", rows, delimiter)?;
        Ok(Filled { bytes, column, notices: left_out.chain(others).flatten().collect() })
    }

    /// What is uploaded of `line`, with `grade` in our column if there is one.
    fn cells(&self, line: &Line, grade: Option<Points>) -> Vec<String> {
        let ours = grade.map_or(line.get(self.assignment.column).into(), |it| self.number(it));
        self.layout.required.iter().map(|&column| line.get(column).into()).chain([ours]).collect()
    }

    /// Writing 80 where the column is out of 10 would be a wrong grade, so that is refused.
    fn measure(&self, max_score: Points, settings: &ReportSettings) -> Result<Measure> {
        let max_total = Points::rounded(max_score.0 + settings.essay_points);
        Ok(match Points::parse(&self.assignment.out_of) {
            None => Measure::Total,
            Some(out_of) if out_of == max_total => Measure::Total,
            Some(out_of) if settings.scale_to_gradebook => Measure::Scaled(out_of.0 / max_total.0),
            Some(out_of) if out_of == Points::rounded(max_score.0) => Measure::Program,
            Some(out_of) => bail!(
                "{}: \"{}\" is out of {out_of}, but the course is out of {max_total}, or {max_score} \
                 without the essay. Change the points on the platform, or set scale_to_gradebook = \
                 true in course.toml. The other reports are written",
                self.table.path.display(),
                self.assignment.title
            ),
        })
    }

    /// With the decimal mark that the file uses.
    fn number(&self, points: Points) -> String {
        let mark = if self.assignment.out_of.contains(',') { "," } else { "." };
        points.to_string().replace('.', mark)
    }
}

/// The marks to upload for a student whose cell holds `old`, or why there are none.
fn final_marks(
    submissions: &[&Row],
    old: &str,
    measure: Measure,
    by_email: &HashSet<Vec<char>>,
) -> Result<Marks, &'static str> {
    match submissions {
        [] => Err("there is no submission"),
        [_, _, ..] => Err("several submissions could be theirs"),
        // Canvas writes EX for a student who is excused, and N/A for one not assigned.
        [_] if old.contains(char::is_alphabetic) => Err("it has something other than points"),
        [Row { marks: None, .. }] => Err("they are held"),
        [row] if measure != Measure::Program && row.awaits_essay() => {
            Err("the essay is not marked yet")
        }
        [Row { entry, record, .. }]
            if entry.score.is_none() && by_email.contains(&letters(&record.student.usual_name)) =>
        {
            Err("a second hand-in has their name; enter the score that counts in the sheet")
        }
        [Row { marks: Some(marks), .. }] => Ok(*marks),
    }
}
