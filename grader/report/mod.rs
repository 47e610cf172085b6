//! Writes what a class's grades look like to people and to other programs.
//!
//! A [`Record`] is what the grader found. The instructor's [`sheet`] and the [`Settings`] turn it
//! into a [`class::Row`], and every report is a view of those rows.

mod class;
mod class_page;
mod feedback_page;
mod folder;
mod gradebook;
mod grades;
mod html;
mod json;
mod platforms;
mod points;
mod roll;
mod safe;
mod settings;
mod sheet;
mod table;
mod terminal;
#[cfg(test)]
mod tests;
mod text;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::collect::{Attachment, Student};
use crate::judge::Grade;
pub use class::Class;
use class::Row;
pub use folder::replace;
use folder::{Folder, digest};
use gradebook::Gradebook;
pub use safe::plain;
pub use settings::Settings;
use sheet::Sheet;
pub use text::feedback_text;

const CLASS_PAGE: &str = "index.html";
const GRADES_CSV: &str = "grades.csv";
const GRADES_JSON: &str = "grades.json";
const GRADEBOOK: &str = "gradebook.csv";
const SHEET: &str = "instructor.csv";

/// One submission, ready to report.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// Whose it is.
    pub student: Student,
    /// How it did.
    pub grade: Grade,
    /// The files that a person marks.
    pub attachments: Vec<Attachment>,
    /// Sentences for the instructor alone, such as whose program this one matches.
    pub private_notes: Vec<String>,
}

/// What the command line says about the reports.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// A gradebook from Canvas or Moodle, to fill in a copy of.
    pub gradebook: Option<PathBuf>,
    /// The gradebook's column, in place of the one in the settings.
    pub column: Option<String>,
    /// The flags that make this run less than the course's grading, if there are any.
    pub partial: Option<String>,
    /// Changes whenever the grader does, so that pages in an older design are written again.
    pub version: String,
}

/// The output folder, with everything checked that can be before a class is graded.
pub struct Reports {
    out: PathBuf,
    settings: Settings,
    options: Options,
    gradebook: Option<Gradebook>,
}

impl Reports {
    /// Fails if the sheet or the gradebook is unusable, or somebody's file is in a report's way.
    pub fn open(out: &Path, settings: &Settings, options: Options) -> Result<Self> {
        if let (Some(flags), Some(_)) = (&options.partial, &options.gradebook) {
            bail!("a run with {flags} does not give final grades, so it cannot fill a gradebook");
        }
        let column = options.column.as_deref().or(settings.gradebook_column.as_deref());
        let gradebook = options.gradebook.as_deref().map(|path| Gradebook::read(path, column));
        let gradebook = gradebook.transpose()?;
        let mut names = vec![CLASS_PAGE, GRADES_CSV, GRADES_JSON];
        names.extend(gradebook.as_ref().map(|_| GRADEBOOK));
        Folder::open(out, &names)?;
        let mut settings = settings.clone();
        if options.partial.is_some() {
            (settings.essay_points, settings.late_penalty_percent) = (0.0, 0.0);
        } else {
            Sheet::read(&out.join(SHEET))?;
        }
        Ok(Self { out: out.to_owned(), settings, options, gradebook })
    }

    /// Brings every report up to date with `records`, which is the whole class.
    pub fn write<'a>(&self, records: &'a [Record]) -> Result<Class<'a>> {
        let folder = Folder::open(&self.out, &[])?;
        let mut class = self.class(records)?;
        class.rows.par_iter().try_for_each(|row| self.write_feedback(&folder, row))?;

        let grades = grades::csv(&class)?;
        let grades_key = digest(&grades);
        folder.put(GRADES_CSV, &grades_key, || Ok(grades))?;
        // A gradebook that an earlier run filled in stays only while it is true.
        folder.keep(GRADEBOOK, &grades_key);
        let filled = self.gradebook.as_ref().map(|book| book.fill(&class, &self.settings));
        let refusal = match filled.transpose() {
            Ok(Some(filled)) => {
                folder.write(GRADEBOOK, &grades_key, &filled.bytes)?;
                class.gradebook = Some(filled.column);
                class.notices.extend(filled.notices);
                None
            }
            other => other.err(),
        };

        let mut json = Vec::new();
        class.json(&mut json)?;
        // The class page shows nothing that is not in the JSON.
        let key = digest(&json);
        let page_key = digest(format!("{key} {}", self.options.version).as_bytes());
        let (page, json) = rayon::join(
            || folder.put(CLASS_PAGE, &page_key, || class_page::page(&class)),
            || folder.put(GRADES_JSON, &key, || Ok(json)),
        );
        page.and(json)?;
        class.notices.extend(folder.finish()?);
        refusal.map_or(Ok(class), Err)
    }

    /// The sheet is read afresh, since the instructor may have saved it while the class ran.
    fn class<'a>(&self, records: &'a [Record]) -> Result<Class<'a>> {
        let (entries, notices) = match self.options.partial {
            Some(_) => (vec![sheet::Entry::default(); records.len()], Vec::new()),
            None => Sheet::read(&self.out.join(SHEET))?.update(records, &self.settings)?,
        };
        let names: Vec<_> = records.iter().map(|record| record.student.name.as_str()).collect();
        let row = |((record, entry), stem)| Row::new(record, entry, stem, &self.settings);
        let mut rows: Vec<_> =
            records.iter().zip(entries).zip(safe::file_stems(&names)).map(row).collect();
        if self.options.partial.is_some() {
            rows.iter_mut().for_each(|row| row.attachments = &[]);
        }
        Ok(Class {
            rows,
            notices,
            out: self.out.clone(),
            partial: self.options.partial.clone(),
            gradebook: None,
        })
    }

    fn write_feedback(&self, folder: &Folder, row: &Row) -> Result<()> {
        let partial = self.options.partial.as_deref();
        let key = digest(&serde_json::to_vec(&(&self.options.version, partial, row))?);
        folder.put(&row.feedback_file("html"), &key, || feedback_page::page(row, partial))?;
        folder.put(&row.feedback_file("txt"), &key, || Ok(text::page(row, partial).into()))
    }
}
