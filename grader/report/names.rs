//! The files in an output folder.

pub const CLASS_PAGE: &str = "index.html";
pub const GRADES_CSV: &str = "grades.csv";
pub const GRADES_JSON: &str = "grades.json";
pub const GRADEBOOK: &str = "gradebook.csv";
pub const SHEET: &str = "instructor.csv";
