//! Takes out of a program's words whatever differs from one run to the next.

use std::path::Path;
use std::sync::LazyLock;

use regex_lite::Regex;

use crate::model::{Cause, Crash, Place};

/// How much of a program's output is kept, in bytes.
pub const OUTPUT_BYTES: usize = 4000;
/// How much of an error is.
const ERROR_BYTES: usize = 3000;

/// Addresses as Python and the two Lisps print them, and the number of a Rust thread.
static CHANGING: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r" at 0x[0-9a-fA-F]+| \{[0-9A-F]{6,}\}| #x[0-9A-F]{8,}| \(\d+\)( panicked| has overflowed)",
    )
    .expect("the pattern is valid")
});

/// `text` without addresses or the path of the working folder.
pub fn steady(text: &str, folder: &Path) -> String {
    let folder = folder.to_string_lossy();
    let text = text.replace(&format!("{folder}{}", std::path::MAIN_SEPARATOR), "");
    let text = text.replace(&*folder, ".");
    // Most output has none of these, and looking costs far less than matching.
    if ["0x", " {", "#x", "thread"].iter().any(|sign| text.contains(sign)) {
        return CHANGING.replace_all(&text, "$1").into_owned();
    }
    text
}

/// A message of a length that fits a report. Its start and its end are what tell.
pub fn error(text: &str, folder: &Path) -> String {
    let text = steady(text.trim(), folder);
    if text.len() <= ERROR_BYTES {
        return text;
    }
    let boundary = |from: usize| (from..).find(|&at| text.is_char_boundary(at)).unwrap_or(from);
    let (head, tail) = (boundary(ERROR_BYTES * 2 / 3), boundary(text.len() - ERROR_BYTES / 3));
    format!("{}\n...\n{}", &text[..head], &text[tail..])
}

/// A driver's report of a crash, with its words made steady and short.
pub fn crash(crash: Crash, folder: &Path) -> Crash {
    let tidied = |crash: &Crash| Crash {
        said: error(&crash.said, folder),
        while_loading: None,
        ..crash.clone()
    };
    Crash {
        while_loading: crash.while_loading.as_deref().map(tidied).map(Box::new),
        ..tidied(&crash)
    }
}

/// The first `FILE:LINE` of the hand-in's own, and the method that Java puts before it.
static PLACE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?:(\w+)\(|^|\s)(\w[\w./-]*\.[a-z]+):(\d+)").expect("the pattern is valid")
});

/// The crash that a compiler or a runtime tells of in these words.
pub fn placed(cause: Cause, said: String) -> Crash {
    let place = PLACE.captures(&said).and_then(|found| {
        let function = found.get(1).map(|name| name.as_str().into());
        Some(Place { file: found[2].into(), function, line: found[3].parse().ok()? })
    });
    Crash { place, ..Crash::new(cause, said) }
}

/// A trace without the frames of Java's own library, or what Java and Rust say of variables.
pub fn own_lines(trace: &str) -> String {
    let foreign =
        ["at java.", "at jdk.", "Picked up JAVA_TOOL_OPTIONS", "note: run with `RUST_BACKTRACE"];
    let own = |line: &&str| !foreign.iter().any(|start| line.trim_start().starts_with(start));
    let mut lines: Vec<&str> = trace.lines().filter(own).collect();
    lines.dedup();
    lines.join("\n")
}
