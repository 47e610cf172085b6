//! A CSV file of the instructor's, read so that it can be changed in one place and no other.

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rush_hour::formats::decode;

/// Far more than any class's gradebook, and little enough to read at once.
const LARGEST: u64 = 32 << 20;

/// A cell's text without the spaces round it, and where the cell is in the file.
pub struct Cell {
    pub text: String,
    span: Range<usize>,
    /// Whether it is in quotes that close where it ends, or in none.
    intact: bool,
}

/// The cells of one row.
pub struct Line(pub Vec<Cell>);

impl Line {
    /// The text in `column`. A row that stops short is blank there.
    pub fn get(&self, column: usize) -> &str {
        self.0.get(column).map_or("", |cell| &cell.text)
    }

    /// The columns with this heading, in any letter case.
    pub fn columns(&self, heading: &str) -> impl Iterator<Item = usize> {
        (0..self.0.len()).filter(move |&column| self.get(column).eq_ignore_ascii_case(heading))
    }
}

/// The rows of a file that are not blank.
pub struct Table {
    pub path: PathBuf,
    pub lines: Vec<Line>,
    pub delimiter: u8,
    /// The file as it is, but UTF-16 as UTF-8. Every other encoding has ASCII in it unchanged.
    bytes: Vec<u8>,
    utf16: Option<fn(u16) -> [u8; 2]>,
}

impl Table {
    /// Reads `path` with the first delimiter under which `recognise` finds its way about.
    pub fn read<T>(
        path: &Path,
        recognise: impl Fn(&[Line]) -> Option<T>,
    ) -> Result<(Self, Option<T>)> {
        let cannot = || format!("cannot read {}", path.display());
        let found = fs::metadata(path).with_context(cannot)?;
        ensure!(found.is_file(), "{} is not a file", path.display());
        ensure!(found.len() <= LARGEST, "{} is over {} MB", path.display(), LARGEST >> 20);
        let bytes = fs::read(path).with_context(cannot)?;
        let utf16: Option<fn(u16) -> [u8; 2]> = match bytes[..] {
            [0xff, 0xfe, ..] => Some(u16::to_le_bytes),
            [0xfe, 0xff, ..] => Some(u16::to_be_bytes),
            _ => None,
        };
        let bytes =
            if utf16.is_some() { format!("\u{feff}{}", decode(&bytes)).into() } else { bytes };
        let mut table =
            Self { path: path.into(), lines: Vec::new(), delimiter: b',', bytes, utf16 };
        for delimiter in *b",;\t" {
            (table.lines, table.delimiter) = (split(&table.bytes, delimiter)?, delimiter);
            if let Some(layout) = recognise(&table.lines) {
                table.check_quotes()?;
                return Ok((table, Some(layout)));
            }
        }
        Ok((table, None))
    }

    /// An open quote swallows the rows after it, which must not pass for one cell.
    fn check_quotes(&self) -> Result<()> {
        for line in &self.lines {
            ensure!(
                line.0.iter().all(|cell| cell.intact),
                "{}: a cell starts with a quote but does not end with it; put the whole cell in \
                 quotes, and double each quote inside it",
                self.place(line)
            );
        }
        Ok(())
    }

    /// The file and the number of the line, for a message.
    pub fn place(&self, line: &Line) -> String {
        let before = &self.bytes[..line.0[0].span.start];
        let count = |end| before.iter().filter(|&&byte| byte == end).count();
        format!("{}, line {}", self.path.display(), count(b'\n').max(count(b'\r')) + 1)
    }

    /// Whether the text of `line` is known for certain.
    pub fn is_unicode(&self, line: &Line) -> bool {
        line.0.iter().all(|cell| str::from_utf8(&self.bytes[cell.span.clone()]).is_ok())
    }

    /// The file with new text in some cells, which are given in order.
    pub fn edited(&self, edits: &[(&Cell, String)]) -> Vec<u8> {
        let (mut bytes, mut done) = (Vec::new(), 0);
        for (cell, text) in edits {
            let quoted = self.bytes[cell.span.clone()].starts_with(b"\"")
                || text.as_bytes().contains(&self.delimiter);
            let quote = if quoted { "\"" } else { "" };
            bytes.extend(&self.bytes[done..cell.span.start]);
            bytes.extend(format!("{quote}{text}{quote}").bytes());
            done = cell.span.end;
        }
        bytes.extend(&self.bytes[done..]);
        self.encode(bytes)
    }

    /// What to add to the end of the file to give it these rows too.
    pub fn continuation(&self, rows: &[Vec<String>]) -> Result<Vec<u8>> {
        let end: &[u8] = match (self.bytes.contains(&b'\r'), self.bytes.contains(&b'\n')) {
            (true, true) => b"\r\n",
            (true, false) => b"\r",
            (false, _) => b"\n",
        };
        let unfinished = !matches!(self.bytes.last(), Some(b'\r' | b'\n'));
        let terminator =
            if let [byte] = end { csv::Terminator::Any(*byte) } else { csv::Terminator::CRLF };
        let mut writer = csv::WriterBuilder::new()
            .delimiter(self.delimiter)
            .terminator(terminator)
            .from_writer(if unfinished { end.to_vec() } else { Vec::new() });
        rows.iter().try_for_each(|row| writer.write_record(row))?;
        Ok(self.encode(writer.into_inner()?))
    }

    fn encode(&self, bytes: Vec<u8>) -> Vec<u8> {
        match self.utf16 {
            Some(unit) => String::from_utf8_lossy(&bytes).encode_utf16().flat_map(unit).collect(),
            None => bytes,
        }
    }
}

/// A new file of these rows. It starts with a byte order mark, or Excel would garble accents.
pub fn new_csv(rows: impl IntoIterator<Item = Vec<String>>) -> Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer("\u{feff}".as_bytes().to_vec());
    rows.into_iter().try_for_each(|row| writer.write_record(row))?;
    Ok(writer.into_inner()?)
}

/// The `csv` crate says where a row starts and what its cells hold. Where each cell lies follows.
fn split(bytes: &[u8], delimiter: u8) -> Result<Vec<Line>> {
    let start = if bytes.starts_with("\u{feff}".as_bytes()) { 3 } else { 0 };
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true);
    let mut lines = Vec::new();
    for record in builder.from_reader(&bytes[start..]).into_byte_records() {
        let record = record?;
        let mut at = start + record.position().map_or(0, |position| position.byte() as usize);
        at += bytes[at..].iter().take_while(|byte| b"\r\n".contains(byte)).count();
        let cell = |content: &[u8]| {
            let quoted = bytes.get(at) == Some(&b'"');
            let parts = content.split(|&byte| byte == b'"').collect::<Vec<_>>();
            let written = if quoted {
                [b"\"", &*parts.join(&b"\"\""[..]), b"\""].concat()
            } else {
                content.into()
            };
            let span = at.min(bytes.len())..(at + written.len()).min(bytes.len());
            at = span.end + 1;
            let text = String::from_utf8_lossy(content).trim().to_owned();
            Cell { text, intact: bytes[span.clone()] == written, span }
        };
        let cells: Vec<_> = record.iter().map(cell).collect();
        if cells.iter().any(|cell| !cell.text.is_empty()) {
            lines.push(Line(cells));
        }
    }
    Ok(lines)
}
