//! Turns answers into marks and a diagnosis.

mod grade;

pub use grade::{Case, Diagnosis, Grade, Paths, Standing, Verdict};
