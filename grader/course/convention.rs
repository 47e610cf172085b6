//! The ways in which a correct program may count: a search, and what is counted in it.
//!
//! A convention is named by a word for each choice in which it differs from the library's own
//! search, such as `checked skip-path from-1`.

use std::sync::LazyLock;

use rush_hour::textbook::{
    BreadthFirst, BreadthSkip, BreadthTest, Counter, Deepening, DepthDrop, DepthSkip, DepthTest,
};

use super::trial::{Figures, Search};
use crate::run::Task;

/// A word of a name, and what it means. The library's own choice has an empty word.
type Word = (&'static str, &'static str);

const USUAL: Word = ("", "");

const BREADTH_SKIPS: [(BreadthSkip, Word); 4] = [
    (BreadthSkip::Reached, USUAL),
    (BreadthSkip::Explored, ("skip-explored", "a child is dropped only if it was expanded")),
    (BreadthSkip::Closed, ("skip-closed", "repeats are dropped as they leave the queue")),
    (BreadthSkip::Both, ("skip-both", "expanded states are dropped on queueing and on removal")),
];

const BREADTH_TESTS: [(BreadthTest, Word); 4] = [
    (BreadthTest::OnRemoval, USUAL),
    (BreadthTest::OnQueueing, ("test-on-queueing", "new states are tested as they are queued")),
    (BreadthTest::OnGeneration, ("test-on-generation", "every child is tested as it is made")),
    (BreadthTest::AfterBatch, ("test-after-batch", "children are tested once all are queued")),
];

const DEPTH_SKIPS: [(DepthSkip, Word); 8] = [
    (DepthSkip::All, USUAL),
    (DepthSkip::Round, ("skip-round", "each round keeps its own table of depths")),
    (DepthSkip::Path, ("skip-path", "only states on the current path are skipped")),
    (DepthSkip::Parent, ("skip-parent", "only the step straight back is skipped")),
    (DepthSkip::Nothing, ("skip-nothing", "there is no check for repeats")),
    (DepthSkip::Shallower, ("skip-shallower", "states met shallower in the round are skipped")),
    (DepthSkip::ShallowerEver, ("skip-shallower-ever", "states ever met shallower are skipped")),
    (DepthSkip::Expanded, ("skip-expanded", "each round's table has only expanded states")),
];

const DEPTH_DROPS: [(DepthDrop, Word); 2] = [
    (DepthDrop::OnEntry, USUAL),
    (DepthDrop::OnPush, ("on-push", "repeats are dropped before they are pushed")),
];

const DEPTH_ORDERS: [(bool, Word); 2] =
    [(false, USUAL), (true, ("last-first", "the last move is tried first"))];

const DEPTH_TESTS: [(DepthTest, Word); 3] = [
    (DepthTest::OnEntry, USUAL),
    (DepthTest::OnPush, ("test-on-push", "nodes are tested as they are pushed")),
    (DepthTest::PastLimit, ("past-limit", "nodes one past the limit are made and thrown away")),
];

/// The conventions of the pseudocode in Russell and Norvig, when it counts its goal tests.
const EDITIONS: [(Task, &str, &str); 6] = [
    (Task::Bfs, "2nd-edition", "removed skip-closed"),
    (Task::Bfs, "3rd-edition", "checked test-on-queueing"),
    (Task::Bfs, "4th-edition", "checked test-on-generation"),
    (Task::Ids, "2nd-edition", "checked skip-nothing"),
    (Task::Ids, "3rd-edition", "checked skip-nothing"),
    (Task::Ids, "4th-edition", "removed skip-path last-first from-1"),
];

/// A correct search: one row of a snapshot.
#[derive(Debug)]
pub struct Row {
    pub search: Search,
    words: Vec<Word>,
}

/// Every correct search, the library's own first.
pub static ROWS: LazyLock<Vec<Row>> = LazyLock::new(|| {
    let mut rows = Vec::new();
    let mut add = |search, words: &[Word]| {
        let words = words.iter().copied().filter(|&word| word != USUAL).collect();
        rows.push(Row { search, words });
    };
    for (skip, skip_word) in BREADTH_SKIPS {
        for (test, test_word) in BREADTH_TESTS {
            add(Search::Breadth(BreadthFirst { test, skip }), &[skip_word, test_word]);
        }
    }
    for (skip, skip_word) in DEPTH_SKIPS {
        let drops = if matches!(skip, DepthSkip::Nothing | DepthSkip::Expanded) { 1 } else { 2 };
        for &(drop, drop_word) in &DEPTH_DROPS[..drops] {
            for (last_first, order_word) in DEPTH_ORDERS {
                for (test, test_word) in DEPTH_TESTS {
                    let search = Deepening { skip, drop, last_first, test, forgets_start: false };
                    add(Search::Deepening(search), &[skip_word, drop_word, order_word, test_word]);
                }
            }
        }
    }
    rows
});

impl Row {
    /// The algorithm that it is a way to write.
    pub fn task(&self) -> Task {
        if matches!(self.search, Search::Breadth(_)) { Task::Bfs } else { Task::Ids }
    }

    /// Its name in a snapshot.
    pub fn name(&self) -> String {
        let words: Vec<_> = self.words.iter().map(|&(word, _)| word).collect();
        if words.is_empty() { "(reference)".into() } else { words.join(" ") }
    }
}

