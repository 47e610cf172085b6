//! One case on its way to a mark: its path replayed, and the flaws found so far.

use rush_hour::{Board, Move};
use serde_json::Value;

use super::marks::{Loss, mark, price};
use super::notation::{Notation, as_move};
use super::reply::{Reply, Written};
use super::{nodes, values};
use crate::course::{Puzzle, Shares, round};
use crate::model::{
    Answer, Case, CountFault, Ending, Exit, Flaw, Fork, PathFault, Paths, Shape, Task, Verdict,
    Whose,
};

/// No more of a path than this is quoted, or drawn on a page.
const QUOTED: usize = 40;
const DRAWN: usize = 300;

/// One search on one puzzle.
#[derive(Clone, Debug)]
pub struct Attempt<'a> {
    pub puzzle: &'a Puzzle,
    /// There is none if the case was skipped.
    pub answer: Option<&'a Answer>,
    /// The shape that the answer should have.
    pub asked: Shape,
    pub reply: Reply,
    /// The legal solution that the reply stands for, however it is written.
    pub solution: Option<Vec<Move>>,
    /// Whether the path that was expected is the one with the last move first.
    pub last_first: bool,
    pub flaws: Vec<Flaw>,
}

impl<'a> Attempt<'a> {
    /// Reads the answer. Nothing is compared yet.
    pub fn new(puzzle: &'a Puzzle, answer: Option<&'a Answer>, asked: Shape) -> Self {
        let reply = answer.map_or(Reply::Failed(Flaw::NotRun), |answer| match &answer.ending {
            Ending::Returned(Value::Null) if asked == Shape::Printed => {
                values::read_last_line(&answer.output)
            }
            Ending::Returned(value) => values::read(value),
            Ending::Searched(found) => nodes::read(found, &puzzle.board),
            Ending::Crashed(crash) => Reply::Failed(Flaw::Crashed(crash.clone())),
            &Ending::Stopped(phase, stop) => {
                Reply::Failed(Flaw::Stopped { phase, stop, shortened: false })
            }
        });
        let flaws = Vec::new();
        Self { puzzle, answer, asked, reply, solution: None, last_first: false, flaws }
    }

    /// Replays the reply as it is written, and failing that as `notation` reads it.
    pub fn replay(&mut self, notation: Notation) {
        (self.solution, self.flaws) = match (&self.reply, self.puzzle.expected.steps()) {
            (Reply::Path(written), _) => replay(&self.puzzle.board, written, notation, self.asked),
            (Reply::Failed(flaw), _) => (None, vec![flaw.clone()]),
            (Reply::NoSolution { .. }, None) => (None, Vec::new()),
            (Reply::NoSolution { shown, .. }, Some(steps)) => {
                (None, vec![Flaw::GaveUp { steps, shown: shown.clone() }])
            }
        };
    }

    pub fn count(&self) -> Option<i64> {
        self.reply.count()
    }

    pub fn loses(&self, loss: Loss) -> bool {
        self.flaws.iter().any(|flaw| price(flaw).1 == loss)
    }

    pub fn ended(&self, verdict: Verdict) -> bool {
        matches!(&self.reply, Reply::Failed(flaw) if price(flaw).0 == verdict)
    }

    /// Whether it found a shortest solution, in whatever order.
    pub fn is_shortest(&self) -> bool {
        self.solution.as_ref().is_some_and(|path| Some(path.len()) == self.puzzle.expected.steps())
    }

    /// Whether it found the very path that was expected.
    pub fn is_right(&self) -> bool {
        self.is_shortest() && !self.loses(Loss::Order)
    }

    /// Finds fault with a solution that is longer than it needs to be.
    pub fn require_shortest(&mut self) {
        let (Some(path), Some(expected)) = (&self.solution, self.expected()) else { return };
        if path.len() > expected.len() {
            let (steps, fewest) = (path.len(), expected.len());
            self.flaws.push(Flaw::NotShortest { steps, fewest, fork: self.fork(path) });
        }
    }

    /// Finds fault with a shortest solution that is not the one that the order of moves gives.
    pub fn require_order(&mut self, last_first: bool) {
        self.last_first = last_first;
        let (Some(path), Some(expected)) = (&self.solution, self.expected()) else { return };
        if self.is_shortest() && path != expected {
            self.flaws.push(Flaw::WrongOrder { last_first, fork: self.fork(path) });
        }
    }

    pub fn reject_count(&mut self, fault: CountFault) {
        let (asked, board) = (self.asked, self.puzzle.board.clone());
        self.flaws.push(Flaw::Count { fault, asked, board });
    }

    /// Whether its count is wrong by any way of counting.
    pub fn has_impossible_count(&self) -> bool {
        let is_held_to_one = |fault: &CountFault| matches!(fault, CountFault::Differs { .. });
        self.flaws
            .iter()
            .any(|it| matches!(it, Flaw::Count { fault, .. } if !is_held_to_one(fault)))
    }

