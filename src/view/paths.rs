//! Two paths on one puzzle, side by side.

use minijinja::context;
use serde::Serialize;

use super::html::{data, render, value};
use super::picture::{Marks, offsets, picture};
use crate::formats::printable;
use crate::{Board, Move};

/// Two paths, each with a title, that step together. The figure opens where they first differ.
///
/// A path may stop short or be illegal: it is shown up to its first illegal move, with the reason.
pub fn paths(board: &Board, paths: [(&str, &[Move]); 2]) -> String {
    let walks = paths.map(|(_, moves)| Walk::of(board, moves));
    let [one, other] = &walks;
    let shared = one.moves.iter().zip(&other.moves).take_while(|(one, other)| one == other).count();
    let differ = one.moves != other.moves;
    // A shared move may be the illegal one, which is where both walks end.
    let opening = shared.min(one.boards.len() - 1);
    let sides = walks.iter().zip(paths).map(|(walk, (title, _))| {
        let marks = Marks {
            moves: walk.moves.get(opening).into_iter().copied().collect(),
            cells: Vec::new(),
        };
        context!(
            title => printable(title).as_ref(),
            board => picture(&walk.boards[opening], &marks),
            notation => walk.moves.iter().map(Move::to_string).collect::<Vec<_>>(),
            caption => walk.captions[opening].as_str(),
            illegal => walk.boards.len() == walk.moves.len(),
        )
    });
    let sides: Vec<_> = sides.collect();
    let data = data(Data { opening, walks: &walks });
    render("paths.html", context!(sides, opening, differ => value(differ), data))
}

#[derive(Serialize)]
struct Data<'a> {
    opening: usize,
    walks: &'a [Walk; 2],
}

/// A path, played as far as it can be.
#[derive(Default, Serialize)]
struct Walk {
    /// Up to and including the first illegal one.
    moves: Vec<Move>,
    /// The start, and the board after each legal move.
    #[serde(skip)]
    boards: Vec<Board>,
    offsets: Vec<String>,
    /// What happens next on each board.
    captions: Vec<String>,
}

impl Walk {
    fn of(start: &Board, path: &[Move]) -> Self {
        let (mut walk, mut board) = (Self::default(), start.clone());
        for (number, &step) in (1..).zip(path) {
            walk.moves.push(step);
            match board.apply(step) {
                Ok(next) => {
                    let name = board.vehicle_at(step.freed).map_or("", |vehicle| &vehicle.name);
                    let caption =
                        format!("Move {number} is {step}: {name} goes {}.", step.direction);
                    walk.push(board, &caption);
                    board = next;
                }
                Err(reason) => {
                    walk.push(board, &format!("Move {number}, {step}, is illegal: {reason}."));
                    return walk;
                }
            }
        }
        let end = if board.is_solved() { "Solved" } else { "Not solved" };
        let plural = if path.len() == 1 { "" } else { "s" };
        walk.push(board, &format!("{end} after {} move{plural}.", path.len()));
        walk
    }

    fn push(&mut self, board: Board, caption: &str) {
        self.offsets.push(offsets(&board));
        self.boards.push(board);
        self.captions.push(printable(caption).into_owned());
    }
}
