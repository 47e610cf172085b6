//! Ways of writing a right path wrongly, and how to read a path that is written in one.

use std::borrow::Cow;

use rush_hour::{Board, Cell, Direction, Move};

use super::reply::Written;
use crate::model::{Mistake, RawMove};

/// A path this long was not found by a search that merely writes it oddly.
const LONGEST: usize = 1000;

/// Which cell of a move is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Named {
    Freed,
    Entered,
    /// The end of the vehicle that goes first.
    Front,
    TopLeft,
}

/// How a program writes its paths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Notation {
    pub reversed: bool,
    swapped: bool,
    from_one: bool,
    named: Named,
    /// The numbers of up, right, down and left.
    numbers: [i64; 4],
    /// How many steps the goal car goes on past the edge.
    overshoot: usize,
}

impl Notation {
    /// The assignment's.
    pub const ASKED: Self = Self {
        reversed: false,
        swapped: false,
        from_one: false,
        named: Named::Freed,
        numbers: [0, 1, 2, 3],
        overshoot: 0,
    };

    /// The notation in which most of these paths solve their boards, with the fewest departures.
    /// One odd path among several proves nothing, so another must fit more than half of them.
    pub fn of(paths: &[(&Board, &Written)]) -> Self {
        let paths: Vec<_> = paths.iter().filter(|(_, path)| !path.moves.is_empty()).collect();
        let solved = |notation: Self| {
            paths.iter().filter(|(board, path)| notation.solution(board, path).is_some()).count()
        };
        let mut best = (Self::ASKED, solved(Self::ASKED).max(paths.len() / 2));
        let mut others = None;
        while best.1 < paths.len() {
            let Some(notation) = others.get_or_insert_with(Self::all).next() else { break };
            let count = solved(notation);
            if count > best.1 {
                best = (notation, count);
            }
        }
        best.0
    }

    /// Every notation, those with fewer departures first.
    fn all() -> std::vec::IntoIter<Self> {
        let digits = |code: i64| [0, 1, 2, 3].map(|place| (code >> (2 * place)) & 3);
        let orders = (0..256).map(digits).filter(|order| (0..4).all(|n| order.contains(&n)));
        let mut all = Vec::new();
        for numbers in orders.flat_map(|order| [order, order.map(|number| number + 1)]) {
            for named in [Named::Freed, Named::Entered, Named::Front, Named::TopLeft] {
                all.extend((0..24).map(|bits| {
                    let [reversed, swapped, from_one] = [1, 2, 4].map(|bit| bits & bit != 0);
                    Self { reversed, swapped, from_one, named, numbers, overshoot: bits / 8 }
                }));
            }
        }
        all.sort_by_cached_key(|it| (it.mistakes().len(), it.overshoot));
        all.into_iter()
    }

    /// How it departs from the assignment's.
    pub fn mistakes(self) -> Vec<Mistake> {
        let departures = [
            (self.swapped, Mistake::RowAndColumnSwapped),
            (self.named == Named::Entered, Mistake::EnteredCell),
            (matches!(self.named, Named::Front | Named::TopLeft), Mistake::AnotherCell),
            (self.from_one, Mistake::CountedFromOne),
            (self.numbers != Self::ASKED.numbers, Mistake::DirectionNumbers),
            (self.reversed, Mistake::PathReversed),
        ];
        departures.into_iter().filter_map(|(departs, mistake)| departs.then_some(mistake)).collect()
    }

    /// The moves that `path` stands for, if they solve the board.
    pub fn solution(self, start: &Board, path: &Written) -> Option<Vec<Move>> {
        if path.broken.is_some() {
            return None;
        } else if self == Self::ASKED {
            let moves = path.moves.iter().map(|&raw| as_move(raw)).collect::<Option<Vec<_>>>()?;
            return start.replay(&moves).ok()?.is_solved().then_some(moves);
        } else if path.moves.len() > LONGEST {
            return None;
        }
        let mut written = path.moves.clone();
        if self.reversed {
            written.reverse();
        }
        let beyond = written.split_off(written.len().checked_sub(self.overshoot)?);
        if beyond.iter().any(|&[.., way]| way != self.numbers[Direction::Right as usize]) {
            return None;
        }
        let (mut board, mut moves) = (Cow::Borrowed(start), Vec::new());
        for raw in written {
            let step = self.meaning(&board, raw)?;
            board = Cow::Owned(board.apply(step).ok()?);
            moves.push(step);
        }
        board.is_solved().then_some(moves)
    }

    fn meaning(self, board: &Board, [row, col, number]: RawMove) -> Option<Move> {
        let [row, col] = if self.swapped { [col, row] } else { [row, col] };
        let [row, col] = [row, col].map(|place| place.saturating_sub(self.from_one.into()));
        let way = self.numbers.iter().position(|&known| known == number)?;
        let Move { freed: cell, direction } = as_move([row, col, way as i64])?;
        let behind = cell.toward(direction.opposite(), 1);
        let vehicle =
            board.vehicle_at(if self.named == Named::Entered { behind? } else { cell })?;
        let is_named = match self.named {
            Named::Freed => vehicle.tail(direction) == cell,
            Named::Entered => !vehicle.covers(cell),
            Named::Front => vehicle.tail(direction.opposite()) == cell,
            Named::TopLeft => vehicle.first == cell,
        };
        is_named.then_some(Move { freed: vehicle.tail(direction), direction })
    }
}

/// The move as the assignment reads it, unless its numbers cannot be a move on any board.
pub fn as_move([row, col, direction]: RawMove) -> Option<Move> {
    let small = |number| u16::try_from(number).ok().map(usize::from);
    let direction = Direction::from_number(small(direction)?)?;
    Some(Move { freed: Cell::new(small(row)?, small(col)?), direction })
}
