//! The first checkpoint: the legal moves of a start, before there is any search.

use rush_hour::Move;

use super::Verdict;
use super::attempt::{Attempt, drawn};
use super::marks::{Flaw, Loss};
use super::notation::as_move;
use super::reply::{Reply, read_path, shown};
use crate::collect::Language;
use crate::course::Puzzle;
use crate::model::{Answer, Ending};

/// A list of moves is no path, so the attempt has nothing but its flaw, if there is one.
pub fn judge<'a>(puzzle: &'a Puzzle, run: Option<&Answer>, language: &Language) -> Attempt<'a> {
    let reply = Reply::NoSolution { shown: String::new(), count: None };
    let flaws = flaw(puzzle, run, language).into_iter().collect();
    Attempt { puzzle, reply, solution: None, last_first: false, flaws, is_explained: false }
}

fn flaw(puzzle: &Puzzle, run: Option<&Answer>, language: &Language) -> Option<Flaw> {
    let Some(Answer { ending: Ending::Returned(value), .. }) = run else {
        return match Reply::of(run, puzzle, language) {
            Reply::Failed(flaw) => Some(flaw),
            _ => Some(Flaw::fatal(Verdict::WrongAnswer, "The answer is no list of moves.".into())),
        };
    };
    let legal = puzzle.board.legal_moves();
    let (verdict, loss, what) = match read_path(value) {
        None => (Verdict::WrongAnswer, Loss::All, "The answer is no list of moves.".into()),
        Some(list) => {
            let moves: Vec<_> = list.moves.into_iter().map(as_move).collect();
            compare(puzzle, &moves, &legal, *language != Language::Lisp)?
        }
    };
    let expected: Vec<String> = legal.iter().map(Move::to_string).collect();
    let (board, expected, returned) = (drawn(&puzzle.board), expected.join(", "), shown(value));
    let text = format!("{what}\n{board}\nExpected: [{expected}]\nReturned: {returned}");
    Some(Flaw { verdict, loss, text })
}

fn compare(
    puzzle: &Puzzle,
    moves: &[Option<Move>],
    legal: &[Move],
    order_matters: bool,
) -> Option<(Verdict, Loss, String)> {
    if let Some(stray) = moves.iter().find(|step| step.is_none_or(|step| !legal.contains(&step))) {
        let what = match stray.map(|step| (step, puzzle.board.apply(step))) {
            Some((step, Err(reason))) => format!("{step} is illegal: {reason}."),
            _ => "A move is a cell of the board and a direction from 0 to 3.".into(),
        };
        Some((Verdict::IllegalPath, Loss::All, what))
    } else if let Some(missing) = legal.iter().find(|&&step| !moves.contains(&Some(step))) {
        Some((Verdict::WrongAnswer, Loss::All, format!("{missing} is legal, but is missing.")))
    } else if moves.len() > legal.len() {
        Some((Verdict::WrongAnswer, Loss::All, "A move is listed twice.".into()))
    } else if order_matters && !moves.is_sorted() {
        let what = "The moves are right, but not in the reading order of their freed cells.";
        Some((Verdict::WrongOrder, Loss::Order, what.into()))
    } else {
        None
    }
}
