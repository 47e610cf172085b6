//! `rush-hour generate` and `rush-hour convert`, which write puzzle files.

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use rush_hour::Metric;
use rush_hour::formats::{Format, Puzzle, Size, printable, write};
use rush_hour::generate::{GenerateError, Recipe, generate_watched};

use crate::args::Jobs;
use crate::console::{Answer, Console, create};
use crate::input::{Entry, Input};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  rush-hour generate --length 12 --seed 7
  rush-hour generate --length 20 --metric slides --format cmsc471
  rush-hour generate --length 5,10,15 --count 2 --out my-puzzles")]
pub struct GenerateArgs {
    /// The length of a shortest solution, or a list of lengths
    #[arg(short, long, required = true, value_name = "N", value_delimiter = ',')]
    length: Vec<u32>,
    /// What the length counts
    #[arg(long, value_enum, default_value_t)]
    metric: Metric,
    /// The same seed gives the same puzzles on every machine
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// How many puzzles of each length
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    count: u32,
    /// The size of the board
    #[arg(long, value_name = "ROWSxCOLS", default_value = "6x6")]
    size: Size,
    /// The format to write
    #[arg(long, alias = "to", value_enum, default_value = "cs440")]
    format: Format,
    /// Write each puzzle to a numbered file in this folder
    #[arg(short, long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Give up on a puzzle after looking at this many million states
    #[arg(long, value_name = "N", default_value_t = Recipe::EFFORT / MILLION)]
    effort: u64,
    #[command(flatten)]
    jobs: Jobs,
}

const MILLION: u64 = 1_000_000;

pub fn generate(args: &GenerateArgs, console: &Console) -> Result<()> {
    let GenerateArgs { metric, size, format, count, .. } = *args;
    let digits = (args.length.len() as u64 * u64::from(count)).to_string().len().max(2);
    let orders = args.length.iter().flat_map(|&length| (0..count).map(move |copy| (length, copy)));
    let make = |((length, copy), number): ((u32, u32), u64)| {
        let recipe = Recipe { length, metric, size, effort: args.effort.saturating_mul(MILLION) };
        // Seeds far apart, so that the puzzles of seed 1 are not those of seed 0 moved up by one.
        let seed = args.seed.wrapping_add(u64::from(copy) << 24);
        let mut progress = |best| console.progress(format_args!("{best} of {length} so far"));
        let board =
            generate_watched(&recipe, seed, &mut progress).map_err(|error| match error {
                GenerateError::NotFound { .. } => {
                    anyhow!("length {length}: {error}. Try another --seed, or more --effort")
                }
                GenerateError::Board(_) => anyhow!("--size: {error}"),
            })?;
        format.holds(&board)?;
        let stem = format!("{number:0digits$}");
        let text = write(&board, &format!("puzzle{stem}"), format);
        match &args.out {
            Some(folder) => save(folder, &stem, format, size, &text),
            None => Ok(text.into()),
        }
    };
    let between = if args.out.is_some() { "" } else { between(format) };
    console.answer_all(orders.zip(1..).map(Ok), args.jobs.count(), between, make)
}

fn save(folder: &Path, stem: &str, format: Format, size: Size, text: &str) -> Result<Answer> {
    let path = folder.join(match format {
        Format::Cs440 => format!("{stem}.text"),
        Format::Cmsc471 => format!("puzzle{stem}"),
        Format::Csv => format!("{stem}_{}x{}.csv", size.rows, size.cols),
        Format::Letters | Format::Line | Format::Princeton => format!("{stem}.txt"),
    });
    let cannot = || format!("cannot write {}", path.display());
    std::fs::create_dir_all(folder).with_context(cannot)?;
    // A file that is there already is left as it is, and is no fault if it begins with this puzzle.
    let exists = std::fs::read(&path).is_ok_and(|old| old.starts_with(text.as_bytes()));
    if !exists {
        create(&path, text.as_bytes())?.write_all(text.as_bytes()).with_context(cannot)?;
    }
    Ok(format!("{}\n", printable(&path.to_string_lossy())).into())
}

fn between(format: Format) -> &'static str {
    if matches!(format, Format::Line | Format::Princeton) { "" } else { "\n" }
}

#[derive(clap::Args)]
#[command(after_help = "\
Vehicles keep their names wherever the format allows them.

Examples:
  rush-hour convert puzzles/test4.text --to cmsc471 > test4
  rush-hour convert puzzles/ladder --to line")]
pub struct ConvertArgs {
    /// The format to write
    #[arg(long, alias = "format", value_enum, value_name = "FORMAT")]
    to: Format,
    #[command(flatten)]
    input: Input,
}

pub fn convert(args: &ConvertArgs, console: &Console) -> Result<()> {
    let convert = |entry: Entry| {
        let Puzzle { name, board, .. } = &entry.puzzle;
        args.to.holds(board).map_err(|misfit| entry.error(misfit))?;
        if matches!(args.to, Format::Cs440 | Format::Cmsc471) && !board.walls().is_empty() {
            console.note(
                entry.error("its walls are written as #, which the courses' code cannot read"),
            );
        }
        Ok(write(board, name, args.to).into())
    };
    console.answer_all(args.input.entries(), NonZeroUsize::MIN, between(args.to), convert)
}
