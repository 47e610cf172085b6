//! The first checkpoint: the legal moves of a start, before there is any search.

use rush_hour::{Board, Move};

use super::attempt::Attempt;
use super::notation::as_move;
use super::reply::Reply;
use super::values::{read_path, shown};
use crate::course::Assignment;
use crate::model::{Ending, Exit, Flaw, MovesFault};

/// A list of moves is no path, so the attempt is left with nothing but its flaw, if there is one.
/// A program whose moves have been `seen` inside it need not return them.
pub fn judge(attempt: &mut Attempt, assignment: Assignment, seen: bool) {
    let board = &attempt.puzzle.board;
    let value = attempt
        .answer
        .and_then(|it| if let Ending::Returned(value) = &it.ending { Some(value) } else { None });
    let list =
        value.and_then(read_path).filter(|it| it.exit == Exit::Missing && !it.moves.is_empty());
    let flawed = |fault| Flaw::Moves {
        fault,
        board: board.clone(),
        shown: value.map(shown).unwrap_or_default(),
    };
    let flaw = match (list, &attempt.reply) {
        (Some(list), _) => {
            let moves: Vec<_> = list.moves.into_iter().map(as_move).collect();
            compare(board, &moves, assignment.prescribes_order).map(flawed)
        }
        _ if seen || (value.is_some() && board.legal_moves().is_empty()) => None,
        (_, Reply::Failed(flaw)) if value.is_none() => Some(flaw.clone()),
        _ => Some(flawed(MovesFault::NoList)),
    };
    attempt.flaws.extend(flaw);
    if attempt.flaws.is_empty() || !matches!(attempt.reply, Reply::Failed(_)) {
        attempt.reply = Reply::no_solution(String::new());
    }
}

fn compare(board: &Board, moves: &[Option<Move>], order_matters: bool) -> Option<MovesFault> {
    let legal = board.legal_moves();
    if let Some(stray) = moves.iter().find(|step| step.is_none_or(|step| !legal.contains(&step))) {
        Some(match stray.map(|step| (step, board.apply(step))) {
            Some((step, Err(reason))) => MovesFault::Illegal(step, reason),
            _ => MovesFault::NotAMove,
        })
    } else if let Some(&missing) = legal.iter().find(|&&step| !moves.contains(&Some(step))) {
        Some(MovesFault::Missing(missing))
    } else if moves.len() > legal.len() {
        Some(MovesFault::Repeated)
    } else {
        (order_matters && !moves.is_sorted()).then_some(MovesFault::OutOfOrder)
    }
}
