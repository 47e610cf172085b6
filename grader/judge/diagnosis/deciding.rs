//! Which of the functions under a move generator decides what. An operator says yes as often as
//! there are legal moves in its direction, whatever its moves look like.

use rush_hour::Direction::{self, Down, Left, Right, Up};

use crate::judge::notation::as_move;
use crate::judge::sight::{Walk, distinct, numbers};
use crate::model::Place;

const WAYS: [&[Direction]; 7] =
    [&[Up], &[Right], &[Down], &[Left], &[Up, Down], &[Left, Right], &Direction::ALL];

/// One call of a generator on a legal board.
struct Tally<'a> {
    legal: Vec<Direction>,
    offered: usize,
    yeses: Vec<(&'a Place, usize)>,
}

impl Tally<'_> {
    fn yeses(&self, function: &Place) -> usize {
        self.yeses.iter().find(|it| it.0 == function).map_or(0, |it| it.1)
    }

    fn legal(&self, ways: &[Direction]) -> usize {
        self.legal.iter().filter(|way| ways.contains(way)).count()
    }
}

fn tallies<'a>(walks: &[Walk<'_, 'a>], generator: &Place) -> Vec<Tally<'a>> {
    let mut tallies = Vec::new();
    for run in walks.iter().map(|walk| walk.run) {
        for step in run.steps.iter().filter(|it| it.place == generator && !it.call.unfinished) {
            let Some(board) = step.given.and_then(|it| run.board(it)) else { continue };
            let yeses =
                step.call.yeses.iter().map(|&(it, yeses)| (&run.trace.functions[it].place, yeses));
            tallies.extend((!board.is_solved()).then(|| Tally {
                legal: board.legal_moves().iter().map(|it| it.direction).collect(),
                offered: run.list(step).map_or(step.returned.len(), <[_]>::len),
                yeses: yeses.collect(),
            }));
        }
    }
    tallies
}

fn callees<'a>(tallies: &[Tally<'a>]) -> Vec<&'a Place> {
    distinct(tallies.iter().flat_map(|it| &it.yeses).map(|it| it.0))
}

fn is_right(tallies: &[Tally], function: &Place, ways: &[Direction]) -> bool {
    tallies.iter().all(|it| it.yeses(function) == it.legal(ways))
}

/// The operator that `generator` asks about moves in this direction.
pub fn operator<'a>(
    walks: &[Walk<'_, 'a>],
    generator: &Place,
    way: Direction,
) -> Option<&'a Place> {
    let tallies = tallies(walks, generator);
    callees(&tallies).into_iter().find(|it| is_right(&tallies, it, &[way]))
}

/// The one function whose wrong yeses and noes account for all of `generator`'s wrong moves.
pub fn decider<'a>(walks: &[Walk<'_, 'a>], generator: &Place) -> Option<&'a Place> {
    let tallies = tallies(walks, generator);
    let (right, wrong): (Vec<_>, Vec<_>) = (callees(&tallies).into_iter())
        .partition(|function| WAYS.iter().any(|ways| is_right(&tallies, function, ways)));
    let has_said_no = |function: &Place| {
        walks.iter().any(|Walk { run, .. }| {
            run.steps
                .iter()
                .any(|it| it.place == function && it.given.is_some() && !run.says_yes(it))
        })
    };
    // One function for all directions may never have been asked about a move that is missing.
    let has_extra = tallies.iter().any(|it| it.offered > it.legal.len());
    let accounts = |function: &&Place| {
        let fits = |ways: &&[Direction]| {
            (if ways.len() == 4 { has_extra } else { !right.is_empty() })
                && tallies
                    .iter()
                    .all(|it| it.yeses(function) + it.legal.len() == it.offered + it.legal(ways))
        };
        has_said_no(function) && WAYS.iter().any(fits)
    };
    if let [only] = wrong.into_iter().filter(accounts).collect::<Vec<_>>()[..] {
        Some(only)
    } else {
        None
    }
}

/// Whether `lister` has the right number of moves on every board, and each is legal if its moves
/// can be read: as a row, a column and a direction in turn.
pub fn is_faultless(walks: &[Walk], lister: &Place) -> bool {
    let (mut legal, mut all) = (0, 0);
    for Walk { run, .. } in walks {
        for step in run.steps.iter().filter(|it| it.place == lister) {
            let Some((board, items)) = step.given.and_then(|it| run.board(it)).zip(run.list(step))
            else {
                continue;
            };
            let moves = board.legal_moves();
            if !board.is_solved() && items.len() != moves.len() {
                return false;
            }
            let is_move =
                |it: &[i64]| as_move([it[0], it[1], it[2]]).is_some_and(|it| moves.contains(&it));
            legal +=
                items.iter().filter(|&&it| numbers(run.trace, it).windows(3).any(is_move)).count();
            all += items.len();
        }
    }
    legal == all || 3 * legal < all
}
