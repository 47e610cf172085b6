//! Boards drawn row by row: both courses' formats, and grids of letters.

use std::io::Read;

use super::error::excerpt;
use super::lines::{Line, Lines};
use super::{Cause, ReadError, Size, exit, letters, lists};
use crate::board::MAX_SIDE;
use crate::{Board, BoardError, Square};

/// The cells of a row: its words or, if it has only one, that word's letters.
pub(super) fn cells(line: &Line, size: Option<Size>) -> Vec<&str> {
    let words: Vec<_> = line.words().collect();
    let one_cell = |word: &str| match size {
        Some(size) => size.cols == 1,
        None => is_blank(word) || is_course_name(word),
    };
    match words[..] {
        [word] if !one_cell(word) => letters::each(word).collect(),
        _ => words,
    }
}

/// How many words and how many cells a line has. The rows of one board agree in both.
fn shape(line: &Line) -> (usize, usize) {
    (line.words().count(), cells(line, None).len())
}

fn is_blank(cell: &str) -> bool {
    cell == "0" || cell == "." || cell.eq_ignore_ascii_case("nil")
}

fn is_course_name(word: &str) -> bool {
    let number = word.strip_prefix(['c', 't', 'v', 'C', 'T', 'V']);
    number.is_some_and(|number| number.parse::<u8>().is_ok())
}

/// Whether a cell may be something other than a vehicle.
fn is_scenery(cell: &str) -> bool {
    is_blank(cell) || matches!(cell, "o" | "O" | "x" | "#")
}

/// Tells a row from a title: most of a row's cells are blank, or match a cell next to them.
pub(super) fn is_row(line: &Line, above: Option<&Line>, below: Option<&Line>) -> bool {
    let row = cells(line, None);
    let others = [above, below].map(|line| line.map_or_else(Vec::new, |line| cells(line, None)));
    let fits = |&(col, &cell): &(usize, &&str)| {
        let beside = [row.get(col.wrapping_sub(1)), row.get(col + 1)];
        let around = beside.into_iter().chain(others.iter().map(|other| other.get(col)));
        is_scenery(cell) || around.flatten().any(|other| other.eq_ignore_ascii_case(cell))
    };
    // A row full of mistakes is still a row, if it has a blank and is as wide as its neighbour.
    let in_line = others.iter().any(|other| other.len() == row.len());
    let has_blank =
        row.iter().any(|cell| *cell == "." || (is_blank(cell) && line.words().count() > 2));
    (in_line && has_blank) || 2 * row.iter().enumerate().filter(fits).count() > row.len()
}

/// Whether `line`, under a size, is the number of vehicles and not a row of them. It is not
/// checked, since some who write it count the goal car and some do not.
pub(super) fn is_vehicle_count(line: &Line, size: Size) -> bool {
    let is_number = line.words().count() == 1 && line.is_numbers();
    let digits = cells(line, Some(size)).len();
    is_number && digits <= 2 && digits != size.cols
}

/// Whether one vehicle lies across in both lots of rows, which then cannot be one board.
pub(super) fn share_a_car(first: &[Line], second: &[Line]) -> bool {
    fn across(rows: &[Line]) -> Vec<&str> {
        let mut names = Vec::new();
        for row in rows.iter().map(|row| cells(row, None)) {
            let pairs = row.windows(2).take(MAX_SIDE).filter(|pair| pair[0] == pair[1]);
            names.extend(pairs.map(|pair| pair[0]).filter(|name| !is_scenery(name)));
        }
        names
    }
    let second = across(second);
    across(first).iter().any(|name| second.contains(name))
}

/// Whether the next line is one more row of the board that has these `rows` so far.
pub(super) fn goes_on(rows: &[Line], lines: &mut Lines<impl Read>, size: Option<Size>) -> bool {
    while lines.peek(1).first().is_some_and(|line| is_remark(line, rows.last())) {
        lines.skip();
    }
    let ahead = lines.peek(2);
    let (Some(line), below) = (ahead.first(), ahead.get(1)) else { return false };
    let above_size = below.is_some_and(|below| below.size().is_some());
    if exit::is_alone_on(line) && !(line.after_gap && above_size) {
        return true;
    }
    let fits = match size {
        Some(size) => cells(line, Some(size)).len() == size.cols,
        None => shape(line) == shape(&rows[0]),
    };
    let names_the_next = !fits && above_size;
    let begins_another = line.size().is_some()
        || lists::is_csv(line)
        || (!fits && letters::is_whole_board(line, below, size));
    // A row that is owed is taken even if it is wrong, or the rest would pass for a new board.
    if size.is_some_and(|size| rows.len() < size.rows) {
        return fits || !(begins_another || (names_the_next && line.words().count() == 1));
    }
    if begins_another || (names_the_next && !is_row(line, rows.last(), None)) {
        return false;
    }
    let surely = fits && size.is_none() && !line.after_gap && line.words().count() > 1;
    if !surely && !is_row(line, rows.last(), below) {
        return false;
    }
    // An empty line may part two boards, but a board pasted from a web page has one under each row.
    if !line.after_gap {
        return true;
    }
    let ahead = lines.peek(MAX_SIDE);
    let paragraph = 1 + ahead[1..].iter().take_while(|line| !line.after_gap).count();
    !share_a_car(rows, &ahead[..paragraph])
}

/// Whether `line` is a comment, and not a row that starts with a wall.
fn is_remark(line: &Line, above: Option<&Line>) -> bool {
    line.is_comment()
        && above.is_none_or(|above| shape(above) != shape(line))
        && !is_row(line, above, None)
}

