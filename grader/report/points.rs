//! Points as people write them: `80`, not `80.0`, and `17,5` as well as `17.5`.

use std::fmt;

use serde::{Serialize, Serializer};

/// A number of points. It is shown to two decimal places at most, as the platforms keep it.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Points(pub f64);

impl Points {
    /// To the nearest hundredth. Adding zero turns -0 into 0.
    pub fn rounded(points: f64) -> Self {
        Self((points * 100.0).round() / 100.0 + 0.0)
    }

    /// Zero or more, with a decimal point or comma. A comma before three digits may mark thousands,
    /// so that is not read.
    pub fn parse(text: &str) -> Option<Self> {
        let thousands = text.split_once(',').is_some_and(|(_, rest)| rest.len() == 3);
        let number = text.replace(',', ".").parse().ok()?;
        ((0.0..f64::INFINITY).contains(&number) && !thousands).then_some(Self(number))
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Self::rounded(self.0).0.fmt(f)
    }
}

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.fract() == 0.0 {
            serializer.serialize_i64(self.0 as i64)
        } else {
            serializer.serialize_f64(self.0)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Points;

    #[test]
    fn either_decimal_mark_is_read_and_nothing_doubtful_is() {
        for (text, points) in [("1.8E+01", 18.0), ("17.5", 17.5), ("17,5", 17.5), ("100,00", 100.0)]
        {
            assert_eq!(Points::parse(text), Some(Points(points)));
        }
        for text in ["", "-1", "1e999", "NaN", "inf", "18/20", "90%", "1,000", "1.2.3", "."] {
            assert_eq!(Points::parse(text), None, "{text}");
        }
    }

    #[test]
    fn whole_points_have_no_fraction() {
        let points = [Points(80.0), Points(-0.0), Points(2.5)];
        assert_eq!(serde_json::to_string(&points).unwrap(), "[80,0,2.5]");
        assert_eq!(format!("{} {} {}", points[0], points[1], Points(20.0 / 3.0)), "80 0 6.67");
    }
}
