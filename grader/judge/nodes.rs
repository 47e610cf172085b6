//! Turns a Lisp answer, which is a chain of boards, into moves.

use rush_hour::{Board, Cell, Direction, Square};

use super::reply::{Reply, Written, shortened};
use crate::model::{Departure, Flaw, LispAnswer, PathFault, RawMove, Shape};

type Row = Vec<Option<String>>;
type Grid = [Row];

pub fn read(answer: &LispAnswer, start: &Board) -> Reply {
    let shown = shortened(&answer.printed);
    let cell = |name: &str| (name != ".").then(|| name.to_owned());
    let row = |row: &str| row.split_whitespace().map(cell).collect();
    let grids = |boards: &Vec<String>| -> Vec<Vec<Row>> {
        boards.iter().map(|board| board.split('/').map(row).collect()).collect()
    };
    match (answer.success, answer.boards.as_ref().map(grids).as_deref()) {
        (Some(false), _) => Reply::no_solution(shown),
        (Some(true), None) => Reply::Failed(Flaw::OpaqueNodes { shown }),
        (success, Some(boards @ [_, ..])) => {
            let Some(path) = follow(boards, start) else {
                return Reply::Failed(Flaw::OpaqueNodes { shown });
            };
            let path = Written { count: answer.created, expanded: answer.expanded, ..path };
            Reply::Path(if success.is_none() { path.departing(Departure::NoStatus) } else { path })
        }
        _ if shown.eq_ignore_ascii_case("nil") => Reply::no_solution(shown),
        _ => Reply::Failed(Flaw::Unreadable { asked: Shape::Nodes, shown: Some(shown) }),
    }
}

/// The path along `boards`, unless they are drawn in a way of the student's own.
fn follow(boards: &[Vec<Row>], start: &Board) -> Option<Written> {
    if shows(&boards[0], start) {
        return Some(steps(boards));
    }
    // Without the starter, a board may as well be kept by column and then row.
    let by_column: Vec<_> = boards.iter().map(|grid| transposed(grid)).collect();
    if shows(&by_column[0], start) {
        return Some(steps(&by_column));
    }
    let is_stuck = boards.iter().all(|grid| *grid == boards[0]);
    is_stuck.then(|| Written { broken: Some(PathFault::NoStart), ..Written::default() })
}

fn transposed(grid: &Grid) -> Vec<Row> {
    let column = |col| grid.iter().filter_map(|row: &Row| row.get(col).cloned()).collect();
    (0..grid.first().map_or(0, Vec::len)).map(column).collect()
}

fn steps(boards: &[Vec<Row>]) -> Written {
    let moves: Vec<_> = boards.windows(2).map_while(|pair| step(&pair[0], &pair[1])).collect();
    let depth = moves.len() + 1;
    let broken = boards.get(depth).map(|next| {
        // No board is larger, and a student's may be of any size.
        let grid = next.iter().take(16).map(|row| row.iter().take(16).cloned().collect()).collect();
        PathFault::NotAStep { depth, grid }
    });
    Written { moves, broken, ..Written::default() }
}

/// Whether `grid` is `board`, whatever it calls the vehicles.
fn shows(grid: &Grid, board: &Board) -> bool {
    if grid.len() != board.rows() || grid.iter().any(|row| row.len() != board.cols()) {
        return false;
    }
    let name = |cell: Cell| &grid[cell.row][cell.col];
    board.cells().all(|cell| match (board.at(cell), board.vehicle_at(cell)) {
        (_, Some(vehicle)) => name(cell).is_some() && name(cell) == name(vehicle.first),
        (square, None) => name(cell).is_none() || square == Square::Wall,
    })
}

/// The move between two boards: one cell of a vehicle is freed, and the one ahead of it entered.
/// Whether the vehicle may move that way is for the replay to say.
fn step(before: &Grid, after: &Grid) -> Option<RawMove> {
    if !before.iter().map(Vec::len).eq(after.iter().map(Vec::len)) {
        return None;
    }
    let (mut freed, mut entered) = (Vec::new(), Vec::new());
    for (row, (old, new)) in before.iter().zip(after).enumerate() {
        for (col, pair) in old.iter().zip(new).enumerate().filter(|(_, (old, new))| old != new) {
            match pair {
                (Some(name), None) => freed.push((Cell::new(row, col), name)),
                (None, Some(name)) => entered.push((Cell::new(row, col), name)),
                _ => return None,
            }
        }
    }
    let (&[(from, name)], &[(to, same)]) = (&freed[..], &entered[..]) else { return None };
    let length = before.iter().flatten().filter(|it| it.as_ref() == Some(name)).count();
    let way = Direction::ALL.into_iter().find(|&way| from.toward(way, length) == Some(to))?;
    (name == same).then_some([from.row as i64, from.col as i64, way as i64])
}
