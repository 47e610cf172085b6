//! The first checkpoint: the legal moves of a start, before there is any search.

use rush_hour::{Board, Move};

use super::attempt::Attempt;
use super::notation::as_move;
use super::reply::Reply;
use super::values::{read_path, shown};
use crate::course::Assignment;
use crate::model::{Answer, Ending, Flaw, MovesFault, Shape};

/// A list of moves is no path, so the attempt is left with nothing but its flaw, if there is one.
pub fn judge(attempt: &mut Attempt, assignment: Assignment) {
    let board = &attempt.puzzle.board;
    let flaw = match (attempt.answer, &attempt.reply) {
        (Some(Answer { ending: Ending::Returned(value), .. }), _) => {
            let fault = read_path(value).map_or(Some(MovesFault::NoList), |list| {
                let moves: Vec<_> = list.moves.into_iter().map(as_move).collect();
                compare(board, &moves, assignment.prescribes_order)
            });
            fault.map(|fault| Flaw::Moves { fault, board: board.clone(), shown: shown(value) })
        }
        (_, Reply::Failed(flaw)) => Some(flaw.clone()),
        _ => Some(Flaw::Unreadable { asked: Shape::Returned, shown: None }),
    };
    attempt.flaws.extend(flaw);
    if !matches!(attempt.reply, Reply::Failed(_)) {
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
