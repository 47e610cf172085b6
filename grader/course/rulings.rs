//! The `[groups]` table: what the instructor has decided about counts that nothing explains.

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use serde::Deserialize;

use super::digest::digest;
use crate::model::Counts;

const PREFIX: &str = "counts-";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ruling {
    Accept,
    Reject,
}

#[derive(Debug, Default, Deserialize)]
pub struct Rulings(BTreeMap<String, Ruling>);

impl Rulings {
    pub fn on(&self, counts: &Counts) -> Option<Ruling> {
        self.0.get(&group(counts)).or_else(|| self.0.get(&first_format_group(counts))).copied()
    }

    /// A key that is appended to the file lands in this table, and must not be taken for a group.
    pub fn check(&self) -> Result<()> {
        if let Some(key) = self.0.keys().find(|key| !key.starts_with(PREFIX)) {
            bail!("groups.{key} is unknown: a group is named in the reason for a hold");
        }
        Ok(())
    }
}

/// The name of all who have these counts. Instructors store it, so it must never change.
pub fn group(counts: &Counts) -> String {
    let cases = counts.iter().flat_map(|(task, counts)| counts.iter().map(move |it| (task, it)));
    let mut cases: Vec<_> = cases
        .map(|(task, (puzzle, n))| [task.word().into(), puzzle.clone(), n.to_string()])
        .collect();
    cases.sort();
    format!("{PREFIX}{}", &digest(cases.concat())[..8])
}

/// The name that rulings made with version 0.1 are stored under.
fn first_format_group(counts: &Counts) -> String {
    let searches = counts.iter().map(|(task, counts)| {
        let counts: Vec<_> = counts.iter().map(|(puzzle, n)| format!("{puzzle} {n}")).collect();
        format!("{} on {}", task.word(), counts.join(", "))
    });
    format!("{PREFIX}{}", &digest([searches.collect::<Vec<_>>().join("; ")])[..8])
}
