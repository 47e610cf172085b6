//! Snapshots in format 1, which instructors' courses still hold: `key: value` entries that go on
//! in indented lines.

use anyhow::{Context, Result};
use rush_hour::Board;
use rush_hour::formats::parse_path;

use super::search::possible_counts;
use super::{Dfs, Path, Snapshot};
use crate::course::rows::reviewed_rows;

pub fn read(lines: &[&str], board: &Board) -> Result<Snapshot> {
    let entry = |key: &str| {
        let mut entries = lines.chunk_by(|_, next| next.starts_with(' '));
        let text = |entry: &[&str]| Some(entry.join("\n").strip_prefix(key)?.trim().to_owned());
        entries.find_map(text).with_context(|| format!("it has no \"{key}\""))
    };
    let mut snapshot = Snapshot { board: entry("board:")?, ..Snapshot::default() };
    let reachable = entry("reachable states:").ok();
    snapshot.reachable_states = reachable.map_or(Ok(0), |text| text.parse())?;
    let Ok(path) = entry("path:") else { return Ok(snapshot) };

    let path = parse_path(&path)?.0;
    let &[steps, checked] = numbers(&entry("dfs:")?).first_chunk().context("it has no dfs")?;
    snapshot.dfs = Dfs { steps, checked };
    snapshot.states_by_depth = numbers(&entry("states by depth:")?);
    snapshot.tree_nodes_by_depth = numbers(&entry("tree nodes by depth:")?);
    snapshot.possible_counts = Some(possible_counts(board, &snapshot));
    snapshot.path = Some(Path(path));
    snapshot.last_first_path = Some(Path(parse_path(&entry("path with the last move first:")?)?.0));
    for row in reviewed_rows() {
        let table = entry(&format!("{} counts:", row.task().word()))?;
        let mut rows = table.lines().filter_map(|line| line.trim().split_once("  "));
        let found = rows.find(|(name, _)| name.trim_matches(['(', ')']) == row.name());
        snapshot.set_tally(row, numbers(found.context("a row is missing")?.1));
    }
    Ok(snapshot)
}

fn numbers(text: &str) -> Vec<u64> {
    text.split_whitespace().filter_map(|word| word.parse().ok()).collect()
}
