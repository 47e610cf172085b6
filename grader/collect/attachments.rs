//! Finds the files that a person marks.

use super::listing::Item;
use super::names;
use crate::model::Attachment;

/// The runs and the essays, each present or missing.
pub fn find<'a>(items: impl Iterator<Item = &'a Item> + Clone) -> Vec<Attachment> {
    let best = |what: &str, rank: fn(&str) -> Option<u8>| {
        let files = items.clone().filter(|item| item.node.is_file());
        let ranked = files.filter_map(|item| Some((rank(item.name())?, item)));
        let found = ranked.min_by_key(|(rank, _)| *rank).map(|(_, item)| item.shown());
        Attachment { what: what.into(), found }
    };
    vec![best("runs", rank_as_runs), best("essays", rank_as_essays)]
}

fn rank_as_runs(name: &str) -> Option<u8> {
    let stem = names::letters(names::stem(&names::unnumbered(name)));
    let is_text = names::has_extension(name, ".txt .text .out .log") || !name.contains('.');
    let says_so = ["run", "out", "result", "script", "log"].iter().any(|word| stem.contains(word));
    let is_puzzle = stem.trim_end_matches(|c: char| c.is_ascii_digit()) == "test";
    let is_other = ["readme", "requirements", "license"].contains(&stem.as_str())
        || names::undoubled(name) != name;
    match () {
        () if !is_text || is_puzzle || is_other => None,
        () if says_so => Some(0),
        () => name.contains('.').then_some(1),
    }
}

fn rank_as_essays(name: &str) -> Option<u8> {
    match names::has_extension(name, ".pdf") {
        true => Some(0),
        false => names::has_extension(name, ".doc .docx .odt .rtf .pages").then_some(1),
    }
}
