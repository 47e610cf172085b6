//! The mistakes that can be shown, and what shows them.

use rush_hour::{Board, Move};
use serde::{Deserialize, Serialize};

use super::flaw::Grid;
use super::grade::Case;
use super::question::Task;
use super::trace::Place;

// ANCHOR: finding
/// A mistake that was shown, and what it costs.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub mistake: Mistake,
    pub area: Area,
    /// The function that holds it, or the line at which the program stopped.
    pub place: Option<Place>,
    pub exhibit: Exhibit,
    pub cost: f64,
    pub charge: Charge,
    /// The cases whose failures follow from it.
    pub cases: Vec<(String, Task)>,
}
// ANCHOR_END: finding

/// The part of a program that a mistake is in. Each has a price.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Area {
    /// Parsing or loading the program, or its entry function.
    Start,
    /// Reading the puzzle.
    Load,
    /// Which moves are offered.
    Moves,
    /// The board after a move, or a change to the board that was passed in.
    Apply,
    Goal,
    /// The order of moves.
    Order,
    /// The visited set or its keys.
    Repeats,
    /// The queueing rule, the depth limit or the rounds.
    Search,
    Count,
    /// Building or writing the path, or what is returned.
    Answer,
}

/// How the cost of a finding came about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Charge {
    /// The rest was shown to work, so it costs its price, or what its cases lost if that is less.
    Once,
    /// The rest could not be tried, so it costs what its cases lost.
    Untried,
    /// The course marks by cases alone.
    ByCases,
    /// The search is not there, so it costs all of that search's points.
    WholeSearch,
}

/// What shows a mistake, on the smallest board that was found.
#[derive(Clone, Debug, PartialEq)]
pub enum Exhibit {
    Nothing,
    /// What a search answered from this board.
    Case(Board, Box<Case>),
    /// Boards as the program had them, to be set side by side.
    Boards(Vec<(Caption, Grid)>),
    /// The moves of a board, in the order in which the program took them.
    Order(Board, Vec<Move>),
    /// The count that a search gave from this board, and how many boards it was seen to expand.
    Count {
        board: Board,
        count: i64,
        expanded: usize,
    },
}

/// What a board in an exhibit is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Caption {
    File,
    Loaded,
    Given,
    Returned,
    Due,
    Missing,
    Afterwards,
    Start,
    Earlier,
    Later,
    Again,
    Known,
    Dropped,
}

/// A mistake. Its words are under its name in `report/words/mistakes.toml`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mistake {
    DoesNotLoad,
    OtherName,
    Crashes,
    Spins,
    NoResult,
    // In the game
    Misread,
    SameAnswer,
    IllegalMove,
    MissingMove,
    WrongMoves,
    WrongBoard,
    ChangesBoard,
    GoalTooSoon,
    GoalMissed,
    // In the order of moves
    WrongOrder,
    ColumnsFirst,
    BlanksFirst,
    VehiclesFirst,
    DirectionsFirst,
    MovesReversed,
    // In the check for repeats
    IgnoresDepth,
    NeverReset,
    NoRepeatCheck,
    StartNotMarked,
    SameKey,
    TakenForRepeat,
    // In a search
    NoSearch,
    NeverQueued,
    SameNode,
    NoDeeper,
    SkipsLimits,
    IdsOnQueue,
    DfsForBfs,
    BfsForIds,
    IdsForBfs,
    DfsIsBfs,
    SolvedStart,
    // In the count
    ImpossibleCount,
    OtherCounting,
    LastRoundOnly,
    CountIsLength,
    CountsSwapped,
    // In the answer
    GoalIgnored,
    AnswerLost,
    Printed,
    Shape,
    NoExit,
    NoParents,
    PathReversed,
    RowAndColumnSwapped,
    EnteredCell,
    AnotherCell,
    CountedFromOne,
    DirectionNumbers,
}

impl Mistake {
    /// Where it is. A crash or a loop is wherever it happens, and is in a search if nowhere else.
    pub fn area(self) -> Area {
        use Mistake::*;
        match self {
            DoesNotLoad | OtherName => Area::Start,
            Misread | SameAnswer => Area::Load,
            IllegalMove | MissingMove | WrongMoves => Area::Moves,
            WrongBoard | ChangesBoard => Area::Apply,
            GoalTooSoon | GoalMissed => Area::Goal,
            WrongOrder | ColumnsFirst | BlanksFirst | VehiclesFirst | DirectionsFirst
            | MovesReversed => Area::Order,
            IgnoresDepth | NeverReset | NoRepeatCheck | StartNotMarked | SameKey
            | TakenForRepeat => Area::Repeats,
            Crashes | Spins | NoResult | NoSearch | NeverQueued | SameNode | NoDeeper
            | SkipsLimits | IdsOnQueue | DfsForBfs | BfsForIds | IdsForBfs | DfsIsBfs
            | SolvedStart => Area::Search,
            ImpossibleCount | OtherCounting | LastRoundOnly | CountIsLength | CountsSwapped => {
                Area::Count
            }
            GoalIgnored | AnswerLost | Printed | Shape | NoExit | NoParents | PathReversed
            | RowAndColumnSwapped | EnteredCell | AnotherCell | CountedFromOne
            | DirectionNumbers => Area::Answer,
        }
    }
}
