//! Turns a Lisp answer, which is a chain of boards, into moves.

use rush_hour::{Board, Cell, Direction, Square};

use super::reply::{RawMove, Reply, Written, shortened};
use crate::model::LispAnswer;

type Row = Vec<Option<String>>;
type Grid = [Row];

/// Why a path breaks off when its goal node leads nowhere.
pub const NO_START: &str = "The parent links of the goal node do not lead back to the start.";

/// The one departure in shape that a Lisp answer can have.
pub const NO_STATUS: &str = "it has no SUCCESS";

pub fn read(answer: &LispAnswer, start: &Board) -> Reply {
    let shown = shortened(&answer.printed);
    let cell = |name: &str| (name != ".").then(|| name.to_owned());
    let row = |row: &str| row.split_whitespace().map(cell).collect();
    let grids = |boards: &Vec<String>| -> Vec<Vec<Row>> {
        boards.iter().map(|board| board.split('/').map(row).collect()).collect()
    };
    match (answer.success, answer.boards.as_ref().map(grids).as_deref()) {
        (Some(false), _) => Reply::NoSolution { shown, count: None },
        (Some(true), None) => Reply::Opaque(shown),
        (success, Some(boards @ [_, ..])) => {
            let Some(path) = follow(boards, start) else { return Reply::Opaque(shown) };
            let path = Written { count: answer.created, expanded: answer.expanded, ..path };
            Reply::Path(if success.is_none() { path.departing(NO_STATUS) } else { path })
        }
        _ if shown.eq_ignore_ascii_case("nil") => Reply::NoSolution { shown, count: None },
        _ => Reply::unreadable("(SUCCESS goal-node created expanded)", &shown),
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
    is_stuck.then(|| Written { broken: Some(NO_START.into()), ..Written::default() })
}

fn transposed(grid: &Grid) -> Vec<Row> {
    let column = |col| grid.iter().filter_map(|row: &Row| row.get(col).cloned()).collect();
    (0..grid.first().map_or(0, Vec::len)).map(column).collect()
}

fn steps(boards: &[Vec<Row>]) -> Written {
    let moves: Vec<_> = boards.windows(2).map_while(|pair| step(&pair[0], &pair[1])).collect();
    let broken = boards.get(moves.len() + 1).map(|next| {
        format!(
            "The node at depth {} is not one step of one vehicle from its parent. Its board is:\n{}\
             Its parent's board is:",
            moves.len() + 1,
            drawn(next)
        )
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

fn drawn(grid: &Grid) -> String {
    let row = |row: &Row| {
        let cells =
            row.iter().take(16).map(|name| format!("{:2.8}", name.as_deref().unwrap_or(".")));
        format!("  {}\n", cells.collect::<Vec<_>>().join(" ").trim_end())
    };
    grid.iter().take(16).map(row).collect()
}
