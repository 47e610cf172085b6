//! Finds the students, the column and the points on offer in Canvas's and Moodle's gradebooks.

use std::ops::Range;

use anyhow::{Result, bail};

use super::points::Points;
use super::table::Line;

/// The columns that say who a Canvas row is about. Its importer wants them up to `Section`.
const CANVAS_STUDENT: &str =
    "Student,LastName,FirstName,ID,SIS User ID,SIS Login ID,Integration ID,Root Account,Section";

/// Where things are in a gradebook.
pub struct Layout {
    /// The place of the row of headings.
    pub heading: usize,
    pub id: usize,
    /// A worksheet for blind marking has only the ID.
    pub name: usize,
    /// The columns that an upload has before the grade, in order. It would overwrite any other.
    pub required: Vec<usize>,
    pub platform: Platform,
    /// The columns that take grades.
    assignments: Vec<Assignment>,
}

/// What only one platform's gradebook has.
pub enum Platform {
    /// The place of the row of `Points Possible`.
    Canvas { points: Option<usize> },
    /// The columns that may name a student's group.
    Moodle { group: Range<usize> },
}

/// A column that takes grades.
#[derive(Clone)]
pub struct Assignment {
    pub column: usize,
    pub title: String,
    /// What it is out of, as the file writes it. Blank if the file does not say.
    pub out_of: String,
}

impl Layout {
    pub fn find(lines: &[Line]) -> Option<Self> {
        (0..lines.len().min(10)).find_map(|row| canvas(lines, row).or_else(|| moodle(lines, row)))
    }

    /// The column that is `wanted`, by its title, its number or words of its title. With no
    /// wish, the only column, or the only one that names the game.
    pub fn choose(&self, wanted: Option<&str>) -> Result<Assignment> {
        let all = &self.assignments;
        let wish = wanted.unwrap_or("rush hour").trim().to_lowercase();
        let exact = |one: &&Assignment| match numbered(&one.title.to_lowercase()) {
            Some((title, number)) => [title, number, &one.title.to_lowercase()].contains(&&*wish),
            // Moodle's worksheet is of one assignment, and does not name it.
            None => true,
        };
        let partly = |one: &&Assignment| {
            let title = numbered(&one.title).map_or(&*one.title, |(title, _)| title);
            [&wish, &wish.replace(' ', "")].iter().any(|wish| words(title).contains(&words(wish)))
        };
        let fitting: Vec<_> = match wanted {
            None if all.len() == 1 => all.iter().collect(),
            Some(_) if all.iter().any(|one| exact(&one)) => all.iter().filter(exact).collect(),
            _ => all.iter().filter(partly).collect(),
        };
        let titles: Vec<_> = all.iter().map(|one| format!("\"{}\"", one.title)).collect();
        let titles = titles.join(", ");
        match (&fitting[..], wanted) {
            ([one], _) => Ok((*one).clone()),
            _ if all.is_empty() => bail!("it has no assignment: create one, and download it again"),
            ([], Some(wanted)) => bail!("no column is called \"{wanted}\"; it has {titles}"),
            _ => bail!("say with --column which of these is to be filled in: {titles}"),
        }
    }
}

/// The words of `text` with a space round each, so that `HW 1` is no part of `HW 10`.
fn words(text: &str) -> String {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    format!(" {} ", words.collect::<Vec<_>>().join(" ").to_lowercase())
}

/// Canvas heads a column `Title (1234)`, and has `Points Possible` in a row of its own.
fn canvas(lines: &[Line], heading: usize) -> Option<Layout> {
    let line = &lines[heading];
    let id = line.columns("ID").next()?;
    let name = line.columns("Student").chain(line.columns("LastName")).next()?;
    let is_points = |line: &Line| words(line.get(name)) == words("Points Possible");
    let points = lines.iter().position(is_points);
    let assignment = |column| {
        let (title, out_of) = (line.get(column), points.map_or("", |at| lines[at].get(column)));
        // A total for a grading period called "2026" is headed alike, but is "(read only)".
        let takes_grades = out_of.is_empty() || Points::parse(out_of).is_some();
        let assignment = Assignment { column, title: title.into(), out_of: out_of.into() };
        (numbered(title).is_some() && takes_grades).then_some(assignment)
    };
    Some(Layout {
        heading,
        id,
        name,
        required: CANVAS_STUDENT.split(',').flat_map(|heading| line.columns(heading)).collect(),
        platform: Platform::Canvas { points },
        assignments: (0..line.cells.len()).filter_map(assignment).collect(),
    })
}

/// The two parts of `Title (1234)`.
fn numbered(heading: &str) -> Option<(&str, &str)> {
    let (title, number) = heading.strip_suffix(')')?.rsplit_once('(')?;
    number.parse::<u64>().is_ok().then_some((title.trim_end(), number))
}

/// Moodle translates its headings, but not their order: first `Participant 1234`, and further
/// on the grade and then the maximum, which is the last number that is the same in every row.
fn moodle(lines: &[Line], heading: usize) -> Option<Layout> {
    let (line, rows) = (&lines[heading], &lines[heading + 1..]);
    let first = rows.first()?;
    let named = |heading| line.columns(heading).next();
    let is_maximum = |&column: &usize| {
        Points::parse(first.get(column)).is_some()
            && !line.get(column).is_empty()
            && rows.iter().all(|row| row.get(column) == first.get(column))
            // What follows is words: the workflow state, or whether the grade can be changed.
            && first.get(column + 1).contains(char::is_alphabetic)
    };
    let (id, name, group, column, maximum) = match (named("Identifier"), named("Grade")) {
        (Some(id), Some(grade)) => {
            let group = named("Group").map_or(0..0, |column| column..column + 1);
            (id, named("Full name").unwrap_or(id), group, grade, named("Maximum Grade"))
        }
        _ => {
            let participant = first.get(0).strip_suffix(trailing_number(first.get(0))?)?;
            let is_participant = |row: &Line| row.get(0).starts_with(participant);
            if is_participant(line) || !rows.iter().all(is_participant) {
                return None;
            }
            let maximum = (3..line.cells.len()).rfind(is_maximum)?;
            // Blind marking leaves only the status between the ID and the grade.
            (0, usize::from(maximum > 3), 2..maximum - 1, maximum - 1, Some(maximum))
        }
    };
    let out_of = maximum.map_or("", |column| first.get(column)).into();
    let assignments = match named("Scale") {
        Some(_) => return None,
        None => vec![Assignment { column, title: line.get(column).into(), out_of }],
    };
    // The importer wants the time of the last grading, and passes over that of the submission.
    let is_time = |&column: &usize| rows.iter().all(|row| is_time(row.get(column)));
    let mut required = vec![id, name];
    required.dedup();
    match named("Last modified (grade)") {
        Some(modified) => required.push(modified),
        None => required.extend((column + 2..line.cells.len()).filter(is_time)),
    }
    let platform = Platform::Moodle { group };
    Some(Layout { heading, id, name, required, platform, assignments })
}

/// Moodle writes a time in words, with its year, and a dash for never.
fn is_time(text: &str) -> bool {
    text == "-" || text.split(|c: char| !c.is_ascii_digit()).any(|number| number.len() == 4)
}

/// The digits that `text` ends with.
pub fn trailing_number(text: &str) -> Option<&str> {
    let digits = &text[text.trim_end_matches(|c: char| c.is_ascii_digit()).len()..];
    (!digits.is_empty()).then_some(digits)
}
