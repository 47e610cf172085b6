//! The `[prices]` table: what one mistake costs, in percent of the points on offer.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use serde::Deserialize;

use crate::model::Area;

/// What a score is worked out from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Marking {
    /// Each mistake costs its price, once.
    #[default]
    Mistakes,
    /// Each case earns what it earns.
    Cases,
}

/// A price for every area. One that the settings leave out has its default.
#[derive(Debug, Deserialize)]
#[serde(from = "BTreeMap<Area, f64>")]
pub struct Prices(BTreeMap<Area, f64>);

impl Default for Prices {
    fn default() -> Self {
        use Area::*;
        let dear = [Load, Moves, Apply, Goal, Search].map(|area| (area, 20.0));
        let others = [(Repeats, 15.0), (Answer, 15.0), (Start, 10.0), (Order, 10.0), (Count, 10.0)];
        Self(dear.into_iter().chain(others).collect())
    }
}

impl From<BTreeMap<Area, f64>> for Prices {
    fn from(set: BTreeMap<Area, f64>) -> Self {
        Self(Self::default().0.into_iter().chain(set).collect())
    }
}

impl Prices {
    pub fn percent(&self, area: Area) -> f64 {
        self.0[&area]
    }

    pub fn check(&self) -> Result<()> {
        for (area, percent) in &self.0 {
            let area = format!("{area:?}").to_lowercase();
            ensure!(
                (0.0..=100.0).contains(percent),
                "prices.{area} is {percent}, but must be from 0 to 100"
            );
        }
        Ok(())
    }
}
