//! `rush-hour check`.

use std::io::Read;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rush_hour::formats::{Puzzle, decode, parse_path};
use rush_hour::search::Limits;
use rush_hour::solve::{NoGoal, Options, Watch, solve_watched};
use rush_hour::{Board, Move, notation};

use crate::console::{Answer, Console, counted};
use crate::input::{Entry, Input, open};
use crate::{memory, paint};

#[derive(clap::Args)]
#[command(
    override_usage = "rush-hour check [OPTIONS] <FILE>... [PATH]",
    after_help = "\
PATH is a path as your program printed it, in quotes.

Examples:
  rush-hour check my-board.text
  rush-hour check puzzles/test2.text \"[[[2, 5], 2], [[2, 3], 1], ['exit']]\"
  python3 mine.py | rush-hour check puzzles/test2.text --path -"
)]
pub struct Args {
    /// The path, a file that holds it, or - to read it from standard input
    #[arg(long)]
    path: Option<PathBuf>,
    #[command(flatten)]
    input: Input,
}

/// The most bytes in a path's file.
const MAX_PATH: u64 = 64 << 20;

/// How many nodes to spend on finding out whether a path is a shortest one.
const NODES: u64 = 5_000_000;

pub fn run(args: &Args, console: &Console) -> Result<()> {
    let mut input = args.input.clone();
    let typed = input.files.iter().skip(1).position(|file| is_typed_path(file));
    let text = match (&args.path, typed) {
        (Some(path), _) if is_typed_path(path) => path.to_string_lossy().into_owned(),
        (Some(file), _) => read(file)?,
        // Without quotes, a shell hands a path over in pieces.
        (None, Some(at)) => {
            let pieces = input.files.drain(at + 1..);
            pieces.map(|piece| format!("{} ", piece.display())).collect()
        }
        (None, None) => {
            let legal = |entry: Entry| Ok(legal(&entry.puzzle).into());
            return console.answer_all(input.entries(), NonZeroUsize::MIN, "", legal);
        }
    };
    let entry = input.one("checking a path")?;
    let goal = entry.puzzle.board.goal().ok_or_else(|| entry.no_goal(NoGoal))?;
    let (path, exits) = parse_path(&text)?;
    let mut answer = verdict(&entry.puzzle.board, &goal.name, &path, exits, console.colour);
    answer.text.insert_str(0, &legal(&entry.puzzle));
    console.print_answers(vec![Ok(answer)], "")
}

fn is_typed_path(argument: &Path) -> bool {
    argument.to_string_lossy().contains(['[', '(']) && !argument.exists()
}

fn read(file: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    let read = open(file)?.take(MAX_PATH + 1).read_to_end(&mut bytes);
    let length = read.with_context(|| file.display().to_string())? as u64;
    ensure!(length <= MAX_PATH, "{}: a path has at most {} MB", file.display(), MAX_PATH >> 20);
    Ok(decode(&bytes))
}

fn legal(Puzzle { name, board, .. }: &Puzzle) -> String {
    let vehicles = counted(board.vehicles().len(), "vehicle");
    let goal = board.goal().map_or("no goal car".into(), |car| format!("goal car {}", car.name));
    format!(
        "{name}: a legal board, {} by {}, with {vehicles} and {goal}\n",
        board.rows(),
        board.cols()
    )
}

fn verdict(board: &Board, goal: &str, path: &[Move], exits: bool, colour: bool) -> Answer {
    let wrong = |why: String, board: &Board| {
        let moves: Vec<_> = board.legal_moves().iter().map(Move::to_string).collect();
        let moves = if moves.is_empty() { "none".into() } else { moves.join(", ") };
        format!("{why}\n\n{}\nlegal moves there: {moves}\n", paint::board(board, colour))
    };
    let steps = counted(path.len(), "step");
    let text = match board.replay(path) {
        Err(error) => wrong(error.to_string(), &error.board),
        Ok(end) if !end.is_solved() => {
            wrong(format!("the path stops short: after {steps}, {goal} is not at the exit"), &end)
        }
        Ok(_) if !exits => "the moves solve it, but a path has to end with ['exit']\n".into(),
        Ok(_) => {
            let slides = counted(board.slides(path), "slide");
            return format!("the path solves it in {steps} ({slides})\n{}", rank(board, path))
                .into();
        }
    };
    Answer { text, fell_short: true }
}

/// How a solution stands beside the one that breadth-first search finds.
fn rank(board: &Board, path: &[Move]) -> String {
    let limits = Limits { depth: None, memory: memory::default() };
    let watch = Watch { nodes: Some(NODES), ..Watch::default() };
    let best = solve_watched(board, &Options { limits, ..Options::default() }, watch).ok();
    match best.as_ref().and_then(|best| best.path()) {
        Some(best) if best == path => "it is the first shortest path in move order\n".into(),
        Some(best) if best.len() == path.len() => {
            format!("it is a shortest path, but the first in move order is {}\n", notation(best))
        }
        Some(best) => format!("a shortest path has {}\n", counted(best.len(), "step")),
        None => "the puzzle is too big to tell quickly whether that is the shortest\n".into(),
    }
}
