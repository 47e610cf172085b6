//! The types that pass between the stages. They import none of them, and hold none of our words.

mod answer;
mod fault;
mod hand_in;
mod question;

pub use answer::*;
pub use fault::*;
pub use hand_in::*;
pub use question::*;
