//! Running our own commands, to show what they really print.
//!
//! `{{#run [exit=N] COMMAND [<<< INPUT] [| head -N] [| tail -N]}}` shows the command and its
//! output, and `{{#output ...}}` gives the output alone. No shell is involved, so that the book
//! builds wherever Cargo does. Output that needs more than Rust is pasted in a `console,checked`
//! block instead, and `tests/book` keeps it true.

use std::io::{Read, Seek, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::directive::fenced;
use crate::root;

/// A console block: the command as a reader would type it, then what it prints.
pub fn transcript(args: &str) -> Result<String> {
    let mut typed = expected_status(args)?.1.to_owned();
    // A shell would not read `\n` as a new line after `<<<`, and not every shell has `<<<`.
    if let Some((command, input)) = typed.split_once(" <<< ") {
        typed = format!("printf {input} | {command}");
    }
    Ok(fenced("console", &format!("$ {typed}\n{}", output(args)?)))
}

/// What the command prints, on both streams.
pub fn output(args: &str) -> Result<String> {
    let (expected, line) = expected_status(args)?;
    let words = shlex::split(line).context("a quotation mark is not closed")?;
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    let mut stages = words.split(|&word| word == "|");
    let (command, input) = match stages.next().unwrap_or_default() {
        [command @ .., "<<<", input] => (command, input.replace("\\n", "\n") + "\n"),
        command => (command, String::new()),
    };
    let (status, text) = run(command, &input)?;
    ensure!(status == Some(expected), "it should exit with {expected}, but it said:\n{text}");
    stages.try_fold(text, |text, stage| filter(&text, stage))
}

fn expected_status(args: &str) -> Result<(i32, &str)> {
    match args.strip_prefix("exit=").and_then(|rest| rest.split_once(' ')) {
        Some((status, line)) => Ok((status.parse()?, line)),
        None => Ok((0, args)),
    }
}

fn run(command: &[&str], input: &str) -> Result<(Option<i32>, String)> {
    let (program, args) = match command {
        [name @ ("rush-hour" | "grader"), args @ ..] => (built(name)?, args),
        ["cargo", "run", "-q", "--example", name] => (built(&format!("examples/{name}"))?, &[][..]),
        _ => bail!("only rush-hour, grader and `cargo run -q --example NAME` can be run"),
    };
    // One file takes both streams, so they stay in the order in which a terminal shows them.
    let (mut typed, mut screen) = (tempfile::tempfile()?, tempfile::tempfile()?);
    typed.write_all(input.as_bytes())?;
    typed.rewind()?;
    let status = Command::new(program)
        .args(args)
        .current_dir(root(""))
        .env("NO_COLOR", "1")
        .stdin(typed)
        .stdout(screen.try_clone()?)
        .stderr(screen.try_clone()?)
        .status()?;
    let mut text = String::new();
    screen.rewind()?;
    screen.read_to_string(&mut text)?;
    Ok((status.code(), text))
}

/// What `head -N` or `tail -N` leaves of `text`.
pub fn filter(text: &str, stage: &[&str]) -> Result<String> {
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    let count = |flag: &str| flag.trim_start_matches('-').parse().map(|n| lines.len().min(n));
    match stage {
        ["head", flag] => Ok(lines[..count(flag)?].concat()),
        ["tail", flag] => Ok(lines[lines.len() - count(flag)?..].concat()),
        _ => bail!("only `head -N` and `tail -N` can follow a pipe"),
    }
}

/// The path of one of our programs. Cargo is asked to bring them up to date once per build.
fn built(name: &str) -> Result<PathBuf> {
    static FOLDER: LazyLock<Result<PathBuf>> = LazyLock::new(build);
    let folder = FOLDER.as_ref().map_err(|fault| anyhow!("{fault:#}"))?;
    Ok(folder.join(name))
}

fn build() -> Result<PathBuf> {
    // With the examples, the dependencies have the features that they were just built with.
    let status = Command::new(env!("CARGO"))
        .args(["build", "-q", "--bins", "--examples"])
        .current_dir(root(""))
        .stdout(Stdio::null())
        .status()?;
    ensure!(status.success(), "the commands do not compile");
    // This program is `examples/book` in the same folder.
    let this = std::env::current_exe()?;
    Ok(this.ancestors().nth(2).context("Cargo's folder has moved")?.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn head_and_tail_keep_whole_lines() {
        assert_eq!(filter("a\nb\nc\n", &["head", "-2"]).unwrap(), "a\nb\n");
        assert_eq!(filter("a\nb\nc\n", &["tail", "-1"]).unwrap(), "c\n");
        assert_eq!(filter("a\n", &["tail", "-9"]).unwrap(), "a\n");
    }

    #[test]
    fn no_program_but_ours_is_run() {
        assert!(output("echo hello").unwrap_err().to_string().starts_with("only rush-hour"));
    }
}
