//! The correct searches: the cross product of the choices in which programs differ.

use std::sync::LazyLock;

use rush_hour::textbook::{
    BreadthFirst, BreadthSkip, BreadthTest, Deepening, DepthDrop, DepthSkip, DepthTest,
};

use super::trial::Search;
use crate::model::Task;

/// A word of a name. The library's own choice has an empty one.
pub type Word = &'static str;

pub const USUAL: Word = "";

const BREADTH_SKIPS: [(BreadthSkip, Word); 4] = [
    (BreadthSkip::Reached, USUAL),
    (BreadthSkip::Explored, "skip-explored"),
    (BreadthSkip::Closed, "skip-closed"),
    (BreadthSkip::Both, "skip-both"),
];

const BREADTH_TESTS: [(BreadthTest, Word); 4] = [
    (BreadthTest::OnRemoval, USUAL),
    (BreadthTest::OnQueueing, "test-on-queueing"),
    (BreadthTest::OnGeneration, "test-on-generation"),
    (BreadthTest::AfterBatch, "test-after-batch"),
];

const DEPTH_SKIPS: [(DepthSkip, Word); 9] = [
    (DepthSkip::All, USUAL),
    (DepthSkip::Round, "skip-round"),
    (DepthSkip::Path, "skip-path"),
    (DepthSkip::Parent, "skip-parent"),
    (DepthSkip::Nothing, "skip-nothing"),
    (DepthSkip::Shallower, "skip-shallower"),
    (DepthSkip::ShallowerEver, "skip-shallower-ever"),
    (DepthSkip::Expanded, "skip-expanded"),
    (DepthSkip::SameDepth, "skip-same-depth"),
];

const DEPTH_STARTS: [(bool, Word); 2] = [(false, USUAL), (true, "start-unmarked")];

const DEPTH_DROPS: [(DepthDrop, Word); 2] =
    [(DepthDrop::OnEntry, USUAL), (DepthDrop::OnPush, "on-push")];

const DEPTH_ORDERS: [(bool, Word); 2] = [(false, USUAL), (true, "last-first")];

const DEPTH_TESTS: [(DepthTest, Word); 3] = [
    (DepthTest::OnEntry, USUAL),
    (DepthTest::OnPush, "test-on-push"),
    (DepthTest::PastLimit, "past-limit"),
];

/// A correct search: one row of a table of counts.
#[derive(Debug)]
pub struct Row {
    pub search: Search,
    pub(super) words: Vec<Word>,
}

/// Every correct search, the library's own first.
pub static ROWS: LazyLock<Vec<Row>> = LazyLock::new(|| {
    let mut rows = Vec::new();
    for (skip, skip_word) in BREADTH_SKIPS {
        for (test, test_word) in BREADTH_TESTS {
            let search = Search::Breadth(BreadthFirst { test, skip });
            rows.push(Row::new(search, &[skip_word, test_word]));
        }
    }
    for (skip, skip_word) in DEPTH_SKIPS {
        let marks_start = matches!(skip, DepthSkip::All | DepthSkip::Round | DepthSkip::Path);
        for &(forgets_start, start_word) in &DEPTH_STARTS[..1 + usize::from(marks_start)] {
            let rule = Deepening { skip, forgets_start, ..Deepening::default() };
            rows.extend(deepening_rows(rule, [skip_word, start_word]));
        }
    }
    rows
});

/// The rows that a snapshot holds: the library's own searches under each `--repeats`, and the
/// textbook's. Most programs follow one of them, and so are judged with no search at all.
pub fn reviewed_rows() -> impl Iterator<Item = &'static Row> {
    const NAMES: [&str; 8] = [
        "reference",
        "skip-closed",
        "test-on-queueing",
        "test-on-generation",
        "skip-round",
        "skip-path",
        "skip-path last-first",
        "skip-nothing",
    ];
    ROWS.iter().filter(|row| NAMES.contains(&&*row.name()))
}

/// Every way to search with one rule for repeats.
fn deepening_rows(rule: Deepening, rule_words: [Word; 2]) -> Vec<Row> {
    let drops = if matches!(rule.skip, DepthSkip::Nothing | DepthSkip::Expanded) { 1 } else { 2 };
    let mut rows = Vec::new();
    for &(drop, drop_word) in &DEPTH_DROPS[..drops] {
        for (last_first, order_word) in DEPTH_ORDERS {
            for (test, test_word) in DEPTH_TESTS {
                let search = Search::Deepening(Deepening { drop, last_first, test, ..rule });
                let words = [&rule_words[..], &[drop_word, order_word, test_word]].concat();
                rows.push(Row::new(search, &words));
            }
        }
    }
    rows
}

impl Row {
    fn new(search: Search, words: &[Word]) -> Self {
        Self { search, words: words.iter().copied().filter(|&word| word != USUAL).collect() }
    }

    /// The algorithm that it is a way to write.
    pub fn task(&self) -> Task {
        if matches!(self.search, Search::Breadth(_)) { Task::Bfs } else { Task::Ids }
    }

    /// Its name in a snapshot.
    pub fn name(&self) -> String {
        if self.words.is_empty() { "reference".into() } else { self.words.join(" ") }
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
}
