//! The instructor's sheet: essay points, scores that settle or replace ours, and comments.
//!
//! Every entry reaches its student, or the run stops and names the line. The file is the
//! instructor's: the grader only ever adds blank rows to its end.

use std::collections::HashSet;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::class::{Notice, judged_score};
use super::folder::replace;
use super::last_run::LastRun;
use super::names::GRADES_JSON;
use super::owners::{RowOwners, lasting};
use super::points::Points;
use super::table::{self, BOM, Line, Table};
use crate::course::ReportSettings;
use crate::model::Record;
use crate::model::Student;

const HEADINGS: [&str; 6] = ["name", "id", "essay", "score", "late", "comment"];
const HALF_SAVED: &str = "If it is being saved, run again; else put back what is missing";
const NOT_UTF8: &str = "this is not UTF-8 text: save the sheet as \"CSV UTF-8\"";

/// What the instructor entered for one student.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entry {
    pub essay: Option<Points>,
    /// The program's score, in place of the grader's.
    pub score: Option<Points>,
    /// In place of the platform's mark.
    pub late: Option<bool>,
    pub comment: String,
}

/// The sheet as it was last saved.
pub struct Sheet {
    path: PathBuf,
    saved: Option<Saved>,
    /// For each student who has a row, its entry and where it is.
    rows: Vec<Option<(Entry, String)>>,
}

/// The file. Its columns may come in any order, with others among them.
struct Saved {
    table: Table,
    /// The place of the row of headings, which sorting may have put anywhere.
    heading: usize,
    /// In the order of [`HEADINGS`].
    columns: [Option<usize>; 6],
}

impl Sheet {
    pub fn read(path: &Path, class: &[&Student], last: &LastRun) -> Result<Self> {
        let saved = path.symlink_metadata().is_ok().then(|| Saved::read(path)).transpose()?;
        let owners = RowOwners::new(class);
        let mut rows = vec![None; class.len()];
        if let Some(saved) = &saved {
            saved.hand_out(&owners, class, &mut rows)?;
        }
        // A file that was cut off between two rows looks whole, but for what it held before.
        for then in &last.submissions {
            let is_lost = |&at: &usize| rows[at].is_none() && then.had_entries(class[at]);
            let now = then.among(&owners);
            let end = saved.as_ref().and_then(|it| Some(it.table.place(it.table.lines.last()?)));
            ensure!(
                now.is_empty() || !now.iter().all(is_lost),
                "{}: the row for {}, which had entries, is gone. {HALF_SAVED}. {GRADES_JSON} has \
                 the entries; to do without them, delete it",
                end.map_or(path.display().to_string(), |end| format!("{end}, is the last")),
                then.name
            );
        }
        Ok(Self { path: path.into(), saved, rows })
    }

    /// The entry for each of `records`, and what is odd about them. Adds the rows that are missing.
    pub fn update(
        self,
        records: &[Record],
        settings: &ReportSettings,
    ) -> Result<(Vec<Entry>, Vec<Notice>)> {
        let (mut entries, mut new) = (Vec::new(), Vec::new());
        for (record, row) in records.iter().zip(self.rows) {
            match &row {
                Some((entry, place)) => entry.check(record, settings).context(place.clone())?,
                None => new.push(&record.student),
            }
            entries.push(row.unwrap_or_default().0);
        }
        let added = match &self.saved {
            Some(saved) => saved.add_rows(&new),
            None => create(&self.path, &new).map(|()| Vec::new()),
        };
        let added = added.with_context(|| format!("cannot add rows to {}", self.path.display()))?;
        let notices = [
            Notice::about("Had no row in the sheet, and now have a blank one", added),
            Notice::about("The sheet's score replaces the grader's", overruled(records, &entries)),
        ];
        Ok((entries, notices.into_iter().flatten().collect()))
    }
}

