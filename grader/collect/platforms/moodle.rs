//! Moodle: a folder `Full Name_ID_assignsubmission_file`, or that and `_name` for each file.

use super::{Piece, pattern, take};
use crate::collect::node::Node;

pub fn claim(nodes: &mut Vec<Node>) -> Vec<Piece> {
    let pattern = pattern(r"^(.+?)(?:_(\d+))?_assignsubmission_([a-z0-9]+)(?:_(.+)?)?$");
    take(nodes, |node| {
        let found =
            node.name.contains("_assignsubmission_").then(|| pattern.captures(&node.name))??;
        let id = found.get(2).map(|id| id.as_str());
        let part = found.get(4).map_or_else(|| node.clone(), |name| node.renamed(name.as_str()));
        Some(Piece::new(&found[1], id, format!("moodle {} {id:?}", &found[1]), Some(part)))
    })
}
