//! Canvas: `lastfirst[_LATE]_USER_FILE_name`, flat, with `-1` in the name of a second upload.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::{Piece, pattern, take};
use crate::collect::names;
use crate::collect::node::Node;

pub fn claim(nodes: &mut Vec<Node>) -> Vec<Piece> {
    let pattern = pattern(concat!(
        r"^(?:(?:LATE_)?(?<anon>anon_[0-9A-Za-z]{5})",
        r"|(?<name>[^ .]*?)_(?:LATE_|late_)?(?<id>\d+))",
        r"_(?:(?<upload>\d+)_(?<file>.+)|(?<page>(?:text|link)\.html))$",
    ));
    let mut uploads = take(nodes, |node| {
        let may_fit = node.name.matches('_').count() >= 2 && !node.is_folder();
        let found = may_fit.then(|| pattern.captures(&node.name))??;
        let part = |name| found.name(name).map(|part| part.as_str());
        let id = found.name("id").or(found.name("anon"))?;
        let name = part("name").filter(|name| !name.is_empty()).unwrap_or(id.as_str());
        let file = node.renamed(part("file").or(part("page"))?);
        let owner = format!("canvas {name} {}", id.as_str());
        let mut piece = Piece::new(name, part("id"), owner, Some(file));
        let mark = &node.name[part("name").map_or(0, str::len)..id.start()];
        piece.student.late = mark.trim_matches('_').eq_ignore_ascii_case("late");
        Some((part("upload").and_then(|upload| upload.parse::<u64>().ok()), piece))
    });
    uploads.sort_by_key(|(upload, _)| Reverse(*upload));
    let mut pieces: Vec<_> = uploads.into_iter().map(|(_, piece)| piece).collect();
    restore_names(&mut pieces);
    pieces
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
