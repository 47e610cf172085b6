//! One case on its way to a mark: its path replayed, and the flaws found so far.

use rush_hour::formats::{self, Format};
use rush_hour::{Board, Move, notation};

use super::lisp::NO_STATUS;
use super::marks::{Flaw, Loss, mark, round};
use super::notation::{Notation, as_move};
use super::reply::{Exit, Reply, Written};
use super::{Case, Paths, Verdict};
use crate::course::{Course, Puzzle};
use crate::model::Task;

/// No more of a path than this is quoted, or drawn on a page.
const QUOTED: usize = 40;
const DRAWN: usize = 300;

/// One search on one puzzle.
#[derive(Clone, Debug)]
pub struct Attempt<'a> {
    pub puzzle: &'a Puzzle,
    pub reply: Reply,
    /// The legal solution that the reply stands for, however it is written.
    pub solution: Option<Vec<Move>>,
    /// Whether the path that was expected is the one with the last move first.
    pub last_first: bool,
    pub flaws: Vec<Flaw>,
    /// Whether a mistake that was recognised accounts for its flaws.
    pub is_explained: bool,
}

impl<'a> Attempt<'a> {
    /// Replays the reply as it is written, and failing that as `notation` reads it.
    pub fn new(puzzle: &'a Puzzle, reply: Reply, notation: Notation) -> Self {
        let (solution, flaws) = match (&reply, puzzle.expected.steps()) {
            (Reply::Path(written), _) => replay(&puzzle.board, written, notation),
            (Reply::Failed(flaw), _) => (None, vec![flaw.clone()]),
            (Reply::Opaque(shown), _) => {
                let text = format!("The grader cannot read the nodes in {shown}");
                (None, vec![Flaw::fatal(Verdict::WrongAnswer, text)])
            }
            (Reply::NoSolution { .. }, None) => (None, Vec::new()),
            (Reply::NoSolution { shown, .. }, Some(steps)) => {
                let fact = match steps {
                    0 => "The start is already solved".into(),
                    _ => format!("There is a solution of {}", plural(steps, "step")),
                };
                let text = format!("{fact}, but the answer was {shown}");
                (None, vec![Flaw::fatal(Verdict::WrongAnswer, text)])
            }
        };
        Self { puzzle, reply, solution, last_first: false, flaws, is_explained: false }
    }

    pub fn count(&self) -> Option<i64> {
        match &self.reply {
            Reply::Path(Written { count, .. }) | Reply::NoSolution { count, .. } => *count,
            Reply::Failed(_) | Reply::Opaque(_) => None,
        }
    }

    pub fn loses(&self, loss: Loss) -> bool {
        self.flaws.iter().any(|flaw| flaw.loss == loss)
    }

    pub fn ended(&self, verdict: Verdict) -> bool {
        matches!(&self.reply, Reply::Failed(flaw) if flaw.verdict == verdict)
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
            let (steps, fewest) = (plural(path.len(), "step"), expected.len());
            let text = format!("The path has {steps}, but the shortest has {fewest}.");
            self.flaws.push(self.departure(Verdict::NotShortest, Loss::Shortest, text, path));
        }
    }

    /// Finds fault with a shortest solution that is not the one that the order of moves gives.
    pub fn require_order(&mut self, last_first: bool) {
        self.last_first = last_first;
        let (Some(path), Some(expected)) = (&self.solution, self.expected()) else { return };
        if self.is_shortest() && path != expected {
            let order = if last_first { "with the last move first" } else { "in move order" };
            let text = format!("The path is a shortest one, but not the first {order}.");
            self.flaws.push(self.departure(Verdict::WrongOrder, Loss::Order, text, path));
        }
    }

    pub fn reject_count(&mut self, loss: Loss, text: String) {
        self.flaws.push(Flaw { verdict: Verdict::WrongCount, loss, text });
    }

    fn expected(&self) -> Option<&'a [Move]> {
        self.puzzle.expected.path(self.last_first)
    }

    /// Adds the board on which a legal `path` first leaves the expected one.
    fn departure(&self, verdict: Verdict, loss: Loss, mut text: String, path: &[Move]) -> Flaw {
        let expected = self.expected().unwrap_or_default();
        let same = path.iter().zip(expected).take_while(|(a, b)| a == b).count();
        if let (Some(got), Some(wanted)) = (path.get(same), expected.get(same))
            && let Ok(board) = self.puzzle.board.replay(&path[..same])
        {
            let (number, board) = (same + 1, drawn(&board));
            text += &format!("\nMove {number} is {got}, where {wanted} was expected:\n{board}");
        }
        Flaw { verdict, loss, text }
    }

    /// The case as it is reported, and its points before rounding.
    pub fn finish(mut self, course: &Course, task: Task) -> (Case, f64) {
        let (verdict, part) = mark(&self.flaws, &course.settings.shares);
        let max_points = course.case_points(self.puzzle);
        self.flaws.sort_by_key(|flaw| flaw.verdict);
        let mut lines: Vec<String> = self.flaws.iter().map(|flaw| flaw.text.clone()).collect();
        let mut paths = None;
        let path_is_wrong = (Verdict::IllegalPath..=Verdict::WrongOrder).contains(&verdict);
        if let Some(written) = self.reply.written().filter(|_| path_is_wrong) {
            let label = if task == Task::Dfs { "One solution" } else { "Expected" };
            let expected = self.expected().map_or("no solution".into(), notation);
            lines.push(format!("{label}: {expected}\nReturned: {}", quoted(written)));
            paths = self.expected().map(|expected| self.paths(expected, written));
        }
        // The student may not have this puzzle, and no other feedback on a count shows it.
        if verdict == Verdict::WrongCount {
            lines.push(drawn(&self.puzzle.board));
        }
        let case = Case {
            puzzle: self.puzzle.name.clone(),
            algorithm: task,
            verdict,
            points: round(max_points * part),
            max_points: round(max_points),
            feedback: lines.join("\n"),
            paths,
        };
        (case, max_points * part)
    }

    fn paths(&self, expected: &[Move], written: &Written) -> Paths {
        let Puzzle { name, board, .. } = self.puzzle;
        let mut returned: Vec<_> =
            written.moves.iter().take(DRAWN).map_while(|&raw| as_move(raw)).collect();
        if let Err(illegal) = board.replay(&returned) {
            returned.truncate(illegal.index + 1);
        }
        let board = formats::write(board, name, Format::Cs440);
        Paths { board, expected: expected.to_vec(), returned }
    }
}

