//! A path as a program printed it.

use super::error::excerpt;
use super::printable;
use crate::{Cell, Direction, Move};

/// Why a text is not a path.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its variant and fields mean")]
pub enum PathError {
    #[error("there is no path here; a path looks like [[[2, 5], 2], [[2, 3], 1], ['exit']]")]
    Missing,
    #[error("move {0} is not a row, a column and a direction, as in [[2, 5], 2]")]
    Incomplete(usize),
    #[error("move {0} has `{1}` where a row, a column or a direction should be")]
    Word(usize, String),
    #[error("move {0} has direction {1}, but a direction is 0 up, 1 right, 2 down or 3 left")]
    Direction(usize, usize),
    #[error("there are more moves after 'exit', which should come last")]
    AfterExit,
}

/// Reads a path as Python, Lisp or JSON prints it, and says whether it ends with `'exit'`.
///
/// A label before it is ignored, and so is the count in a pasted `(path, nodes)`.
///
/// ```
/// use rush_hour::formats::parse_path;
///
/// let (moves, exits) = parse_path("([[[2, 5], 2], [[2, 3], 1], ['exit']], 8)")?;
/// assert_eq!((moves.len(), exits), (2, true));
/// # Ok::<(), rush_hour::formats::PathError>(())
/// ```
pub fn parse_path(text: &str) -> Result<(Vec<Move>, bool), PathError> {
    let text = &text[text.find(['[', '(']).ok_or(PathError::Missing)?..];
    let (mut moves, mut numbers, mut exits) = (Vec::new(), Vec::new(), false);
    for token in tokens(text) {
        let place = moves.len() + 1;
        match token.trim_end_matches('L').parse::<usize>() {
            Ok(number) => numbers.push(number),
            // A bracket opens a move, and never comes between the numbers of one.
            _ if matches!(token, "[" | "(") && numbers.is_empty() => {}
            _ if matches!(token, "[" | "(") => return Err(PathError::Incomplete(place)),
            _ if token.eq_ignore_ascii_case("exit") && numbers.is_empty() => exits = true,
            _ if token == "u" || exits => {}
            _ if token == "None" && moves.is_empty() => return Err(PathError::Missing),
            _ => return Err(PathError::Word(place, printable(&excerpt(token)).into_owned())),
        }
        if let [row, col, number] = numbers[..] {
            let direction = Direction::from_number(number);
            let direction = direction.ok_or(PathError::Direction(place, number))?;
            if exits {
                return Err(PathError::AfterExit);
            }
            moves.push(Move { freed: Cell::new(row, col), direction });
            numbers.clear();
        }
    }
    // One number left over is the count of nodes.
    if numbers.len() > 1 { Err(PathError::Incomplete(moves.len() + 1)) } else { Ok((moves, exits)) }
}

/// The words and the opening brackets, as far as the last closing one.
fn tokens(text: &str) -> impl Iterator<Item = &str> {
    let text = text.rfind([']', ')']).map_or(text, |end| &text[..end]);
    let parts = |letter: char| letter.is_whitespace() || "]),'\"‘’“”".contains(letter);
    let pieces = text.split(parts).flat_map(|piece| piece.split_inclusive(['[', '(']));
    pieces.filter(|token| !token.is_empty())
}
