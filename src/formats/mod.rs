//! Puzzle files, read and written.
