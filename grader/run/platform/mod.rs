//! Everything that depends on the operating system, and all of the grader's `unsafe` code.
//!
//! Linux confines and supervises. Elsewhere, trusted code runs against the clock on the wall.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "linux")]
pub use linux::*;

// It is built for Linux's tests too, so that it cannot go stale unnoticed.
#[cfg(any(test, not(target_os = "linux")))]
#[cfg_attr(target_os = "linux", allow(dead_code))]
mod portable;
#[cfg(not(target_os = "linux"))]
pub use portable::*;

use crate::model::Stop;

/// How a hand-in is kept from the rest of the machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Confinement {
    /// By Landlock and seccomp.
    Full,
    /// By seccomp, and by running as the user `nobody`.
    Stranger,
    /// Not at all. Its limits still hold.
    None,
}

/// What a driver replied to one request, and how that phase ended.
pub struct Exchange {
    pub replies: Vec<u8>,
    pub stop: Stop,
}
