//! The course's settings for what goes into a total.

use serde::Deserialize;

/// The `[report]` table.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ReportSettings {
    /// The points that the instructor gives by hand, on top of the program's.
    pub essay_points: f64,
    /// How much of what a late submission earned is taken off.
    pub late_penalty_percent: f64,
    /// The title of the gradebook's column, where it has several.
    pub gradebook_column: Option<String>,
    /// Whether to scale totals to a column that is out of some other number of points.
    pub scale_to_gradebook: bool,
}

impl Default for ReportSettings {
    fn default() -> Self {
        Self {
            essay_points: 20.0,
            late_penalty_percent: 0.0,
            gradebook_column: None,
            scale_to_gradebook: false,
        }
    }
}

impl ReportSettings {
    /// Says which value is out of range, if one is.
    pub fn check(&self) -> Result<(), String> {
        let Self { essay_points, late_penalty_percent, .. } = self;
        if !(0.0..f64::INFINITY).contains(essay_points) {
            return Err(format!("essay_points is {essay_points}, but must be 0 or more"));
        }
        if !(0.0..=100.0).contains(late_penalty_percent) {
            return Err(format!(
                "late_penalty_percent is {late_penalty_percent}, but must be from 0 to 100"
            ));
        }
        Ok(())
    }
}
