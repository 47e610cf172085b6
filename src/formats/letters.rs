//! Boards with one letter to a cell, as a grid or all on one line.
//!
//! Two traditions meet here. In Michael Fogleman's, `o` is a blank, `x` a wall and `A` the goal
//! car. In the boxed game's, `O` is a truck and `X` the goal car. Case tells them apart, and where
//! a file has lost its case, so does what it uses for a blank.

use super::lines::Line;
use super::{Cause, Hints, Size, grid};
use crate::board::MAX_SIDE;
use crate::{Board, Square};

/// What one tradition or another calls the goal car, in either case. A capital `X` has no rival.
const GOAL_LETTERS: [&str; 9] = ["x", "r", "g", "a", "p", "R", "G", "A", "P"];

/// The letters of `word`, each as a text of its own.
pub(super) fn each(word: &str) -> impl Iterator<Item = &str> {
    word.char_indices().map(|(start, letter)| &word[start..start + letter.len_utf8()])
}

/// Whether `line` holds a whole board, or was meant to, and is not a row or a title.
pub(super) fn is_whole_board(line: &Line, next: Option<&Line>, size: Option<Size>) -> bool {
    let Some(word) = longest_word(line) else { return false };
    let (length, bare) = (word.chars().count(), line.words().count() == 1);
    let is_name = word.contains(['-', '_']) && next.is_some_and(|next| next.size().is_some());
    if is_name || (bare && size.is_some_and(|size| size.cols == length)) {
        return false;
    }
    let pairs = word.as_bytes().windows(2).filter(|pair| pair[0] == pair[1]);
    let pairs = pairs.filter(|pair| pair[0].is_ascii_alphanumeric() || pair[0] == b'.').count();
    // Vehicles and blanks repeat their letters far more than a long word in a title does.
    let long = length >= MAX_SIDE && (word.contains("AA") || pairs >= (length / 8).clamp(3, 8));
    if bare && length == MAX_SIDE {
        // Sixteen letters are a board of 4 by 4, or a row of the widest grid.
        let [this, next] = [Some(line), next].map(|it| it.map_or(&[][..], std::slice::from_ref));
        let another_row = next.iter().any(|next| next.text.len() == line.text.len());
        return long && (!another_row || grid::share_a_car(this, next));
    }
    let is_number = |word: &str| word.parse::<u64>().is_ok();
    let numbered = match line.words().take(4).collect::<Vec<_>>()[..] {
        [before, board, after] => is_number(before) && is_number(after) && board.len() >= 9,
        [before, board] => is_number(before) && !is_number(board) && pairs >= 2,
        _ => false,
    };
    let fills = size.is_some_and(|size| size.rows.checked_mul(size.cols) == Some(length));
    numbered || long || (fills && bare && pairs > 0) || has_rows_as_words(line)
}

fn longest_word(line: &Line) -> Option<&str> {
    line.words().max_by_key(|word| word.len())
}

/// Whether `line` is like `gg.1 ...1`.
fn has_rows_as_words(line: &Line) -> bool {
    let mut lengths = line.words().map(str::len);
    line.text.contains('.')
        && lengths.next().is_some_and(|first| {
            first > 2 && lengths.clone().next().is_some() && lengths.all(|length| length == first)
        })
}

/// The board on a line of a collection. The words before and after it are ignored.
pub(super) fn whole_board(line: &Line, hints: &Hints) -> Result<Board, Cause> {
    let word = longest_word(line).unwrap_or_default();
    let mut cells = Vec::with_capacity(word.len());
    let cols = if has_rows_as_words(line) {
        cells.extend(line.words().flat_map(each));
        word.chars().count()
    } else if line.words().filter(|other| other.len() >= word.len().min(MAX_SIDE)).count() > 1 {
        return Err(Cause::NotABoard);
    } else {
        cells.extend(each(word));
        width(cells.len(), hints.size)?
    };
    if let Some(cell) = cells.iter().find(|cell| !grid::is_symbol(cell)) {
        return Err(Cause::Symbol((*cell).to_owned()));
    }
    let rows: Vec<_> = cells.chunks(cols).collect();
    board(&rows, hints.goal.as_deref(), true)
}

fn width(cells: usize, size: Option<Size>) -> Result<usize, Cause> {
    match size {
        Some(size) if size.rows.checked_mul(size.cols) == Some(cells) => Ok(size.cols),
        _ if cells >= 9 && cells.isqrt().pow(2) == cells => Ok(cells.isqrt()),
        _ if cells > MAX_SIDE => Err(Cause::NotSquare(cells)),
        _ => Err(Cause::NotABoard),
    }
}

/// The board that these rows of letters draw.
pub(super) fn grid(rows: &[Vec<&str>], goal: Option<&str>) -> Result<Board, Cause> {
    board(&rows.iter().map(Vec::as_slice).collect::<Vec<_>>(), goal, false)
}

