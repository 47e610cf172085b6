//! The library's board, rules and searches, through its public interface.

#[path = "../common/boards.rs"]
mod boards;
mod errors;
mod figures;
mod properties;
