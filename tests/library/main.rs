//! The library's board, rules and searches, through its public interface.

#[path = "../common/boards.rs"]
mod boards;
mod figures;
mod properties;
