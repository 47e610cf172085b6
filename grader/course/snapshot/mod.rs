//! What a person has reviewed about a puzzle, and how it is read back.
//!
//! Under insta's header a snapshot is TOML. Its last line is a checksum of the rest, because insta
//! takes any text at all for a snapshot.

mod format1;
mod search;
mod write;

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use rush_hour::formats::{PathError, parse_path};
use rush_hour::textbook::Tally;
use rush_hour::{Board, Move};
use serde::Deserialize;

use super::digest;
use super::rows::Row;
use crate::model::Task;

const FORMAT: &str = "2";

/// The figures of one board. One without a solution has few of them, and one without a goal car
/// has none.
#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Snapshot {
    board: String,
    pub reachable_states: u64,
    /// The first shortest path in move order.
    pub path: Option<Path>,
    /// The last.
    pub last_first_path: Option<Path>,
    dfs: Dfs,
    /// The least and the greatest count that an honest search can report.
    pub possible_counts: Option<[u64; 2]>,
    pub states_by_depth: Vec<u64>,
    pub tree_nodes_by_depth: Vec<u64>,
    bfs: Table,
    ids: Table,
}

/// The work of each reviewed row, by its name. A search that is too costly has no figures.
type Table = BTreeMap<String, Vec<u64>>;

#[derive(Debug, Default, PartialEq, Deserialize)]
struct Dfs {
    steps: u64,
    checked: u64,
}

/// Moves, written as the assignment writes them. That happens to be TOML too.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(try_from = "toml::Value")]
pub struct Path(pub Vec<Move>);

impl TryFrom<toml::Value> for Path {
    type Error = PathError;

    fn try_from(list: toml::Value) -> Result<Self, PathError> {
        parse_path(&list.to_string()).map(|(moves, _)| Self(moves))
    }
}

impl Snapshot {
    /// Reads the `.snap` file of `board`. An error's text continues the words "the snapshot".
    pub fn read(file: &str, board: &Board) -> Result<Self> {
        ensure!(!file.trim().is_empty(), "is empty");
        let mut lines = file.lines().map(str::trim_end).filter(|line| !line.is_empty());
        lines.by_ref().filter(|&line| line == "---").take(2).for_each(drop);
        let mut lines: Vec<&str> = lines.collect();

        let sum = lines.pop().and_then(|line| value("checksum", line));
        let sum = sum.context("is damaged or cut short")?;
        ensure!(sum == checksum(&lines), "is damaged: it does not match its checksum");
        let snapshot = match lines.first().and_then(|line| value("format", line)) {
            Some(FORMAT) => toml::from_str(&lines.join("\n")).context("is damaged")?,
            Some("1") => format1::read(&lines, board).context("is damaged")?,
            Some(format) => bail!("has format {format}, but this grader reads 1 and {FORMAT}"),
            None => bail!("is damaged: it has no format"),
        };
        let is_current = cells(&snapshot.board) == cells(&board.to_string());
        ensure!(is_current, "is stale: the puzzle has changed");
        Ok(Self { board: board.to_string(), ..snapshot })
    }

    /// The work of `row`, if it was reviewed. There is none where it was too costly.
    pub fn tally(&self, row: &Row) -> Option<Option<Tally>> {
        let table = if row.task() == Task::Bfs { &self.bfs } else { &self.ids };
        table.get(&row.name()).map(|figures| figures[..].try_into().ok().map(Tally))
    }

    fn set_tally(&mut self, row: &Row, figures: Vec<u64>) {
        let table = if row.task() == Task::Bfs { &mut self.bfs } else { &mut self.ids };
        table.insert(row.name(), figures);
    }
}

/// What `line` gives for `key`, in any format: it is needed before the format is known.
fn value<'a>(key: &str, line: &'a str) -> Option<&'a str> {
    let value = line.strip_prefix(key)?.trim_start_matches([':', '=', ' ']);
    value.strip_prefix('"').map_or(Some(value), |quoted| quoted.strip_suffix('"'))
}

/// Line ends, blank lines and the spaces around a line are not content: Git and editors change them.
fn checksum(lines: &[&str]) -> String {
    digest(lines.iter().map(|line| line.trim()).filter(|line| !line.is_empty()))[..16].into()
}

fn cells(board: &str) -> Vec<Vec<&str>> {
    board.lines().map(|row| row.split_whitespace().collect()).collect()
}
