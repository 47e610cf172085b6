//! Reads a board out of a value, however the program keeps it: cell by cell, or vehicle by vehicle.

use std::collections::BTreeMap;

use rush_hour::{Axis, Board, Vehicle};

use super::picture::{Picture, Piece, Spot, spot};
use crate::model::{Datum, Trace};

/// A record of a vehicle has no more words and numbers in it than this.
const LEAVES: usize = 16;

/// How a program keeps its boards. Cells can be read at sight. Vehicles can only once the program
/// has shown a start that is known.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    /// Its grid is by column and then row.
    pub by_column: bool,
    vehicles: Option<Vehicles>,
}

#[derive(Clone, Debug)]
enum Vehicles {
    /// Each is a number with a bit for each of its cells.
    Masks,
    /// Each has a list of its cells.
    Cells,
    Records(Record),
}

/// Which of a record's leaves is what.
#[derive(Clone, Debug)]
struct Record {
    leaves: usize,
    row: usize,
    col: usize,
    /// The number of the first row and the first column.
    base: i64,
    length: Option<usize>,
    /// With its value for a vehicle that lies across.
    axis: Option<(usize, Datum)>,
}

impl Layout {
    /// The layout in which some value of `trace` is `start`, whose vehicles are of every kind.
    pub fn learn(trace: &Trace, start: &Board) -> Self {
        let (picture, values) = (Picture::of(start), 0..trace.values.len());
        let has = |layout: &Self| {
            values.clone().any(|it| layout.cells(trace, it, start).as_ref() == Some(&picture))
        };
        let by_column = Self { by_column: true, vehicles: None };
        let by_column = !has(&Self::default()) && has(&by_column);
        let with = |vehicles| Self { by_column, vehicles: Some(vehicles) };
        let record = || values.clone().find_map(|value| Record::learn(trace, value, start));
        ([Vehicles::Masks, Vehicles::Cells].into_iter().map(with).find(|it| {
            values.clone().any(|value| it.vehicles(trace, value, start).as_ref() == Some(&picture))
        }))
        .or_else(|| record().map(Vehicles::Records).map(with))
        .unwrap_or(Self { by_column, vehicles: None })
    }

    /// The board that `value` is cell by cell, in a run that began from `start`.
    pub fn cells(&self, trace: &Trace, value: usize, start: &Board) -> Option<Picture> {
        let cells = cells(trace, value, (start.rows(), start.cols()));
        cells.map(|it| if self.by_column { it.transposed() } else { it })
    }

    /// The board that it is vehicle by vehicle.
    pub fn vehicles(&self, trace: &Trace, value: usize, start: &Board) -> Option<Picture> {
        let (kind, items) = (self.vehicles.as_ref()?, trace.parts(value));
        let piece = |(number, &item): (usize, &usize)| {
            let leaves = leaves(trace, item)?;
            let is_named = |it: &&Vehicle| leaves.iter().any(|leaf| is_word(leaf, &it.name));
            let known = start.vehicles().iter().find(is_named);
            let spots = match kind {
                Vehicles::Masks => mask(leaves.last().filter(|_| leaves.len() <= 2)?, start.cols()),
                Vehicles::Cells => listed_cells(trace, item, 3),
                Vehicles::Records(record) => record.spots(&leaves, known),
            };
            let name = known.map_or_else(|| (number + 1).to_string(), |it| it.name.to_string());
            Some(Piece { spots: spots?, name })
        };
        if items.len() != start.vehicles().len() {
            return None;
        }
        let pieces: Vec<_> = items.iter().enumerate().map(piece).collect::<Option<_>>()?;
        // Any small numbers would pass for masks, but the goal car is further down.
        let lane = start.goal()?.lane() as i64;
        let has_goal = pieces.iter().any(|it| it.spots.iter().any(|&(row, _)| row >= lane));
        has_goal.then(|| Picture::new((start.rows(), start.cols()), pieces))
    }
}

fn is_word(datum: &Datum, word: &str) -> bool {
    matches!(datum, Datum::Text(text) if text == word)
}

fn number(datum: &Datum) -> Option<i64> {
    if let Datum::Number(number @ -99..=99) = datum { Some(*number) } else { None }
}

/// A value that is a row and a column.
pub fn pair(trace: &Trace, value: usize) -> Option<Spot> {
    let &[row, col] = trace.parts(value) else { return None };
    number(&trace.values[row]).zip(number(&trace.values[col]))
}

/// The small numbers in a small value.
pub fn numbers(trace: &Trace, value: usize) -> Vec<i64> {
    leaves(trace, value).into_iter().flatten().filter_map(number).collect()
}

