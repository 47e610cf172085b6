//! The words for what happened while a program ran, or kept it from running.

use crate::model::{Adjustment, Cause, Crash, Fault, Limit, Phase, Skip, Stop};

pub fn crash(crash: &Crash) -> String {
    match &crash.while_loading {
        Some(earlier) => {
            format!("While loading:\n{}\n\nAnd then:\n{}", error(earlier), error(crash))
        }
        None => error(crash),
    }
}

fn error(Crash { cause, said, .. }: &Crash) -> String {
    let (before, after) = match cause {
        Cause::Raised | Cause::AwayFromHome | Cause::MissingModule(_) => Default::default(),
        Cause::EndlessRecursion => {
            ("The stack is exhausted: a function calls itself without end.".into(), "".into())
        }
        Cause::EndedLisp => ("The program ended Lisp and gave no answer.".into(), "".into()),
        Cause::DoesNotBuild => ("It did not build:".into(), "".into()),
        Cause::NothingBuilt => ("The build made no program to run.".into(), "".into()),
        Cause::NoFunction { file, function } => {
            (format!("{file} defines no function {function}."), "".into())
        }
        Cause::DoesNotCompile { python, .. } => {
            ("".into(), format!("(It was read by Python {python}.)"))
        }
        Cause::NotForSbcl => {
            ("".into(), "(SBCL is stricter than CLISP, which may accept this.)".into())
        }
        Cause::Refused => (
            String::new(),
            "(While it is graded, a program has only its own folder: it has no other files, no \
             network, no signals and no shared memory.)"
                .into(),
        ),
    };
    [before, said.clone(), after].join("\n").trim().into()
}

pub fn stop(phase: Phase, stop: Stop) -> String {
    let subject = match phase {
        Phase::Build => "The build",
        Phase::Load => "The code at the top level, outside any function,",
        Phase::Case => "The program",
    };
    match stop {
        Stop::At(passed) => format!("{subject} passed the limit of {}.", limit(passed)),
        Stop::KILLED => "The program was killed (signal 9).".into(),
        Stop::Signalled(11) => {
            format!(
                "{subject} crashed (signal 11). Most often a function calls itself without end."
            )
        }
        Stop::Signalled(signal) => format!("{subject} crashed (signal {signal})."),
        Stop::Exited(status) => {
            format!("{subject} exited with status {status} and gave no answer.")
        }
    }
}

fn limit(limit: Limit) -> String {
    let rounded = |seconds: f64| (seconds * 1000.0).round() / 1000.0;
    match limit {
        Limit::Cpu { seconds } => format!("{} s of CPU time", rounded(seconds)),
        Limit::Idle { seconds } => {
            format!("{} s of wall-clock time asleep or waiting", rounded(seconds))
        }
        Limit::Memory { bytes } => format!("{} MB of memory", bytes >> 20),
        Limit::Processes(count) => format!("{count} processes and threads"),
        Limit::Scratch { bytes } => format!("{} MB of scratch space", bytes >> 20),
        Limit::Entries { count, depth } => format!("{count} scratch files, {depth} folders deep"),
        Limit::Output { bytes } => format!("{} MB of output", bytes >> 20),
        Limit::Answer { bytes } => format!("{} MB for an answer", bytes >> 20),
    }
}

pub fn adjustment(adjustment: &Adjustment) -> String {
    match adjustment {
        Adjustment::Skipped { file, line, why } => {
            let place = if *why == Skip::NotebookCommand { "" } else { ", at the top level," };
            let why = match why {
                Skip::StartsSearch => "starts a search".into(),
                Skip::AsksForInput => "asks for input".into(),
                Skip::EndsLisp => "ends Lisp".into(),
                Skip::NotebookCommand => "is a notebook's command".into(),
                Skip::Failed(kind) => {
                    format!("stopped with {}", kind.as_deref().unwrap_or("an error"))
                }
            };
            format!("Line {line} of {file}{place} {why}; it was skipped.")
        }
        Adjustment::OtherPython(version) => format!("Your program was run with Python {version}."),
        Adjustment::Called { asked, called } => {
            format!("The assignment asks for a function {asked}; your {called} was called instead.")
        }
        Adjustment::SwappedArguments => {
            "The assignment passes the file, the search and the limit; your function got them in \
             another order, as its parameters are named."
                .into()
        }
        Adjustment::Spelt { asked, given } | Adjustment::GuessedWord { asked, given } => {
            format!(
                "The assignment passes '{asked}'; your program looks for '{given}', and got that."
            )
        }
        Adjustment::GuessedArgument(name) => {
            format!(
                "The assignment passes nothing for your parameter {name}, so it was given False."
            )
        }
        Adjustment::Redirected => {
            "Your program adds a folder or an extension to the file's name. It got the puzzle all \
             the same, but should open the name as it is given."
                .into()
        }
        Adjustment::LoadedStarter { entry, starter } => {
            format!("{entry} does not load {starter}, so it was loaded first.")
        }
        Adjustment::SuppliedStarter(file) => {
            format!("Nothing that you handed in loads a puzzle, so the kit's {file} was added.")
        }
        Adjustment::LiftedLimit(function) => format!(
            "Your {function} gave up at its depth limit, so it was run again with the limit lifted."
        ),
        Adjustment::GaveLimit { function, limit } => {
            format!("Your {function} needs a depth limit, so it was given {limit}.")
        }
        Adjustment::ReadCounts => "Your counts were read from the text that you print.".into(),
        Adjustment::ReadSummary(function) => format!(
            "Your {function} prints its summary and does not return it, so what it printed was \
             graded."
        ),
    }
}

pub fn fault(fault: &Fault) -> String {
    match fault {
        Fault::Missing { program, setting, without } => {
            let remedy = match setting {
                Some((key, Some(path))) => format!(
                    ", but run.{key} in course.toml is {}, which does not run it. Install it \
                     there, or correct the setting.",
                    path.display()
                ),
                Some((key, None)) => {
                    format!(": install it, or give its path as run.{key} in course.toml.")
                }
                None => ": install it and put it on PATH.".into(),
            };
            let seen = without.as_deref().map(|it| format!(" Without it:\n{}", crash(it)));
            format!("This hand-in needs {program}{remedy}{}", seen.unwrap_or_default())
        }
        Fault::Broken { program, said } => format!(
            "The grader could not run this hand-in: {program} does not start here. It may be \
             damaged, or need a folder in run.readable. {said}"
        )
        .trim_end()
        .into(),
        Fault::InheritedLimit(flag) => format!(
            "This hand-in failed under the low `ulimit -{flag}` of the shell that started the \
             grader. Run the grader again from a shell without that limit."
        ),
        Fault::OutOfMemory => "The machine ran out of memory. Run again with fewer --jobs.".into(),
        Fault::System(said) => format!("The grader could not run this hand-in: {said}"),
        Fault::Bug => {
            "The grader failed on this hand-in, through no fault of the student's.".into()
        }
    }
}
