//! The instructor's sheet: essay points, scores that settle or replace ours, and comments.
//!
//! The file is the instructor's. The grader only ever adds rows to its end, for new students.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;

use super::class::{Notice, judged_score};
use super::points::Points;
use super::roll::{Roll, lasting};
use super::table::{Line, Table, new_csv};
use super::{Record, Settings, replace};

const HEADINGS: [&str; 6] = ["name", "id", "essay", "score", "late", "comment"];

/// What the instructor entered for one student.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Entry {
    pub essay: Option<Points>,
    /// The program's score, in place of the grader's.
    pub score: Option<Points>,
    /// In place of the platform's mark.
    pub late: Option<bool>,
    pub comment: String,
}

/// Where the headings are. The columns may come in any order, with others among them.
struct Layout {
    heading: usize,
    /// In the order of [`HEADINGS`].
    columns: [Option<usize>; 6],
}

/// The sheet as it was last saved, with every value read.
pub struct Sheet {
    path: PathBuf,
    /// The file, if there is one, and the entry in each row below its headings.
    saved: Option<(Table, Layout, Vec<Entry>)>,
}

impl Sheet {
    pub fn read(path: &Path) -> Result<Self> {
        let mut sheet = Self { path: path.to_owned(), saved: None };
        if path.symlink_metadata().is_err() {
            return Ok(sheet);
        }
        let (table, layout) = Table::read(path, Layout::find)?;
        if table.lines.is_empty() {
            return Ok(sheet);
        }
        let Some(layout) = layout else {
            bail!(
                "{} has no row of headings ({}): put it back and save the file as CSV, or move \
                 the file away to start a new one",
                path.display(),
                HEADINGS.join(", ")
            );
        };
        let headings = &table.lines[layout.heading];
        check_headings(headings).with_context(|| table.place(headings))?;
        let entry = |line| {
            ensure!(
                table.is_unicode(line),
                "this is not UTF-8 text: save the sheet as \"CSV UTF-8\""
            );
            layout.entry(line, headings.0.len())
        };
        let entries = table.lines[layout.heading + 1..]
            .iter()
            .map(|line| entry(line).with_context(|| table.place(line)))
            .collect::<Result<_>>()?;
        sheet.saved = Some((table, layout, entries));
        Ok(sheet)
    }

    /// The entry for each of `records`, and what is odd about them. Adds the rows that are missing.
    pub fn update(
        self,
        records: &[Record],
        settings: &Settings,
    ) -> Result<(Vec<Entry>, Vec<Notice>)> {
        let cannot =
            || format!("cannot add rows to {}; is it open elsewhere?", self.path.display());
        let Some((table, layout, entries)) = &self.saved else {
            let layout = Layout { heading: 0, columns: std::array::from_fn(Some) };
            let rows = records.iter().map(|record| layout.blank_row(record, HEADINGS.len()));
            let bytes = new_csv([HEADINGS.map(String::from).to_vec()].into_iter().chain(rows))?;
            replace(&self.path, &bytes).with_context(cannot)?;
            return Ok((vec![Entry::default(); records.len()], Vec::new()));
        };

        let roll = Roll::new(records);
        let (mut found, mut strangers) = (vec![None; records.len()], Vec::new());
        for (line, entry) in table.lines[layout.heading + 1..].iter().zip(entries) {
            let [name, id, ..] = layout.cells(line);
            match roll.find(name, id).with_context(|| table.place(line))? {
                Some(index) => claim(&mut found[index], entry, &records[index], settings)
                    .with_context(|| table.place(line))?,
                None if *entry == Entry::default() => {}
                None => {
                    strangers.push(if name.is_empty() { table.place(line) } else { name.into() })
                }
            }
        }

        let width = table.lines[layout.heading].0.len();
        let new = records.iter().zip(&found).filter(|(_, entry)| entry.is_none());
        let rows: Vec<_> = new.map(|(record, _)| layout.blank_row(record, width)).collect();
        if !rows.is_empty() {
            let mut file = File::options().append(true).open(&self.path).with_context(cannot)?;
            file.write_all(&table.continuation(&rows)?).with_context(cannot)?;
        }
        let entries: Vec<_> = found.into_iter().map(Option::unwrap_or_default).collect();
        let notices = [
            Notice::about(
                "Rows of the sheet that match no submission, and so count for nobody",
                strangers,
            ),
            Notice::about("The sheet's score replaces the grader's", overruled(records, &entries)),
        ];
        Ok((entries, notices.into_iter().flatten().collect()))
    }
}

