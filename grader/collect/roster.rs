//! Turns the files and folders of a class into one submission for each student.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::layout::with_helpers;
use super::names;
use super::node::{Body, Node};
use super::platforms::{self, Piece};
use super::programs::Kinds;
use super::submission::Submission;
use crate::model::{DownloadNote, Remark};

/// The submissions among `nodes`, by name. Whatever is not one is named in `notes`.
pub fn submissions(
    mut nodes: Vec<Node>,
    kinds: &Kinds,
    notes: &mut Vec<DownloadNote>,
) -> Vec<Submission> {
    let mut pieces = platforms::claim(&mut nodes, notes);
    pieces.extend(plain_pieces(nodes, kinds, notes));
    let mut by_owner = BTreeMap::<String, Vec<Piece>>::new();
    for piece in pieces {
        by_owner.entry(piece.owner.clone()).or_default().push(piece);
    }
    let mut submissions: Vec<_> = by_owner.into_values().map(latest_attempt).collect();
    tell_apart(&mut submissions);
    submissions.sort_by_cached_key(|it| (it.student.name.to_lowercase(), it.student.name.clone()));
    submissions
}

/// A folder, an archive or a program is a student's. `alice.pdf` goes with `alice.py`.
fn plain_pieces(mut nodes: Vec<Node>, kinds: &Kinds, notes: &mut Vec<DownloadNote>) -> Vec<Piece> {
    let mut pieces = Vec::new();
    let mut add = |owner: &Node, part: &Node| {
        let name = if owner.is_folder() { &owner.name } else { student_name(&owner.name) };
        let key = format!("plain {} {}", owner.name, owner.is_folder());
        let mut piece = Piece::new(name, None, key, Some(part.clone()));
        let slash = if owner.is_folder() { "/" } else { "" };
        piece.student.distinct_name = format!("{}{slash}", owner.name);
        pieces.push(piece);
    };
    // A loose file with the assignment's name may have helpers lying beside it.
    let named = |node: &&Node| node.is_file() && kinds.by_name(&node.name).is_some();
    for program in nodes.iter().filter(named).cloned().collect::<Vec<_>>() {
        for part in with_helpers(&program, &nodes, kinds) {
            nodes.retain(|node| node.name != part.name);
            add(&program, &part);
        }
    }

    let is_work = |node: &Node| match node.body {
        Body::Link(_) => true,
        _ if node.is_folder() => !node.is_aside(),
        _ => node.is_archive() || kinds.is_source(&node.name),
    };
    let (work, loose): (Vec<_>, Vec<_>) = nodes.into_iter().partition(is_work);
    let mut owners = HashMap::new();
    for node in &work {
        add(node, node);
        owners.insert(if node.is_folder() { &node.name } else { student_name(&node.name) }, node);
    }
    let of_files = work.iter().any(Node::is_file);
    let mut ignored = Vec::new();
    for node in &loose {
        let may_be_pasted = of_files
            && names::has_extension(&node.name, ".txt")
            && !node.name.to_lowercase().starts_with("readme");
        match owner_of(&node.name, &owners) {
            _ if node.is_folder() => ignored.push(node.name.clone()),
            Some(owner) => add(owner, node),
            None if names::is_paperwork(&node.name) && !may_be_pasted => {
                ignored.push(node.name.clone());
            }
            None => {
                owners.insert(student_name(&node.name), node);
                add(node, node);
            }
        }
    }
    if !ignored.is_empty() {
        notes.push(DownloadNote::Ignored(ignored));
    }
    pieces
}

fn student_name(file: &str) -> &str {
    names::stem(names::undoubled(file))
}

/// Whose `alice.pdf` or `alice-runs.txt` is. `alice-b.pdf` is not taken for alice's.
fn owner_of<'a>(file: &str, owners: &HashMap<&str, &'a Node>) -> Option<&'a Node> {
    let stem = names::stem(file);
    let labelled = stem.rsplit_once(['-', '_', ' ', '.']).filter(|(_, label)| {
        let labels = "run runs output results essay essays report discussion writeup";
        labels.split(' ').any(|known| known.eq_ignore_ascii_case(label))
    });
    owners.get(stem).or_else(|| owners.get(labelled?.0)).copied()
}

/// Where the download does not date every attempt, all are kept, and their programs tie.
fn latest_attempt(pieces: Vec<Piece>) -> Submission {
    let attempts: BTreeSet<_> = pieces.iter().map(|piece| piece.attempt.clone()).collect();
    let latest = attempts.last().filter(|_| !attempts.contains(&None));
    let (current, earlier): (Vec<_>, Vec<_>) =
        pieces.into_iter().partition(|piece| latest.is_none_or(|latest| piece.attempt == *latest));
    let mut remarks = Vec::from_iter(current[0].remark.clone());
    if !earlier.is_empty() {
        remarks.push(Remark::LatestAttempt);
    }
    let nodes = |pieces: Vec<Piece>| pieces.into_iter().filter_map(|piece| piece.node).collect();
    let student = current[0].student.clone();
    Submission { student, parts: nodes(current), earlier: nodes(earlier), remarks }
}

/// Gives those who share a name their distinct one, and failing that a number.
fn tell_apart(submissions: &mut [Submission]) {
    let mut counts = HashMap::<String, usize>::new();
    for submission in submissions.iter() {
        *counts.entry(submission.student.name.clone()).or_default() += 1;
    }
    let (shared, own): (Vec<_>, Vec<_>) =
        submissions.iter_mut().partition(|submission| counts[&submission.student.name] > 1);
    let mut taken: HashSet<_> = own.iter().map(|it| it.student.name.clone()).collect();
    for submission in shared {
        let base = submission.student.distinct_name.trim_end_matches('/').to_owned();
        let mut names = [base.clone()].into_iter().chain((2..).map(|n| format!("{base} ({n})")));
        submission.student.name = names.find(|name| taken.insert(name.clone())).unwrap_or(base);
    }
}
