//! Lists everything that one student handed in, with archives opened where they lie.

use std::collections::VecDeque;

use super::archive::{self, Budget};
use super::limits::{NAMES, NESTED_ARCHIVES, UNPACKED_BYTES};
use super::node::{Body, Node};
use crate::model::{Trouble, Unusable};

/// A file, or something that could not be opened.
#[derive(Clone)]
pub struct Item {
    pub node: Node,
    pub place: Place,
}

/// Where in a hand-in something lies.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Place {
    /// Its folder once every archive is unpacked: empty, or ending in `/`.
    pub folder: String,
    /// The same with the names of the archives in it, as a person would look for it.
    pub shown: String,
    archives: usize,
}

impl Place {
    pub fn depth(&self) -> usize {
        self.folder.matches('/').count()
    }

    fn in_folder(&self, name: &str) -> Place {
        let (folder, shown) = (format!("{}{name}/", self.folder), format!("{}{name}/", self.shown));
        Place { folder, shown, archives: self.archives }
    }

    fn in_archive(&self, name: &str) -> Place {
        let shown = format!("{}{name}/", self.shown);
        Place { folder: self.folder.clone(), shown, archives: self.archives + 1 }
    }
}

impl Item {
    pub fn name(&self) -> &str {
        &self.node.name
    }

    /// Its path, for a message.
    pub fn shown(&self) -> String {
        format!("{}{}", self.place.shown, self.node.numbered.as_ref().unwrap_or(&self.node.name))
    }

    pub fn unusable(&self, why: Unusable) -> Trouble {
        Trouble { file: self.shown(), why }
    }

    /// Why this could not be opened, if it could not.
    pub fn trouble(&self) -> Option<Trouble> {
        match &self.node.body {
            Body::Unusable(why) => Some(self.unusable(why.clone())),
            _ => None,
        }
    }
}

/// The files among `parts` and in them, shallowest first. A part that is a folder is the
/// student's own, so its name is no part of any path.
pub fn list(parts: &[Node]) -> Vec<Item> {
    let mut budget = Budget::new(UNPACKED_BYTES);
    let mut items = Vec::new();
    let mut seen = 0;
    for part in parts {
        let mut queue = VecDeque::from([(part.clone().followed(part), None::<Place>)]);
        while let Some((mut node, place)) = queue.pop_front() {
            let is_part = place.is_none();
            let place = place.unwrap_or_default();
            if node.is_folder() || node.is_archive() {
                match open(&node, &place, seen, &mut budget) {
                    Ok(children) => {
                        let inside = match node.is_folder() {
                            true if is_part => place,
                            true => place.in_folder(&node.name),
                            false => place.in_archive(&node.name),
                        };
                        seen += children.len();
                        let children = children.into_iter().map(|child| child.followed(part));
                        queue.extend(children.map(|child| (child, Some(inside.clone()))));
                        continue;
                    }
                    Err(why) => node.body = Body::Unusable(why),
                }
            }
            items.push(Item { node, place });
        }
    }
    items.sort_by_key(|item| item.place.depth());
    items
}

fn open(
    node: &Node,
    place: &Place,
    seen: usize,
    budget: &mut Budget,
) -> Result<Vec<Node>, Unusable> {
    if seen > NAMES {
        Err(Unusable::TooManyNames(NAMES))
    } else if node.is_folder() {
        node.own_children()
    } else if place.archives == NESTED_ARCHIVES {
        Err(Unusable::TooDeep(NESTED_ARCHIVES))
    } else {
        archive::open(node, budget)?.own_children()
    }
}
