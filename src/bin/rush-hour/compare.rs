//! `rush-hour compare`.

use anyhow::{Result, bail};
use clap::ValueEnum;
use rush_hour::compare::{Measure, Row, chart, csv, label, table};
use rush_hour::heuristics::Heuristic;
use rush_hour::search::Repeats;
use rush_hour::solve::{Algorithm, Options, Watch};

use crate::args::Search;
use crate::console::{Answer, Console};
use crate::input::{Entry, Input};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  rush-hour compare puzzles/test3.text
  rush-hour compare puzzles/ladder --algorithms bfs,ids,ids:path --csv > ladder.csv
  rush-hour compare puzzles/ladder --algorithms bfs,astar:distance,astar --svg > ladder.svg")]
pub struct Args {
    /// The searches. Add a rule for repeats or a heuristic after a colon: ids:path, astar:blockers
    #[arg(short, long, alias = "algorithm", value_name = "LIST", value_delimiter = ',')]
    #[arg(value_parser = parse_search, default_value = "bfs,dfs,ids,astar,idastar")]
    algorithms: Vec<Options>,
    /// Cut a search off when it has checked this many nodes
    #[arg(long, value_name = "N", default_value_t = 5_000_000)]
    nodes: u64,
    /// Look no deeper than this
    #[arg(long, value_name = "N")]
    limit: Option<u32>,
    #[command(flatten)]
    search: Search,
    /// Print CSV
    #[arg(long, conflicts_with = "svg")]
    csv: bool,
    /// Print a chart
    #[arg(long)]
    svg: bool,
    /// What the chart shows
    #[arg(long, value_enum, default_value_t, requires = "svg")]
    measure: Measure,
    /// Leave out the times, so that every run prints the same
    #[arg(long)]
    no_time: bool,
    #[command(flatten)]
    input: Input,
}

fn parse_search(text: &str) -> Result<Options> {
    let mut parts = text.trim().split(':');
    let Ok(algorithm) = Algorithm::from_str(parts.next().unwrap_or_default(), true) else {
        bail!("the searches are bfs, dfs, ids, astar and idastar");
    };
    let mut options = Options { algorithm, ..Options::default() };
    for part in parts {
        match (Repeats::from_str(part, true), Heuristic::from_str(part, true)) {
            (Ok(repeats), _) if algorithm.deepens() => options.repeats = repeats,
            (_, Ok(heuristic)) if algorithm.is_informed() => options.heuristic = heuristic,
            _ => bail!(
                "ids and idastar take none, path, round or all; \
                 astar and idastar take distance, blockers or clearance"
            ),
        }
    }
    Ok(options)
}

/// A table is printed this many puzzles at a time, and a chart has no more.
const PAGE: usize = 1000;

pub fn run(args: &Args, console: &Console) -> Result<()> {
    let (metric, limits) = (args.search.metric, args.search.limits(args.limit));
    let searches: Vec<_> =
        args.algorithms.iter().map(|&it| Options { metric, limits, ..it }).collect();
    // One search runs at a time, so that none slows another.
    let puzzles = args.input.entries().map(|entry| rows(&entry?, &searches, args, console));
    let mut puzzles =
        puzzles.filter_map(|rows| rows.map_err(|error| console.fail(&error)).ok()).peekable();
    let mut first = true;
    while puzzles.peek().is_some() {
        let page: Vec<_> = puzzles.by_ref().take(PAGE).collect();
        let text = match (args.svg, args.csv) {
            (true, _) if puzzles.peek().is_some() => bail!("a chart has at most {PAGE} puzzles"),
            (true, _) => chart(&page, args.measure),
            (_, true) => csv(&page.concat(), first),
            _ => table(&page.concat()),
        };
        let answer = Answer { text, fell_short: page.iter().flatten().any(Row::is_cutoff) };
        console.print_answers(vec![Ok(answer)], if args.csv { "" } else { "\n" })?;
        first = false;
    }
    Ok(())
}

fn rows(entry: &Entry, searches: &[Options], args: &Args, console: &Console) -> Result<Vec<Row>> {
    let (name, board) = (&entry.puzzle.name, &entry.puzzle.board);
    let row = |options| {
        let things = format!("checked by {}", label(options));
        let progress = console.counter(name, &things);
        progress(0);
        let watch = Watch { nodes: Some(args.nodes), progress: Some(&progress), trace: None };
        let row =
            Row::measure(name, board, options, watch).map_err(|error| entry.no_goal(error))?;
        Ok(Row { time: row.time.filter(|_| !args.no_time), ..row })
    };
    searches.iter().map(row).collect()
}
