//! The types that pass between the stages. They import none of them, and hold none of our words:
//! any text in them is a name, or what a program or the system said.
//!
//! | Stage | Takes | Gives |
//! |---|---|---|
//! | `collect` | a download | a [`HandIn`] for each [`Student`] |
//! | `judge` | the [`Answers`] so far | a [`Judgement`]: more [`Question`]s, or a [`Grade`] |
//! | `run` | a [`Question`] | an [`Answer`], or a [`Fault`] |
//! | `report` | a [`Record`] for each student | pages, sheets and JSON |

mod answer;
mod fault;
mod files;
mod flaw;
mod grade;
mod hand_in;
mod hold;
mod mistake;
mod question;
mod trace;

pub use answer::*;
pub use fault::*;
pub use files::*;
pub use flaw::*;
pub use grade::*;
pub use hand_in::*;
pub use hold::*;
pub use mistake::*;
pub use question::*;
pub use trace::*;
