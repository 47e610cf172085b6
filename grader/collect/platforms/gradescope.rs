//! Gradescope: a folder `submission_ID` each, and `submission_metadata.yml` to say whose.

use rush_hour::formats::decode;
use yaml_rust2::{Yaml, YamlLoader};

use super::{Piece, take};
use crate::collect::limits::METADATA_BYTES;
use crate::collect::node::Node;
use crate::model::{DownloadNote, Remark, Trouble, Unusable};

const METADATA: &str = "submission_metadata.yml";

/// A folder that the metadata does not name stays in `nodes`, to be graded under its own name.
pub fn claim(nodes: &mut Vec<Node>, notes: &mut Vec<DownloadNote>) -> Vec<Piece> {
    let Some(file) = take(nodes, |node| (node.name == METADATA).then(|| node.clone())).pop() else {
        return Vec::new();
    };
    let metadata = read(&file).unwrap_or_else(|why| {
        notes.push(DownloadNote::NoNames(Trouble { file: METADATA.into(), why }));
        Yaml::Null
    });
    let mut pieces = Vec::new();
    nodes.sort_by(|a, b| a.name.cmp(&b.name));
    let mut claimed = vec![false; nodes.len()];
    for (folder, about) in metadata.as_hash().into_iter().flatten() {
        let Some(folder) = folder.as_str() else { continue };
        let at = nodes.binary_search_by(|node| node.name.as_str().cmp(folder)).ok();
        let people = about[":submitters"].as_vec().map_or(&[][..], Vec::as_slice);
        for person in people {
            let [name, id, email] = [":name", ":sid", ":email"].map(|key| text(&person[key]));
            let name = name.as_deref().or(email.as_deref()).unwrap_or(folder);
            // With nothing but a name to go by, two submissions may be two people's.
            let unique = email.as_deref().or(id.as_deref()).unwrap_or(folder);
            let (owner, node) = (format!("gradescope {name} {unique}"), at.map(|at| &nodes[at]));
            let mut piece = Piece::new(name, id.as_deref(), owner, node.cloned());
            piece.student.distinct_name = format!("{name} ({})", id.as_deref().unwrap_or(unique));
            piece.student.team = Some(folder.into());
            let remark = (people.len() > 1).then_some(Remark::Group(people.len()));
            pieces.push(Piece { attempt: attempt(folder), remark, ..piece });
            at.inspect(|&at| claimed[at] = true);
        }
    }
    let mut claimed = claimed.into_iter();
    nodes.retain(|_| claimed.next() == Some(false));
    pieces
}

fn read(file: &Node) -> Result<Yaml, Unusable> {
    let text = decode(&file.read(METADATA_BYTES)?);
    let documents =
        YamlLoader::load_from_str(&text).map_err(|why| Unusable::Damaged(why.to_string()))?;
    let metadata = documents.into_iter().next().filter(|metadata| metadata.as_hash().is_some());
    metadata.ok_or_else(|| std::io::Error::from(std::io::ErrorKind::InvalidData).into())
}

/// Submissions are numbered in the order in which they arrive.
fn attempt(folder: &str) -> Option<String> {
    folder.strip_prefix("submission_").map(|number| format!("{number:0>20}"))
}

fn text(value: &Yaml) -> Option<String> {
    match value {
        Yaml::String(text) | Yaml::Real(text) if !text.is_empty() => Some(text.clone()),
        Yaml::Integer(number) => Some(number.to_string()),
        _ => None,
    }
}