impl Search {
    /// Its place in [`ROWS`], if it is correct.
    pub fn row(self) -> Option<usize> {
        ROWS.iter().position(|row| row.search == self)
    }

    /// Whether it takes the last move first.
    pub fn is_last_first(self) -> bool {
        matches!(self, Self::Deepening(Deepening { last_first: true, .. }))
    }

    /// Whether it makes nodes beyond its limit.
    pub fn is_past_limit(self) -> bool {
        matches!(self, Self::Deepening(Deepening { test: DepthTest::PastLimit, .. }))
    }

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
                // An expansion is counted where it happens: the start is no special case.
                let is_usual = start == Start::Always && first != First::Idle;
                let counters = Counter::ALL.into_iter();
                for counter in counters.filter(|&it| is_usual || it != Counter::Expanded) {
                    let goal = if self.counts_goal(counter) { Goal::Without } else { Goal::With };
                    let goal = if flipped { goal } else { Goal::AsIs };
                    countings.push(Counting { counter, first, start, goal });
                }
            }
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
    counter: Counter,
    first: First,
    start: Start,
    goal: Goal,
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
        total - starts_left_out + goal
    }

    /// Whether it is a counter and nothing more.
    pub fn is_plain(self) -> bool {
        self.adjustments().next().is_none()
    }

    fn word(self) -> Word {
        let meaning = match self.counter {
            Counter::Checked => "goal tests",
            Counter::Removed => "nodes taken off the frontier, repeats included",
            Counter::Expanded => "expansions",
            Counter::Created => "nodes put on the frontier",
            Counter::Generated => "the start and every successor",
        };
        (self.counter.name(), meaning)
    }

    fn adjustments(self) -> impl Iterator<Item = Word> {
        let first = match self.first {
            First::Zero => USUAL,
            First::One => ("from-1", "the first limit is 1"),
            First::Idle => ("idle-round", "the first round is cut off at the start"),
        };
        let start = match self.start {
            Start::Always => USUAL,
            Start::Never => ("without-start", "the start is not counted"),
            Start::Once => ("start-once", "the start is counted in one round only"),
        };
        let goal = match self.goal {
            Goal::AsIs => USUAL,
            Goal::With => ("with-goal", "the goal is counted too"),
            Goal::Without => ("without-goal", "the goal is not counted"),
        };
        [first, start, goal].into_iter().filter(|&word| word != USUAL)
    }
}

/// A correct search, by its place in [`ROWS`], and what is counted in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Convention {
    pub row: usize,
    pub counting: Counting,
}

impl Convention {
    /// Those of `bfs` or of `ids`. Shorter names come first, and are preferred where several fit.
    pub fn all(task: Task) -> &'static [Self] {
        static BFS: LazyLock<Vec<Convention>> = LazyLock::new(|| Convention::list(Task::Bfs));
        static IDS: LazyLock<Vec<Convention>> = LazyLock::new(|| Convention::list(Task::Ids));
        if task == Task::Bfs { &BFS } else { &IDS }
    }

    fn list(task: Task) -> Vec<Self> {
        let rows = ROWS.iter().enumerate().filter(|(_, row)| row.task() == task);
        let of_row = |(row, Row { search, .. }): (usize, &Row)| {
            search.countings().into_iter().map(move |counting| Self { row, counting })
        };
        let mut all: Vec<Self> = rows.flat_map(of_row).collect();
        all.sort_by_cached_key(|it| (it.words().count(), it.counting.counter as usize));
        all
    }

    /// The convention with these words, in any order, or that of an edition.
    pub fn named(task: Task, name: &str) -> Option<Self> {
        let name = name.trim().to_lowercase();
        let edition = EDITIONS.iter().find(|&&(of, edition, _)| (of, edition) == (task, &name));
        let name = edition.map_or(&*name, |&(.., words)| words);
        let wanted: Vec<&str> = name.split([' ', ',']).filter(|word| !word.is_empty()).collect();
        Self::all(task).iter().copied().find(|convention| {
            convention.words().all(|(word, _)| wanted.contains(&word))
                && convention.words().count() == wanted.len()
        })
    }

    pub fn search(self) -> Search {
        ROWS[self.row].search
    }

    fn words(self) -> impl Iterator<Item = Word> {
        let of_search = ROWS[self.row].words.iter().copied();
        [self.counting.word()].into_iter().chain(of_search).chain(self.counting.adjustments())
    }

    /// The name by which the settings pin it.
    pub fn name(self) -> String {
        self.words().map(|(word, _)| word).collect::<Vec<_>>().join(" ")
    }

    /// Its name, and then its meaning in brackets.
    pub fn describe(self) -> String {
        let meaning = self.words().map(|(_, meaning)| meaning).collect::<Vec<_>>().join("; ");
        format!("{} ({meaning})", self.name())
    }

    /// The convention of each edition's pseudocode, with its name.
    pub fn editions(task: Task) -> impl Iterator<Item = (&'static str, Self)> {
        static NAMED: LazyLock<[Option<Convention>; 6]> =
            LazyLock::new(|| EDITIONS.map(|(task, _, words)| Convention::named(task, words)));
        let of_task = EDITIONS.iter().zip(*NAMED).filter(move |((of, ..), _)| *of == task);
        of_task.filter_map(|(&(_, edition, _), convention)| Some((edition, convention?)))
    }
}
