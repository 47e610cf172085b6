//! Every sentence about a hand-in. The other stages say what happened in types, and this says it
//! in English. Nothing reads these words back.

mod files;
mod findings;
mod flaws;
mod holds;
mod running;

pub use files::{download_note, remark, trouble};
pub use findings::{advice, convention, copy_of, title};
pub use flaws::feedback;
pub use holds::hold_reason;