fn replay(board: &Board, written: &Written, notation: Notation) -> (Option<Vec<Move>>, Vec<Flaw>) {
    let illegal = |loss, text| Flaw { verdict: Verdict::IllegalPath, loss, text };
    let mut flaws = Vec::new();
    let solution = Notation::ASKED.solution(board, written).or_else(|| {
        let meant = (notation != Notation::ASKED).then(|| notation.solution(board, written))?;
        flaws.push(illegal(notation.loss(), why_illegal(board, written)));
        meant
    });
    if solution.is_none() {
        return (None, vec![illegal(Loss::All, why_illegal(board, written))]);
    }
    match written.exit {
        Exit::Last => {}
        Exit::First if notation.reversed => {
            flaws.push(illegal(Loss::Legal, "The path begins with ['exit'].".into()));
        }
        Exit::First | Exit::Missing => {
            flaws.push(illegal(Loss::Shape, "The path does not end with ['exit'].".into()));
        }
    }
    if !written.shape.is_empty() {
        let asked = match written.shape[..] {
            [NO_STATUS] => "(SUCCESS goal-node created expanded)",
            _ => "(path, nodes), with a path like [[[2, 5], 2], [[2, 3], 1], ['exit']]",
        };
        let text = format!("The answer should be {asked}, but {}.", written.shape.join(", and "));
        flaws.push(Flaw { verdict: Verdict::Pass, loss: Loss::Shape, text });
    }
    (solution, flaws)
}

/// The first thing that is wrong with a path as it is written, and the board at that point.
fn why_illegal(start: &Board, written: &Written) -> String {
    let moves: Vec<Move> = written.moves.iter().map_while(|&raw| as_move(raw)).collect();
    let board = match start.replay(&moves) {
        Ok(board) => board,
        Err(illegal) => {
            let (number, board) = (illegal.index + 1, drawn(&illegal.board));
            let (step, reason) = (illegal.step, illegal.reason);
            return format!("Move {number}, {step}, is illegal: {reason}.\n{board}");
        }
    };
    let text = match (written.moves.get(moves.len()), &written.broken) {
        (Some([row, col, direction]), _) => format!(
            "Move {}, [[{row}, {col}], {direction}], is illegal: a move is a cell of the board and \
             a direction from 0 to 3.",
            moves.len() + 1
        ),
        (None, Some(broken)) => broken.clone(),
        (None, None) => format!(
            "The path stops short: after {}, g does not touch the right edge.",
            plural(moves.len(), "step")
        ),
    };
    format!("{text}\n{}", drawn(&board))
}

/// A path as it was written, or the start of a long one.
pub fn quoted(written: &Written) -> String {
    let moves = written.moves.iter().take(QUOTED);
    let mut items: Vec<_> =
        moves.map(|[row, col, way]| format!("[[{row}, {col}], {way}]")).collect();
    if written.moves.len() > QUOTED {
        items.push(format!("... {} more", written.moves.len() - QUOTED));
    }
    match written.exit {
        Exit::Last => items.push("['exit']".into()),
        Exit::First => items.insert(0, "['exit']".into()),
        Exit::Missing => {}
    }
    format!("[{}]", items.join(", "))
}

pub fn drawn(board: &Board) -> String {
    board.to_string().lines().map(|row| format!("  {row}")).collect::<Vec<_>>().join("\n")
}

pub fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
