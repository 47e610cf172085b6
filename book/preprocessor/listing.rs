//! Cutting listings out of the source.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::commands::filter;
use crate::directive::fenced;
use crate::root;

/// `FILE` or `FILE:ANCHOR`.
pub fn split(target: &str) -> (&str, Option<&str>) {
    target.split_once(':').map_or((target, None), |(file, anchor)| (file, Some(anchor)))
}

/// Lines that speak to the compiler and have nothing to tell a reader.
const ASIDES: [&str; 4] = ["#[inline", "#[allow(", "#[cfg_attr(", "#[serde("];

/// A code block under the name of the file that it came from.
pub fn listing(target: &str) -> Result<String> {
    let mut stages = target.split(" | ");
    let (file, anchor) = split(stages.next().unwrap_or_default());
    let language = match file.rsplit('.').next().unwrap_or_default() {
        "rs" => "rust",
        "py" => "python",
        "snap" | "txt" => "text",
        extension => extension,
    };
    let code = stages.try_fold(excerpt(&root(file), anchor)?, |code, stage| {
        filter(&code, &stage.split(' ').collect::<Vec<_>>())
    })?;
    let taught = |line: &&str| !ASIDES.iter().any(|aside| line.trim_start().starts_with(aside));
    let code = fenced(language, &code.lines().filter(taught).collect::<Vec<_>>().join("\n"));
    Ok(format!("<div class=\"source\">{file}</div>\n\n{code}"))
}

/// A file, or the part of it between an anchor's two marks, dedented and without any marks.
pub fn excerpt(file: &Path, anchor: Option<&str>) -> Result<String> {
    let text =
        std::fs::read_to_string(file).with_context(|| format!("cannot read {}", file.display()))?;
    cut(&text, anchor)
}

fn cut(text: &str, anchor: Option<&str>) -> Result<String> {
    let mut lines: Vec<&str> = text.lines().collect();
    if let Some(anchor) = anchor {
        let (start, end) = (find(&lines, START, anchor)?, find(&lines, END, anchor)?);
        ensure!(start + 1 < end, "there is nothing between the marks of {anchor}");
        lines = lines[start..end].to_vec();
    }
    lines.retain(|line| mark(line, START).or(mark(line, END)).is_none());
    Ok(dedent(&lines))
}

const START: &str = "ANCHOR:";
const END: &str = "ANCHOR_END:";

/// The anchor that this line starts or ends, in a comment of any language.
fn mark<'a>(line: &'a str, kind: &str) -> Option<&'a str> {
    line.split_once(kind)?.1.split_whitespace().next()
}

fn find(lines: &[&str], kind: &str, anchor: &str) -> Result<usize> {
    let mut found = (0..lines.len()).filter(|&at| mark(lines[at], kind) == Some(anchor));
    let first = found.next().with_context(|| format!("the file has no `{kind} {anchor}`"))?;
    ensure!(found.next().is_none(), "the file has `{kind} {anchor}` twice");
    Ok(first)
}

fn dedent(lines: &[&str]) -> String {
    let written = lines.iter().filter(|line| !line.trim().is_empty());
    let margin = written.map(|line| line.len() - line.trim_start_matches(' ').len()).min();
    let trimmed = lines.iter().map(|line| line.get(margin.unwrap_or(0)..).unwrap_or(""));
    trimmed.collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    const SOURCE: &str = "\
impl A {
    // ANCHOR: ab
    fn a() {
        // ANCHOR: a
        one();
        // ANCHOR_END: a

    }
    // ANCHOR_END: ab
    // ANCHOR: open
}";

    #[test]
    fn a_listing_is_dedented_and_has_no_marks() {
        assert_eq!(cut(SOURCE, Some("ab")).unwrap(), "fn a() {\n    one();\n\n}");
        assert_eq!(cut(SOURCE, Some("a")).unwrap(), "one();");
    }

    #[test]
    fn a_missing_or_doubled_mark_is_a_fault() {
        let fault = |text: &str, anchor| cut(text, Some(anchor)).unwrap_err().to_string();
        assert_eq!(fault(SOURCE, "b"), "the file has no `ANCHOR: b`");
        assert_eq!(fault(SOURCE, "open"), "the file has no `ANCHOR_END: open`");
        assert_eq!(fault(&[SOURCE, SOURCE].join("\n"), "a"), "the file has `ANCHOR: a` twice");
    }
}
