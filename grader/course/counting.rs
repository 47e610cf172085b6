//! What a program counts in its search, and whether the start and the goal are among them.

use rush_hour::textbook::{BreadthFirst, BreadthTest, Counter, Deepening, DepthSkip, DepthTest};

use super::rows::{USUAL, Word};
use super::trial::{Figures, Search};

impl Search {
    /// Whether the goal node is among those that `counter` counts.
    fn counts_goal(self, counter: Counter) -> bool {
        let (queued, removed) = match self {
            Self::Breadth(BreadthFirst { test, .. })
            | Self::QueueRounds(BreadthFirst { test, .. }) => {
                let removed = test == BreadthTest::OnRemoval;
                (removed || test == BreadthTest::AfterBatch, removed)
            }
            Self::Deepening(Deepening { test, .. }) | Self::DepthFirst(Deepening { test, .. }) => {
                (test != DepthTest::OnPush, test != DepthTest::OnPush)
            }
        };
        match counter {
            Counter::Checked | Counter::Generated => true,
            Counter::Removed => removed,
            Counter::Created => queued,
            Counter::Expanded => false,
        }
    }

    /// Every way to count in this search, the plainest first.
    pub fn countings(self) -> Vec<Counting> {
        let in_rounds = usize::from(matches!(self, Self::Deepening(_) | Self::QueueRounds(_)));
        let firsts = &[First::Zero, First::One, First::Idle];
        let firsts = &firsts[..1 + in_rounds + usize::from(self.is_past_limit())];
        let starts = &[Start::Always, Start::Never, Start::Once][..2 + in_rounds];
        let mut countings = Vec::new();
        for flipped in [false, true] {
            for (&first, &start) in firsts.iter().flat_map(|a| starts.iter().map(move |b| (a, b))) {
                // Some rounds do not expand the start, so these would not be one for each round.
                let is_usual = in_rounds == 0 || (start == Start::Always && first != First::Idle);
                let counters = Counter::ALL.into_iter();
                for counter in counters.filter(|&it| is_usual || it != Counter::Expanded) {
                    let goal = if self.counts_goal(counter) { Goal::Without } else { Goal::With };
                    let goal = if flipped { goal } else { Goal::AsIs };
                    countings.push(Counting { counter, first, start, goal, leaves_only: false });
                }
            }
        }
        // With a table of depths, the leaves of all rounds are the very nodes that a BFS checks.
        if let Self::Deepening(Deepening { test: DepthTest::OnEntry, skip, .. }) = self
            && matches!(skip, DepthSkip::Nothing | DepthSkip::Parent | DepthSkip::Path)
        {
            let leaves = Counting { leaves_only: true, ..countings[0] };
            countings.extend([leaves, Counting { first: First::One, ..leaves }]);
        }
        countings
    }
}

/// The first limit of a deepening search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum First {
    Zero,
    One,
    /// A round before that of limit 0, in which the start is cut off before its goal test.
    Idle,
}

/// In which rounds the start is counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Start {
    Always,
    Never,
    Once,
}

/// Whether the goal node is added to a figure that lacks it, or taken from one that has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Goal {
    AsIs,
    With,
    Without,
}

/// What is counted in a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counting {
    pub(super) counter: Counter,
    first: First,
    start: Start,
    goal: Goal,
    /// Whether a node that is expanded goes untested, since the last round tested it.
    leaves_only: bool,
}

impl Counting {
    /// The count that a program reports.
    pub fn count(self, figures: &Figures) -> i64 {
        let (total, rounds) = (figures.total[self.counter] as i64, figures.rounds as i64);
        let (total, rounds) = match self.first {
            First::One if rounds > 1 => {
                (total - figures.first_round[self.counter] as i64, rounds - 1)
            }
            First::Idle => (total + 1, rounds + 1),
            First::Zero | First::One => (total, rounds),
        };
        let starts_left_out = match self.start {
            Start::Always => 0,
            Start::Never => rounds,
            Start::Once => rounds - 1,
        };
        let goal = i64::from(self.goal == Goal::With) - i64::from(self.goal == Goal::Without);
        let inner = if self.leaves_only { figures.total[Counter::Expanded] as i64 } else { 0 };
        total - inner - starts_left_out + goal
    }

    pub(super) fn adjustments(self) -> impl Iterator<Item = Word> {
        let first = match self.first {
            First::Zero => USUAL,
            First::One => "from-1",
            First::Idle => "idle-round",
        };
        let start = match self.start {
            Start::Always => USUAL,
            Start::Never => "without-start",
            Start::Once => "start-once",
        };
        let goal = match self.goal {
            Goal::AsIs => USUAL,
            Goal::With => "with-goal",
            Goal::Without => "without-goal",
        };
        let leaves = "leaves-only";
        [if self.leaves_only { leaves } else { USUAL }, first, start, goal]
            .into_iter()
            .filter(|&word| word != USUAL)
    }
}
