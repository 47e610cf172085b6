//! Reads what a call gave back, in whatever shape, before anything is compared.

use rush_hour::Direction;
use serde_json::Value;

use super::marks::Flaw;
use super::{Verdict, lisp};
use crate::collect::Language;
use crate::course::Puzzle;
use crate::model::{Answer, Ending, Stop};
use crate::report::words;

/// A row, a column and a direction as they were written. They may be anything.
pub type RawMove = [i64; 3];

/// What one call amounts to.
#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    /// The call gave no answer, or none that can be read.
    Failed(Flaw),
    /// It says that there is no solution, in these words.
    NoSolution {
        shown: String,
        count: Option<i64>,
    },
    Path(Written),
    /// A Lisp success with nodes that cannot be read, which is no fault of the student's.
    Opaque(String),
}

/// A path as it was written, and what came with it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Written {
    pub moves: Vec<RawMove>,
    pub exit: Exit,
    /// The count, or in Lisp the nodes created.
    pub count: Option<i64>,
    /// Lisp's second count.
    pub expanded: Option<i64>,
    /// How it departs from the shape that was asked for.
    pub shape: Vec<&'static str>,
    /// Why the path cannot be followed beyond `moves`.
    pub broken: Option<String>,
}

/// Where a path has its `['exit']`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Exit {
    #[default]
    Last,
    First,
    Missing,
}

impl Reply {
    /// What came of a run, or of a case that was skipped.
    pub fn of(run: Option<&Answer>, puzzle: &Puzzle, language: &Language) -> Self {
        let failed = |verdict, text: &str| Self::Failed(Flaw::fatal(verdict, text.into()));
        let Some(run) = run else {
            return failed(Verdict::Skipped, "It was not run, because an easier board timed out.");
        };
        match &run.ending {
            Ending::Returned(Value::Null) if *language != Language::Python => {
                let line = run.output.lines().rfind(|line| !line.trim().is_empty());
                let line = line.map_or("missing", str::trim);
                match Self::from_value(&line.into()) {
                    Self::Failed(_) => Self::unreadable(
                        "a last line of output with [path, nodes] in JSON",
                        &shortened(line),
                    ),
                    reply => reply,
                }
            }
            Ending::Returned(value) => Self::from_value(value),
            Ending::Searched(answer) => lisp::read(answer, &puzzle.board),
            Ending::Crashed(crash) => failed(Verdict::Crash, &words::crash(crash)),
            Ending::Stopped(phase, stop) => {
                let verdict = match stop {
                    _ if run.ending.is_timeout() => Verdict::Timeout,
                    Stop::At(_) => Verdict::OverLimit,
                    _ => Verdict::Crash,
                };
                failed(verdict, &words::stop(*phase, *stop))
            }
        }
    }

    fn from_value(value: &Value) -> Self {
        if let Some(inner) = value.as_str().and_then(from_python_text) {
            return match Self::from_value(&inner) {
                Self::Path(path) => Self::Path(path.departing("it is a string")),
                other => other,
            };
        }
        if let Some(path) = read_path(value).filter(Written::is_something) {
            return Self::Path(path.departing("it is a path alone, with no count"));
        }
        let parts: Vec<&Value> = match value {
            Value::Array(parts) => parts.iter().collect(),
            Value::Object(parts) => parts.values().collect(),
            other => vec![other],
        };
        let mut counts = parts.iter().filter(|part| !part.is_array()).filter_map(|it| integer(it));
        let count = counts.next_back().filter(|_| counts.next().is_none_or(|other| other < 0));
        if let Some(path) = (parts.len() <= 8).then(|| path_among(value, &parts)).flatten() {
            Self::Path(Written { count, ..path })
        } else if says_no_solution(&parts) {
            Self::NoSolution { shown: shown(value), count }
        } else {
            Self::unreadable("(path, nodes)", &shown(value))
        }
    }

    pub fn unreadable(asked: &str, shown: &str) -> Self {
        let text = format!("The answer should be {asked}, but it was {shown}");
        Self::Failed(Flaw::fatal(Verdict::WrongAnswer, text))
    }

    pub fn written(&self) -> Option<&Written> {
        if let Self::Path(written) = self { Some(written) } else { None }
    }
}

impl Written {
    pub fn departing(mut self, how: &'static str) -> Self {
        if !self.shape.contains(&how) {
            self.shape.push(how);
        }
        self
    }

    fn is_something(&self) -> bool {
        !self.moves.is_empty() || self.exit != Exit::Missing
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
        return Some(path.departing("'exit' is outside the path"));
    }
    Some(match (at, parts.len()) {
        _ if whole.is_object() => path.departing("it is a dictionary"),
        (0, 2) => path,
        (1, 2) => path.departing("the count comes before the path"),
        _ => path.departing("it does not have two parts"),
    })
}

/// A list of moves, with or without an exit at either end.
pub fn read_path(value: &Value) -> Option<Written> {
    if let Some(inner) = value.as_str().and_then(from_python_text) {
        return Some(read_path(&inner)?.departing("the path is a string"));
    }
    let mut path = Written::default();
    let mut items = &value.as_array()?[..];
    // The root of a search tree has no move, and some programs report that.
    if let [first, rest @ ..] = items
        && (first.is_null() || first.as_array().is_some_and(Vec::is_empty))
    {
        (items, path) = (rest, path.departing("the path starts with an empty move"));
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
            path = path.departing("the exit is not written ['exit']");
        }
        if let [inner @ Value::Array(moves)] = items
            && read_move(inner).is_none()
        {
            (items, path) = (moves, path.departing("the moves are in a list of their own"));
        }
    }
    for item in items {
        let (raw, departure) = read_move(item)?;
        path.moves.push(raw);
        path = departure.into_iter().fold(path, Written::departing);
    }
    Some(path)
}

fn read_move(item: &Value) -> Option<(RawMove, Option<&'static str>)> {
    let (row, col, direction, departure) = match &item.as_array()?[..] {
        [row, col, direction] => (row, col, direction, Some("a move is [row, col, direction]")),
        [Value::Array(cell), direction] if cell.len() == 2 => (&cell[0], &cell[1], direction, None),
        [direction, Value::Array(cell)] if cell.len() == 2 => {
            (&cell[0], &cell[1], direction, Some("a move's direction comes before its cell"))
        }
        _ => return None,
    };
    let is_text = [row, col, direction].into_iter().any(Value::is_string);
    let departure = departure.or(is_text.then_some("a move has text in place of a number"));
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

/// The start of a text that may be of any length.
pub fn shortened(text: &str) -> String {
    match text.char_indices().nth(300) {
        Some((end, _)) => format!("{} ...", &text[..end]),
        None => text.into(),
    }
}
