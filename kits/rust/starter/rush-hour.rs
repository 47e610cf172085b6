//! Rush Hour by breadth-first search and iterative deepening.
//!
//! Usage: `rustc --edition 2021 -O rush-hour.rs -o solver && ./solver PUZZLE moves|bfs|ids 100`

// Take this line out when nothing is left to write.
#![allow(dead_code, unused_variables)]

use std::collections::HashMap;
use std::error::Error;
use std::{env, fmt, fs};

/// A row and a column, from zero. They are signed so that a cell can be off the board.
type Cell = (isize, isize);

/// The assignment numbers the directions in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Direction {
    Up,
    Right,
    Down,
    Left,
}

/// One step of one vehicle. Moves sort by the freed cell, in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Move {
    freed: Cell,
    direction: Direction,
}

/// Rows of vehicles' names, which are borrowed from the text of the puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Board<'a>(Vec<Vec<&'a str>>);

const BLANK: &str = "0";
const GOAL_CAR: &str = "g";

impl Direction {
    const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    /// The next cell in this direction.
    fn beside(self, (row, col): Cell) -> Cell {
        match self {
            Self::Up => (row - 1, col),
            Self::Right => (row, col + 1),
            Self::Down => (row + 1, col),
            Self::Left => (row, col - 1),
        }
    }
}

impl<'a> Board<'a> {
    /// Reads a size line and then one line for each row.
    fn parse(text: &'a str) -> Self {
        let rows = text.lines().filter(|line| !line.trim().is_empty()).skip(1);
        Self(rows.map(|row| row.split_whitespace().collect()).collect())
    }

    /// Every cell, in reading order.
    fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        (0..).zip(&self.0).flat_map(|(r, row)| (0..row.len() as isize).map(move |c| (r, c)))
    }

    /// What is in a cell, or `None` if the cell is off the board.
    fn at(&self, (row, col): Cell) -> Option<&'a str> {
        self.0.get(usize::try_from(row).ok()?)?.get(usize::try_from(col).ok()?).copied()
    }

    /// Fills a cell that is on the board.
    fn set(&mut self, (row, col): Cell, name: &'a str) {
        self.0[row as usize][col as usize] = name;
    }

    /// One of the four operators: the cell where a blank ends up if it goes this way.
    ///
    /// The blank jumps over a vehicle that lies along its way. If there is none, this is `None`.
    /// On test2, `board.move_blank((2, 2), Direction::Right)` is `Some((2, 4))`.
    fn move_blank(&self, blank: Cell, way: Direction) -> Option<Cell> {
        todo!("move_blank is yours to write")
    }

    /// Every legal move, in the reading order of the freed cells.
    fn legal_moves(&self) -> Vec<Move> {
        todo!("legal_moves is yours to write")
    }

    /// The board after a legal move.
    fn apply_move(&self, step: Move) -> Self {
        todo!("apply_move is yours to write")
    }

    /// Whether the goal car touches the right edge.
    fn is_solved(&self) -> bool {
        todo!("is_solved is yours to write")
    }
}

/// The first shortest solution in move order. Each goal test adds one to `checked`.
fn bfs(start: &Board, checked: &mut u64) -> Option<Vec<Move>> {
    todo!("bfs is yours to write")
}

/// The first solution of at most `limit` steps. Each goal test adds one to `checked`.
///
/// `met` has each board that this round has entered, with the steps that were left then.
fn depth_limited<'a>(
    board: &Board<'a>,
    limit: u32,
    met: &mut HashMap<Board<'a>, u32>,
    checked: &mut u64,
) -> Option<Vec<Move>> {
    todo!("depth_limited is yours to write")
}

/// Tries the limits 0 to `max_limit`. The goal tests of all the rounds add up.
fn ids(start: &Board, max_limit: u32, checked: &mut u64) -> Option<Vec<Move>> {
    todo!("ids is yours to write")
}

impl fmt::Display for Board<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for row in &self.0 {
            for &name in row {
                write!(f, "{:>4}", if name == BLANK { "." } else { name })?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "[[{}, {}], {}]", self.freed.0, self.freed.1, self.direction as u8)
    }
}

/// Moves in the assignment's notation, and then `last` if there is one, as a JSON list.
fn written(moves: &[Move], last: Option<&str>) -> String {
    let items: Vec<_> = moves.iter().map(Move::to_string).chain(last.map(String::from)).collect();
    format!("[{}]", items.join(", "))
}

/// The grader reads only the last line of output, so print whatever you like before it.
fn main() -> Result<(), Box<dyn Error>> {
    const USAGE: &str = "the arguments are PUZZLE moves|bfs|ids LIMIT";
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [puzzle, task, limit] = &arguments[..] else { return Err(USAGE.into()) };
    let text = fs::read_to_string(puzzle).map_err(|error| format!("{puzzle}: {error}"))?;
    let board = Board::parse(&text);
    print!("{board}");

    let mut checked = 0;
    let moves = match task.as_str() {
        "bfs" => bfs(&board, &mut checked),
        "ids" => ids(&board, limit.parse()?, &mut checked),
        "moves" => {
            println!("{}", written(&board.legal_moves(), None));
            return Ok(());
        }
        _ => return Err(USAGE.into()),
    };
    let path = moves.map_or("null".into(), |moves| written(&moves, Some(r#"["exit"]"#)));
    println!("[{path}, {checked}]");
    Ok(())
}
