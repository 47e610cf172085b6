//! What can be wrong with the answer to one case.

use std::ops::RangeInclusive;

use rush_hour::{Board, IllegalMove, Move};

use super::answer::{Crash, Phase, Stop};

/// A row, a column and a direction as they were written. They may be anything.
pub type RawMove = [i64; 3];

/// A board as a Lisp program keeps it: rows of names, with `None` for a blank.
pub type Grid = Vec<Vec<Option<String>>>;

/// How an assignment has its programs give their answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// A function returns a path and a count.
    Returned,
    /// The last line of output has a path and a count.
    Printed,
    /// A function returns a word, the goal node and two counts.
    Nodes,
}

/// One thing that is wrong with an answer. `shown` is always the program's own value, shortened.
#[derive(Clone, Debug, PartialEq)]
pub enum Flaw {
    /// An easier hard puzzle timed out.
    NotRun,
    Crashed(Crash),
    /// The limit is `shortened` for a search that has timed out on every easier puzzle.
    Stopped {
        phase: Phase,
        stop: Stop,
        shortened: bool,
    },
    /// Nothing in it is a path, or says that there is none. A program may have printed no line.
    Unreadable {
        asked: Shape,
        shown: Option<String>,
    },
    /// A success with nodes of the student's own design.
    OpaqueNodes {
        shown: String,
    },
    /// It finds no solution, where there is one of so many steps.
    GaveUp {
        steps: usize,
        shown: String,
    },
    /// The path as it is written goes wrong at `board`. It `is_meant` as a solution if it is one
    /// when it is read as the program's other paths are.
    Illegal {
        fault: PathFault,
        board: Board,
        is_meant: bool,
    },
    /// A reversed path has its exit first.
    ExitFirst,
    NoExit,
    /// It can be read in only one way, which is not the one that is asked for.
    OtherShape {
        asked: Shape,
        departures: Vec<Departure>,
    },
    NotShortest {
        steps: usize,
        fewest: usize,
        fork: Option<Fork>,
    },
    WrongOrder {
        last_first: bool,
        fork: Option<Fork>,
    },
    Count {
        fault: CountFault,
        asked: Shape,
        board: Board,
    },
    /// Its moves or its boards were seen to be wrong, as a finding shows.
    WrongChildren,
    /// The list of a start's legal moves is wrong.
    Moves {
        fault: MovesFault,
        board: Board,
        shown: String,
    },
}

/// The first thing that is wrong with a path. Moves are numbered from 1.
#[derive(Clone, Debug, PartialEq)]
pub enum PathFault {
    Illegal {
        number: usize,
        step: Move,
        reason: IllegalMove,
    },
    /// Its numbers cannot be a move on any board.
    NotAMove {
        number: usize,
        written: RawMove,
    },
    StopsShort {
        steps: usize,
    },
    /// The parent links of the goal node do not lead back to the start.
    NoStart,
    /// The node at this depth is not one step from its parent.
    NotAStep {
        depth: usize,
        grid: Grid,
    },
}

/// Where a legal path first leaves the expected one.
#[derive(Clone, Debug, PartialEq)]
pub struct Fork {
    pub number: usize,
    pub taken: Move,
    pub expected: Move,
    pub board: Board,
}

/// A way in which an answer departs from the shape that is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Departure {
    Text,
    Dictionary,
    NoCount,
    CountFirst,
    NotTwoParts,
    PathIsText,
    EmptyFirstMove,
    NestedMoves,
    ExitOutside,
    ExitMisspelt,
    FlatMove,
    DirectionFirst,
    TextForNumber,
    NoStatus,
}

/// What is wrong with a count.
#[derive(Clone, Debug, PartialEq)]
pub enum CountFault {
    Missing,
    /// It is the same on every puzzle.
    Constant,
    /// No order of moves gives it.
    OutOfRange {
        counted: Counted,
        count: i64,
        range: RangeInclusive<i64>,
    },
    /// It is more than a search that skips repeats can reach, with so many states.
    Repeats {
        count: i64,
        states: u64,
    },
    /// The way of counting that it is held to gives another, if that is not too costly to know.
    Differs {
        count: i64,
        whose: Whose,
        expected: Option<i64>,
    },
}

/// What a count is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counted {
    Nodes,
    Expanded,
    Created,
    /// The nodes that were created in so many expansions.
    CreatedFor(i64),
}

/// Why a count is compared with the convention that it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Whose {
    /// The course insists on it.
    Course,
    /// The program would follow it but for a mistake.
    Corrected,
    /// The course has ruled against the program's own, and this is the nearest.
    Nearest,
}

/// What is wrong with a list of legal moves.
#[derive(Clone, Debug, PartialEq)]
pub enum MovesFault {
    NoList,
    NotAMove,
    Illegal(Move, IllegalMove),
    Missing(Move),
    Repeated,
    OutOfOrder,
}
