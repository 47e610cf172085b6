//! Tells whose a row of the instructor's sheet is, after a spreadsheet has had its way with it.

use std::collections::HashMap;

use anyhow::{Result, ensure};

use super::grades::text_cell;
use super::{Record, plain};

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
    if numeric && !survives { format!("'{text}") } else { text_cell(text) }
}

/// The class, by the names and IDs that rows are matched on.
pub struct Roll<'a> {
    records: &'a [Record],
    written: HashMap<String, usize>,
    names: HashMap<String, Option<usize>>,
    ids: HashMap<String, Option<usize>>,
}

impl<'a> Roll<'a> {
    pub fn new(records: &'a [Record]) -> Self {
        let (written, names, ids) = Default::default();
        let mut roll = Self { records, written, names, ids };
        for (index, Record { student, .. }) in records.iter().enumerate() {
            roll.written.insert(lasting(&student.name), index);
            // A key that two students share finds neither.
            let enter = |map: &mut HashMap<_, _>, text: &str| {
                map.entry(loosely(&lasting(text)))
                    .and_modify(|one| *one = None)
                    .or_insert(Some(index));
            };
            enter(&mut roll.names, &student.name);
            student.id.iter().for_each(|id| enter(&mut roll.ids, id));
        }
        roll
    }

    /// The place in the class of the student whose row this is. An ID outlasts a change of name,
    /// and a name alone will do unless the IDs say that it is a namesake's.
    pub fn find(&self, name: &str, id: &str) -> Result<Option<usize>> {
        let id = (!id.is_empty()).then(|| loosely(id));
        let by_id = id.as_ref().and_then(|id| *self.ids.get(id)?);
        let by_name =
            self.written.get(name).copied().or_else(|| *self.names.get(&loosely(name))?);
        let student = |index: usize| &self.records[index].student;
        if let (Some(named), Some(numbered)) = (by_name, by_id) {
            let (one, other) = (&student(named).name, &student(numbered).name);
            ensure!(named == numbered, "the name is {one}'s, but the ID is {other}'s: correct one");
        }
        Ok(by_id.or(by_name.filter(|&index| {
            let theirs = student(index).id.as_deref().map(|id| loosely(&lasting(id)));
            id.is_none() || theirs.is_none() || theirs == id
        })))
    }
}

/// What is left of a name or an ID after a spreadsheet or a typist has had it.
fn loosely(text: &str) -> String {
    let words: Vec<_> = text.trim_start_matches('\'').split_whitespace().collect();
    let text = words.join(" ").to_lowercase();
    let whole = text.strip_suffix(".0").unwrap_or(&text).parse::<u128>();
    whole.map_or(text, |number| number.to_string())
}
