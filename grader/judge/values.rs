//! Reads a path and a count out of a value, in whatever shape it has.

use rush_hour::Direction;
use serde_json::Value;

use super::reply::{Reply, Written, shortened};
use crate::model::{Departure, Exit, Flaw, RawMove, Shape};

/// Reads a last line of output that is not JSON.
pub fn read_last_line(output: &str) -> Reply {
    let line = output.lines().map(str::trim).rfind(|line| !line.is_empty());
    match line.map(|line| read(&line.into())) {
        None | Some(Reply::Failed(_)) => {
            Reply::Failed(Flaw::Unreadable { asked: Shape::Printed, shown: line.map(shortened) })
        }
        Some(reply) => reply,
    }
}

pub fn read(value: &Value) -> Reply {
    if let Some(inner) = value.as_str().and_then(from_python_text) {
        return match read(&inner) {
            Reply::Path(path) => Reply::Path(path.departing(Departure::Text)),
            other => other,
        };
    }
    if let Some(path) = read_path(value).filter(Written::is_something) {
        return Reply::Path(path.departing(Departure::NoCount));
    }
    let parts: Vec<&Value> = match value {
        Value::Array(parts) => parts.iter().collect(),
        Value::Object(parts) => parts.values().collect(),
        other => vec![other],
    };
    let mut counts = parts.iter().filter(|part| !part.is_array()).filter_map(|it| integer(it));
    let count = counts.next_back().filter(|_| counts.next().is_none_or(|other| other < 0));
    if let Some(path) = (parts.len() <= 8).then(|| path_among(value, &parts)).flatten() {
        Reply::Path(Written { count, ..path })
    } else if says_no_solution(&parts) {
        let is_empty_list = matches!(value.as_array().map(Vec::as_slice), Some([Value::Array(path), _, ..]) if path.is_empty());
        Reply::NoSolution { shown: shown(value), count, is_empty_list }
    } else {
        Reply::Failed(Flaw::Unreadable { asked: Shape::Returned, shown: Some(shown(value)) })
    }
}

/// The one path among the parts of an answer.
fn path_among(whole: &Value, parts: &[&Value]) -> Option<Written> {
    let mut paths = parts.iter().enumerate().filter_map(|(at, part)| Some((at, read_path(part)?)));
    let exit_apart = parts.iter().any(|part| is_exit(part));
    let (at, mut path) = paths.find(|(_, path)| path.is_something() || exit_apart)?;
    if paths.any(|(other, path)| !path.moves.is_empty() && !is_exit(parts[other])) {
        return None;
    }
    if exit_apart && path.exit == Exit::Missing {
        path.exit = Exit::Last;
        return Some(path.departing(Departure::ExitOutside));
    }
    Some(match (at, parts.len()) {
        _ if whole.is_object() => path.departing(Departure::Dictionary),
        (0, 2) => path,
        (1, 2) => path.departing(Departure::CountFirst),
        _ => path.departing(Departure::NotTwoParts),
    })
}

/// A list of moves, with or without an exit at either end.
pub fn read_path(value: &Value) -> Option<Written> {
    if let Some(inner) = value.as_str().and_then(from_python_text) {
        return Some(read_path(&inner)?.departing(Departure::PathIsText));
    }
    let mut path = Written::default();
    let mut items = &value.as_array()?[..];
    // The root of a search tree has no move, and some programs report that.
    if let [first, rest @ ..] = items
        && (first.is_null() || first.as_array().is_some_and(Vec::is_empty))
    {
        (items, path) = (rest, path.departing(Departure::EmptyFirstMove));
    }
    let exit = match items {
        [rest @ .., last] if is_exit(last) => Some((rest, last, Exit::Last)),
        [first, rest @ ..] if is_exit(first) => Some((rest, first, Exit::First)),
        _ => None,
    };
    path.exit = Exit::Missing;
    if let Some((rest, exit, place)) = exit {
        (items, path.exit) = (rest, place);
        if exit[0] != "exit" {
            path = path.departing(Departure::ExitMisspelt);
        }
        if let [inner @ Value::Array(moves)] = items
            && read_move(inner).is_none()
        {
            (items, path) = (moves, path.departing(Departure::NestedMoves));
        }
    }
    for item in items {
        let (raw, departure) = read_move(item)?;
        path.moves.push(raw);
        path = departure.into_iter().fold(path, Written::departing);
    }
    Some(path)
}

