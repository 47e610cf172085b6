//! Users' text on its way in from a file, and on its way out to a terminal or a spreadsheet.

use std::borrow::Cow;
use std::io::Read;

use encoding_rs_io::DecodeReaderBytesBuilder;

/// The same bytes as UTF-8, if a byte order mark says that they are something else.
pub(super) fn utf8<R: Read>(bytes: R) -> Decoder<R> {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}

pub(super) type Decoder<R> = encoding_rs_io::DecodeReaderBytes<R, Vec<u8>>;

/// The text of a file: UTF-8, or UTF-16 with a byte order mark. Other bytes become `U+FFFD`.
pub fn decode(bytes: &[u8]) -> String {
    let mut text = Vec::new();
    utf8(bytes).read_to_end(&mut text).expect("reading from memory cannot fail");
    String::from_utf8_lossy(&text).into_owned()
}

/// One line of `text` that cannot command a terminal: control characters, line breaks and the
/// marks that reorder text become `U+FFFD`.
pub fn printable(text: &str) -> Cow<'_, str> {
    let commands = |letter: char| {
        letter.is_control() || matches!(letter, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
    };
    if text.contains(commands) { text.replace(commands, "\u{FFFD}").into() } else { text.into() }
}

/// `text` as a CSV field that a spreadsheet will show and not run as a formula.
///
/// A spreadsheet that expects another separator starts a cell in the middle of a field, so every
/// place where one could start is guarded.
///
/// ```
/// use rush_hour::formats::spreadsheet_safe;
///
/// assert_eq!(spreadsheet_safe("=1+1"), "'=1+1");
/// assert_eq!(spreadsheet_safe("a;=1+1"), "a;'=1+1");
/// assert_eq!(spreadsheet_safe("test2"), "test2");
/// ```
pub fn spreadsheet_safe(text: &str) -> Cow<'_, str> {
    let runs = |cell: &str| {
        let cell = cell.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        // A dash alone is how many files say "none".
        cell != "-" && cell.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
    };
    let mut safe = String::from(if text.starts_with(['\t', '\r', '\n']) { "'" } else { "" });
    for cell in text.split_inclusive([',', ';', '\t', '\r', '\n']) {
        safe.extend([if runs(cell) { "'" } else { "" }, cell]);
    }
    if safe == text { text.into() } else { safe.into() }
}
