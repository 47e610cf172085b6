//! Every sentence about a hand-in. The other stages say what happened in types, and this says it
//! in English. Nothing reads these words back.

mod exhibits;
mod files;
mod findings;
mod flaws;
mod holds;
mod running;

pub use exhibits::exhibit;
pub use files::{download_note, remark, trouble};
pub use findings::{
    advice, convention, copy_of, cost, counting, finding, headline, sentence, title,
};
pub use flaws::feedback;
pub use holds::hold_reason;
