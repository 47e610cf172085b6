//! Tells a class from one hand-in alone, and finds either inside its wrapping.
//!
//! Where a layout could be read both ways, the reading is taken that cannot lose a student:
//! they get a row of their own, or are held with the reason.

use super::archive::{self, Budget};
use super::limits::{CLASS_BYTES, FILE_BYTES, NESTED_ARCHIVES};
use super::mentions::Mentions;
use super::node::Node;
use super::programs::{Kinds, MANIFEST};
use super::{choose, listing, names, platforms};
use crate::model::{DownloadNote, Unusable};

/// Folders that are a part of a project, and no student's name.
const PROJECT_FOLDERS: &str = "src source code examples tests benches target old backup";
/// Words in the name of a folder that holds a class.
const CLASS_WORDS: &str = "submissions download export class students section handins";

/// What the instructor or the student pointed at.
pub enum Layout {
    /// One hand-in with these parts.
    Alone(Vec<Node>),
    /// The files and folders of a class.
    Class(Vec<Node>),
}

/// The layout of a folder or an archive.
pub fn of(root: &Node, kinds: &Kinds, notes: &mut Vec<DownloadNote>) -> Result<Layout, Unusable> {
    let nodes = inside(root)?;
    if is_alone(&nodes, kinds) {
        notes.extend(possible_classmates(&nodes, kinds));
        return Ok(Layout::Alone(vec![root.clone()]));
    }
    let nodes = unwrapped(&nodes, root.is_archive(), kinds).unwrap_or(nodes);
    if is_download(&nodes, kinds) {
        return Ok(Layout::Class(nodes));
    }
    let opened = |node: Node| download_in(&node, kinds).unwrap_or_else(|| vec![node]);
    Ok(Layout::Class(nodes.into_iter().flat_map(opened).collect()))
}

/// What is in a download that lies among other hand-ins, such as those that came by email.
fn download_in(node: &Node, kinds: &Kinds) -> Option<Vec<Node>> {
    // No platform makes a tar archive, and to look into one is to unpack it.
    let may_be = node.is_folder() || names::has_extension(&node.name, ".zip");
    let nodes = may_be.then(|| inside(node).ok())??;
    let mut rest = nodes.clone();
    let pieces = platforms::claim(&mut rest, &mut Vec::new());
    let has_several = pieces.iter().any(|piece| piece.owner != pieces[0].owner);
    let is_all = has_several && rest.iter().all(|node| is_clutter(node, kinds));
    (is_all && is_download(&nodes, kinds)).then_some(nodes)
}

/// The class inside the only folder or archive among `nodes`, unless that is one student's.
fn unwrapped(nodes: &[Node], mut is_wrapping: bool, kinds: &Kinds) -> Option<Vec<Node>> {
    let mut nodes = nodes.to_vec();
    for _ in 0..NESTED_ARCHIVES {
        let mut solid = nodes.iter().filter(|node| !is_clutter(node, kinds));
        let (Some(only), None) = (solid.next(), solid.next()) else { return None };
        if is_download(std::slice::from_ref(only), kinds) {
            return None;
        }
        let name = names::letters(&only.name);
        is_wrapping |= CLASS_WORDS.split(' ').any(|word| name.contains(word));
        nodes = inside(only).ok()?;
        // Two programs may be one student's two tries, unless the wrapping says otherwise.
        let needed = if is_wrapping { 2 } else { 3 };
        let holders = || nodes.iter().filter(|node| holds_program(node, kinds));
        let is_class = || holders().nth(needed - 1).is_some() && !is_alone(&nodes, kinds);
        if is_download(&nodes, kinds) || is_class() {
            return Some(nodes);
        }
    }
    None
}

fn inside(node: &Node) -> Result<Vec<Node>, Unusable> {
    match node.is_archive() {
        true => archive::open(node, &mut Budget::new(CLASS_BYTES))?.children(),
        false => node.children(),
    }
}

