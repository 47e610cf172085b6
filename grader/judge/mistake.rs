//! The mistakes that can be recognised, and what a student is told about each.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::Diagnosis;

/// A mistake. Its words are under its name in `mistakes.toml`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mistake {
    RowAndColumnSwapped,
    EnteredCell,
    AnotherCell,
    CountedFromOne,
    DirectionNumbers,
    NoExit,
    PathReversed,
    DrivesOff,
    ColumnsFirst,
    BlanksFirst,
    VehiclesFirst,
    DirectionsFirst,
    MovesReversed,
    IgnoresDepth,
    NeverReset,
    LastRoundOnly,
    IdsOnQueue,
    DfsForBfs,
    DfsForIds,
    BfsForIds,
    IdsForBfs,
    NoRepeatCheck,
    StartNotMarked,
    Printed,
    Shape,
    SolvedStart,
    SameAnswer,
    CountIsLength,
    DfsIsBfs,
    CountsSwapped,
    NoParents,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Words {
    pub title: String,
    advice: String,
    chapter: usize,
}

pub static WORDS: LazyLock<HashMap<Mistake, Words>> = LazyLock::new(|| {
    toml::from_str(include_str!("mistakes.toml")).expect("a test reads mistakes.toml")
});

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

impl Mistake {
    /// What to tell a student whose smallest puzzle with this mistake is `puzzle`.
    pub fn shown_by(self, puzzle: &str) -> Diagnosis {
        let Words { title, advice, chapter } = &WORDS[&self];
        let topic = CHAPTERS[chapter - 1];
        let sentence = format!("{advice} (try {puzzle}; see chapter {chapter}, {topic}).");
        Diagnosis { title: title.clone(), sentence }
    }
}