fn read_move(item: &Value) -> Option<(RawMove, Option<Departure>)> {
    let (row, col, direction, departure) = match &item.as_array()?[..] {
        [row, col, direction] => (row, col, direction, Some(Departure::FlatMove)),
        [Value::Array(cell), direction] if cell.len() == 2 => (&cell[0], &cell[1], direction, None),
        [direction, Value::Array(cell)] if cell.len() == 2 => {
            (&cell[0], &cell[1], direction, Some(Departure::DirectionFirst))
        }
        _ => return None,
    };
    let is_text = [row, col, direction].into_iter().any(Value::is_string);
    let departure = departure.or(is_text.then_some(Departure::TextForNumber));
    let direction = integer(direction).or_else(|| direction_named(direction.as_str()?))?;
    Some(([integer(row)?, integer(col)?, direction], departure))
}

fn direction_named(word: &str) -> Option<i64> {
    let is_it = |way: &Direction| {
        let name = way.to_string();
        word.eq_ignore_ascii_case(&name) || word.eq_ignore_ascii_case(&name[..1])
    };
    Direction::ALL.into_iter().find(is_it).map(|way| way as i64)
}

/// `8`, `8.0` or `"8"`. A number too large to hold becomes the largest that can be.
fn integer(value: &Value) -> Option<i64> {
    let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())?;
    (number.fract() == 0.0).then_some(number as i64)
}

fn is_exit(item: &Value) -> bool {
    match item {
        Value::String(word) => word.trim().eq_ignore_ascii_case("exit"),
        Value::Array(words) => matches!(&words[..], [word] if is_exit(word)),
        _ => false,
    }
}

/// Nothing but numbers and ways to say no, and not a count alone.
fn says_no_solution(parts: &[&Value]) -> bool {
    let is_count = |part: &&Value| integer(part).is_some_and(|number| number > 0);
    (parts.is_empty() || !parts.iter().all(is_count))
        && parts.iter().all(|part| is_count(part) || says_no(part))
}

fn says_no(value: &Value) -> bool {
    const WORDS: [&str; 8] = ["no", "not", "none", "nil", "null", "false", "cannot", "limit"];
    const STEMS: [&str; 6] = ["fail", "cut", "unsolv", "impossib", "nosol", "notfound"];
    let is_no = |word: &str| WORDS.contains(&word) || STEMS.iter().any(|it| word.starts_with(it));
    match value {
        Value::Null | Value::Bool(false) => true,
        Value::Number(_) => integer(value).is_some_and(|number| number <= 0),
        Value::String(text) => {
            let text = text.to_lowercase();
            text.is_empty()
                || text.contains("n't")
                || text.split(|c: char| !c.is_alphabetic()).any(is_no)
        }
        Value::Array(items) => items.len() <= 1 && items.iter().all(says_no),
        Value::Bool(true) | Value::Object(_) => false,
    }
}

/// What `str` makes of lists and tuples, read back.
fn from_python_text(text: &str) -> Option<Value> {
    let json = text.replace(",)", ")").replace('(', "[").replace(')', "]").replace('\'', "\"");
    serde_json::from_str(&json).ok().filter(Value::is_array)
}

/// A value for a message, about as Python prints it.
pub fn shown(value: &Value) -> String {
    let text = match value {
        Value::Null => "None".into(),
        Value::Bool(yes) => if *yes { "True" } else { "False" }.into(),
        Value::Array(items) => {
            format!("[{}]", items.iter().take(20).map(shown).collect::<Vec<_>>().join(", "))
        }
        other => other.to_string(),
    };
    shortened(&text)
}