impl Saved {
    fn read(path: &Path) -> Result<Self> {
        let headings_in = |line: &Line| HEADINGS.iter().flat_map(|it| line.columns(it)).count();
        let find = |lines: &[Line]| {
            let best = (0..lines.len()).rev().max_by_key(|&at| headings_in(&lines[at]))?;
            (headings_in(&lines[best]) >= 2).then_some(best)
        };
        let Some((table, heading)) = Table::read(path, find)? else {
            let (path, headings) = (path.display(), HEADINGS.join(","));
            bail!("{path}, line 1: there is no row of headings ({headings}). {HALF_SAVED}");
        };
        // A renamed or doubled column would make what is typed in it count for nothing.
        let (line, mut columns) = (&table.lines[heading], [None; 6]);
        for (column, name) in columns.iter_mut().zip(HEADINGS) {
            *column = match line.columns(name).collect::<Vec<_>>()[..] {
                [one] => Some(one),
                [] if ["id", "late"].contains(&name) && !may_be_renamed(name, &table, line) => None,
                [] => bail!("{}: no column is headed \"{name}\": put it back", table.place(line)),
                _ => bail!("{}: two columns are headed \"{name}\": rename one", table.place(line)),
            };
        }
        let last = table.lines.last().unwrap_or(line);
        let is_whole = table.text.ends_with(['\r', '\n']) || last.cells.len() >= line.cells.len();
        ensure!(
            is_whole && table.lines.len() > 1,
            "{}: the sheet stops short here. {HALF_SAVED}",
            table.place(last)
        );
        Ok(Self { table, heading, columns })
    }

    fn lines(&self) -> impl Iterator<Item = &Line> {
        let (above, below) = self.table.lines.split_at(self.heading);
        above.iter().chain(&below[1..])
    }

    fn width(&self) -> usize {
        self.table.lines[self.heading].cells.len()
    }

    fn name_and_id<'a>(&self, line: &'a Line) -> [&'a str; 2] {
        let [name, id, ..] = self.cells(line);
        [name, id]
    }

    fn cells<'a>(&self, line: &'a Line) -> [&'a str; 6] {
        self.columns.map(|column| column.map_or("", |column| line.get(column)))
    }

    /// Puts each row's entry in its owner's place among `rows`.
    fn hand_out(
        &self,
        owners: &RowOwners,
        class: &[&Student],
        rows: &mut [Option<(Entry, String)>],
    ) -> Result<()> {
        let labels: Vec<_> = self.lines().map(|line| self.name_and_id(line)).collect();
        let blank = Entry::default();
        for (line, owner) in self.lines().zip(owners.of(&labels)) {
            let [name, _] = self.name_and_id(line);
            if name.starts_with('#') && owners.candidates(name, "").is_empty() {
                continue;
            }
            let place = self.table.place(line);
            let entry = self.entry(line).context(place.clone())?;
            if entry == blank && owner.is_err() {
                continue;
            }
            let owner = owner.context(place.clone())?;
            match &rows[owner] {
                Some((earlier, _)) if *earlier != blank => ensure!(
                    entry == *earlier || entry == blank,
                    "{place}: an earlier row has other entries for {}: keep one of the two",
                    class[owner].name
                ),
                _ => rows[owner] = Some((entry, place)),
            }
        }
        Ok(())
    }

    fn entry(&self, line: &Line) -> Result<Entry> {
        ensure!(self.table.is_utf8 || !line.is_garbled(), NOT_UTF8);
        let [_, _, essay, score, late, comment] = self.cells(line);
        // Typed bare, an essay of 17,5 is an essay of 17, a score of 5 and a cell too many.
        let spills = line.cells.iter().skip(self.width()).any(|cell| !cell.is_empty())
            || (line.cells.len() > self.width() && !essay.is_empty() && !score.is_empty());
        ensure!(
            !spills,
            "there are more cells than headings: put quotes round a cell with a comma in it"
        );
        let (essay, score) = (points("essay", essay)?, points("score", score)?);
        ensure!(
            late.is_empty() || yes_or_no(late).is_some(),
            "late is \"{late}\", but must be yes, no or blank"
        );
        Ok(Entry { essay, score, late: yes_or_no(late), comment: comment.into() })
    }

    /// Gives the names of those who got a row. A blank one that waits for them already will do.
    fn add_rows(&self, students: &[&Student]) -> Result<Vec<String>> {
        let there: HashSet<_> = self.lines().map(|line| self.name_and_id(line)).collect();
        let is_new = |it: &&&Student| !there.contains(&label(it).each_ref().map(String::as_str));
        let new: Vec<_> = students.iter().filter(is_new).collect();
        if !new.is_empty() {
            let Table { path, text, delimiter, is_utf8, .. } = &self.table;
            ensure!(*is_utf8, NOT_UTF8);
            let start = if text.ends_with(['\r', '\n']) { "" } else { "\n" };
            let rows = new.iter().map(|student| blank_row(student, self.columns, self.width()));
            let bytes = table::write(start, rows, *delimiter)?;
            let file = File::options().append(true).open(path);
            file.context("it is read-only or open elsewhere")?.write_all(&bytes)?;
        }
        Ok(new.iter().map(|student| student.name.clone()).collect())
    }
}

