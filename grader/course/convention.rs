//! The ways in which a correct program may count: a search, and what is counted in it.
//!
//! A convention is named by a word for each choice in which it differs from the library's own
//! search, such as `checked skip-path from-1`.

use std::sync::LazyLock;

use super::counting::Counting;
use super::rows::{ROWS, Row, Word};
use super::trial::Search;
use crate::model::Task;

/// The conventions of the pseudocode in Russell and Norvig, when it counts its goal tests.
const EDITIONS: [(Task, &str, &str); 6] = [
    (Task::Bfs, "2nd-edition", "removed skip-closed"),
    (Task::Bfs, "3rd-edition", "checked test-on-queueing"),
    (Task::Bfs, "4th-edition", "checked test-on-generation"),
    (Task::Ids, "2nd-edition", "checked skip-nothing"),
    (Task::Ids, "3rd-edition", "checked skip-nothing"),
    (Task::Ids, "4th-edition", "removed skip-path last-first from-1"),
];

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
            convention.words().all(|word| wanted.contains(&word))
                && convention.words().count() == wanted.len()
        })
    }

    pub fn search(self) -> Search {
        ROWS[self.row].search
    }

    fn words(self) -> impl Iterator<Item = Word> {
        let of_search = ROWS[self.row].words.iter().copied();
        [self.counting.counter.name()]
            .into_iter()
            .chain(of_search)
            .chain(self.counting.adjustments())
    }

    /// The name by which the settings pin it.
    pub fn name(self) -> String {
        self.words().collect::<Vec<_>>().join(" ")
    }

    /// The convention of each edition's pseudocode, with its name.
    pub fn editions(task: Task) -> impl Iterator<Item = (&'static str, Self)> {
        static NAMED: LazyLock<[Option<Convention>; 6]> =
            LazyLock::new(|| EDITIONS.map(|(task, _, words)| Convention::named(task, words)));
        let of_task = EDITIONS.iter().zip(*NAMED).filter(move |((of, ..), _)| *of == task);
        of_task.filter_map(|(&(_, edition, _), convention)| Some((edition, convention?)))
    }
}
