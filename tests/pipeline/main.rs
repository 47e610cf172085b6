//! The grader as a whole: its commands, and that no work and no grade is lost.

#![cfg(target_os = "linux")]

mod commands;
#[path = "../common/mod.rs"]
mod common;
mod desk;
mod gradescope;
mod partial;
mod progress;
mod released;
mod stages;
mod stress;