/// The rows on `line`: more than one if it is a whole nested list, as Python prints a board.
fn unnest(line: &Line) -> impl Iterator<Item = Line> {
    let rows = line.text.split([']', ')']).map(|text| text.trim_start_matches([',', ' ']));
    let rows: Vec<_> =
        if line.text.starts_with(['[', '(']) { rows.collect() } else { vec![&line.text] };
    let rows = rows.into_iter().map(|text| Line { text: text.to_owned(), ..*line });
    rows.filter(|row| row.words().next().is_some())
}

/// The board that `rows` draw. It begins on line `start`, with its size if it has one.
pub(super) fn board(
    rows: &[Line],
    size: Option<Size>,
    start: usize,
    goal: Option<&str>,
) -> Result<Board, ReadError> {
    let mut rows: Vec<_> = rows.iter().flat_map(unnest).collect();
    let exit = exit::take(&mut rows, size)?;
    let rows = &rows;
    let grid: Vec<_> = rows.iter().map(|row| cells(row, size)).collect();
    match size {
        Some(size) => check_size(rows, &grid, size, start)?,
        None => check_fields(rows)?,
    }
    for (row, cells) in rows.iter().zip(&grid) {
        if let Some(cell) = cells.iter().find(|cell| !is_symbol(cell)) {
            return Err(Cause::Symbol(excerpt(cell)).at(row.number));
        }
    }
    let goal = goal.or_else(|| exit.as_ref().and_then(|_| find(&grid.concat(), exit::GOAL)));
    let spaced = rows[0].words().count() > 1 || grid[0].len() == 1;
    let named = grid.iter().flatten().any(|cell| *cell == "0" || cell.chars().count() > 1);
    let board = if spaced && named { of_names(&grid, goal) } else { letters::grid(&grid, goal) };
    let board = board.map_err(|cause| {
        let row = match &cause {
            Cause::Board(BoardError::Ragged { row, .. }) => Some(*row),
            Cause::Board(error) => error.culprit().map(|(_, cell)| cell.row),
            _ => None,
        };
        cause.at(row.map_or(start, |row| rows[row].number))
    })?;
    exit.map_or(Ok(()), |exit| exit.check(&board))?;
    Ok(board)
}

/// Whether `cell` is a blank, a wall or a name that fits in a picture.
pub(super) fn is_symbol(cell: &str) -> bool {
    let in_name = |letter: char| letter.is_alphanumeric() || letter == '_' || letter == '-';
    let is_name = cell.starts_with(char::is_alphanumeric) && cell.chars().all(in_name);
    matches!(cell, "." | "#") || (is_name && cell.len() <= 32)
}

fn check_size(rows: &[Line], grid: &[Vec<&str>], size: Size, at: usize) -> Result<(), ReadError> {
    if size.rows.max(size.cols) > MAX_SIDE {
        return Err(Cause::from(BoardError::Size { rows: size.rows, cols: size.cols }).at(at));
    }
    if let Some((row, cells)) = rows.iter().zip(grid).find(|(_, cells)| cells.len() != size.cols) {
        return Err(Cause::RowWidth { size, found: cells.len() }.at(row.number));
    }
    if rows.len() != size.rows {
        return Err(Cause::RowCount { size, found: rows.len() }.at(at));
    }
    Ok(())
}

/// With no size to check against, a spreadsheet's empty cells would vanish unnoticed.
fn check_fields(rows: &[Line]) -> Result<(), ReadError> {
    let has_empty = |row: &&Line| {
        row.text.starts_with([',', ';']) || row.text.contains(",,") || row.text.contains(";;")
    };
    rows.iter().find(has_empty).map_or(Ok(()), |row| Err(Cause::EmptyField.at(row.number)))
}

/// A grid in either course's format. As in Lisp, `T1` is `t1`: a name keeps its first spelling.
fn of_names<'a>(grid: &[Vec<&'a str>], goal: Option<&str>) -> Result<Board, Cause> {
    let mut names: Vec<&str> = Vec::new();
    let mut square = |&cell: &&'a str| match cell {
        "#" => Square::Wall,
        _ if is_blank(cell) => Square::Blank,
        _ => Square::Vehicle(find(&names, cell).unwrap_or_else(|| {
            names.push(cell);
            cell
        })),
    };
    if grid.len().max(grid[0].len()) > MAX_SIDE {
        return Err(BoardError::Size { rows: grid.len(), cols: grid[0].len() }.into());
    }
    let rows = grid.iter().map(|row| row.iter().map(&mut square).collect());
    let squares: Vec<Vec<_>> = rows.collect();
    Ok(Board::from_grid(&squares, goal_among(&names, goal, ["g", "X"])?)?)
}

/// The goal car of a format with whole words for names: the one that the user `chose`, or else
/// the format's `usual` one, or else the one that is usual in the `other` such format.
pub(super) fn goal_among<'a>(
    names: &[&'a str],
    chose: Option<&'a str>,
    [usual, other]: [&'a str; 2],
) -> Result<Option<&'a str>, Cause> {
    if let Some(name) = chose {
        return Ok(find(names, name).or(chose));
    }
    match (find(names, usual), find(names, other)) {
        (Some("G"), Some("X")) if usual == "g" => Err(Cause::TwoGoals("G".into(), "X".into())),
        (None, Some(name)) if name != other => Ok(None),
        (usual, other) => Ok(usual.or(other)),
    }
}

/// The name that is spelled as `wanted`, or failing that in another case.
pub(super) fn find<'a>(names: &[&'a str], wanted: &str) -> Option<&'a str> {
    let mut alike = names.iter().copied().filter(|name| name.eq_ignore_ascii_case(wanted));
    alike.clone().find(|name| *name == wanted).or_else(|| alike.next())
}
