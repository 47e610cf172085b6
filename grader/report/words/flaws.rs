//! The words for what is wrong with one case.

use rush_hour::{Board, Move, notation};

use super::running;
use crate::model::{
    Case, CountFault, Counted, Departure, Exit, Flaw, Fork, Grid, MovesFault, PathFault, Paths,
    Shape, Task, Verdict, Whose,
};

/// What was expected, what came back and the board at the first wrong move, if anything is wrong.
pub fn feedback(case: &Case) -> String {
    let mut lines: Vec<String> = case.flaws.iter().map(flaw).collect();
    if let Some(paths) = &case.paths {
        let label = if case.algorithm == Task::Dfs { "One solution" } else { "Expected" };
        let expected = paths.expected.as_deref().map_or("no solution".into(), notation);
        lines.push(format!("{label}: {expected}\nReturned: {}", as_written(paths)));
    }
    // The student may not have this puzzle, and no other feedback on a count shows it.
    if let (Verdict::WrongCount, [Flaw::Count { board, .. }, ..]) = (case.verdict, &case.flaws[..])
    {
        lines.push(drawn(board));
    }
    lines.join("\n")
}

pub fn flaw(flaw: &Flaw) -> String {
    match flaw {
        Flaw::NotRun => "It was not run, because an easier board timed out.".into(),
        Flaw::Crashed(crash) => running::crash(crash),
        Flaw::Stopped { phase, stop, shortened } => {
            let why = "\nThe limit was shortened, because every easier puzzle timed out too.";
            running::stop(*phase, *stop) + if *shortened { why } else { "" }
        }
        Flaw::Unreadable { asked, shown } => {
            let asked = match asked {
                Shape::Returned => "(path, nodes)",
                Shape::Printed => "a last line of output with [path, nodes] in JSON",
                Shape::Nodes => NODES,
            };
            format!(
                "The answer should be {asked}, but it was {}",
                shown.as_deref().unwrap_or("missing")
            )
        }
        Flaw::OpaqueNodes { shown } => format!("The grader cannot read the nodes in {shown}"),
        Flaw::GaveUp { steps: 0, shown } => {
            format!("The start is already solved, but the answer was {shown}")
        }
        Flaw::GaveUp { steps, shown } => {
            format!("There is a solution of {}, but the answer was {shown}", in_steps(*steps))
        }
        Flaw::Illegal { fault, board, .. } => format!("{}\n{}", path_fault(fault), drawn(board)),
        Flaw::ExitFirst => "The path begins with ['exit'].".into(),
        Flaw::NoExit => "The path does not end with ['exit'].".into(),
        Flaw::OtherShape { asked, departures } => {
            let pair = "(path, nodes), with a path like [[[2, 5], 2], [[2, 3], 1], ['exit']]";
            let asked = if *asked == Shape::Nodes { NODES } else { pair };
            let departures: Vec<_> = departures.iter().map(|&it| departure(it)).collect();
            format!("The answer should be {asked}, but {}.", departures.join(", and "))
        }
        Flaw::NotShortest { steps, fewest, fork } => {
            format!("The path has {}, but the shortest has {fewest}.{}", in_steps(*steps), at(fork))
        }
        Flaw::WrongOrder { last_first, fork } => {
            let order = if *last_first { "with the last move first" } else { "in move order" };
            format!("The path is a shortest one, but not the first {order}.{}", at(fork))
        }
        Flaw::Count { fault, asked: Shape::Nodes, .. } => format!(
            "{} The third value is all the nodes that the search created, and the fourth is all \
             those whose children it made, from its start to its end.",
            count_fault(fault)
        ),
        Flaw::Count { fault, .. } => count_fault(fault),
        Flaw::WrongChildren => {
            "The moves from this puzzle, or the boards after them, are wrong.".into()
        }
        Flaw::Moves { fault, board, shown } => {
            let legal: Vec<_> = board.legal_moves().iter().map(Move::to_string).collect();
            let (fault, board, legal) = (moves_fault(fault), drawn(board), legal.join(", "));
            format!("{fault}\n{board}\nExpected: [{legal}]\nReturned: {shown}")
        }
    }
}

const NODES: &str = "(SUCCESS goal-node created expanded)";

fn path_fault(fault: &PathFault) -> String {
    match fault {
        PathFault::Illegal { number, step, reason } => {
            format!("Move {number}, {step}, is illegal: {reason}.")
        }
        PathFault::NotAMove { number, written: [row, col, direction] } => format!(
            "Move {number}, [[{row}, {col}], {direction}], is illegal: a move is a cell of the \
             board and a direction from 0 to 3."
        ),
        PathFault::StopsShort { steps } => {
            format!(
                "The path stops short: after {}, g does not touch the right edge.",
                in_steps(*steps)
            )
        }
        PathFault::NoStart => {
            "The parent links of the goal node do not lead back to the start.".into()
        }
        PathFault::NotAStep { depth, grid } => format!(
            "The node at depth {depth} is not one step of one vehicle from its parent. Its board \
             is:\n{}Its parent's board is:",
            drawn_grid(grid)
        ),
    }
}

