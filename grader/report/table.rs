//! Reads a CSV file however a spreadsheet saved it, and writes rows that no spreadsheet will run.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rush_hour::formats::{decode, spreadsheet_safe};

use super::safe::plain;

/// Far more than any class's gradebook, and little enough to read at once.
const LARGEST: u64 = 32 << 20;

/// A file for people starts with a byte order mark, or Excel would garble accents.
pub const BOM: &str = "\u{feff}";

/// One row.
pub struct Line {
    /// Each without the spaces round it.
    pub cells: Vec<String>,
    number: usize,
    /// Whether every quote that opens a cell closes where the cell ends.
    intact: bool,
}

impl Line {
    /// The text in `column`. A row that stops short is blank there.
    pub fn get(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    /// The columns with this heading, in any letter case.
    pub fn columns(&self, heading: &str) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(move |&column| self.get(column).eq_ignore_ascii_case(heading))
    }

    /// Whether some of its bytes could not be read as text.
    pub fn is_garbled(&self) -> bool {
        self.cells.iter().any(|cell| cell.contains(char::REPLACEMENT_CHARACTER))
    }
}

/// The rows of a file that are not blank.
pub struct Table {
    pub path: PathBuf,
    pub lines: Vec<Line>,
    pub delimiter: u8,
    pub text: String,
    pub is_utf8: bool,
}

impl Table {
    /// Reads `path` with the first delimiter under which `recognise` finds its way about.
    pub fn read<T>(
        path: &Path,
        recognise: impl Fn(&[Line]) -> Option<T>,
    ) -> Result<Option<(Self, T)>> {
        let cannot = || format!("cannot read {}", path.display());
        let found = fs::metadata(path).with_context(cannot)?;
        ensure!(found.is_file(), "{} is not a file", path.display());
        ensure!(found.len() <= LARGEST, "{} is over {} MB", path.display(), LARGEST >> 20);
        let bytes = fs::read(path).with_context(cannot)?;
        let (text, is_utf8) = (decode(&bytes), str::from_utf8(&bytes).is_ok());
        for delimiter in *b",;\t" {
            let lines = split(&text, delimiter)?;
            let Some(layout) = recognise(&lines) else { continue };
            let table = Self { path: path.into(), lines, delimiter, text, is_utf8 };
            // An open quote swallows the rows after it, which must not pass for one cell.
            for line in &table.lines {
                ensure!(
                    line.intact,
                    "{}: a cell starts with a quote but does not end with it; put the whole cell \
                     in quotes, and double each quote inside it",
                    table.place(line)
                );
            }
            return Ok(Some((table, layout)));
        }
        Ok(None)
    }

    /// The file and the number of the line, for a message.
    pub fn place(&self, line: &Line) -> String {
        format!("{}, line {}", self.path.display(), line.number)
    }
}

/// `start`, and then these rows with each cell on one line.
pub fn write(
    start: &str,
    rows: impl IntoIterator<Item = Vec<String>>,
    delimiter: u8,
) -> Result<Vec<u8>> {
    let mut writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::from(start));
    let safe = |cell: &String| spreadsheet_safe(&plain(&cell.replace('\n', " "))).into_owned();
    rows.into_iter().try_for_each(|row| writer.write_record(row.iter().map(safe)))?;
    Ok(writer.into_inner()?)
}

fn split(text: &str, delimiter: u8) -> Result<Vec<Line>> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true);
    let mut lines = Vec::new();
    for record in builder.from_reader(text.as_bytes()).into_records() {
        let record = record?;
        let start = record.position().context("a row has no position")?;
        // The `csv` crate starts a row at the empty lines before it.
        let rest = &text[start.byte() as usize..];
        let written = rest.trim_start_matches('\n');
        let number = start.line() as usize + rest.len() - written.len();
        let cells: Vec<_> = record.iter().map(|cell| cell.trim().to_owned()).collect();
        if cells.iter().any(|cell| !cell.is_empty()) {
            lines.push(Line { cells, number, intact: is_intact(&record, written) });
        }
    }
    Ok(lines)
}

/// The `csv` crate forgives any quoting, so this compares its cells with what is `written`.
fn is_intact(record: &csv::StringRecord, written: &str) -> bool {
    let rest = record.iter().try_fold(written, |rest, cell| {
        let after = match rest.starts_with('"') {
            true => rest.strip_prefix(&format!("\"{}\"", cell.replace('"', "\"\""))),
            false => rest.strip_prefix(cell),
        };
        Some(after?.get(1..).unwrap_or_default())
    });
    rest.is_some()
}
