//! What each flaw costs.

use super::Verdict;
use crate::course::Shares;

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
    Doubt,
}

/// One thing that is wrong with an answer.
#[derive(Clone, Debug, PartialEq)]
pub struct Flaw {
    pub verdict: Verdict,
    pub loss: Loss,
    /// What was expected and what came back.
    pub text: String,
}

impl Flaw {
    pub fn fatal(verdict: Verdict, text: String) -> Self {
        Self { verdict, loss: Loss::All, text }
    }
}

// ANCHOR: marks
/// The first verdict that applies, and the part of the case's points that is earned.
pub fn mark(flaws: &[Flaw], shares: &Shares) -> (Verdict, f64) {
    let verdict = flaws.iter().map(|flaw| flaw.verdict).min().unwrap_or(Verdict::Pass);
    let loses = |loss| flaws.iter().any(|flaw| flaw.loss == loss);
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

/// Points as they are reported: to a hundredth.
pub fn round(points: f64) -> f64 {
    // An empty sum is -0, which would be printed with its sign.
    (points * 100.0).round() / 100.0 + 0.0
}