/// The words and numbers in a value, unless they are many.
fn leaves(trace: &Trace, value: usize) -> Option<Vec<&Datum>> {
    let (mut leaves, mut rest) = (Vec::new(), vec![value]);
    for _ in 0..2 * LEAVES {
        match rest.pop().map(|value| &trace.values[value]) {
            None => return Some(leaves),
            Some(Datum::Parts(parts)) => rest.extend(parts.iter().rev()),
            Some(leaf) => leaves.push(leaf),
        }
    }
    None
}

fn mask(datum: &Datum, cols: usize) -> Option<Vec<Spot>> {
    let (&Datum::Number(bits @ 1..), cols) = (datum, cols as i64) else { return None };
    let set = (0..63).filter(|bit| (bits >> bit) & 1 == 1);
    (bits.count_ones() <= 4).then(|| set.map(|bit| (bit / cols, bit % cols)).collect())
}

fn listed_cells(trace: &Trace, value: usize, depth: usize) -> Option<Vec<Spot>> {
    let parts = trace.parts(value);
    let spots: Option<Vec<_>> = parts.iter().map(|&part| pair(trace, part)).collect();
    let inner = || parts.iter().find_map(|&it| listed_cells(trace, it, depth.checked_sub(1)?));
    spots.filter(|spots| !spots.is_empty()).or_else(inner)
}

impl Record {
    fn learn(trace: &Trace, value: usize, start: &Board) -> Option<Self> {
        let items = Some(trace.parts(value)).filter(|it| it.len() == start.vehicles().len())?;
        let records: Vec<_> = items.iter().map(|&it| leaves(trace, it)).collect::<Option<_>>()?;
        let leaves = records[0].len();
        if records.iter().any(|record| record.len() != leaves) {
            return None;
        }
        let vehicles_by = |row: usize, col: usize, (down, right): Spot| {
            let vehicle = |record: &Vec<&Datum>| {
                let first = number(record[row]).zip(number(record[col]))?;
                start
                    .vehicles()
                    .iter()
                    .find(|it| spot(it.first) == (first.0 - down, first.1 - right))
            };
            let found: Vec<_> = records.iter().map(vehicle).collect::<Option<_>>()?;
            start.vehicles().iter().all(|it| found.contains(&it)).then_some((
                row,
                col,
                down.min(right),
                found,
            ))
        };
        // To count both from one is a choice. To count one of them so is a mistake, to be seen.
        let by_fields = |shift| {
            (0..leaves * leaves).find_map(|at| vehicles_by(at / leaves, at % leaves, shift))
        };
        let (row, col, base, vehicles) =
            [(0, 0), (1, 1), (1, 0), (0, 1)].into_iter().find_map(by_fields)?;
        let pairs = || records.iter().zip(&vehicles);
        let others = || (0..leaves).filter(|&at| at != row && at != col);
        // A length may be wrong, and should then be seen to be.
        let right = |at: usize| {
            pairs().filter(|(record, it)| number(record[at]) == Some(it.length as i64)).count()
        };
        let is_length =
            |&at: &usize| records.iter().all(|it| matches!(number(it[at]), Some(1..=4)));
        let length = others().filter(is_length).filter(|&at| right(at) > 1);
        let across = pairs().find(|(_, it)| it.axis == Axis::Across)?.0;
        let axis = others().find(|&at| {
            pairs().all(|(record, it)| (record[at] == across[at]) == (it.axis == Axis::Across))
        });
        let (length, axis) =
            (length.max_by_key(|&at| right(at)), axis.map(|at| (at, across[at].clone())));
        Some(Self { leaves, row, col, base, length, axis })
    }

    /// What the record does not say is as the vehicle of its name was at the start.
    fn spots(&self, leaves: &[&Datum], known: Option<&Vehicle>) -> Option<Vec<Spot>> {
        let leaves = Some(leaves).filter(|it| it.len() == self.leaves)?;
        let [row, col] = [self.row, self.col].map(|at| Some(number(leaves[at])? - self.base));
        let (row, col) = row.zip(col)?;
        let length =
            self.length.map_or(known.map(|it| it.length as i64), |at| number(leaves[at]))?;
        let across = self.axis.as_ref().map(|(at, across)| leaves[*at] == across);
        let across = across.or(known.map(|it| it.axis == Axis::Across))?;
        let cell = |step| if across { (row, col + step) } else { (row + step, col) };
        Some((0..length).map(cell).collect())
    }
}

