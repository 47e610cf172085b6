//! Timing whole commands, side by side.

use std::fs::File;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

/// One run of a command.
pub struct Cost {
    pub time: Duration,
    pub peak_bytes: u64,
    pub stdout: String,
}

/// Runs `command` to its end, with its output going to a file, as it would for a big job.
pub fn run(command: &mut Command) -> Result<Cost> {
    let output = tempfile::NamedTempFile::new()?;
    command.stdout(File::create(&output)?).stderr(Stdio::inherit());
    let start = Instant::now();
    let used = command.spawn().with_context(|| format!("cannot start {command:?}"))?.wait4()?;
    let time = start.elapsed();
    ensure!(used.status.success(), "{command:?} ended with {}", used.status);
    Ok(Cost { time, peak_bytes: used.rusage.maxrss, stdout: std::fs::read_to_string(output)? })
}

/// The quickest of `runs` runs of each side. They take turns, so both meet the same machine.
pub fn race(
    runs: usize,
    mut ours: impl FnMut() -> Result<Cost>,
    mut theirs: impl FnMut() -> Result<Cost>,
) -> Result<[Cost; 2]> {
    let mut best = [ours()?, theirs()?];
    for _ in 1..runs {
        for (best, cost) in best.iter_mut().zip([ours()?, theirs()?]) {
            if cost.time < best.time {
                *best = cost;
            }
        }
    }
    Ok(best)
}

/// `program` with these space-separated words and then a path.
pub fn command(program: impl AsRef<Path>, words: &str, path: &Path) -> Command {
    let mut command = Command::new(program.as_ref());
    command.args(words.split_whitespace()).arg(path);
    command
}

pub fn print_heading() {
    println!("| Work | Against | Ours | Theirs | Ratio |\n|---|---|--:|--:|--:|");
}

pub fn print_times(work: &str, against: &str, costs: &[Cost; 2]) {
    let [ours, theirs] = costs.each_ref().map(|cost| cost.time.as_secs_f64());
    println!("| {work} | {against} | {ours:.3} s | {theirs:.3} s | {:.1}x |", theirs / ours);
}

pub fn print_memory(costs: &[Cost; 2]) {
    let [ours, theirs] = costs.each_ref().map(|cost| cost.peak_bytes as f64 / 1e6);
    println!(
        "| Its peak memory | the same | {ours:.0} MB | {theirs:.0} MB | {:.1}x |",
        theirs / ours
    );
}

pub fn print_skipped(work: &str, why: &str) {
    println!("| {work} | skipped: {why} | | | |");
}
