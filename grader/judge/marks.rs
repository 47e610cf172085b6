//! What each flaw costs.

use crate::course::Shares;
use crate::model::{Flaw, Limit, Meant, MovesFault, Stop, Verdict};

/// The part of a case's points that a flaw forfeits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss {
    All,
    /// The solution is there, but it is not legal as written.
    Legal,
    Shortest,
    Order,
    Count,
    Shape,
    /// Nothing, until a person decides that it costs the count's share.
    Undecided,
}

/// The verdict that a flaw brings, and what it forfeits.
pub fn price(flaw: &Flaw) -> (Verdict, Loss) {
    match flaw {
        Flaw::NotRun => (Verdict::Skipped, Loss::All),
        Flaw::Stopped { stop: Stop::At(Limit::Cpu { .. } | Limit::Idle { .. }), .. } => {
            (Verdict::Timeout, Loss::All)
        }
        Flaw::Stopped { stop: Stop::At(_), .. } => (Verdict::OverLimit, Loss::All),
        Flaw::Stopped { .. } | Flaw::Crashed(_) => (Verdict::Crash, Loss::All),
        Flaw::Unreadable { .. } | Flaw::OpaqueNodes { .. } | Flaw::GaveUp { .. } => {
            (Verdict::WrongAnswer, Loss::All)
        }
        Flaw::Illegal { meant: Meant::NoSolution, .. } => (Verdict::IllegalPath, Loss::All),
        Flaw::Illegal { meant: Meant::Solution, .. } | Flaw::ExitFirst => {
            (Verdict::IllegalPath, Loss::Legal)
        }
        // The assignment does say that the goal car must leave the board.
        Flaw::Illegal { meant: Meant::SolutionAndExit, .. } | Flaw::NoExit => {
            (Verdict::IllegalPath, Loss::Shape)
        }
        Flaw::OtherShape { .. } => (Verdict::Pass, Loss::Shape),
        Flaw::NotShortest { .. } => (Verdict::NotShortest, Loss::Shortest),
        Flaw::WrongOrder { .. } | Flaw::Moves { fault: MovesFault::OutOfOrder, .. } => {
            (Verdict::WrongOrder, Loss::Order)
        }
        Flaw::Count { in_doubt: true, .. } => (Verdict::WrongCount, Loss::Undecided),
        Flaw::Count { .. } => (Verdict::WrongCount, Loss::Count),
        Flaw::Moves { fault: MovesFault::NotAMove | MovesFault::Illegal(..), .. } => {
            (Verdict::IllegalPath, Loss::All)
        }
        Flaw::Moves { .. } => (Verdict::WrongAnswer, Loss::All),
    }
}

// ANCHOR: marks
/// The first verdict that applies, and the part of the case's points that is earned.
pub fn mark(flaws: &[Flaw], shares: &Shares) -> (Verdict, f64) {
    let verdict = flaws.iter().map(|flaw| price(flaw).0).min().unwrap_or(Verdict::Pass);
    let loses = |loss| flaws.iter().any(|flaw| price(flaw).1 == loss);
    // A longer path is not the first shortest one, and its count is that of another search.
    let longer = loses(Loss::Shortest);
    let parts = [
        (shares.legal, loses(Loss::Legal)),
        (shares.shortest, longer),
        (shares.order, longer || loses(Loss::Order)),
        (shares.count, longer || loses(Loss::Count)),
    ];
    let kept = parts.iter().filter(|(_, lost)| !lost).fold(0.0, |sum, (share, _)| sum + share);
    let penalty = if loses(Loss::Shape) { shares.shape_penalty_percent / 100.0 } else { 0.0 };
    (verdict, if loses(Loss::All) { 0.0 } else { kept / shares.sum() * (1.0 - penalty) })
}
// ANCHOR_END: marks
