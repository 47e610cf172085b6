//! A board for the terminal.

use anstyle::{Ansi256Color, Style};
use rush_hour::{Board, Cell};
use unicode_width::UnicodeWidthStr;

/// Pale backgrounds that black text shows on, whatever the terminal's theme. Red is the goal's.
const COLOURS: [u8; 12] = [117, 222, 151, 183, 216, 123, 229, 147, 114, 225, 180, 152];

/// `board` with its rows and columns numbered. Colour is extra: every cell has its label.
pub fn board(board: &Board, colour: bool) -> String {
    let digits = |count: usize| (count - 1).to_string().len();
    let names = board.vehicles().iter().map(|vehicle| vehicle.name.width());
    let (width, margin) = (names.fold(digits(board.cols()), usize::max), digits(board.rows()));
    let faint = if colour { Style::new().dimmed() } else { Style::new() };
    let numbers: String = (0..board.cols()).map(|col| format!(" {col:width$} ")).collect();
    let mut text = format!("{:margin$} {faint}{}{faint:#}\n", "", numbers.trim_end());
    for row in 0..board.rows() {
        let mut line = format!("{faint}{row:margin$}{faint:#} ");
        for col in 0..board.cols() {
            let (label, style) = square(board, Cell::new(row, col));
            let (style, pad) = (if colour { style } else { Style::new() }, width - label.width());
            line += &format!("{style} {:pad$}{label} {style:#}", "");
        }
        if board.goal().is_some_and(|car| car.lane() == row) {
            line += &format!(" {faint}exit{faint:#}");
        }
        text += line.trim_end();
        text += "\n";
    }
    text
}

fn square(board: &Board, cell: Cell) -> (&str, Style) {
    let on = |text, back| Ansi256Color(text).on(Ansi256Color(back));
    match board.index_at(cell).map(|index| (index, &board.vehicles()[index])) {
        Some((_, car)) if board.goal() == Some(car) => (&car.name, on(231, 160).bold()),
        Some((index, vehicle)) => (&vehicle.name, on(16, COLOURS[index % COLOURS.len()])),
        None if board.walls().contains(&cell) => ("#", on(250, 240)),
        None => (".", Style::new().dimmed()),
    }
}
