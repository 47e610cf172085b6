//! `rush-hour count`.

use anyhow::Result;
use rush_hour::compare::grouped;
use rush_hour::count::{BigUint, Reachable, bound, legal_watched, reachable_watched};
use rush_hour::solve::batch::SharedMemory;

use crate::args::{Batch, Search};
use crate::console::{Answer, Console};
use crate::input::Input;
use crate::memory;

#[derive(clap::Args)]
#[command(after_help = "\
reachable  every state that moves can reach, moving on from solved states too
legal      every placement without overlap that keeps each vehicle's lane, and its order there
bound      the product of each vehicle's positions

Examples:
  rush-hour count puzzles/test3.text --depths
  rush-hour count puzzles/ladder --json")]
pub struct Args {
    /// Draw the number of states at each depth as bars
    #[arg(long)]
    depths: bool,
    #[command(flatten)]
    search: Search,
    #[command(flatten)]
    batch: Batch,
    #[command(flatten)]
    input: Input,
}

struct Tally {
    reachable: Reachable,
    legal: Option<BigUint>,
    bound: BigUint,
}

impl Tally {
    fn is_cutoff(&self) -> bool {
        !self.reachable.complete || self.legal.is_none()
    }

    /// The depths whose count is final.
    fn depths(&self) -> &[u64] {
        let Reachable { depths, complete } = &self.reachable;
        &depths[..depths.len().saturating_sub(usize::from(!complete))]
    }
}

pub fn run(args: &Args, console: &Console) -> Result<()> {
    let (entries, jobs) = args.input.shared_out(args.batch.jobs.count());
    let limit = args.search.limits(None).memory;
    let memory = SharedMemory::new(limit, jobs);
    console.answer_all(entries, jobs, args.batch.between(), |entry| {
        let (name, board) = (&entry.puzzle.name, &entry.puzzle.board);
        let (states, profiles) =
            (console.counter(name, "states"), console.counter(name, "profiles"));
        let reachable = |bytes| reachable_watched(board, args.search.metric, bytes, &states);
        let tally = Tally {
            reachable: memory.run(reachable, |reachable| !reachable.complete),
            legal: memory.run(|bytes| legal_watched(board, bytes, &profiles), Option::is_none),
            bound: bound(board),
        };
        let text =
            if args.batch.json { json(name, &tally)? } else { prose(name, &tally, args, limit) };
        Ok(Answer { text, fell_short: tally.is_cutoff() })
    })
}

/// Written by hand, since `serde_json` has no number wider than 128 bits.
fn json(name: &str, tally: &Tally) -> Result<String> {
    let (name, depths) = (serde_json::to_string(name)?, serde_json::to_string(tally.depths())?);
    let (states, bound) = (tally.reachable.states(), &tally.bound);
    let legal = tally.legal.as_ref().map_or("null".into(), BigUint::to_string);
    let (reachable, at_least) = if tally.reachable.complete {
        (states.to_string(), String::new())
    } else {
        ("null".into(), format!(r#","reachable_at_least":{states}"#))
    };
    let status = if tally.is_cutoff() { r#","status":"cutoff""# } else { "" };
    let counts = format!(r#""reachable":{reachable},"legal":{legal},"bound":{bound}"#);
    Ok(format!("{{\"puzzle\":{name},{counts},\"depths\":{depths}{status}{at_least}}}\n"))
}

fn prose(name: &str, tally: &Tally, args: &Args, limit: usize) -> String {
    let cut_off = format!("cut off by {}", memory::limit(limit));
    let mut reachable = grouped(tally.reachable.states());
    if !tally.reachable.complete {
        reachable = format!("at least {reachable}, {cut_off}");
    }
    let legal = tally.legal.as_ref().map_or(cut_off, grouped);
    let bound = grouped(&tally.bound);
    let text = format!("{name}\nreachable  {reachable}\nlegal      {legal}\nbound      {bound}\n");
    if args.depths {
        return text + "\n" + &bars(tally.depths());
    }
    let depths: Vec<_> = tally.depths().iter().map(u64::to_string).collect();
    text + "by depth   " + &depths.join(" ") + "\n"
}

fn bars(depths: &[u64]) -> String {
    let most = depths.iter().copied().max().unwrap_or(1);
    let width = grouped(most).len().max("states".len());
    let line = |(depth, &states): (usize, &u64)| {
        let bar = "#".repeat((50 * states).div_ceil(most.max(50)) as usize);
        format!("{depth:5}  {:>width$}  {bar}\n", grouped(states))
    };
    format!("depth  {:>width$}\n", "states")
        + &depths.iter().enumerate().map(line).collect::<String>()
}
