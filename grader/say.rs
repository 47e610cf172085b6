//! Prints without a panic when the reader has gone, and with no escape code from a file's name.

use std::io::{self, BufWriter, Write};

use anyhow::{Context, Result};

use crate::report::plain;

/// Writes to standard output. A reader that has seen enough, as `head` has, is no error.
pub fn with(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::new(anstream::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other.context("cannot write to standard output"),
    }
}

/// A line on standard output.
pub fn result(line: &str) -> Result<()> {
    with(|out| writeln!(out, "{}", plain(line)))
}

/// Some lines on standard error.
pub fn aside(text: &str) {
    for line in text.lines() {
        let _ = writeln!(io::stderr(), "{}", plain(line));
    }
}