fn board(rows: &[&[&str]], goal: Option<&str>, on_a_line: bool) -> Result<Board, Cause> {
    let letters = Letters::of(rows);
    let (blank, wall) = letters.blank_and_wall(goal)?;
    let square = |&cell| match cell {
        "." | "0" => Square::Blank,
        "#" => Square::Wall,
        _ if cell == blank => Square::Blank,
        _ if cell == wall => Square::Wall,
        name => Square::Vehicle(name),
    };
    let squares: Vec<Vec<_>> = rows.iter().map(|row| row.iter().map(square).collect()).collect();
    let goal = match goal {
        Some(name) => grid::find(&rows.concat(), name).or(goal),
        None => letters.goal(wall, on_a_line)?,
    };
    Ok(Board::from_grid(&squares, goal)?)
}

/// Which letters a board uses.
struct Letters<'a> {
    rows: &'a [&'a [&'a str]],
    /// By ASCII code, how many cells have that letter.
    counts: [usize; 128],
    has_upper: bool,
    has_lower: bool,
}

impl<'a> Letters<'a> {
    fn of(rows: &'a [&'a [&'a str]]) -> Self {
        let mut counts = [0; 128];
        for cell in rows.iter().copied().flatten().filter(|cell| cell.len() == 1) {
            counts[usize::from(cell.as_bytes()[0])] += 1;
        }
        let any_from = |first: u8| counts[usize::from(first)..][..26].iter().any(|&n| n > 0);
        Self { rows, counts, has_upper: any_from(b'A'), has_lower: any_from(b'a') }
    }

    fn count(&self, letter: &str) -> usize {
        self.counts[usize::from(letter.as_bytes()[0])]
    }

    fn has(&self, letter: &str) -> bool {
        self.count(letter) > 0
    }

    /// The row along which the cells with `letter` are one run, if they are.
    fn row_of(&self, letter: &str) -> Option<usize> {
        let length = self.count(letter);
        let is_run = |cells: &[&str]| cells.iter().all(|cell| *cell == letter);
        self.rows.iter().position(|row| length > 1 && row.windows(length).any(is_run))
    }

    /// The letters, if any, that stand for a blank and for a wall.
    fn blank_and_wall(&self, goal: Option<&str>) -> Result<(&'static str, &'static str), Cause> {
        if self.has_upper && self.has_lower {
            return Ok(("o", "x"));
        }
        let [n, o, x] = if self.has_upper { ["N", "O", "X"] } else { ["n", "o", "x"] };
        if self.has(o) && !self.has(".") && !self.has("0") {
            // Vehicles are lettered in order, so with an N there may be an O among the blanks.
            return if self.has(n) { Err(Cause::OneCase) } else { Ok((o, x)) };
        }
        let chosen = goal.is_none_or(|goal| goal.eq_ignore_ascii_case("x"));
        Ok(("", if chosen && self.row_of("x").is_some() { "" } else { "x" }))
    }

    /// The goal car is `X`, else `r`, else `g`, else `A`. But where the vehicles are lettered in
    /// order, a letter that only follows the one before it has not been singled out.
    fn goal(&self, wall: &str, on_a_line: bool) -> Result<Option<&'static str>, Cause> {
        let singled_out = |letter, before| self.has(letter) && !self.has(before);
        let candidates = [
            ("X", wall != "X" && !(on_a_line && self.has("W") && self.has("A"))),
            ("x", wall != "x"),
            ("r", !(on_a_line && self.has("q"))),
            ("g", singled_out("g", "f")),
            ("R", !on_a_line && self.count("R") == 2 && singled_out("R", "Q")),
            ("A", true),
            ("a", true),
            ("G", singled_out("G", "F")),
        ];
        let goal = candidates.into_iter().find(|&(name, may)| may && self.has(name));
        let Some((goal, _)) = goal else { return Ok(None) };
        match self.rival(goal, wall, on_a_line) {
            Some(rival) => Err(Cause::TwoGoals(goal.into(), rival.into())),
            None => Ok(Some(goal)),
        }
    }

    /// Another car that may as well be meant: it lies across, some tradition gives its letter to
    /// the goal car, and neither the letters nor the cars' places speak for `goal`.
    fn rival(&self, goal: &str, wall: &str, on_a_line: bool) -> Option<&'static str> {
        let is_small = |letter: &str| letter.starts_with(char::is_lowercase);
        // The boxed game has its exit in the third row of six.
        let is_at_exit = |letter| self.row_of(letter) == Some((self.rows.len() - 1) / 2);
        let is_ruled_out = |rival| match goal {
            "X" => true,
            "A" if on_a_line => true,
            _ if !is_small(goal) => !is_at_exit(rival),
            // A small letter among capitals has been singled out.
            _ if !is_small(rival) => true,
            // Among small letters, `xx` may be two walls and any other the next in the alphabet.
            _ => {
                let is_usual = match on_a_line {
                    true => goal == "a",
                    false => goal == "x" || (goal == "r" && !self.has("q")),
                };
                is_usual && is_at_exit(goal) && !is_at_exit(rival)
            }
        };
        let others = GOAL_LETTERS.into_iter().filter(|&letter| letter != goal && letter != wall);
        others.filter(|letter| self.row_of(letter).is_some()).find(|letter| !is_ruled_out(letter))
    }
}