/// A renamed or doubled column would make what is typed in it count for nothing.
fn check_headings(line: &Line) -> Result<()> {
    for heading in HEADINGS {
        let count = line.columns(heading).count();
        ensure!(count < 2, "two columns are headed \"{heading}\": rename one");
        ensure!(
            count == 1 || ["id", "late"].contains(&heading),
            "no column is headed \"{heading}\""
        );
    }
    Ok(())
}

/// Gives a student a row's entry. A second row may repeat it or be blank.
fn claim(
    slot: &mut Option<Entry>,
    entry: &Entry,
    record: &Record,
    settings: &Settings,
) -> Result<()> {
    let limits = [
        ("essay", entry.essay, settings.essay_points),
        ("score", entry.score, record.grade.max_score),
    ];
    for (heading, points, max) in limits {
        let (Points(points), max) = (points.unwrap_or_default(), Points::rounded(max));
        ensure!(points <= max.0, "the {heading} is {points}, but is out of {max}");
    }
    let blank = Entry::default();
    match slot {
        Some(earlier) if *earlier != blank => ensure!(
            entry == earlier || *entry == blank,
            "an earlier row has other entries for {}: keep one of the two",
            record.student.name
        ),
        _ => *slot = Some(entry.clone()),
    }
    Ok(())
}

/// A score that was typed to settle a hold outlives it, so the instructor is reminded of it.
fn overruled(records: &[Record], entries: &[Entry]) -> Vec<String> {
    let describe = |(record, entry): (&Record, &Entry)| {
        let (ours, theirs) = (judged_score(record)?, entry.score?);
        (ours != theirs).then(|| format!("{} ({theirs}, not {ours})", record.student.name))
    };
    records.iter().zip(entries).filter_map(describe).collect()
}

impl Layout {
    fn find(lines: &[Line]) -> Option<Self> {
        let layout = |(heading, line): (usize, &Line)| {
            let columns = HEADINGS.map(|heading| line.columns(heading).next());
            (columns.iter().flatten().count() >= 2).then_some(Self { heading, columns })
        };
        lines.iter().enumerate().find_map(layout)
    }

    fn cells<'a>(&self, line: &'a Line) -> [&'a str; 6] {
        self.columns.map(|column| column.map_or("", |column| line.get(column)))
    }

    fn entry(&self, line: &Line, width: usize) -> Result<Entry> {
        let [_, _, essay, score, late, comment] = self.cells(line);
        // Typed bare, an essay of 17,5 is an essay of 17, a score of 5 and a cell too many.
        let spills = line.0.iter().skip(width).any(|cell| !cell.text.is_empty())
            || (line.0.len() > width && !essay.is_empty() && !score.is_empty());
        ensure!(
            !spills,
            "there are more cells than headings: put quotes round a cell with a comma in it"
        );
        let (essay, score) = (points("essay", essay)?, points("score", score)?);
        let late = match late.to_lowercase().as_str() {
            "" => None,
            "yes" | "y" | "true" => Some(true),
            "no" | "n" | "false" => Some(false),
            _ => bail!("late is \"{late}\", but must be yes, no or blank"),
        };
        Ok(Entry { essay, score, late, comment: comment.replace("\r\n", "\n") })
    }

    fn blank_row(&self, record: &Record, width: usize) -> Vec<String> {
        let mut row = vec![String::new(); width];
        let known = [Some(&record.student.name), record.student.id.as_ref()];
        for (column, text) in self.columns.into_iter().zip(known) {
            if let (Some(column), Some(text)) = (column, text) {
                row[column] = lasting(text);
            }
        }
        row
    }
}

fn points(heading: &str, text: &str) -> Result<Option<Points>> {
    let wrong =
        || format!("the {heading} is \"{text}\", but must be blank or a number such as 17.5");
    (!text.is_empty()).then(|| Points::parse(text).with_context(wrong)).transpose()
}
