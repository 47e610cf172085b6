//! `rush-hour` against other solvers. Each race also checks that both sides agree.

use std::env::current_exe;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::measure::{Cost, command, print_memory, print_skipped, print_times, race, run};

const RUSH_HOUR: &str = env!("CARGO_BIN_EXE_rush-hour");
const LEVELS: &str = "fogleman/levels1000.txt";

/// Fails unless our `field` is, line by line, the number that the other side printed.
fn agree([ours, theirs]: &[Cost; 2], field: &str) -> Result<()> {
    let answer = |line| Ok(serde_json::from_str::<serde_json::Value>(line)?[field].to_string());
    let answers = ours.stdout.lines().map(answer).collect::<Result<Vec<_>>>()?;
    ensure!(answers.iter().eq(theirs.stdout.lines()), "the two sides disagree on {field}");
    Ok(())
}

fn against_baseline(runs: usize, name: &str, metric: &str, file: &Path) -> Result<[Cost; 2]> {
    let costs = race(
        runs,
        || run(&mut command(RUSH_HOUR, &format!("solve --json --jobs 1 --metric {metric}"), file)),
        || {
            run(&mut command(
                current_exe()?,
                &format!("--baseline {name} --metric {metric} --file"),
                file,
            ))
        },
    )?;
    agree(&costs, metric)?;
    Ok(costs)
}

pub fn bfs(public: &Path) -> Result<()> {
    for metric in ["steps", "slides"] {
        let costs = against_baseline(9, "pathfinding", metric, &public.join(LEVELS))?;
        print_times(&format!("BFS on 1,000 levels, in {metric}"), "`pathfinding::bfs`", &costs);
    }
    Ok(())
}

pub fn big_boards(public: &Path) -> Result<()> {
    for number in [5, 6] {
        let file = public.join(format!("amsterdam/Rushhour9x9_{number}.csv"));
        let costs = against_baseline(1, "hash-set", "slides", &file)?;
        print_times(&format!("BFS on 9x9 board {number}, in slides"), "a `u128` hash set", &costs);
        print_memory(&costs);
    }
    Ok(())
}

pub fn peer(public: &Path, peer: Option<&Path>) -> Result<()> {
    let Some(peer) = peer else {
        print_skipped("IDS and counting", "no --peer");
        return Ok(());
    };
    let levels = public.join(LEVELS);
    let ours = "solve --json --jobs 1 --algorithm ids --metric slides";
    let costs = race(
        2,
        || run(&mut command(RUSH_HOUR, ours, &levels)),
        || run(&mut command(peer, "solve", &levels)),
    )?;
    agree(&costs, "slides")?;
    print_times("IDS on 1,000 levels, in slides", "the peer", &costs);

    let largest = tempfile::NamedTempFile::new()?;
    std::fs::write(&largest, "15 BBoCoooDoCEEoDAAFGHoIIFGHoJKKoLLJooo 541934\n")?;
    let count = |program: &Path, words| run(&mut command(program, words, largest.path()));
    let costs = race(9, || count(RUSH_HOUR.as_ref(), "count --json"), || count(peer, "count"))?;
    agree(&costs, "reachable")?;
    print_times("Counting the largest 6x6 space", "the peer", &costs);
    Ok(())
}

pub fn cores(public: &Path) -> Result<()> {
    let many = tempfile::NamedTempFile::new()?;
    std::fs::write(&many, std::fs::read(public.join(LEVELS))?.repeat(10))?;
    let cores = std::thread::available_parallelism()?.get();
    let solve =
        |jobs| run(&mut command(RUSH_HOUR, &format!("solve --json --jobs {jobs}"), many.path()));
    let costs = race(5, || solve(cores), || solve(1))?;
    ensure!(costs[0].stdout == costs[1].stdout, "the output depends on the number of jobs");
    print_times(&format!("BFS on 10,000 levels, on {cores} cores"), "one thread", &costs);
    Ok(())
}
