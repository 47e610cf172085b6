//! The words for why a submission is held, and what to do about it.

use super::files::{no_program, some_of, troubles};
use super::flaws::{self, drawn};
use super::running;
use crate::course::round;
use crate::model::{Cause, HoldReason};

pub fn hold_reason(reason: &HoldReason) -> String {
    match reason {
        HoldReason::NoProgram(why) => no_program(why),
        HoldReason::MissedFiles(files) => {
            format!(
                "The program lost marks, and may need a file that it did not get: {}.",
                troubles(files)
            )
        }
        HoldReason::Rivals { program, rivals } => {
            format!(
                "{program} lost marks, and {} may be the one meant. Keep only one.",
                some_of(rivals)
            )
        }
        HoldReason::Fault(fault) => running::fault(fault),
        HoldReason::NoSuchStage { task, searches } => format!(
            "The program has no search called '{}'. Its assignment has {}.",
            task.word(),
            some_of(&searches.iter().map(|it| it.word().into()).collect::<Vec<_>>())
        ),
        HoldReason::NotTried { puzzle, cause, crash } => {
            format!("{}\n{}", not_tried(puzzle, cause), running::crash(crash))
        }
        HoldReason::Guessed(guess) => {
            format!("It lost marks after a guess of the grader's. {}", running::adjustment(guess))
        }
        HoldReason::OpaqueNodes { puzzle, shown } => format!(
            "On {puzzle} it reports success, but with nodes or boards of its own design, which the \
             grader cannot follow. Check its paths by hand. It returned {shown}"
        ),
        HoldReason::DepthLimit { cases, points } => {
            let cases = cases.iter().map(|(puzzle, task)| format!("{puzzle} {}", task.word()));
            format!(
                "It finds legal paths, but returns FAIL for {}. It may have a depth limit that \
                 could not be lifted, which the assignment allows. If it has none, take {} points \
                 off.",
                cases.collect::<Vec<_>>().join(", "),
                round(*points)
            )
        }
        HoldReason::FailsUnseen { task, board, flaw } => format!(
            "Its {} solves puzzles of the course but not a small generated one, so it has a \
             mistake that they hide, or a table of answers. The puzzle:\n{}\n{}",
            task.word(),
            drawn(board),
            flaws::flaw(flaw)
        ),
        HoldReason::LowScore { points, has_findings, puzzle, task, flaw } => format!(
            "It loses {points} points, and {}. On {puzzle} {}:\n{}",
            if *has_findings {
                "the grader could not show that the rest works beside what it found"
            } else {
                "the grader could not tell why"
            },
            task.word(),
            flaws::flaw(flaw)
        ),
    }
}

fn not_tried(puzzle: &str, cause: &Cause) -> String {
    match cause {
        Cause::DoesNotCompile { .. } => {
            "No Python that is installed can read it. Most likely this line has a mistake. If it \
             is right for a Python that is not here, install that one."
                .into()
        }
        Cause::NotForSbcl => format!(
            "On {puzzle} it reaches a form that SBCL cannot compile, which is either a mistake or \
             something that only CLISP accepts. To find out, grade it with lisp = \"clisp\" under \
             [run] in course.toml."
        ),
        Cause::MissingModule(name) => format!(
            "It imports {name}. If that is a file, such as the starter, put it beside the program. \
             If it is a package, install it, and not with --user."
        ),
        Cause::AwayFromHome => format!(
            "On {puzzle} it stops with an error that it may not have on the student's machine. \
             Read it, and enter a score."
        ),
        Cause::Refused => format!(
            "On {puzzle} it tries something that confinement does not allow. Read it, and if you \
             trust it, grade it with --student and --unconfined, and enter its score."
        ),
        _ => "The grader could not call it.".into(),
    }
}
