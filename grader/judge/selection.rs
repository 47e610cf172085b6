//! Which cases a run asks for.

use anyhow::Result;
use serde::Serialize;

use super::marks::round;
use crate::collect::Language;
use crate::course::{Course, Puzzle, check_positive};
use crate::model::Task;

/// The command line's choice of cases. The default is the course as it is set.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Selection {
    /// If there are any, only these are run, extras or not.
    pub puzzles: Vec<String>,
    /// Whether the cases that carry no points are run too.
    pub extras: bool,
    /// One limit on CPU time for every case, in place of the course's.
    pub timeout: Option<f64>,
    /// One stage of the exercises, in place of the assignment's two searches.
    pub checkpoint: Option<Task>,
}

/// Each assignment asks for two searches, which share its points evenly.
const SEARCHES: f64 = 2.0;

impl Selection {
    /// Refuses a puzzle that the course lacks, or a time limit that is none.
    pub fn check(&self, course: &Course) -> Result<()> {
        for name in &self.puzzles {
            course.puzzle(name)?;
        }
        self.timeout.map_or(Ok(()), |seconds| check_positive("--timeout", seconds))
    }

    pub(super) fn tasks(&self, language: &Language) -> Vec<Task> {
        match (self.checkpoint, language) {
            (Some(task), _) => vec![task],
            (None, Language::Lisp) => vec![Task::Bfs, Task::Dfs],
            (None, _) => vec![Task::Bfs, Task::Ids],
        }
    }

    pub(super) fn chosen<'a>(&self, course: &'a Course) -> Vec<&'a Puzzle> {
        let is_chosen = |puzzle: &&Puzzle| match &self.puzzles[..] {
            [] => self.extras || !puzzle.is_extra(),
            names => names.contains(&puzzle.name),
        };
        course.puzzles.iter().filter(is_chosen).collect()
    }

    pub(super) fn seconds(&self, course: &Course, puzzle: &Puzzle, task: Task) -> f64 {
        self.timeout.unwrap_or_else(|| puzzle.seconds(task, &course.settings.time))
    }

    /// Whether this is grading proper, and not a look at one part.
    pub(super) fn is_whole(&self) -> bool {
        self.puzzles.is_empty() && self.checkpoint.is_none()
    }
}

impl Course {
    /// The points on offer for these cases, in any language.
    pub fn max_score(&self, selection: &Selection) -> f64 {
        let searches = if selection.checkpoint.is_some() { 1.0 } else { SEARCHES };
        let points = selection.chosen(self).into_iter().map(|puzzle| self.case_points(puzzle));
        round(searches * points.sum::<f64>())
    }

    /// The points on offer for one search on `puzzle`.
    pub(super) fn case_points(&self, puzzle: &Puzzle) -> f64 {
        let weights: f64 = self.puzzles.iter().map(|puzzle| puzzle.weight).sum();
        self.settings.points * puzzle.weight / weights / SEARCHES
    }
}
