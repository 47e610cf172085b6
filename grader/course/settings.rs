//! `course.toml`. The copy at the top of the repository explains each key.

use std::collections::BTreeMap;

use anyhow::{Context, Result, anyhow, ensure};
use serde::Deserialize;

use super::assignment::Assignments;
use super::convention::Convention;
use super::prices::{Marking, Prices};
use super::report_settings::ReportSettings;
use super::rulings::Rulings;
use super::run_settings::RunSettings;
use crate::model::Task;

const FORMAT: u32 = 1;

/// Everything that an instructor decides. A key that is left out has its default.
#[derive(Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    format: u32,
    /// What the program is marked out of.
    pub points: f64,
    /// The weight of a puzzle that is fit for points and is given none.
    pub default_weight: f64,
    /// How many generated puzzles each hand-in gets.
    pub unseen_puzzles: u8,
    pub assignments: Assignments,
    pub marking: Marking,
    pub prices: Prices,
    pub shares: Shares,
    pub time: Time,
    pub puzzles: BTreeMap<String, PuzzleSettings>,
    conventions: Pins,
    pub report: ReportSettings,
    pub run: RunSettings,
    /// What becomes of each group of unexplained counts.
    pub groups: Rulings,
}

/// How a case's points are divided.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Shares {
    pub legal: f64,
    pub shortest: f64,
    pub order: f64,
    pub count: f64,
    pub shape_penalty_percent: f64,
}

/// What the limits on CPU time are worked out from, in seconds.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Time {
    pub base: f64,
    pub per_state: f64,
    pub per_node: f64,
    pub most: f64,
    pub extra: f64,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PuzzleSettings {
    pub weight: Option<f64>,
    pub seconds: Option<f64>,
    pub hard: bool,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Pins {
    bfs: Option<String>,
    ids: Option<String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            format: FORMAT,
            points: 80.0,
            default_weight: 5.0,
            unseen_puzzles: 2,
            assignments: Assignments::default(),
            marking: Marking::default(),
            prices: Prices::default(),
            shares: Shares::default(),
            time: Time::default(),
            puzzles: BTreeMap::new(),
            conventions: Pins::default(),
            report: ReportSettings::default(),
            run: RunSettings::default(),
            groups: Rulings::default(),
        }
    }
}

impl Default for Shares {
    fn default() -> Self {
        Self { legal: 4.0, shortest: 2.0, order: 2.0, count: 2.0, shape_penalty_percent: 10.0 }
    }
}

impl Default for Time {
    fn default() -> Self {
        Self { base: 2.0, per_state: 0.05, per_node: 0.0012, most: 60.0, extra: 10.0 }
    }
}

impl Shares {
    pub fn sum(&self) -> f64 {
        self.legal + self.shortest + self.order + self.count
    }
}

impl Settings {
    /// Reads and checks the text of `course.toml`.
    pub fn parse(text: &str) -> Result<Self> {
        let settings: Self = toml::from_str(text)?;
        settings.check()?;
        Ok(settings)
    }

    /// The convention that the instructor insists on for `task`, if any.
    pub fn pinned(&self, task: Task) -> Option<Convention> {
        Convention::named(task, self.conventions.name(task)?)
    }

    fn check(&self) -> Result<()> {
        let Self { format, shares, time, .. } = self;
        ensure!(*format == FORMAT, "format is {format}, but this grader reads format {FORMAT}");
        check_positive("points", self.points)?;
        check_positive("time.base", time.base)?;
        check_positive("time.most", time.most)?;
        check_positive("time.extra", time.extra)?;
        for (key, value) in [
            ("default_weight", self.default_weight),
            ("shares.legal", shares.legal),
            ("shares.shortest", shares.shortest),
            ("shares.order", shares.order),
            ("shares.count", shares.count),
            ("time.per_state", time.per_state),
            ("time.per_node", time.per_node),
        ] {
            check_not_negative(key, value)?;
        }
        check_positive("the sum of the shares", shares.sum())?;
        let penalty = shares.shape_penalty_percent;
        ensure!(
            (0.0..=100.0).contains(&penalty),
            "shares.shape_penalty_percent is {penalty}, but must be from 0 to 100"
        );
        for (name, puzzle) in &self.puzzles {
            check_not_negative(&format!("the weight of {name}"), puzzle.weight.unwrap_or(0.0))?;
            check_positive(&format!("the time limit of {name}"), puzzle.seconds.unwrap_or(1.0))?;
        }
        self.prices.check()?;
        self.groups.check()?;
        self.assignments.check()?;
        self.conventions.check()?;
        self.report.check().and(self.run.check()).map_err(|why| anyhow!(why))
    }
}

impl Pins {
    fn name(&self, task: Task) -> Option<&str> {
        match task {
            Task::Bfs => self.bfs.as_deref(),
            Task::Ids => self.ids.as_deref(),
            _ => None,
        }
    }

    fn check(&self) -> Result<()> {
        for (task, key) in [(Task::Bfs, "bfs"), (Task::Ids, "ids")] {
            let Some(name) = self.name(task) else { continue };
            Convention::named(task, name).with_context(|| {
                format!(
                    "conventions.{key} is {name:?}, which is no convention of {key}. Copy a name \
                     from a report, such as \"checked\", or give an edition, such as \"3rd-edition\""
                )
            })?;
        }
        Ok(())
    }
}

/// The largest number that a setting may be. Sums of such numbers stay exact enough for marks.
const LARGEST: f64 = 1e6;

/// Checks a time limit or a number of points.
pub fn check_positive(key: &str, value: f64) -> Result<()> {
    ensure!(value > 0.0, "{key} is {value}, but must be more than 0");
    check_not_negative(key, value)
}

fn check_not_negative(key: &str, value: f64) -> Result<()> {
    ensure!((0.0..=LARGEST).contains(&value), "{key} is {value}, but must be from 0 to {LARGEST}");
    Ok(())
}
