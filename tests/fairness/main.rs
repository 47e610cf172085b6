//! Correct programs get full marks and mistakes get their own diagnosis, by the real `grader`.

#![cfg(all(feature = "cli", target_os = "linux"))]

#[path = "../common/mod.rs"]
mod common;

mod assignments;
mod calling;
mod class;
mod correct;
mod doubts;
mod findings;
mod graded;
mod kits;
mod machine;
mod mistakes;
mod sample;
