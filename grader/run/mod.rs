//! Runs a hand-in, confined and within its limits.
//!
//! A [`Runner`] serves a whole class. It lends each [`Program`] a *worker*: a working folder, the
//! confinement around it and, for Python and Lisp, an interpreter that is already warm.

mod compiled;
mod interpreted;
mod java;
mod limits;
mod lisp;
mod plan;
mod platform;
mod program;
mod python;
mod pythons;
mod runner;
mod runtime;
mod scratch;
mod tidy;
mod workers;
mod workspace;

pub use program::Program;
pub use runner::Runner;
