//! Canvas: `lastfirst[_LATE]_USER_FILE_name`, flat, with `-1` in the name of a second upload.

use std::cmp::Reverse;
use std::collections::HashSet;

use regex_lite::Regex;

use super::{Piece, pattern, take};
use crate::collect::names;
use crate::collect::node::Node;

/// One way to read a file's name, with the number of its upload. A typed text or a link has none.
type Reading = (Option<u64>, Piece);

pub fn claim(nodes: &mut Vec<Node>) -> Vec<Piece> {
    let after_name = pattern(concat!(
        r"^(?:(?<late>LATE_)?(?<anon>anon_[0-9A-Za-z]{5})|_(?<mark>LATE_|late_)?(?<id>\d+))",
        r"_(?:(?<upload>\d+)_(?<file>.+)|(?<page>(?:text|link)\.html))$",
    ));
    let files = take(nodes, |node| Some(readings(node, &after_name)).filter(|it| !it.is_empty()));
    let mut certain: Vec<_> =
        files.iter().filter(|it| it.len() == 1).flat_map(|it| it[0].0).collect();
    certain.sort_unstable();
    let typical = certain.get(certain.len() / 2).copied();
    let mut uploads: Vec<_> = files.into_iter().filter_map(|it| likeliest(it, typical)).collect();
    uploads.sort_by_key(|(upload, _)| Reverse(*upload));
    let mut pieces: Vec<_> = uploads.into_iter().map(|(_, piece)| piece).collect();
    restore_names(&mut pieces);
    pieces
}

/// A group's name may end in a number and a file's may start with one, so `team_1_4001_9001_x.py`
/// reads in two ways. The shortest name comes first.
fn readings(node: &Node, after_name: &Regex) -> Vec<Reading> {
    let reading = |end| {
        let (name, rest) = node.name.split_at(end);
        if node.is_folder() || name.contains([' ', '.']) || name.to_lowercase().ends_with("_late") {
            return None;
        }
        let found = after_name.captures(rest)?;
        let part = |name| found.name(name).map(|part| part.as_str());
        let id = part("id").or(part("anon"))?;
        let name = if name.is_empty() { id } else { name };
        let file = node.renamed(part("file").or(part("page"))?);
        let mut piece = Piece::new(name, part("id"), format!("canvas {name} {id}"), Some(file));
        piece.student.late = part("late").or(part("mark")).is_some();
        // Where a download lists every member of a group, they have the same upload.
        piece.student.team = part("upload").map(Into::into);
        Some((part("upload").and_then(|upload| upload.parse().ok()), piece))
    };
    let ends = node.name.match_indices('_').map(|(at, _)| at).filter(|&at| at > 0);
    [0].into_iter().chain(ends).filter_map(reading).collect()
}

/// Canvas numbers uploads as they arrive, so those of one assignment lie close to the `typical`
/// one. With none to go by, a number of one or two digits is a group's rather than a user's.
fn likeliest(readings: Vec<Reading>, typical: Option<u64>) -> Option<Reading> {
    readings.into_iter().min_by_key(|(upload, piece)| {
        let distance = upload.zip(typical).map(|(upload, typical)| upload.abs_diff(typical));
        (distance, piece.student.id.as_ref().is_some_and(|id| id.len() <= 2))
    })
}

/// Of the uploads that had one name, the latest, which comes first, gets that name back.
fn restore_names(pieces: &mut [Piece]) {
    let mut given = HashSet::new();
    for piece in pieces {
        let Some(node) = &mut piece.node else { continue };
        let plain = names::unnumbered(&node.name);
        if given.insert((piece.owner.clone(), plain.clone())) {
            if plain != node.name {
                node.numbered = Some(std::mem::replace(&mut node.name, plain));
            }
        } else if plain == node.name || node.is_archive() {
            piece.attempt = Some(String::new());
            continue;
        }
        piece.attempt = Some("latest".into());
    }
}
