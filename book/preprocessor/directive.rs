//! Finding `{{#name arguments}}` in a page.

use anyhow::{Context, Result};

/// Replaces each directive with what `make` returns for its name and arguments.
pub fn replace_all(
    text: &str,
    mut make: impl FnMut(&str, &str) -> Result<String>,
) -> Result<String> {
    let (mut done, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once("{{#") {
        if let Some(before) = before.strip_suffix('\\') {
            done.extend([before, "{{#"]);
            rest = after;
            continue;
        }
        let line = || text[..text.len() - after.len()].lines().count();
        let (inside, tail) =
            after.split_once("}}").with_context(|| format!("line {}: no closing }}}}", line()))?;
        let (name, args) = inside.split_once(char::is_whitespace).unwrap_or((inside, ""));
        let made = make(name, args.trim())
            .with_context(|| format!("line {}: {{{{#{inside}}}}}", line()))?;
        done.extend([before, &made]);
        rest = tail;
    }
    Ok(done + rest)
}

/// A Markdown code block, with a fence longer than any run of backticks inside it.
pub fn fenced(language: &str, text: &str) -> String {
    let longest = text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(3.max(longest + 1));
    format!("{fence}{language}\n{}\n{fence}", text.trim_end())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shout(text: &str) -> Result<String> {
        replace_all(text, |name, args| {
            anyhow::ensure!(name == "shout", "unknown");
            Ok(args.to_uppercase())
        })
    }

    #[test]
    fn a_directive_is_replaced_and_an_escaped_one_is_not() {
        assert_eq!(shout("a {{#shout b\n c }} \\{{#d}}").unwrap(), "a B\n C {{#d}}");
    }

    #[test]
    fn a_fault_names_its_line_and_its_directive() {
        let fault = |text| format!("{:#}", shout(text).unwrap_err());
        assert_eq!(fault("a\n\n{{#whisper b}}"), "line 3: {{#whisper b}}: unknown");
        assert_eq!(fault("a\n{{#shout b"), "line 2: no closing }}");
    }

    #[test]
    fn a_block_cannot_be_closed_from_inside() {
        assert_eq!(fenced("text", "```\n"), "````text\n```\n````");
    }
}
