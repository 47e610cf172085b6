//! What each flaw costs.

use crate::course::Shares;
use crate::model::{Flaw, Limit, MovesFault, Stop, Verdict};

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
        Flaw::Illegal { is_meant: false, .. } => (Verdict::IllegalPath, Loss::All),
        Flaw::Illegal { is_meant: true, .. } | Flaw::ExitFirst => {
            (Verdict::IllegalPath, Loss::Legal)
        }
        Flaw::NoExit => (Verdict::IllegalPath, Loss::Shape),
        Flaw::OtherShape { .. } => (Verdict::Pass, Loss::Shape),
        Flaw::NotShortest { .. } => (Verdict::NotShortest, Loss::Shortest),
        Flaw::WrongOrder { .. } | Flaw::Moves { fault: MovesFault::OutOfOrder, .. } => {
            (Verdict::WrongOrder, Loss::Order)
        }
        Flaw::Count { .. } => (Verdict::WrongCount, Loss::Count),
        Flaw::Moves { fault: MovesFault::NotAMove | MovesFault::Illegal(..), .. } => {
            (Verdict::IllegalPath, Loss::All)
        }
        Flaw::Moves { .. } | Flaw::WrongChildren => (Verdict::WrongAnswer, Loss::All),
    }
}

/// Whether a flaw is only in how a right path is written.
pub fn is_form(flaw: &Flaw) -> bool {
    matches!(
        flaw,
        Flaw::NoExit
            | Flaw::ExitFirst
            | Flaw::OtherShape { .. }
            | Flaw::Illegal { is_meant: true, .. }
    )
}

/// The first verdict that applies to the path as it is meant.
pub fn path_verdict(flaws: &[Flaw]) -> Verdict {
    flaws.iter().filter(|it| !is_form(it)).map(|it| price(it).0).min().unwrap_or(Verdict::Pass)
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
