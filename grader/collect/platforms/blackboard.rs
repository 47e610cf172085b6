//! Blackboard: `Assignment_user_attempt_DATE_name`, flat, beside a receipt that ends in `DATE.txt`.

use std::collections::HashMap;

use rush_hour::formats::decode;

use super::{Piece, pattern, take};
use crate::collect::limits::FILE_BYTES;
use crate::collect::node::Node;

/// One file of the download.
struct Upload {
    /// `Assignment_user`. Either part may hold an underscore.
    prefix: String,
    date: String,
    /// The rest of its name. A receipt has none.
    file: Option<String>,
    node: Node,
}

/// What the receipts of a download say, each by the prefix of its own name.
#[derive(Default)]
struct Receipts {
    /// `Full Name (user)`, and the user.
    people: HashMap<String, (String, String)>,
    /// The name that a student gave a file, by its name in the download.
    originals: HashMap<(String, String), String>,
}

pub fn claim(nodes: &mut Vec<Node>) -> Vec<Piece> {
    let pattern = pattern(r"^(.+?)_attempt_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt)$");
    let uploads = take(nodes, |node| {
        let found = node.name.contains("_attempt_").then(|| pattern.captures(&node.name))??;
        let file = found.get(3).map(|file| file.as_str().into());
        Some(Upload { prefix: found[1].into(), date: found[2].into(), file, node: node.clone() })
    });
    let mut receipts = Receipts::default();
    uploads.iter().filter(|upload| upload.file.is_none()).for_each(|upload| receipts.read(upload));
    let assignment = assignment(&uploads);

    let piece = |Upload { prefix, date, file, node }: &Upload| {
        let user = &prefix[assignment.len()..];
        let (name, user) = receipts.people.get(prefix).map_or((user, user), |(a, b)| (a, b));
        let original = receipts.originals.get(&(prefix.clone(), node.name.clone()));
        let node = file.as_ref().map(|file| node.renamed(original.unwrap_or(file)));
        let piece = Piece::new(name, Some(user), format!("blackboard {prefix}"), node);
        Piece { attempt: Some(date.clone()), ..piece }
    };
    uploads.iter().map(piece).collect()
}

/// What every prefix starts with, up to an underscore.
fn assignment(uploads: &[Upload]) -> &str {
    let first = uploads.first().map_or("", |upload| &upload.prefix);
    let mut starts = first.rmatch_indices('_').map(|(at, _)| &first[..=at]);
    starts.find(|start| uploads.iter().all(|upload| upload.prefix.starts_with(start))).unwrap_or("")
}

impl Receipts {
    /// The labels are translated, so this goes by the shape: the person is on the first line,
    /// and a file's own name is on the line before its name in the download.
    fn read(&mut self, receipt: &Upload) {
        let text = decode(&receipt.node.read(FILE_BYTES).unwrap_or_default());
        let lines = text.split(['\r', '\n']).filter(|line| !line.is_empty());
        let values: Vec<_> =
            lines.map(|line| line.split_once(':').map_or("", |(_, it)| it.trim())).collect();
        let prefix = &receipt.prefix;
        if let Some(&person) = values.first()
            && let Some((_, user)) = person.strip_suffix(')').and_then(|it| it.rsplit_once('('))
            && prefix.ends_with(&format!("_{user}"))
        {
            self.people.insert(prefix.clone(), (person.into(), user.into()));
        }
        for pair in values.windows(2).filter(|pair| pair[1].starts_with(prefix)) {
            let name = pair[0].rsplit(['/', '\\']).next().unwrap_or_default();
            if !name.is_empty() && !name.starts_with('.') && !name.contains('\0') {
                self.originals.insert((prefix.clone(), pair[1].into()), name.into());
            }
        }
    }
}