/// A board that is kept cell by cell: in rows, in one sequence, or in a table by row and column.
fn cells(trace: &Trace, value: usize, size: (usize, usize)) -> Option<Picture> {
    let (rows, cols) = size;
    let all = items(trace, value, rows * cols)?;
    let in_rows = |names: &[Vec<String>]| {
        let row = |(row, names): (usize, &Vec<String>)| {
            let names = names.clone().into_iter().enumerate();
            names.map(move |(col, name)| ((row as i64, col as i64), name))
        };
        names.iter().enumerate().flat_map(row).collect::<Vec<_>>()
    };
    let entry = |&entry: &usize| {
        let &[key, name] = trace.parts(entry) else { return None };
        Some((pair(trace, key)?, self::name(trace, name)?))
    };
    let table: Option<Vec<_>> = trace.parts(value).iter().map(entry).collect();
    // A table without the whole goal car is one of changes.
    let is_board = |it: &Vec<(Spot, String)>| {
        it.len() >= rows * cols || it.iter().filter(|(_, name)| name == "g").count() > 1
    };
    if let Some(table) = table.filter(is_board) {
        return picture(size, table, false);
    } else if all.len() == rows * cols {
        let names: Vec<_> = all.into_iter().collect::<Option<_>>()?;
        let names: Vec<_> = names.chunks(cols).map(<[_]>::to_vec).collect();
        return picture(size, in_rows(&names), true);
    }
    let row = |&row: &usize| items(trace, row, cols)?.into_iter().collect::<Option<Vec<_>>>();
    let mut names: Vec<_> = trace.parts(value).iter().map(row).collect::<Option<_>>()?;
    let is_near = |length: usize, due: usize| length.abs_diff(due) <= 2 && length > 2;
    if !is_near(names.len(), rows) || !is_near(names[names.len() / 2].len(), cols) {
        return None;
    }
    let is_wall = |row: &Vec<String>| row.len() == cols + 2 && row.iter().all(|it| *it == row[0]);
    if names.len() == rows + 2 && is_wall(&names[0]) {
        let inner = |row: &Vec<String>| row.iter().skip(1).take(cols).cloned().collect();
        names = names[1..=rows].iter().map(inner).collect();
    }
    picture((names.len(), names.iter().map(Vec::len).max()?), in_rows(&names), true)
}

/// The name of each item of a sequence, where it is a plain one. A text is taken apart at its
/// separators if that gives as many as are `due`, and otherwise into letters.
fn items(trace: &Trace, value: usize, due: usize) -> Option<Vec<Option<String>>> {
    match &trace.values[value] {
        Datum::Parts(parts) => Some(parts.iter().map(|&part| name(trace, part)).collect()),
        Datum::Text(text) => {
            let words = text.split([' ', '\n', ',', ';', '|', '/']).filter(|it| !it.is_empty());
            let words: Vec<String> = words.map(Into::into).collect();
            let letters = if text.chars().count() == due { text.clone() } else { words.concat() };
            let names =
                if words.len() == due { words } else { letters.chars().map(Into::into).collect() };
            Some(names.into_iter().map(Some).collect())
        }
        _ => None,
    }
}

fn name(trace: &Trace, value: usize) -> Option<String> {
    match &trace.values[value] {
        Datum::Nothing => Some("nil".into()),
        // The space tells 0 from "0".
        Datum::Number(number) => Some(format!("{number} ")),
        Datum::Text(text) if text != "..." => Some(text.escape_debug().collect()),
        // A cell may hold a vehicle as an object, which has its class and then its name.
        Datum::Parts(parts) => {
            let words = parts
                .iter()
                .map(|&it| &trace.values[it])
                .filter_map(|it| if let Datum::Text(word) = it { Some(word) } else { None });
            let [class, name] = words.take(2).collect::<Vec<_>>()[..] else { return None };
            (class.len() > 2 && name.len() <= 2).then(|| name.clone())
        }
        _ => None,
    }
}

/// The commonest name is the blank, if blanks are among the cells at all.
fn picture(size: (usize, usize), cells: Vec<(Spot, String)>, has_blanks: bool) -> Option<Picture> {
    let mut named: BTreeMap<String, Vec<Spot>> = BTreeMap::new();
    cells.into_iter().for_each(|(spot, name)| named.entry(name).or_default().push(spot));
    let (blank, count) = named.iter().map(|(name, it)| (name, it.len())).max_by_key(|it| it.1)?;
    if 4 * count >= size.0 * size.1 {
        named.remove(&blank.clone());
    } else if has_blanks {
        return None;
    }
    let pieces: Vec<_> = named.into_iter().map(|(name, spots)| Piece { spots, name }).collect();
    Some(Picture::new(size, pieces))
}
