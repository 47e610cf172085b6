//! A board as SVG. Every figure starts from this picture, and the script only moves its parts.

use minijinja::{Value, context};
use serde::Serialize;

use super::html::{markup, render, value};
use crate::formats::printable;
use crate::{Axis, Board, Cell, Move, Vehicle};

/// All light enough for a dark label, and none of them near the goal car's red.
const COLOURS: [&str; 12] = [
    "#7db8ec", "#f2c94c", "#86cf9a", "#bfa2ec", "#f5ab6b", "#6fd0d0", "#f0a6cf", "#bcd262",
    "#9fb0f5", "#d3b48c", "#a9dff2", "#c3c8d0",
];
const GOAL_COLOUR: &str = "#d4372c";

/// The most characters of a name that fit on a vehicle.
const LONGEST_LABEL: usize = 5;

/// What to point out on a board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Marks {
    /// Cells to shade.
    pub cells: Vec<Cell>,
    /// Moves to draw as arrows from the cells that they free. Several are numbered.
    pub moves: Vec<Move>,
}

/// A picture of `board`: a whole SVG file, which can also go inside a page.
pub fn svg(board: &Board) -> String {
    marked_svg(board, &Marks::default())
}

/// A figure of `board` that does not move.
pub fn still(board: &Board, marks: &Marks) -> String {
    render("still.html", context!(board => picture(board, marks)))
}

/// The picture, for a template.
pub(super) fn picture(board: &Board, marks: &Marks) -> Value {
    markup(marked_svg(board, marks))
}

/// Where each vehicle is along its lane, as one hexadecimal digit each: all that the script
/// needs to show another state on the same picture.
pub(super) fn offsets(board: &Board) -> String {
    board.vehicles().iter().map(|vehicle| format!("{:x}", vehicle.offset())).collect()
}

#[derive(Serialize)]
struct Car {
    name: String,
    label: String,
    /// The height of the label's letters.
    size: usize,
    colour: &'static str,
    goal: bool,
    axis: Axis,
    row: usize,
    col: usize,
    rows: usize,
    cols: usize,
}

fn marked_svg(board: &Board, marks: &Marks) -> String {
    let mut colours = COLOURS.into_iter().cycle();
    let cars = board.vehicles().iter().map(|vehicle| {
        let colour = if board.goal() == Some(vehicle) { None } else { colours.next() };
        car(vehicle, colour)
    });
    let places = |cells: &[Cell]| {
        let cells = cells.iter().filter(|&&cell| board.contains(cell));
        value(cells.map(|cell| (cell.row, cell.col)).collect::<Vec<_>>())
    };
    let moves: Vec<_> = marks.moves.iter().filter(|step| board.contains(step.freed)).collect();
    let context = context!(
        rows => board.rows(),
        cols => board.cols(),
        exit => value(board.goal().map(Vehicle::lane)),
        cars => value(cars.collect::<Vec<_>>()),
        walls => places(board.walls()),
        shaded => places(&marks.cells),
        moves => value(moves),
    );
    render("board.html", context)
}

/// The goal car is the one with no colour from the list.
fn car(vehicle: &Vehicle, colour: Option<&'static str>) -> Car {
    let name = printable(&vehicle.name).into_owned();
    let label: String = match name.chars().count() {
        ..=LONGEST_LABEL => name.clone(),
        _ => name.chars().take(LONGEST_LABEL - 1).chain(['…']).collect(),
    };
    let (first, last) = (vehicle.first, vehicle.last());
    let (rows, cols) = (last.row - first.row + 1, last.col - first.col + 1);
    Car {
        size: (48 * cols / label.chars().count().max(1)).min(17),
        name,
        label,
        colour: colour.unwrap_or(GOAL_COLOUR),
        goal: colour.is_none(),
        axis: vehicle.axis,
        row: first.row,
        col: first.col,
        rows,
        cols,
    }
}
