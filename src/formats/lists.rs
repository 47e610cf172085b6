//! Boards given as a list of vehicles: Princeton's format and Amsterdam's CSV.

use super::lines::Line;
use super::{Cause, ReadError, Size, grid};
use crate::{Axis, Board, Cell, Vehicle};

/// The columns of a CSV file in their usual order, each with the headings that it may have.
const COLUMNS: [&[&str]; 5] = [
    &["car", "vehicle", "name", "id"],
    &["orientation", "direction"],
    &["col", "column"],
    &["row"],
    &["length", "len", "size"],
];

fn axis(word: &str) -> Result<Axis, Cause> {
    match word.to_ascii_lowercase().as_str() {
        "h" | "horizontal" => Ok(Axis::Across),
        "v" | "vertical" => Ok(Axis::Down),
        _ => Err(Cause::field("h or v", word)),
    }
}

/// A whole number, which a spreadsheet may have saved as `2.0`.
fn number(word: &str) -> Result<usize, Cause> {
    let number = word.parse::<f64>().ok().filter(|&number| f64::from(number as u16) == number);
    number.map(|number| number as usize).ok_or_else(|| Cause::field("a whole number", word))
}

/// Whether `words` end in a length that a vehicle may have. A row of a grid ends in 0 or a name.
fn ends_in_length(words: &[&str]) -> bool {
    words.last().is_some_and(|word| number(word).is_ok_and(|length| length > 0))
}

/// Whether `line` is like `1 2 h 2`.
pub(super) fn is_placement(line: &Line) -> bool {
    let words: Vec<_> = line.words().take(5).collect();
    matches!(words[..], [col, _, way, _] if number(col).is_ok() && axis(way).is_ok())
        && ends_in_length(&words)
}

fn is_heading(field: &str, column: &[&str]) -> bool {
    column.iter().any(|heading| heading.eq_ignore_ascii_case(field))
}

fn is_header(line: &Line) -> bool {
    let has = |column: &&&[&str]| line.words().any(|word| is_heading(word, column));
    COLUMNS.iter().filter(has).count() >= 4 && !line.is_comment()
}

/// Whether `line` is a CSV file's header, or like `A,H,2,1,2`.
pub(super) fn is_csv(line: &Line) -> bool {
    let words: Vec<_> = line.words().take(6).collect();
    let is_vehicle =
        matches!(words[..], [_, way, col, _, _] if axis(way).is_ok() && number(col).is_ok());
    (is_vehicle && ends_in_length(&words)) || is_header(line)
}

/// Whether `next` belongs to the list that has these lines so far.
pub(super) fn goes_on(list: &[Line], next: &Line) -> bool {
    if !is_placement(&list[0]) {
        return !is_header(next);
    }
    // Where the closing dot is missing, the next puzzle's name or size ends the list.
    let is_item = next.text == "." || next.words().count() > 2;
    (is_item || next.is_comment()) && list.last().is_some_and(|last| last.text != ".")
}

/// Lines of `col row h|v length`, counted from zero, with the goal car first. The format has no
/// names, so the goal car becomes `g` and the others `v1`, `v2` and so on, in the file's order.
pub(super) fn princeton(
    list: &[Line],
    size: Option<Size>,
    goal: Option<&str>,
) -> Result<Board, ReadError> {
    let vehicle = |index: usize, line: &Line| {
        let [col, row, way, length] = line.words().collect::<Vec<_>>()[..] else {
            return Err(Cause::field("a column, a row, h or v, and a length", &line.text));
        };
        let name = if index == 0 { "g".into() } else { format!("v{index}").into() };
        let first = Cell::new(number(row)?, number(col)?);
        Ok(Vehicle { name, first, axis: axis(way)?, length: number(length)? })
    };
    let items = list.iter().filter(|line| line.text != "." && !line.is_comment()).enumerate();
    let vehicles = items.map(|(index, line)| (line.number, vehicle(index, line)));
    assemble(vehicles, size, list[0].number, goal, ["g", "X"])
}

/// Lines of `car,orientation,col,row,length`, counted from one. The goal car is `X`.
pub(super) fn csv(
    list: &[Line],
    size: Option<Size>,
    goal: Option<&str>,
) -> Result<Board, ReadError> {
    let start = &list[0];
    let delimiter = b",;\t|".iter().copied().find(|&mark| start.text.contains(char::from(mark)));
    let mut places = [0, 1, 2, 3, 4];
    if is_header(start) {
        let header = fields(start, delimiter);
        for (place, column) in places.iter_mut().zip(COLUMNS) {
            let find = |heading| header.iter().position(|field| is_heading(field, &[heading]));
            let found = column.iter().copied().find_map(find);
            *place = found.ok_or(Cause::NoColumn(column[0]).at(start.number))?;
        }
    }
    let vehicle = |line: &Line| {
        let fields = fields(line, delimiter);
        let [name, way, col, row, length] = places.map(|at| fields.get(at).map_or("", |it| it));
        let index = |word| {
            number(word)?.checked_sub(1).ok_or(Cause::field("a row or column from 1 up", word))
        };
        if !grid::is_symbol(name) {
            return Err(Cause::field("a vehicle's name", name));
        }
        let (axis, first) = (axis(way)?, Cell::new(index(row)?, index(col)?));
        Ok(Vehicle { name: name.into(), first, axis, length: number(length)? })
    };
    let items = list.iter().filter(|line| !is_header(line) && !line.is_comment());
    assemble(items.map(|line| (line.number, vehicle(line))), size, start.number, goal, ["X", "g"])
}

fn fields(line: &Line, delimiter: Option<u8>) -> Vec<String> {
    let Some(delimiter) = delimiter else { return line.words().map(str::to_owned).collect() };
    let mut builder = csv::ReaderBuilder::new();
    let reader = builder.has_headers(false).delimiter(delimiter).from_reader(line.text.as_bytes());
    let record = reader.into_records().flatten().next().unwrap_or_default();
    record.iter().map(|field| field.trim_matches([' ', '\t', '"', '\'']).to_owned()).collect()
}

/// Makes a board of vehicles, each with the number of its line.
fn assemble(
    items: impl Iterator<Item = (usize, Result<Vehicle, Cause>)>,
    size: Option<Size>,
    start: usize,
    goal: Option<&str>,
    usual_goals: [&str; 2],
) -> Result<Board, ReadError> {
    let (mut lines, mut vehicles) = (Vec::new(), Vec::new());
    for (line, vehicle) in items {
        vehicles.push(vehicle.map_err(|cause| cause.at(line))?);
        lines.push(line);
    }
    if vehicles.is_empty() {
        return Err(Cause::NoPuzzle.at(start));
    }
    let Size { rows, cols } = size.ok_or(Cause::UnknownSize.at(start))?;
    let names: Vec<_> = vehicles.iter().map(|vehicle| &*vehicle.name).collect();
    let goal = grid::goal_among(&names, goal, usual_goals).map_err(|cause| cause.at(start))?;
    Board::new(rows, cols, vehicles.clone(), Vec::new(), goal).map_err(|error| {
        let culprit =
            error.culprit().and_then(|(it, _)| names.iter().rposition(|name| *name == it));
        Cause::from(error).at(culprit.map_or(start, |index| lines[index]))
    })
}
