//! The command line. Each subcommand's own options are beside its code.

use std::num::NonZeroUsize;

use clap::{Args, Parser, Subcommand};
use rush_hour::Metric;
use rush_hour::search::Limits;

use crate::{check, compare, count, make, memory, show, solve};

/// Solves, counts, draws and makes Rush Hour puzzles.
#[derive(Parser)]
#[command(
    name = "rush-hour",
    version,
    after_help = "\
Examples:
  rush-hour solve puzzles/test2.text
  rush-hour compare puzzles/ladder --algorithms bfs,ids
  rush-hour help solve

Exit status: 0 every puzzle was answered, 1 one was cut off or a path failed its check,
2 bad input."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Find a path to the exit, and count the search's work
    Solve(solve::Args),
    /// Count the reachable and the legal states
    Count(count::Args),
    /// Run several searches on each puzzle, side by side
    Compare(compare::Args),
    /// Say whether a board is legal, and whether a path solves it
    Check(check::Args),
    /// Draw a board and list its legal moves in order
    Show(show::Args),
    /// Write a web page on which to play a puzzle and step through its searches
    Explore(show::ExploreArgs),
    /// Make new puzzles with a shortest solution of a given length
    Generate(make::GenerateArgs),
    /// Write puzzles in another format
    Convert(make::ConvertArgs),
    /// Print a script that completes this command in a shell
    #[command(after_help = "Example:\n  source <(rush-hour completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// What every command that searches is told.
#[derive(Args)]
pub struct Search {
    /// What counts as one action, for lengths and depths
    #[arg(long, value_enum, default_value_t)]
    pub metric: Metric,
    /// The most memory for all searches together, such as 500M or 8G [default: 2G, or half of
    /// what the system allows if that is less]
    #[arg(long, value_name = "SIZE", value_parser = memory::parse)]
    memory: Option<usize>,
}

impl Search {
    pub fn limits(&self, depth: Option<u32>) -> Limits {
        Limits { depth, memory: self.memory.unwrap_or_else(memory::default) }
    }
}

/// How to get through many puzzles, and how to print their answers.
#[derive(Args)]
pub struct Batch {
    #[command(flatten)]
    pub jobs: Jobs,
    /// Print one line of JSON for each puzzle
    #[arg(long)]
    pub json: bool,
}

impl Batch {
    /// What to print between two answers.
    pub fn between(&self) -> &'static str {
        if self.json { "" } else { "\n" }
    }
}

#[derive(Args)]
pub struct Jobs {
    /// How many puzzles to work on at once. No result depends on it [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

impl Jobs {
    pub fn count(&self) -> NonZeroUsize {
        let asked = self.jobs.and_then(|jobs| NonZeroUsize::new(jobs.into()));
        asked.or_else(|| std::thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN)
    }
}