impl Entry {
    fn check(&self, record: &Record, settings: &ReportSettings) -> Result<()> {
        let limits = [
            ("essay", self.essay, settings.essay_points),
            ("score", self.score, record.grade.max_score),
        ];
        for (heading, points, max) in limits {
            let (Points(points), max) = (points.unwrap_or_default(), Points::rounded(max));
            ensure!(points <= max.0, "the {heading} is {points}, but is out of {max}");
        }
        Ok(())
    }
}

fn yes_or_no(cell: &str) -> Option<bool> {
    match cell.to_lowercase().as_str() {
        "yes" | "y" | "true" => Some(true),
        "no" | "n" | "false" => Some(false),
        _ => None,
    }
}

/// Whether a column that is none of ours could be the column `name` under another heading.
fn may_be_renamed(name: &str, table: &Table, headings: &Line) -> bool {
    headings.cells.iter().enumerate().any(|(column, heading)| {
        let heading = heading.to_lowercase();
        let has_answers = || table.lines.iter().any(|line| yes_or_no(line.get(column)).is_some());
        let is_bare =
            || heading.is_empty() && table.lines.iter().any(|line| !line.get(column).is_empty());
        !HEADINGS.contains(&&*heading)
            && (heading.contains(name) || is_bare() || name == "late" && has_answers())
    })
}

fn create(path: &Path, class: &[&Student]) -> Result<()> {
    let columns = std::array::from_fn(Some);
    let rows = class.iter().map(|student| blank_row(student, columns, HEADINGS.len()));
    let rows = [HEADINGS.map(String::from).to_vec()].into_iter().chain(rows);
    Ok(replace(path, &table::write(BOM, rows, b',')?)?)
}

fn label(student: &Student) -> [String; 2] {
    [&student.name, student.id.as_deref().unwrap_or_default()].map(lasting)
}

fn blank_row(student: &Student, columns: [Option<usize>; 6], width: usize) -> Vec<String> {
    let mut row = vec![String::new(); width];
    for (column, text) in columns.into_iter().zip(label(student)) {
        column.inspect(|&column| row[column] = text);
    }
    row
}

/// A score that was typed to settle a hold outlives it, so the instructor is reminded of it.
fn overruled(records: &[Record], entries: &[Entry]) -> Vec<String> {
    let describe = |(record, entry): (&Record, &Entry)| {
        let (ours, theirs) = (judged_score(record)?, entry.score?);
        (ours != theirs).then(|| format!("{} ({theirs}, not {ours})", record.student.name))
    };
    records.iter().zip(entries).filter_map(describe).collect()
}

fn points(heading: &str, text: &str) -> Result<Option<Points>> {
    let wrong =
        || format!("the {heading} is \"{text}\", but must be blank or a number such as 17.5");
    (!text.is_empty()).then(|| Points::parse(text).with_context(wrong)).transpose()
}