    /// Whether its count is one that the course has turned down.
    pub fn has_unwanted_count(&self) -> bool {
        let is_unwanted = |it: &CountFault| {
            matches!(it, CountFault::Differs { whose: Whose::Course | Whose::Nearest, .. })
        };
        self.flaws.iter().any(|it| matches!(it, Flaw::Count { fault, .. } if is_unwanted(fault)))
    }

    /// For a search that has been seen to skip no repeats.
    pub fn reject_too_many(&mut self) {
        let states = self.puzzle.expected.reachable;
        let count = self.count().filter(|&count| self.is_shortest() && count > states as i64);
        if let Some(count) = count.filter(|_| !self.loses(Loss::Count)) {
            self.reject_count(CountFault::Repeats { count, states });
        }
    }

    /// Whether it counts more nodes than the puzzle has moves between all its states.
    pub fn has_too_many(&self) -> bool {
        let Puzzle { board, expected, .. } = self.puzzle;
        let moves = expected.reachable as i64 * 2 * board.vehicles().len() as i64;
        self.is_shortest() && self.count().is_some_and(|count| count > 2 * moves)
    }

    fn expected(&self) -> Option<&'a [Move]> {
        self.puzzle.expected.path(self.last_first)
    }

    /// Where a legal `path` first leaves the expected one.
    fn fork(&self, path: &[Move]) -> Option<Fork> {
        let mut pairs = path.iter().zip(self.expected()?).enumerate();
        let (same, (&taken, &expected)) = pairs.find(|(_, (a, b))| a != b)?;
        let board = self.puzzle.board.replay(&path[..same]).ok()?;
        Some(Fork { number: same + 1, taken, expected, board })
    }

    /// The case as it is reported.
    pub fn finish(mut self, task: Task, max_points: f64, shares: &Shares) -> Case {
        let (verdict, part) = mark(&self.flaws, shares);
        self.flaws.sort_by_key(|flaw| price(flaw).0);
        let path_is_wrong = (Verdict::IllegalPath..=Verdict::WrongOrder).contains(&verdict);
        let written = self.reply.written().filter(|_| path_is_wrong);
        Case {
            puzzle: self.puzzle.name.clone(),
            algorithm: task,
            verdict,
            points: round(max_points * part),
            max_points: round(max_points),
            paths: written.map(|written| Box::new(self.paths(written))),
            flaws: self.flaws,
        }
    }

    fn paths(&self, Written { moves, exit, .. }: &Written) -> Paths {
        let start = self.puzzle.board.clone();
        let mut returned: Vec<_> =
            moves.iter().take(DRAWN).map_while(|&raw| as_move(raw)).collect();
        if let Err(illegal) = start.replay(&returned) {
            returned.truncate(illegal.index + 1);
        }
        let (quoted, rest) = moves.split_at(moves.len().min(QUOTED));
        let (expected, written) = (self.expected().map(Into::into), (quoted.into(), rest.len()));
        Paths { start, expected, returned, written, exit: *exit }
    }
}

fn replay(
    start: &Board,
    written: &Written,
    notation: Notation,
    asked: Shape,
) -> (Option<Vec<Move>>, Vec<Flaw>) {
    let mut flaws = Vec::new();
    let solution = Notation::ASKED.solution(start, written).or_else(|| {
        let solution =
            (notation != Notation::ASKED).then(|| notation.solution(start, written)).flatten();
        // The assignment does say that the goal car must leave the board.
        if solution.is_none() || !notation.mistakes().is_empty() {
            let (fault, board) = first_fault(start, written);
            flaws.push(Flaw::Illegal { fault, board, is_meant: solution.is_some() });
        }
        solution
    });
    if solution.is_some() {
        match written.exit {
            Exit::Last => {}
            Exit::First if notation.reversed => flaws.push(Flaw::ExitFirst),
            Exit::First | Exit::Missing => flaws.push(Flaw::NoExit),
        }
        if !written.departures.is_empty() {
            flaws.push(Flaw::OtherShape { asked, departures: written.departures.clone() });
        }
    }
    (solution, flaws)
}

/// The first thing that is wrong with a path as it is written, and the board at that point.
fn first_fault(start: &Board, written: &Written) -> (PathFault, Board) {
    let moves: Vec<Move> = written.moves.iter().map_while(|&raw| as_move(raw)).collect();
    let board = match start.replay(&moves) {
        Ok(board) => board,
        Err(illegal) => {
            let (number, step, reason) = (illegal.index + 1, illegal.step, illegal.reason);
            return (PathFault::Illegal { number, step, reason }, *illegal.board);
        }
    };
    let fault = match written.moves.get(moves.len()) {
        Some(&written) => PathFault::NotAMove { number: moves.len() + 1, written },
        None => written.broken.clone().unwrap_or(PathFault::StopsShort { steps: moves.len() }),
    };
    (fault, board)
}
