//! Running hand-ins: each language, each guard, and each limit.
//!
//! The grader is a binary, so its `run` stage is compiled into this crate and called directly.

#[path = "../common/mod.rs"]
mod common;
#[allow(dead_code, reason = "only the settings of running are needed")]
#[path = "../../grader/course/run_settings.rs"]
mod course;
#[allow(dead_code, unused_imports, reason = "the grader uses the rest")]
#[path = "../../grader/model/mod.rs"]
mod model;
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
