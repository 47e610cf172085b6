//! Whatever form a class arrives in, everyone is found, with the files that they handed in.

#![cfg(target_os = "linux")]

mod archives;
mod bad_directories;
#[path = "../common/mod.rs"]
mod common;
#[path = "../pipeline/desk.rs"]
mod desk;
mod layouts;
mod platforms;
mod programs;
