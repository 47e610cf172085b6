//! Running hand-ins: each language, each guard, and each limit.
//!
//! The grader is a binary, so its `run` stage is compiled into this crate and called directly.

#[allow(dead_code, reason = "only hand-ins are needed")]
#[path = "../../grader/collect/hand_in.rs"]
mod collect;
#[path = "../common/mod.rs"]
mod common;
#[allow(dead_code, reason = "the grader uses the rest")]
#[path = "../../grader/run/mod.rs"]
mod run;

mod bench;
mod compiled;
#[cfg(target_os = "linux")]
mod confinement;
#[cfg(target_os = "linux")]
mod faults;
#[cfg(target_os = "linux")]
mod limits;
mod lisp;
#[cfg(target_os = "linux")]
mod processes;
mod python;
mod state;