fn at(fork: &Option<Fork>) -> String {
    let words = |Fork { number, taken, expected, board }: &Fork| {
        format!("\nMove {number} is {taken}, where {expected} was expected:\n{}", drawn(board))
    };
    fork.as_ref().map(words).unwrap_or_default()
}

fn departure(departure: Departure) -> &'static str {
    match departure {
        Departure::Text => "it is a string",
        Departure::Dictionary => "it is a dictionary",
        Departure::NoCount => "it is a path alone, with no count",
        Departure::CountFirst => "the count comes before the path",
        Departure::NotTwoParts => "it does not have two parts",
        Departure::PathIsText => "the path is a string",
        Departure::EmptyFirstMove => "the path starts with an empty move",
        Departure::NestedMoves => "the moves are in a list of their own",
        Departure::ExitOutside => "'exit' is outside the path",
        Departure::ExitMisspelt => "the exit is not written ['exit']",
        Departure::FlatMove => "a move is [row, col, direction]",
        Departure::DirectionFirst => "a move's direction comes before its cell",
        Departure::TextForNumber => "a move has text in place of a number",
        Departure::NoStatus => "it has no SUCCESS",
    }
}

fn count_fault(fault: &CountFault) -> String {
    match fault {
        CountFault::Missing => "There is no whole number of nodes.".into(),
        CountFault::Constant => "The counts are the same on every puzzle.".into(),
        CountFault::OutOfRange { counted, count, range } => {
            let what = match counted {
                Counted::Nodes => "nodes".into(),
                Counted::Expanded => "expanded nodes".into(),
                Counted::Created => "created nodes".into(),
                Counted::CreatedFor(expanded) => format!("created nodes for {expanded} expanded"),
            };
            let (side, end) = if count < range.start() {
                ("least", range.start())
            } else {
                ("most", range.end())
            };
            format!("The count of {what} is {count}, but a correct search gives at {side} {end}.")
        }
        CountFault::Repeats { count, states } => {
            format!("The count is {count}, though the puzzle has only {states} states.")
        }
        CountFault::Differs { count, whose, expected } => {
            let whose = match whose {
                Whose::Course => "The way of counting that the course asks for",
                Whose::Corrected => "Without the mistake, your way of counting",
                Whose::Nearest => "The nearest way of counting that the course accepts",
            };
            let due = expected.map(|it| format!(" {whose} gives {it}."));
            format!("The count is {count}.{}", due.unwrap_or_default())
        }
    }
}

fn moves_fault(fault: &MovesFault) -> String {
    match fault {
        MovesFault::NoList => "The answer is no list of moves.".into(),
        MovesFault::NotAMove => "A move is a cell of the board and a direction from 0 to 3.".into(),
        MovesFault::Illegal(step, reason) => format!("{step} is illegal: {reason}."),
        MovesFault::Missing(step) => format!("{step} is legal, but is missing."),
        MovesFault::Repeated => "A move is listed twice.".into(),
        MovesFault::OutOfOrder => {
            "The moves are right, but not in the reading order of their freed cells.".into()
        }
    }
}

fn as_written(Paths { written: (moves, more), exit, .. }: &Paths) -> String {
    let mut items: Vec<_> =
        moves.iter().map(|[row, col, way]| format!("[[{row}, {col}], {way}]")).collect();
    items.extend((*more > 0).then(|| format!("... {more} more")));
    match exit {
        Exit::Last => items.push("['exit']".into()),
        Exit::First => items.insert(0, "['exit']".into()),
        Exit::Missing => {}
    }
    format!("[{}]", items.join(", "))
}

pub fn drawn(board: &Board) -> String {
    board.to_string().lines().map(|row| format!("  {row}")).collect::<Vec<_>>().join("\n")
}

fn drawn_grid(grid: &Grid) -> String {
    grid_rows(grid).iter().map(|row| format!("  {row}\n")).collect()
}

pub fn grid_rows(grid: &Grid) -> Vec<String> {
    let row = |row: &Vec<Option<String>>| {
        let cells = row.iter().map(|name| format!("{:2.8}", name.as_deref().unwrap_or(".")));
        cells.collect::<Vec<_>>().join(" ").trim_end().into()
    };
    grid.iter().map(row).collect()
}

fn in_steps(count: usize) -> String {
    format!("{count} step{}", if count == 1 { "" } else { "s" })
}
