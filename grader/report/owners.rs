//! Tells whose a row of the instructor's sheet is, after a spreadsheet has had its way with it.

use std::collections::{HashMap, HashSet};

use anyhow::{Result, bail};
use rush_hour::formats::spreadsheet_safe;

use super::safe::plain;
use crate::model::Student;

/// A cell that a spreadsheet will save as it found it. Left bare, `007` would come back as `7`,
/// `1-2` as a date and a long number rounded.
pub fn lasting(text: &str) -> String {
    // Spelt out in quotes, a name stays distinct from one that differs only in what cannot be seen.
    if plain(text).trim() != text || text.starts_with(['\'', '"']) {
        return format!("{text:?}");
    }
    let numeric = text.starts_with(|c: char| c.is_ascii_digit())
        && text.chars().all(|c| c.is_ascii_digit() || " .,-/:%eE".contains(c));
    let survives = text.len() < 12 && text.parse::<u64>().is_ok_and(|n| n.to_string() == text);
    if numeric && !survives { format!("'{text}") } else { text.into() }
}

/// The letters of a name in order, which `Smith, Ann` and `annsmith` have in common.
pub fn letters(name: &str) -> Vec<char> {
    let mut letters: Vec<_> = name.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect();
    letters.sort_unstable();
    letters
}

/// The students of a class, as places in it, by the names and IDs that a row may give them.
pub struct RowOwners<'a> {
    class: &'a [&'a Student],
    names: HashMap<String, Vec<usize>>,
    ids: HashMap<String, Vec<usize>>,
}

impl<'a> RowOwners<'a> {
    pub fn new(class: &'a [&'a Student]) -> Self {
        let mut owners = Self { class, names: HashMap::new(), ids: HashMap::new() };
        for (index, student) in class.iter().enumerate() {
            for name in HashSet::from(student.names().map(|name| unguarded(&lasting(name)))) {
                owners.names.entry(name).or_default().push(index);
            }
            if let Some(id) = &student.id {
                owners.ids.entry(unformatted(&lasting(id))).or_default().push(index);
            }
        }
        owners
    }

    /// Everyone whom a row with these cells could mean. Without an ID the name must be exact,
    /// since `alex` may be someone other than `Alex`.
    pub fn candidates(&self, name: &str, id: &str) -> Vec<usize> {
        let fits_name = |student: &Student| {
            let names = student.names().map(|theirs| letters(&lasting(theirs)));
            name.is_empty() || names.contains(&letters(name))
        };
        let fits_id = |student: &Student| {
            id.is_empty() || student.id.as_ref().is_none_or(|theirs| rounds_to(theirs, id))
        };
        let among = |places: Option<&Vec<usize>>, fits: &dyn Fn(&Student) -> bool| {
            places.into_iter().flatten().copied().filter(|&at| fits(self.class[at])).collect()
        };
        match self.ids.get(&unformatted(id)) {
            None => among(self.names.get(&unguarded(name)), &fits_id),
            numbered => among(numbered, &fits_name),
        }
    }

    /// The owner of each of a sheet's rows, given as a name and an ID, or why it has none.
    pub fn of(&self, rows: &[[&str; 2]]) -> Vec<Result<usize>> {
        let candidates: Vec<_> = rows.iter().map(|[name, id]| self.candidates(name, id)).collect();
        // A row that no namesake could have had: it has the ID, or says `sam.py` and not `sam`.
        let is_own = |[name, id]: [&str; 2], index: usize| {
            let student = self.class[index];
            (!id.is_empty() && student.id.is_some())
                || unguarded(name) != unguarded(&lasting(&student.usual_name))
        };
        let sole = rows.iter().zip(&candidates).filter(|(_, found)| found.len() == 1);
        let placed: HashSet<_> =
            sole.filter(|(row, found)| is_own(**row, found[0])).map(|(_, it)| it[0]).collect();
        let owner = |(&row, found): (&[&str; 2], &Vec<usize>)| {
            let left = found.iter().filter(|&&at| is_own(row, at) || !placed.contains(&at));
            match left.take(2).collect::<Vec<_>>()[..] {
                [&one] => Ok(one),
                [&one, &other] => {
                    let [one, other] = [one, other].map(|at| &self.class[at].distinct_name);
                    bail!("this row could be for {one} or for {other}: write one as its name")
                }
                _ => bail!("{}", self.why_nobodys(row)),
            }
        };
        rows.iter().zip(&candidates).map(owner).collect()
    }

    fn why_nobodys(&self, [name, id]: [&str; 2]) -> String {
        let first = |places: Option<&Vec<usize>>| places.map(|places| self.class[places[0]]);
        let cause = match (self.ids.get(&unformatted(id)), self.names.get(&unguarded(name))) {
            (Some(numbered), _) => {
                let theirs = &self.class[numbered[0]].name;
                return format!("the name is {name}, but the ID is {theirs}'s: correct one");
            }
            (None, named) => match first(named) {
                Some(Student { id: Some(theirs), .. }) if !id.is_empty() => {
                    format!("the ID is {id}, but {name}'s is {theirs}")
                }
                Some(student) => format!("{} has another row", student.distinct_name),
                None => format!("no submission has the name \"{name}\""),
            },
        };
        format!("{cause}: correct this row, or put # before its name if it is for nobody here")
    }
}

/// A cell, whether or not a spreadsheet has kept the apostrophes that guard it.
fn unguarded(cell: &str) -> String {
    spreadsheet_safe(cell).trim_start_matches('\'').into()
}

/// An ID without what a number's format adds or drops: `001234`, `1,234` and `1234.00` are one.
fn unformatted(cell: &str) -> String {
    let id = unguarded(cell).to_lowercase();
    let whole = [".0", ".00", ",0", ",00"].iter().find_map(|zeros| id.strip_suffix(zeros));
    let digits = whole.unwrap_or(&id).replace(|c: char| c == ',' || c.is_whitespace(), "");
    digits.parse::<u128>().map_or(id, |number| number.to_string())
}

/// Whether `cell` is `id` as a spreadsheet rounds it, such as `1.23E+08`.
fn rounds_to(id: &str, cell: &str) -> bool {
    let cell = cell.to_lowercase().replace(',', ".");
    let rounds = || {
        let (digits, power) = cell.split_once('e')?;
        let places = digits.split_once('.').map_or(0, |(_, fraction)| fraction.len());
        let last_digit = 10f64.powf(power.parse::<f64>().ok()? - places as f64);
        Some((id.parse::<f64>().ok()? - cell.parse::<f64>().ok()?).abs() <= last_digit / 2.0)
    };
    rounds() == Some(true)
}
