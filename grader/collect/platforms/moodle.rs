//! Moodle: a folder `Full Name_ID_assignsubmission_file`, or that and `_name` for each file.
//!
//! A group's folder has the group's name and ID, and only the worksheet tells it from a student's.

use super::{Piece, pattern, take};
use crate::collect::node::Node;

pub fn claim(nodes: &mut Vec<Node>) -> Vec<Piece> {
    let pattern = pattern(r"^(.+?)(?:_(\d+))?_assignsubmission_([a-z0-9]+)(?:_(.+)?)?$");
    let mut pieces = take(nodes, |node| {
        let found =
            node.name.contains("_assignsubmission_").then(|| pattern.captures(&node.name))??;
        let id = found.get(2).map(|id| id.as_str());
        let part = found.get(4).map_or_else(|| node.clone(), |name| node.renamed(name.as_str()));
        Some(Piece::new(&found[1], id, format!("moodle {} {id:?}", &found[1]), Some(part)))
    });
    // Before Moodle 4.1, each member of a group gets a copy called `Group-Full Name`.
    if pieces.iter().all(|piece| piece.student.name.contains('-')) {
        for Piece { student, .. } in &mut pieces {
            student.team = student.name.rsplit_once('-').map(|(group, _)| group.into());
        }
    }
    pieces
}
