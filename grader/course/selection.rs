//! Which cases a run asks for.

use anyhow::Result;

use super::settings::check_positive;
use super::{Assignment, Course, Puzzle};
use crate::model::Task;

/// The command line's choice of cases. The default is the course as it is set.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Selection {
    /// If there are any, only these are run, extras or not.
    pub puzzles: Vec<String>,
    /// Whether the cases that carry no points are run too.
    pub extras: bool,
    /// One limit on CPU time for every case, in place of the course's.
    pub timeout: Option<f64>,
    /// One stage of the exercises, in place of the assignment's searches.
    pub checkpoint: Option<Task>,
}

impl Selection {
    /// Refuses a puzzle that the course lacks, or a time limit that is none.
    pub fn check(&self, course: &Course) -> Result<()> {
        for name in &self.puzzles {
            course.puzzle(name)?;
        }
        self.timeout.map_or(Ok(()), |seconds| check_positive("--timeout", seconds))
    }

    pub fn tasks(&self, assignment: Assignment) -> Vec<Task> {
        self.checkpoint.map_or_else(|| assignment.searches.into(), |task| vec![task])
    }

    pub fn chosen<'a>(&self, course: &'a Course) -> Vec<&'a Puzzle> {
        let is_chosen = |puzzle: &&Puzzle| match &self.puzzles[..] {
            [] => self.extras || !puzzle.is_extra(),
            names => names.contains(&puzzle.name),
        };
        course.puzzles.iter().filter(is_chosen).collect()
    }

    pub fn seconds(&self, course: &Course, puzzle: &Puzzle, task: Task) -> f64 {
        self.timeout.unwrap_or_else(|| puzzle.seconds(task, &course.settings.time))
    }

    /// Whether this is grading proper, and not a look at one part.
    pub fn is_whole(&self) -> bool {
        self.puzzles.is_empty() && self.checkpoint.is_none()
    }
}

impl Course {
    /// The points on offer for these cases.
    pub fn max_score(&self, selection: &Selection, assignment: Assignment) -> f64 {
        let points = selection.chosen(self).into_iter().map(|it| self.case_points(it, assignment));
        round(selection.tasks(assignment).len() as f64 * points.sum::<f64>())
    }

    /// The points on offer for one search on `puzzle`.
    pub fn case_points(&self, puzzle: &Puzzle, assignment: Assignment) -> f64 {
        let weights: f64 = self.puzzles.iter().map(|puzzle| puzzle.weight).sum();
        self.settings.points * puzzle.weight / weights / assignment.searches.len() as f64
    }
}

/// Points as they are reported: to a hundredth.
pub fn round(points: f64) -> f64 {
    // An empty sum is -0, which would be printed with its sign.
    (points * 100.0).round() / 100.0 + 0.0
}
