//! Grades a class: collect, run, judge, report.

mod args;
mod class;
mod collect;
mod course;
mod gradescope;
mod judge;
mod kit;
mod model;
mod out;
mod pipeline;
mod report;
mod run;
mod say;
mod store;

use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use args::{Args, Command};

/// What a run that could start came to.
#[derive(Clone, Copy)]
enum Status {
    Done = 0,
    SomeHeld = 1,
}

const COULD_NOT_START: u8 = 2;

fn main() -> ExitCode {
    match dispatch(Args::parse()) {
        Ok(status) => ExitCode::from(status as u8),
        Err(error) => {
            say::aside(&format!("error: {error:#}"));
            ExitCode::from(COULD_NOT_START)
        }
    }
}

fn dispatch(args: Args) -> Result<Status> {
    match args.command {
        None => return class::grade(&args.grading),
        Some(Command::GradescopeRun { root }) => gradescope::grade(&root)?,
        Some(Command::Gradescope(options)) => gradescope::build(&options)?,
        Some(Command::Init { dir }) => init(&dir)?,
        Some(Command::Snapshot { course }) => snapshot(&course)?,
        Some(Command::Kit { language, dir, solution }) => kit::copy(language, &dir, solution)?,
    }
    Ok(Status::Done)
}

fn init(dir: &Path) -> Result<()> {
    course::init(dir)?;
    say::result(&format!(
        "Made a course in {}. After adding or changing a puzzle, run `grader snapshot` there.",
        dir.display()
    ))
}

fn snapshot(dir: &Path) -> Result<()> {
    let (pending, notices) = course::write_pending_snapshots(dir)?;
    notices.iter().try_for_each(|notice| say::result(notice))?;
    for path in &pending {
        say::result(&format!("Wrote {}", path.strip_prefix(".").unwrap_or(path).display()))?;
    }
    say::result(match pending.is_empty() {
        true => "Every snapshot is up to date.",
        false => "Read and accept each with `cargo insta review` in the course's folder.",
    })
}
