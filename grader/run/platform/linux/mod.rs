//! Confinement and supervision on Linux.

mod files;
mod group;
mod meter;
mod rules;
mod sandbox;
mod server;
mod suspend;
mod syscalls;

pub use files::*;
pub use meter::kills_for_memory;
pub use sandbox::{Sandbox, check, inherited_limit, needed_variables};
pub use server::Server;
