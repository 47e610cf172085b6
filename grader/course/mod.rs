//! A course: its settings, its puzzles and their snapshots.
//!
//! Opening one reads it and checks it. Whatever is wrong with it stops the run, so it can never
//! cost a student marks.

mod assignment;
mod convention;
mod counting;
mod digest;
mod expected;
mod files;
mod own;
mod prices;
mod puzzle;
mod report_settings;
mod rows;
mod rulings;
mod run_settings;
mod selection;
mod settings;
mod snapshot;
#[cfg(test)]
mod tests;
mod trial;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use anyhow::{Context, Result, anyhow, ensure};
use rush_hour::Board;

pub use assignment::Assignment;
pub use convention::Convention;
pub use counting::Counting;
pub use digest::digest;
pub use expected::{Expected, MOST_NODES};
use files::{Files, SETTINGS, snapshot_path};
pub use own::{init, write_pending_snapshots};
pub use prices::Marking;
pub use puzzle::Puzzle;
use puzzle::no_points_notice;
pub use report_settings::ReportSettings;
pub use rows::ROWS;
pub use rulings::{Ruling, group};
pub use run_settings::{Lisp, OtherLanguage, RunSettings, words};
pub use selection::{Selection, round};
pub use settings::{Settings, Shares};
use snapshot::Snapshot;
pub use trial::{BUDGET, Figures, Listed, MAX_LIMIT, Order, Search, Trial};

type Trials = HashMap<(String, Search, Order), Arc<OnceLock<Option<Arc<Trial>>>>>;

/// Everything that a class is graded by.
#[derive(Debug)]
pub struct Course {
    pub settings: Settings,
    /// Those with points and then the extras, each from easy to hard.
    pub puzzles: Vec<Puzzle>,
    /// The boards with no goal car, which a program may load but is never asked to solve.
    pub debugging_boards: Vec<(String, Board)>,
    /// A sentence for each puzzle that gets no points though the settings do not say so.
    pub notices: Vec<String>,
    dir: Option<PathBuf>,
    files: Files,
    /// The mistakes that were reproduced so far. A class makes the same ones again and again.
    trials: Mutex<Trials>,
}

impl Course {
    /// The course in `dir`, else the current folder if that is one, else the built-in copy.
    pub fn open(dir: Option<&Path>) -> Result<Self> {
        let here = Path::new(".");
        let is_course = || {
            let has = |name| here.join(name).exists();
            // A course that lost its settings must not silently become the built-in one.
            has(SETTINGS) || (has("puzzles") && has("expected"))
        };
        match dir.or_else(|| is_course().then_some(here)) {
            Some(dir) => Self::new(Files::read(dir)?, Some(dir.into()))
                .with_context(|| format!("the course in {} cannot be used", dir.display())),
            None => {
                Self::new(Files::built_in(), None).context("the built-in course cannot be used")
            }
        }
    }

    fn new(files: Files, dir: Option<PathBuf>) -> Result<Self> {
        let text = files.text(SETTINGS).unwrap_or_default();
        let settings = Settings::parse(&text).context(SETTINGS)?;
        let keys: toml::Table = text.parse()?;
        // An emptied file would otherwise change every weight without a word.
        ensure!(keys.contains_key("format"), "{SETTINGS} must begin with `format = 1`");
        let (mut puzzles, mut debugging_boards, mut notices) = (Vec::new(), Vec::new(), Vec::new());
        for (name, board) in files.boards()? {
            let text = files.text(&snapshot_path(&name));
            let snapshot = text.as_deref().context("is missing");
            let snapshot = snapshot.and_then(|text| Snapshot::read(text, &board));
            let snapshot = snapshot.map_err(|fault| unusable(&name, &fault, dir.as_deref()))?;
            let expected = Expected::new(&board, &snapshot);
            notices.extend(no_points_notice(&name, &board, &expected, &settings));
            match board.goal() {
                Some(_) => puzzles.push(Puzzle::new(name, board, expected, &settings)),
                None => debugging_boards.push((name, board)),
            }
        }
        puzzles.sort_by_key(|Puzzle { weight, hard, expected, .. }| {
            (*weight == 0.0, *hard, expected.steps().unwrap_or(usize::MAX), expected.reachable)
        });
        let trials = Mutex::default();
        let course = Self { settings, puzzles, debugging_boards, notices, dir, files, trials };
        course.check_cases().context(SETTINGS)?;
        course.check_searches()?;
        Ok(course)
    }

