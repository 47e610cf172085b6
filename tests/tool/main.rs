//! The `rush-hour` command, and the parts of the library that it calls.

#[path = "../common/boards.rs"]
mod boards;
#[path = "../common/mod.rs"]
mod common;

mod command;
mod generating;
mod public;
mod reading;
mod round_trip;
mod searches;
