//! Fills in one column of a gradebook by student ID, and changes no other byte of it.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::Settings;
use super::class::{Class, Marks, Notice, Row};
use super::platforms::{Assignment, Layout, trailing_number};
use super::points::Points;
use super::table::{Line, Table};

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
#[derive(Clone, Copy)]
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

    fn describe(self, unmarked: usize) -> String {
        let totals = match self {
            Self::Total => "totals",
            Self::Scaled(_) => "scaled totals",
            Self::Program => return "the programs' scores, without the essays".into(),
        };
        match unmarked {
            0 => totals.into(),
            _ => format!("{totals}, {unmarked} of them still without points for the essay"),
        }
    }
}

/// The names of those whose cell was not simply filled in.
#[derive(Default)]
struct Exceptions {
    absent: Vec<String>,
    held: Vec<String>,
    shared: Vec<String>,
    excused: Vec<String>,
    changed: Vec<String>,
}

impl Gradebook {
    pub fn read(path: &Path, column: Option<&str>) -> Result<Self> {
        let (table, Some(layout)) = Table::read(path, Layout::find)? else {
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
            (fewest..=self.table.lines[self.layout.heading].0.len()).contains(&line.0.len()),
            "the cells do not line up with the headings; download the gradebook again"
        );
        ensure!(
            id.is_none_or(|id| !written[..written.len() - id.len()].contains(char::is_numeric)),
            "a spreadsheet has rewritten the ID as {written}; download the gradebook again"
        );
        Ok(())
    }

    /// Each student's row, and the ID in it.
    fn students(&self) -> impl Iterator<Item = (&Line, &str)> {
        let lines = self.table.lines[self.layout.heading + 1..].iter();
        lines.filter_map(|line| Some((line, trailing_number(line.get(self.layout.id))?)))
    }

    pub fn fill(&self, class: &Class, settings: &Settings) -> Result<Filled> {
        let measure = self.measure(class.max_score(), settings)?;
        let mut by_id: HashMap<_, Vec<&Row>> = HashMap::new();
        for row in &class.rows {
            by_id.entry(row.record.student.id.as_deref()).or_default().push(row);
        }
        let (mut edits, mut but) = (Vec::new(), Exceptions::default());
        for (line, id) in self.students() {
            let cell = &line.0[self.assignment.column];
            let who = format!("{} ({id})", line.get(self.layout.name));
            let old = Points::parse(&cell.text);
            match by_id.get(&Some(id)).map(Vec::as_slice) {
                None => but.absent.push(who),
                Some([Row { marks: None, .. }]) if cell.text.is_empty() => but.held.push(who),
                Some([Row { marks: None, .. }]) => {
                    but.held.push(format!("{who} still has {}", cell.text))
                }
                // Canvas writes EX for a student who is excused, and N/A for one not assigned.
                Some([_]) if cell.text.contains(char::is_alphabetic) => {
                    but.excused.push(format!("{who} has {}", cell.text));
                }
                Some([Row { marks: Some(marks), .. }]) => {
                    let new = Points::rounded(measure.of(*marks).0);
                    if old != Some(new) {
                        but.changed.extend(old.map(|old| format!("{who} from {old} to {new}")));
                        edits.push((cell, self.number(new)));
                    }
                }
                Some(_) => but.shared.push(who),
            }
        }
        let column = format!(
            "\"{}\" is filled in with {}",
            self.assignment.title,
            measure.describe(class.essays_to_mark())
        );
        Ok(Filled { bytes: self.table.edited(&edits), column, notices: self.notices(class, but) })
    }

    fn notices(&self, class: &Class, but: Exceptions) -> Vec<Notice> {
        let listed: HashSet<_> = self.students().map(|(_, id)| id).collect();
        let unlisted = class.rows.iter().filter_map(|row| match row.record.student.id.as_deref() {
            Some(id) => (!listed.contains(id)).then(|| format!("{} ({id})", row.name())),
            None => Some(format!("{} (no ID)", row.name())),
        });
        let notices = [
            Notice::about("Submissions that match no row of the gradebook", unlisted.collect()),
            Notice::about("In the gradebook with no submission, so left alone", but.absent),
            Notice::about("Held, so left alone in the gradebook", but.held),
            Notice::about(
                "Several submissions have one ID, so left alone in the gradebook",
                but.shared,
            ),
            Notice::about(
                "Marked in the gradebook with something other than points, so left alone",
                but.excused,
            ),
            Notice::about(
                "Grades that were in the gradebook already, and that this changes",
                but.changed,
            ),
        ];
        notices.into_iter().flatten().collect()
    }

    /// Writing 80 where the column is out of 10 would be a wrong grade, so that is refused.
    fn measure(&self, max_score: Points, settings: &Settings) -> Result<Measure> {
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
