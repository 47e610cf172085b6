//! What a working folder holds when a case begins.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use rush_hour::Board;
use rush_hour::formats::{self, Format};

use crate::model::HandIn;

/// One file's content.
#[derive(Clone, Debug, Eq)]
pub struct Content {
    pub bytes: Arc<[u8]>,
    pub executable: bool,
}

impl PartialEq for Content {
    fn eq(&self, other: &Self) -> bool {
        let same = Arc::ptr_eq(&self.bytes, &other.bytes) || self.bytes == other.bytes;
        same && self.executable == other.executable
    }
}

impl From<String> for Content {
    fn from(text: String) -> Self {
        Self { bytes: text.into_bytes().into(), executable: false }
    }
}

/// Files by their paths, which have `/` between their parts.
pub type Plan = BTreeMap<String, Content>;

/// The course's boards, under each name by which students know them.
pub fn boards(boards: &[(String, Board)], format: Format) -> Plan {
    let mut plan = Plan::new();
    for (name, board) in boards {
        let content = Content::from(formats::write(board, name, format));
        for ending in [".text", ".txt", ""] {
            plan.insert(format!("{name}{ending}"), content.clone());
        }
    }
    plan
}

/// A hand-in's files, with the course's boards in place of the student's own, in any folder.
/// Files with one of the `source` extensions become plain UTF-8 with Unix line ends.
pub fn with_boards(hand_in: &HandIn, source: &[&str], boards: &Plan) -> Plan {
    let mut plan = Plan::new();
    for file in &hand_in.files {
        let content = if has_extension(&file.path, source) {
            formats::decode(&file.bytes).replace("\r\n", "\n").replace('\r', "\n").into()
        } else if let Some(board) = file.path.rsplit('/').next().and_then(|name| boards.get(name)) {
            board.clone()
        } else {
            Content { bytes: file.bytes.as_slice().into(), executable: false }
        };
        add(&mut plan, &file.path, content);
    }
    for (name, content) in boards.iter().filter(|(name, _)| **name != hand_in.entry) {
        add(&mut plan, name, content.clone());
    }
    plan
}

/// Adds a file, unless a folder has its name. A file with the name of one of its folders goes.
pub fn add(plan: &mut Plan, path: &str, content: Content) {
    if inside(plan, path).is_none() {
        for (end, _) in path.match_indices('/') {
            plan.remove(&path[..end]);
        }
        plan.insert(path.into(), content);
    }
}

/// `plan`, with the puzzle that is asked in place of whatever had its name.
pub fn with_puzzle<'a>(plan: &'a Plan, file: &str, text: String) -> Cow<'a, Plan> {
    if plan.get(file).is_some_and(|content| *content.bytes == *text.as_bytes()) {
        return Cow::Borrowed(plan);
    }
    let mut plan = plan.clone();
    while let Some(path) = inside(&plan, file).cloned() {
        plan.remove(&path);
    }
    plan.insert(file.into(), text.into());
    Cow::Owned(plan)
}

/// The first file in `folder`, if there is such a folder.
pub fn inside<'a>(plan: &'a Plan, folder: &str) -> Option<&'a String> {
    let prefix = format!("{folder}/");
    let (path, _) = plan.range(prefix.clone()..).next()?;
    path.starts_with(&prefix).then_some(path)
}

/// Whether `path` ends in one of these extensions, in any letter case.
pub fn has_extension(path: &str, extensions: &[&str]) -> bool {
    let extension = Path::new(path).extension().unwrap_or_default();
    extensions.iter().any(|known| extension.eq_ignore_ascii_case(known))
}
