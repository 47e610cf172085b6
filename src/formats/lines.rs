//! A file as numbered lines of words, with everything that does not matter taken out.

use std::collections::VecDeque;
use std::fmt;
use std::io::{self, BufRead, BufReader, Read};
use std::str::FromStr;

use super::text::{Decoder, printable, utf8};
use super::{Cause, ReadError};

/// The most bytes in a line.
pub(super) const MAX_LINE: usize = 65_536;

/// The most lines in a puzzle, or in the text before one.
pub(super) const MAX_BLOCK: usize = 200;

/// The height and width of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    /// The height.
    pub rows: usize,
    /// The width.
    pub cols: usize,
}

/// A text that is not a [`Size`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a size is rows by columns, such as 6x6, or the side of a square")]
pub struct SizeError;

/// Reads `6`, `6 6`, `6,6` or `6x6`.
impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, SizeError> {
        let parts = text.split(|letter| separates(letter) || "xX×".contains(letter));
        // A side never starts with 0, and so `0 0` is a row of blanks.
        let side = |part: &str| part.parse().ok().filter(|_| !part.starts_with('0'));
        let mut sides = parts.filter(|part| !part.is_empty()).map(side);
        match (sides.next(), sides.next(), sides.next()) {
            (Some(Some(side @ ..1000)), None, _) if !text.contains(['x', 'X']) => {
                Ok(Self { rows: side, cols: side })
            }
            (Some(Some(rows)), Some(Some(cols)), None) => Ok(Self { rows, cols }),
            _ => Err(SizeError),
        }
    }
}

impl Size {
    /// The size that a name such as `Rushhour9x9_4` mentions.
    pub(super) fn mentioned_in(name: &str) -> Option<Self> {
        let parts = name.split(|letter: char| !letter.is_ascii_digit() && !"xX".contains(letter));
        let parts = parts.map(|part| part.trim_matches(['x', 'X']));
        parts.filter(|part| part.contains(['x', 'X'])).find_map(|part| part.parse().ok())
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} by {}", self.rows, self.cols)
    }
}

/// Brackets and quotes part words too, so that a board printed as a list can be pasted.
fn separates(letter: char) -> bool {
    matches!(letter, ' ' | '\t' | ',' | ';' | '|' | '"' | '\'' | '[' | ']' | '(' | ')')
}

/// A line with something on it. Its text is safe to print, but for tabs.
#[derive(Clone, Debug)]
pub(super) struct Line {
    pub number: usize,
    pub text: String,
    /// Whether an empty line comes before it.
    pub after_gap: bool,
    /// Whether it had a zero byte, as no text does.
    pub binary: bool,
}

impl Line {
    pub fn words(&self) -> impl Iterator<Item = &str> + Clone {
        self.text.split(separates).filter(|word| !word.is_empty())
    }

    pub fn size(&self) -> Option<Size> {
        self.text.parse().ok().or_else(|| {
            let (numbers, _) = self
                .text
                .split_once(" # ")
                .filter(|(_, remark)| remark.starts_with(char::is_alphabetic))?;
            numbers.parse().ok()
        })
    }

    /// Whether it has only numbers, as a size line does and no title.
    pub fn is_numbers(&self) -> bool {
        self.words().all(|word| word.parse::<f64>().is_ok() && word.contains(char::is_numeric))
    }

    /// Whether it starts as a comment does. So may a row that starts with a wall.
    pub fn is_comment(&self) -> bool {
        ["#", ";", "//"].iter().any(|mark| self.text.starts_with(mark))
    }
}

/// The lines of a file, with a view of those to come. A fault in reading ends them.
pub(super) struct Lines<R> {
    source: BufReader<Decoder<R>>,
    bytes: Vec<u8>,
    number: usize,
    after_return: bool,
    ahead: VecDeque<Line>,
    ended: bool,
    /// Why the lines ended early.
    pub fault: Option<ReadError>,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R) -> Self {
        Self {
            source: BufReader::with_capacity(1 << 16, utf8(source)),
            bytes: Vec::new(),
            number: 0,
            after_return: false,
            ahead: VecDeque::new(),
            ended: false,
            fault: None,
        }
    }

    /// The next `count` lines, or as many as there are, without taking them.
    pub fn peek(&mut self, count: usize) -> &[Line] {
        while self.ahead.len() < count
            && let Some(line) = self.read()
        {
            self.ahead.push_back(line);
        }
        let ahead = self.ahead.make_contiguous();
        &ahead[..count.min(ahead.len())]
    }

    pub fn next(&mut self) -> Option<Line> {
        self.ahead.pop_front().or_else(|| self.read())
    }

    /// Drops the next line, as if it were empty.
    pub fn skip(&mut self) {
        self.next();
        self.peek(1);
        self.ahead.iter_mut().take(1).for_each(|line| line.after_gap = true);
    }

    /// Gives up on the rest of the file, and hands back the reason.
    pub fn abandon(&mut self, error: ReadError) -> ReadError {
        self.ahead.clear();
        self.ended = true;
        self.fault = None;
        error
    }

    fn read(&mut self) -> Option<Line> {
        let mut after_gap = false;
        while !self.ended {
            self.number += 1;
            let fault = match self.read_bytes() {
                Err(error) => Some(Cause::Io(error.to_string())),
                Ok(()) if self.bytes.len() <= MAX_LINE => None,
                Ok(()) if self.bytes.contains(&0) => Some(Cause::NotText),
                Ok(()) => Some(Cause::LongLine),
            };
            if let Some(cause) = fault {
                (self.fault, self.ended) = (Some(cause.at(self.number)), true);
                break;
            }
            let (text, binary) = (clean(&self.bytes), self.bytes.contains(&0));
            // A ruled line, or a spreadsheet's `,,,`, is as good as empty.
            if !text.chars().all(|letter| separates(letter) || "-=+*`~".contains(letter)) {
                return Some(Line { number: self.number, text, after_gap, binary });
            }
            after_gap = true;
        }
        None
    }

    /// Reads up to LF, CRLF or CR, but not far past [`MAX_LINE`].
    fn read_bytes(&mut self) -> io::Result<()> {
        self.bytes.clear();
        while self.bytes.len() <= MAX_LINE {
            let chunk = self.source.fill_buf()?;
            self.ended = chunk.is_empty();
            if std::mem::take(&mut self.after_return) && chunk.starts_with(b"\n") {
                self.source.consume(1);
                continue;
            }
            let end = chunk.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            self.bytes.extend(&chunk[..end.unwrap_or(chunk.len())]);
            self.after_return = end.is_some_and(|end| chunk[end] == b'\r');
            let used = end.map_or(chunk.len(), |end| end + 1);
            self.source.consume(used);
            if self.ended || end.is_some() {
                break;
            }
        }
        Ok(())
    }
}

/// Makes every kind of space a plain one, and drops what cannot be seen.
fn clean(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(bytes);
    if bytes.iter().all(|byte| matches!(byte, b' '..=b'~')) {
        return text.trim().to_owned();
    }
    let plain = |letter: char| match letter {
        '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}' | '\u{1A}' => None,
        '\u{2018}' | '\u{2019}' | '\u{201C}' | '\u{201D}' => Some('"'),
        '\t' => Some('\t'),
        _ if letter.is_whitespace() || letter == char::REPLACEMENT_CHARACTER => Some(' '),
        _ => Some(letter),
    };
    let text: String = text.chars().filter_map(plain).collect();
    text.trim().split('\t').map(printable).collect::<Vec<_>>().join("\t")
}
