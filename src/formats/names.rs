//! What each format lets a vehicle be called.

use super::Format;
use crate::{Board, Square, Vehicle};

/// The letters that mean nothing but a vehicle, wherever they stand.
pub(super) const LETTERS: &str = "ABCDEFGHIJKLMNPQRSTUVWYZbcdefhijklmnpqstuvwyz";

/// `board` with the names that `format` gives its vehicles.
pub(crate) fn renamed(board: &Board, format: Format) -> Board {
    let pairs = board.vehicles().iter().zip(names(board, format));
    let vehicles = pairs.map(|(old, name)| Vehicle { name: name.into(), ..old.clone() }).collect();
    let goal = board.goal().map(|_| goal_name(format));
    Board::new(board.rows(), board.cols(), vehicles, board.walls().to_vec(), goal)
        .expect("only the names have changed, and they are all different")
}

/// A name for each vehicle, in the board's order: its own, if `format` allows that.
pub(super) fn names(board: &Board, format: Format) -> Vec<String> {
    let vehicles = board.vehicles();
    let mut order: Vec<usize> = (0..vehicles.len()).collect();
    order.sort_by_key(|&index| (board.goal() != Some(&vehicles[index]), vehicles[index].first));
    let mut names = vec![String::new(); vehicles.len()];
    if board.goal().is_some() {
        names[order.remove(0)] = goal_name(format).to_owned();
    }
    // Those that can keep their names choose first.
    for keeping in [true, false] {
        for &index in &order {
            let vehicle = &vehicles[index];
            let is_free = |name: &String| {
                let exact = matches!(format, Format::Letters | Format::Line);
                !names.iter().any(|it| it == name || (!exact && it.eq_ignore_ascii_case(name)))
            };
            if names[index].is_empty() {
                let name = if keeping {
                    kept(board, vehicle, format).filter(is_free)
                } else {
                    (1..).map(|number| numbered(vehicle, number, format)).find(is_free)
                };
                names[index] = name.unwrap_or_default();
            }
        }
    }
    names
}

fn goal_name(format: Format) -> &'static str {
    match format {
        Format::Cs440 | Format::Cmsc471 | Format::Princeton => "g",
        Format::Csv | Format::Letters => "X",
        Format::Line => "A",
    }
}

/// The name that `vehicle` has, or in the courses' formats the one with the same number.
fn kept(board: &Board, vehicle: &Vehicle, format: Format) -> Option<String> {
    let name = &*vehicle.name;
    let allowed = match format {
        Format::Cs440 | Format::Cmsc471 | Format::Princeton => {
            let number = name.trim_start_matches(char::is_alphabetic).parse().ok()?;
            return Some(numbered(vehicle, number, format));
        }
        Format::Csv => name.chars().all(char::is_alphanumeric),
        // On a full board, `O` would be taken for the blank.
        _ if name == "O" => board.cells().any(|cell| board.at(cell) == Square::Blank),
        Format::Letters | Format::Line => name.len() == 1 && LETTERS.contains(name),
    };
    allowed.then(|| name.to_owned())
}

/// The format's own name for its vehicle with this number, counted from one.
fn numbered(vehicle: &Vehicle, number: usize, format: Format) -> String {
    match format {
        Format::Cs440 if vehicle.length == 2 => format!("c{number}"),
        Format::Cs440 => format!("t{number}"),
        Format::Letters | Format::Line => LETTERS[number - 1..number].to_owned(),
        Format::Cmsc471 | Format::Princeton | Format::Csv => format!("v{number}"),
    }
}
