//! Runs a hand-in, confined and within its limits.

mod outcome;

pub use outcome::{Ending, Fault, LispAnswer, Request, Run, Task};
