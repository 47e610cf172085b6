//! The words for what was recognised in a program: its mistakes, its convention and its twins.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::model::{CopyOf, Finding, Followed, Mistake};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Words {
    title: String,
    advice: String,
    chapter: usize,
}

static MISTAKES: LazyLock<HashMap<Mistake, Words>> =
    LazyLock::new(|| toml::from_str(include_str!("mistakes.toml")).expect("a test reads it"));

static MEANINGS: LazyLock<HashMap<String, String>> =
    LazyLock::new(|| toml::from_str(include_str!("conventions.toml")).expect("a test reads it"));

/// The book's chapters, from the first.
const CHAPTERS: [&str; 8] = [
    "Play the game",
    "The board",
    "The operators",
    "A search problem",
    "Breadth-first search",
    "Depth-first search",
    "Iterative deepening",
    "What counts as a node",
];

/// A few words that are the same for everyone who made this mistake.
pub fn title(finding: &Finding) -> &'static str {
    &MISTAKES[&finding.mistake].title
}

/// What to change, with the smallest puzzle that shows it and the chapter that explains it.
pub fn advice(Finding { mistake, puzzle }: &Finding) -> String {
    let Words { advice, chapter, .. } = &MISTAKES[mistake];
    format!("{advice} (try {puzzle}; see chapter {chapter}, {}).", CHAPTERS[chapter - 1])
}

/// Its name, its meaning in brackets, and the editions that count like it.
pub fn convention(Followed { name, editions, .. }: &Followed) -> String {
    let meaning = name.split(' ').map(|word| &*MEANINGS[word]).collect::<Vec<_>>().join("; ");
    match &editions[..] {
        [] => format!("{name} ({meaning})"),
        _ => format!("{name} ({meaning}), as in the {} pseudocode", editions.join(" and ")),
    }
}

pub fn copy_of(original: &CopyOf) -> String {
    let original = match original {
        CopyOf::Published(path) => format!("the published {path}"),
        CopyOf::Classmates(authors, more) => {
            let names: Vec<_> = authors.iter().map(|partners| partners.join(" with ")).collect();
            let rest = if *more > 0 { format!(" and {more} more") } else { String::new() };
            format!("the same program as that of {}{rest}", names.join(", "))
        }
    };
    format!("Comments and spacing aside, it is {original}.")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::course::Convention;
    use crate::model::Task;

    #[test]
    fn the_manual_lists_each_mistake_under_its_title() {
        let manual = include_str!("../../../book/src/manual/mistakes.md");
        for Words { title, chapter, .. } in MISTAKES.values() {
            assert!(
                manual.contains(&format!("| {title} |")) && *chapter <= CHAPTERS.len(),
                "{title}"
            );
        }
    }

    #[test]
    fn each_word_of_each_convention_has_a_meaning() {
        for convention in [Task::Bfs, Task::Ids].into_iter().flat_map(Convention::all) {
            let name = convention.name();
            assert!(name.split(' ').all(|word| MEANINGS.contains_key(word)), "{name}");
        }
    }
}
