//! Writes what a class's grades look like to people and to other programs.
//!
//! A [`Record`] is what the grader found. The instructor's [`sheet`] and the [`ReportSettings`] turn it
//! into a [`class::Row`], and every report is a view of those rows. What
//! the other stages found is put into [`words`] here, and nowhere else.

mod class;
mod class_page;
mod enrolment;
mod feedback_page;
mod folder;
mod gradebook;
mod grades;
pub mod gradescope;
mod html;
mod json;
mod last_run;
mod names;
mod owners;
mod platforms;
mod points;
mod safe;
mod sheet;
mod table;
mod terminal;
mod text;
pub mod words;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use rayon::prelude::*;

use crate::course::ReportSettings;
use crate::model::{Record, Student};
pub use class::Class;
use class::Row;
use folder::Folder;
pub use folder::replace;
use gradebook::Gradebook;
pub use last_run::LastRun;
pub use names::GRADES_JSON;
use names::{CLASS_PAGE, GRADEBOOK, GRADES_CSV, SHEET};
pub use safe::plain;
use sheet::Sheet;

/// How many students' pages are drawn at once: enough for every core, and little to hold.
const BATCH: usize = 64;

/// What the command line says about the reports.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// A gradebook from Canvas or Moodle, to take the students from.
    pub gradebook: Option<PathBuf>,
    /// The gradebook's column, in place of the one in the settings.
    pub column: Option<String>,
    /// The flags that make this run less than the course's grading, if there are any.
    pub partial: Option<String>,
}

/// The output folder, with everything checked that can be before a class is graded.
pub struct Reports {
    out: PathBuf,
    settings: ReportSettings,
    options: Options,
    gradebook: Option<Gradebook>,
    last: LastRun,
}

impl Reports {
    /// Fails if the sheet or the gradebook is unusable, or somebody's file is in a report's way.
    pub fn open(
        out: &Path,
        class: &[&Student],
        settings: &ReportSettings,
        options: Options,
    ) -> Result<Self> {
        if let (Some(flags), Some(_)) = (&options.partial, &options.gradebook) {
            bail!("a run with {flags} does not give final grades, so it cannot fill a gradebook");
        }
        let upload = out.join(GRADEBOOK).canonicalize().ok();
        ensure!(
            options.gradebook.iter().flat_map(|it| it.canonicalize()).all(|it| Some(it) != upload),
            "{GRADEBOOK} under --out is the file to upload: give --gradebook the platform's export"
        );
        let column = options.column.as_deref().or(settings.gradebook_column.as_deref());
        let gradebook = options.gradebook.as_deref().map(|path| Gradebook::read(path, column));
        let gradebook = gradebook.transpose()?;
        let mut names = vec![CLASS_PAGE, GRADES_CSV, GRADES_JSON];
        names.extend(gradebook.as_ref().map(|_| GRADEBOOK));
        Folder::open(out, &names)?;
        let (mut settings, last) = (settings.clone(), LastRun::read(out));
        if options.partial.is_some() {
            (settings.essay_points, settings.late_penalty_percent) = (0.0, 0.0);
        } else {
            Sheet::read(&out.join(SHEET), class, &last)?;
        }
        Ok(Self { out: out.to_owned(), settings, options, gradebook, last })
    }

    /// Brings every report up to date with `records`, which is the whole class.
    pub fn write<'a>(&self, records: &'a [Record]) -> Result<Class<'a>> {
        let mut folder = Folder::open(&self.out, &[])?;
        let mut class = self.class(records)?;
        for rows in class.rows.chunks(BATCH) {
            self.write_feedback(&mut folder, rows)?;
        }

        let grades = grades::csv(&class)?;
        folder.write(GRADES_CSV, &grades)?;
        // A gradebook that an earlier run filled in stays only while it is true.
        if self.gradebook.is_none() && folder.had(GRADES_CSV, &grades) {
            folder.keep(GRADEBOOK);
        }
        let filled = self.gradebook.as_ref().map(|book| book.fill(&class, &self.settings));
        let refusal = match filled.transpose() {
            Ok(Some(filled)) => {
                folder.write(GRADEBOOK, &filled.bytes)?;
                class.gradebook = Some(filled.column);
                class.notices.extend(filled.notices);
                None
            }
            other => other.err(),
        };

        let mut json = Vec::new();
        class.json(&mut json)?;
        folder.write(CLASS_PAGE, &class_page::page(&class)?)?;
        folder.write(GRADES_JSON, &json)?;
        class.notices.extend(folder.finish()?);
        refusal.map_or(Ok(class), Err)
    }

    /// The sheet is read afresh, since the instructor may have saved it while the class ran.
    fn class<'a>(&self, records: &'a [Record]) -> Result<Class<'a>> {
        let students: Vec<_> = records.iter().map(|record| &record.student).collect();
        let (entries, mut notices) = match self.options.partial {
            Some(_) => (vec![sheet::Entry::default(); records.len()], Vec::new()),
            None => Sheet::read(&self.out.join(SHEET), &students, &self.last)?
                .update(records, &self.settings)?,
        };
        let names: Vec<_> = records.iter().map(|record| record.student.name.as_str()).collect();
        let row = |((record, entry), stem)| Row::new(record, entry, stem, &self.settings);
        let mut rows: Vec<_> =
            records.iter().zip(entries).zip(safe::file_stems(&names)).map(row).collect();
        if self.options.partial.is_some() {
            rows.iter_mut().for_each(|row| row.attachments = &[]);
        } else {
            notices.extend(self.last.changes(&rows));
        }
        Ok(Class {
            rows,
            notices,
            out: self.out.clone(),
            partial: self.options.partial.clone(),
            gradebook: None,
        })
    }

    fn write_feedback(&self, folder: &mut Folder, rows: &[Row]) -> Result<()> {
        let partial = self.options.partial.as_deref();
        let draw = |row| (feedback_page::page(row, partial), text::page(row, partial));
        for (row, (html, text)) in rows.iter().zip(rows.par_iter().map(draw).collect::<Vec<_>>()) {
            folder.write(&row.feedback_file("html"), &html?)?;
            folder.write(&row.feedback_file("txt"), text.as_bytes())?;
        }
        Ok(())
    }
}