fn is_alone(nodes: &[Node], kinds: &Kinds) -> bool {
    let is_named = |node: &Node| !node.is_folder() && kinds.by_name(&node.name).is_some();
    let has_named = nodes.iter().any(is_named);
    let mut boxes = nodes.iter().filter(|node| node.is_folder() || node.is_archive());
    if boxes.any(|node| !is_part(node) && holds_program(node, kinds)) || is_download(nodes, kinds) {
        return false;
    }
    let sources = || nodes.iter().filter(|node| node.is_file() && kinds.is_source(&node.name));
    let mut programs = sources().filter(|node| !is_named(node) && is_program(node, kinds));
    if has_named {
        // One more program is the student's own test; several more are classmates.
        let game = |node: &&Node| !names::letters(&node.name).contains("rushhour");
        return programs.filter(game).nth(1).is_none() || nodes.iter().any(|n| n.name == MANIFEST);
    }
    match (programs.next(), programs.next()) {
        (None, _) => nodes.iter().any(|node| is_part(node) && holds_program(node, kinds)),
        (Some(only), None) => {
            let parts = with_helpers(only, nodes, kinds).len();
            parts > 1 && parts == sources().count()
        }
        (Some(_), Some(_)) => false,
    }
}

fn is_part(node: &Node) -> bool {
    let is_common = PROJECT_FOLDERS.split(' ').any(|name| node.name.eq_ignore_ascii_case(name));
    node.is_folder() && is_common || node.is_aside()
}

/// Names what would have been a student, had these nodes been taken for a class.
fn possible_classmates(nodes: &[Node], kinds: &Kinds) -> Option<DownloadNote> {
    let could_be = |node: &&Node| match node.is_folder() || node.is_archive() {
        true => !is_part(node),
        false => kinds.by_name(&node.name).is_none() && is_program(node, kinds),
    };
    let names: Vec<_> = nodes.iter().filter(could_be).map(|node| node.name.clone()).collect();
    (!names.is_empty()).then_some(DownloadNote::OneHandIn(names))
}

/// A program, and the source files among `beside` that it speaks of, or that those speak of.
pub fn with_helpers(program: &Node, beside: &[Node], kinds: &Kinds) -> Vec<Node> {
    let mut parts = vec![program.clone()];
    let is_helper = |node: &&Node| {
        node.is_file() && kinds.is_source(&node.name) && kinds.by_name(&node.name).is_none()
    };
    let mut unclaimed: Vec<_> =
        beside.iter().filter(is_helper).filter(|node| node.name != program.name).collect();
    let mut mentions = Mentions::default();
    let mut read = 0;
    while let Some(part) = parts.get(read) {
        mentions.add(&part.read(FILE_BYTES).unwrap_or_default());
        read += 1;
        // A file with a program of its own is a classmate's, even if a comment thanks them.
        let is_claimed =
            |node: &mut &Node| mentions.has(names::stem(&node.name)) && !is_program(node, kinds);
        parts.extend(unclaimed.extract_if(.., is_claimed).cloned());
    }
    parts
}

fn is_program(file: &Node, kinds: &Kinds) -> bool {
    kinds.by_content(file).is_some()
}

fn holds_program(node: &Node, kinds: &Kinds) -> bool {
    !choose::candidates(&listing::list(std::slice::from_ref(node)), kinds).is_empty()
}

/// A student's own `runs_2015_09_18.txt` could pass for one of Canvas's names.
fn is_download(nodes: &[Node], kinds: &Kinds) -> bool {
    let is_work = |node: Node| node.is_folder() || node.is_archive() || kinds.is_source(&node.name);
    let pieces = platforms::claim(&mut nodes.to_vec(), &mut Vec::new());
    pieces.into_iter().filter_map(|piece| piece.node).any(is_work)
}

fn is_clutter(node: &Node, kinds: &Kinds) -> bool {
    match node.is_folder() {
        true => node.is_aside(),
        false => names::is_paperwork(&node.name) && !kinds.is_source(&node.name),
    }
}
