//! How much of a hand-in is looked at. The manual's page on downloads states each of these.

/// A megabyte, as the messages count it.
pub const MB: u64 = 1 << 20;
/// The largest file that is copied for a program.
pub const FILE_BYTES: u64 = 2 * MB;
/// The most that is copied for one program.
pub const HAND_IN_BYTES: u64 = 8 * MB;
/// The most files that are copied for one program.
pub const HAND_IN_FILES: usize = 500;
/// After this many names, shallowest first, no further folder of a hand-in is opened.
pub const NAMES: usize = 10_000;
/// The most that one student's archives may unpack to, together.
pub const UNPACKED_BYTES: u64 = 256 * MB;
/// How many archives may lie one inside another.
pub const NESTED_ARCHIVES: usize = 4;
/// The most that the download of a whole class may unpack to.
pub const CLASS_BYTES: u64 = 16 * 1024 * MB;
/// The largest list of who handed in what.
pub const METADATA_BYTES: u64 = 64 * MB;
