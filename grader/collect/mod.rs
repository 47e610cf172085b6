//! Finds each student's hand-in in a folder or a download.

mod hand_in;

pub use hand_in::{Attachment, File, HandIn, Language, Student};
