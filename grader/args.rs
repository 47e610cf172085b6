//! The command line.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Parser, Subcommand, ValueEnum};

use crate::course::Selection;
use crate::model::Task;
use crate::{gradescope, kit};

const EXAMPLES: &str = "\
Examples:
  grader submissions.zip                        grade a class; the reports go in reports/
  grader submissions.zip --gradebook Grades.csv fill in the gradebook too
  grader submissions.zip --student alice        regrade one student, in full detail
  grader . --checkpoint bfs                     check one stage of your own work

Exit status: 0 all were graded, 1 some are held for a person, 2 the run could not start.";

/// Grades Rush Hour solvers, and tells each student what their mistake is.
#[derive(Parser)]
#[command(name = "grader", version, after_help = EXAMPLES)]
#[command(args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
#[command(arg_required_else_help = true, disable_help_subcommand = true)]
pub struct Args {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub grading: Grading,
}

#[derive(Subcommand)]
pub enum Command {
    /// Make a course of your own, as a copy of the built-in one
    Init {
        /// A new or empty folder
        dir: PathBuf,
    },
    /// Write snapshots of new and changed puzzles, for `cargo insta review`
    Snapshot {
        /// The course's folder
        #[arg(long, value_name = "DIR", default_value = ".")]
        course: PathBuf,
    },
    /// Copy out a starter kit for the book's exercises
    Kit {
        language: kit::Language,
        /// The folder to put it in
        dir: PathBuf,
        /// Copy the finished program in place of the starter
        #[arg(long)]
        solution: bool,
    },
    /// Build the course's autograder zip for Gradescope
    Gradescope(gradescope::Options),
    /// What the autograder runs on Gradescope
    #[command(hide = true)]
    GradescopeRun { root: PathBuf },
}

#[derive(clap::Args)]
pub struct Grading {
    /// A class or one hand-in: a folder, an archive or a platform's download
    #[arg(value_name = "DIR|ZIP", required = true)]
    pub submissions: Option<PathBuf>,
    /// The course [default: the current folder if it is one, else the built-in one]
    #[arg(long, value_name = "DIR")]
    pub course: Option<PathBuf>,
    /// Where the reports and the stored answers go
    #[arg(long, value_name = "DIR", default_value = "reports")]
    pub out: PathBuf,
    /// How many hand-ins to grade at once [default: one for each core]
    #[arg(long, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    /// The limit for every case, in place of the course's
    #[arg(long, value_name = "CPU_SECONDS")]
    timeout: Option<f64>,
    /// Run only this puzzle; may be repeated
    #[arg(long = "puzzle", value_name = "NAME")]
    puzzles: Vec<String>,
    /// Add the cases that carry no points
    #[arg(long)]
    extras: bool,
    /// Check only one stage of the exercises
    #[arg(long, value_name = "STAGE")]
    checkpoint: Option<Checkpoint>,
    /// Regrade one student, by name or ID, and show every detail
    #[arg(long, value_name = "NAME")]
    pub student: Option<String>,
    /// Write the grades to upload for this gradebook, as downloaded from Canvas or Moodle
    #[arg(long, value_name = "FILE", conflicts_with_all = ["puzzles", "checkpoint", "student"])]
    pub gradebook: Option<PathBuf>,
    /// The gradebook's column to fill in
    #[arg(long, value_name = "TITLE", requires = "gradebook")]
    pub column: Option<String>,
    /// Print one JSON document in place of the summary
    #[arg(long)]
    pub json: bool,
    /// Let programs read, write and connect as you can: only for code that you trust
    #[arg(long)]
    pub unconfined: bool,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Checkpoint {
    Moves,
    Bfs,
    Dfs,
    Ids,
    Astar,
}

impl Grading {
    /// The cases that were asked for.
    pub fn selection(&self) -> Selection {
        let checkpoint = self.checkpoint.map(|stage| match stage {
            Checkpoint::Moves => Task::Moves,
            Checkpoint::Bfs => Task::Bfs,
            Checkpoint::Dfs => Task::Dfs,
            Checkpoint::Ids => Task::Ids,
            Checkpoint::Astar => Task::Astar,
        });
        let (puzzles, extras, timeout) = (self.puzzles.clone(), self.extras, self.timeout);
        Selection { puzzles, extras, timeout, checkpoint }
    }

    /// The flags that leave out some of the cases with points, if there are any.
    pub fn partial(&self) -> Option<String> {
        let puzzles = self.puzzles.iter().map(|name| format!("--puzzle {name}"));
        let stage = self.checkpoint.map(|stage| format!("--checkpoint {stage:?}").to_lowercase());
        let flags: Vec<_> = puzzles.chain(stage).collect();
        (!flags.is_empty()).then(|| flags.join(" "))
    }
}