    fn check_cases(&self) -> Result<()> {
        for (name, listed) in &self.settings.puzzles {
            let is_left_out = self.debugging_boards.iter().any(|(board, _)| board == name)
                && listed.weight == Some(0.0);
            if !is_left_out {
                self.puzzle(name)?;
            }
        }
        ensure!(self.puzzles.iter().any(|it| !it.is_extra()), "no puzzle carries points");
        Ok(())
    }

    /// The extras are spared: they are the slow ones, and decide no mark.
    fn check_searches(&self) -> Result<()> {
        let fault = || anyhow!("has a path or a count that this grader's own search does not give");
        match self.puzzles.iter().find(|it| !it.is_extra() && !it.expected.is_reproducible()) {
            Some(puzzle) => Err(unusable(&puzzle.name, &fault(), self.dir())),
            None => Ok(()),
        }
    }

    /// The puzzle with this name, or an error that lists those that there are.
    pub fn puzzle(&self, name: &str) -> Result<&Puzzle> {
        self.puzzles.iter().find(|puzzle| puzzle.name == name).ok_or_else(|| {
            if self.debugging_boards.iter().any(|(board, _)| board == name) {
                return anyhow!("{name} has no goal car, so it cannot be a case");
            }
            let names: Vec<&str> = self.puzzles.iter().map(|puzzle| &*puzzle.name).collect();
            anyhow!("the course has no puzzle {name:?}; it has {}", names.join(", "))
        })
    }

    /// Its folder, unless it is the built-in copy.
    pub fn dir(&self) -> Option<&Path> {
        self.dir.as_deref()
    }

    /// Every board by name, for a hand-in that loads one of its own accord.
    pub fn boards(&self) -> Vec<(String, Board)> {
        let puzzles = self.puzzles.iter().map(|puzzle| (puzzle.name.clone(), puzzle.board.clone()));
        puzzles.chain(self.debugging_boards.iter().cloned()).collect()
    }

    /// The settings, puzzles and snapshots, by their paths inside the course.
    pub fn files(&self) -> &[(String, Vec<u8>)] {
        &self.files.0
    }

    /// What `search` does on one of the course's puzzles, unless that is too costly.
    pub fn trial(&self, puzzle: &Puzzle, search: Search, order: Order) -> Option<Arc<Trial>> {
        let key = (puzzle.name.clone(), search, order);
        let lock = || self.trials.lock().unwrap_or_else(PoisonError::into_inner);
        let slot = Arc::clone(lock().entry(key).or_default());
        slot.get_or_init(|| search.trial(&puzzle.board, order).map(Arc::new)).clone()
    }
}

/// Says what is wrong with a puzzle's snapshot, and what to do about it.
fn unusable(puzzle: &str, fault: &anyhow::Error, dir: Option<&Path>) -> anyhow::Error {
    let path = snapshot_path(puzzle);
    let remedy = match dir {
        Some(dir) if dir.join(format!("{path}.new")).exists() => {
            "A new one waits: run `cargo insta review` in the course's folder"
        }
        Some(_) => "In the course's folder, run `grader snapshot` and then `cargo insta review`",
        None => "Run `cargo insta test` and `cargo insta review`, and build the grader again",
    };
    anyhow!("the snapshot {path} {fault:#}. {remedy}")
}
