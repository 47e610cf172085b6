//! The mistakes that can be recognised.

use serde::Deserialize;

/// A mistake that was recognised by reproducing it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub mistake: Mistake,
    /// The smallest puzzle that shows it.
    pub puzzle: String,
}

/// A mistake. Its words are under its name in `report/words/mistakes.toml`.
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
