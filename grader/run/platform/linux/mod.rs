//! Confinement and supervision on Linux.

mod files;
mod group;
mod meter;
mod rules;
mod sandbox;
mod server;
mod syscalls;

pub use files::*;
pub use meter::kills_for_memory;
pub use rules::blame_kernel;
pub use sandbox::{Sandbox, check, needed_variables};
pub use server::Server;
