//! Makes sense of a trace: finds the boards in its values (`layout`, `run`), what each function is
//! for (`roles`), and the way that the search went (`walk`). It finds no fault.

mod layout;
mod picture;
mod roles;
mod run;
mod walk;

pub use layout::{Layout, numbers, pair};
pub use picture::{Picture, Spot, spot};
pub use roles::{Edge, Roles, is_truth};
pub use run::{Id, Run, START, Step, distinct};
pub use walk::Walk;
