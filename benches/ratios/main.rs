//! Times the two commands beside their baselines and prints the ratios as a Markdown table.

mod baselines;
mod grading;
mod measure;
mod solving;

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::{Parser, ValueEnum};
use rush_hour::Metric;
use rush_hour::formats::{Hints, Reader};

#[derive(Parser)]
struct Args {
    /// The races to run. The default is all of them.
    races: Vec<Race>,
    /// The folder of public puzzle files. The default is $RUSH_HOUR_PUBLIC_PUZZLES.
    #[arg(long)]
    puzzles: Option<PathBuf>,
    /// Another solver. Called with `solve FILE` or `count FILE`, it prints a number for each line.
    #[arg(long)]
    peer: Option<PathBuf>,
    /// Be a baseline: each is timed as a whole command, as ours is.
    #[arg(long, hide = true, requires = "file")]
    baseline: Option<Baseline>,
    #[arg(long, hide = true, default_value = "steps")]
    metric: Metric,
    #[arg(long, hide = true)]
    file: Option<PathBuf>,
    /// Cargo passes this to every benchmark.
    #[arg(long = "bench", hide = true)]
    _bench: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Race {
    Bfs,
    Peer,
    BigBoards,
    Cores,
    Python,
    Lisp,
    Regrade,
}

#[derive(Clone, Copy, ValueEnum)]
enum Baseline {
    Pathfinding,
    HashSet,
}

fn main() -> Result<()> {
    let args = Args::parse();
    if let (Some(baseline), Some(file)) = (args.baseline, &args.file) {
        return solve_with(baseline, args.metric, file);
    }
    let public = args.puzzles.or(std::env::var_os("RUSH_HOUR_PUBLIC_PUZZLES").map(PathBuf::from));
    measure::print_heading();
    for race in if args.races.is_empty() { Race::value_variants() } else { &args.races } {
        match (race, &public) {
            (Race::Bfs, Some(public)) => solving::bfs(public)?,
            (Race::Peer, Some(public)) => solving::peer(public, args.peer.as_deref())?,
            (Race::BigBoards, Some(public)) => solving::big_boards(public)?,
            (Race::Cores, Some(public)) => solving::cores(public)?,
            (Race::Python, _) => grading::python()?,
            (Race::Lisp, _) => grading::lisp()?,
            (Race::Regrade, _) => grading::regrade()?,
            (_, None) => {
                let name = race.to_possible_value().context("every race has a name")?;
                measure::print_skipped(name.get_name(), "no --puzzles");
            }
        }
    }
    Ok(())
}

/// Prints the length of each puzzle's shortest path.
fn solve_with(baseline: Baseline, metric: Metric, file: &Path) -> Result<()> {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let mut out = BufWriter::new(std::io::stdout().lock());
    for puzzle in Reader::new(File::open(file)?, &stem, Hints::default()) {
        let length = match baseline {
            Baseline::Pathfinding => baselines::pathfinding(&puzzle?.board, metric),
            Baseline::HashSet => baselines::hash_set(&puzzle?.board, metric),
        };
        writeln!(out, "{}", length.context("a puzzle has no solution")?)?;
    }
    Ok(out.flush()?)
}
