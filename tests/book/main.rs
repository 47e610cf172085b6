//! The book builds, its examples run, its links lead somewhere and its figures work.

mod built;
#[path = "../common/mod.rs"]
mod common;
mod examples;
mod pages;
