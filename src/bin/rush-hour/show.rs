//! `rush-hour show` and `rush-hour explore`.

use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result};
use rush_hour::formats::Puzzle;
use rush_hour::view;

use crate::console::{Console, create};
use crate::input::{Entry, Input};
use crate::paint;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  rush-hour show puzzles/test2.text
  rush-hour show puzzles/test4.text --svg > test4.svg")]
pub struct Args {
    /// Print the board as an SVG picture
    #[arg(long)]
    svg: bool,
    #[command(flatten)]
    input: Input,
}

pub fn run(args: &Args, console: &Console) -> Result<()> {
    if args.svg {
        return console.print(&view::svg(&args.input.one("a picture")?.puzzle.board));
    }
    let show = |entry: Entry| Ok(prose(&entry.puzzle, console.colour).into());
    console.answer_all(args.input.entries(), NonZeroUsize::MIN, "\n", show)
}

fn prose(Puzzle { name, board, .. }: &Puzzle, colour: bool) -> String {
    let moves = board.legal_moves();
    let heading = if moves.is_empty() { "no legal moves" } else { "legal moves, in order:" };
    let solved = if board.is_solved() { " (solved)" } else { "" };
    let mut text = format!("{name}{solved}\n{}\n{heading}\n", paint::board(board, colour));
    for step in moves {
        let mover = board.vehicle_at(step.freed).map_or("", |vehicle| &vehicle.name);
        text += &format!("  {step}  {mover} {}\n", step.direction);
    }
    text
}

#[derive(clap::Args)]
#[command(after_help = "\
The page is one file, and needs no network.

Examples:
  rush-hour explore puzzles/test3.text
  rush-hour explore puzzles/test4.text --out card1.html")]
pub struct ExploreArgs {
    /// Where to write the page [default: the puzzle's name with .html, or standard output if that
    /// is not a terminal]
    #[arg(short, long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    input: Input,
}

pub fn explore(args: &ExploreArgs, console: &Console) -> Result<()> {
    let entry = args.input.one("a page")?;
    let Puzzle { name, board, .. } = &entry.puzzle;
    let page = view::explore(board, name).map_err(|error| entry.error(error))?;
    // A file that the user names may be any page. One that we name has to be this puzzle's.
    let (path, signature_end) = match &args.out {
        Some(path) if path.as_os_str() != "-" => (path.clone(), ">"),
        None if io::stdout().is_terminal() => {
            let stem = name.replace(|letter: char| !letter.is_alphanumeric(), "-");
            (format!("{stem}.html").into(), "</title>")
        }
        _ => return console.print(&page),
    };
    let signature = page.split_inclusive(signature_end).next().unwrap_or_default();
    let written = create(&path, signature.as_bytes())?.write_all(page.as_bytes());
    written.with_context(|| format!("cannot write {}", path.display()))?;
    console.note(format_args!("wrote {}; open it in a browser", path.display()));
    Ok(())
}
