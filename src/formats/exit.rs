//! Grids that draw their exit: a `K` just outside the edge, by which the car `P` leaves.

use super::grid::cells;
use super::lines::Line;
use super::{Cause, ReadError, Size};
use crate::Board;

/// The goal car of such a grid.
pub(super) const GOAL: &str = "P";

const MARKS: [char; 2] = ['K', 'k'];

/// An exit in the right edge.
pub(super) struct Exit {
    row: usize,
    line: usize,
}

/// Whether `line` is an exit above or below the grid.
pub(super) fn is_alone_on(line: &Line) -> bool {
    line.words().eq(["K"]) || line.words().eq(["k"])
}

/// Takes the exit out of `rows`, if they have one. A vehicle covers two cells or more, so a `K`
/// is an exit if it is the only one and the grid is whole without it.
pub(super) fn take(rows: &mut [Line], size: Option<Size>) -> Result<Option<Exit>, ReadError> {
    let marks = rows
        .iter()
        .enumerate()
        .flat_map(|(row, line)| line.text.match_indices(MARKS).map(move |(place, _)| (row, place)));
    let [(row, place)] = marks.collect::<Vec<_>>()[..] else { return Ok(None) };
    let line = &rows[row];
    let (before, after) = (&line.text[..place], &line.text[place + 1..]);
    let with_text = |text: &str| Line { text: text.to_owned(), ..*line };
    let neighbour = rows.get(if row == 0 { 1 } else { row - 1 });
    let width = size.map(|size| size.cols).or(neighbour.map(|it| cells(it, None).len()));
    let is_whole_row = |text| Some(cells(&with_text(text), size).len()) == width;
    let is_empty = |text| with_text(text).words().next().is_none();
    let is_extra_row = is_alone_on(line) || size.is_some_and(|size| rows.len() == size.rows + 1);

    let side = if is_whole_row(before) && is_empty(after) {
        let exit = Exit { row, line: line.number };
        rows[row] = with_text(before);
        return Ok(Some(exit));
    } else if is_empty(before) && is_whole_row(after) {
        "on the left"
    } else if is_extra_row && row == 0 {
        "at the top"
    } else if is_extra_row && row == rows.len() - 1 {
        "at the bottom"
    } else {
        return Ok(None);
    };
    Err(Cause::Exit(side).at(line.number))
}

impl Exit {
    /// A board has no exit of its own, so this one has to be where the rules put it.
    pub fn check(&self, board: &Board) -> Result<(), ReadError> {
        match board.goal() {
            Some(car) if car.lane() != self.row => Err(Cause::Exit("in another row").at(self.line)),
            _ => Ok(()),
        }
    }
}
