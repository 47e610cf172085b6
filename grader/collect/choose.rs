//! Picks the one program among a student's files, or says why there is none to pick.

use rush_hour::formats::decode;

use super::limits::FILE_BYTES;
use super::listing::Item;
use super::mentions::Mentions;
use super::names;
use super::programs::{Kind, Kinds, MANIFEST, Rank};
use crate::model::NoProgram;

/// No more files than this are read to see whether one defines the function that is called.
const READ_FOR_CONTENT: usize = 100;

const STARTERS: [&str; 3] = [
    include_str!("../../kits/python/starter/rush-hour.py"),
    include_str!("../../kits/lisp/starter/hw2.lisp"),
    include_str!("../../kits/rust/starter/rush-hour.rs"),
];

/// A file that could be the program.
#[derive(Clone, Copy)]
pub struct Candidate<'a> {
    pub item: &'a Item,
    pub kind: &'a Kind,
    pub rank: Rank,
}

/// The program, and those that came near to being chosen.
pub struct Choice<'a> {
    pub program: Candidate<'a>,
    /// Other programs, with a worse name or in a deeper folder.
    pub passed_over: Vec<Candidate<'a>>,
}

/// The files that could be the program, best first.
pub fn candidates<'a>(items: &'a [Item], kinds: &'a Kinds) -> Vec<Candidate<'a>> {
    let candidate = |item, (rank, kind)| Candidate { item, kind, rank };
    let named = items.iter().filter_map(|item| Some(candidate(item, kinds.by_name(item.name())?)));
    let mut found: Vec<_> = named.collect();
    let sources = items.iter().filter(|item| kinds.is_source(item.name()));
    let sources: Vec<_> = sources.take(READ_FOR_CONTENT).collect();
    // Most hand-ins are one file with the right name, and are never looked into.
    if found.is_empty() || sources.len() > 1 {
        let is_written = |it: &Candidate| !is_starter(it, &sources);
        let mut written: Vec<_> = found.iter().copied().filter(is_written).collect();
        if written.is_empty() {
            let defining = sources
                .iter()
                .filter_map(|item| Some(candidate(item, kinds.by_content(&item.node)?)));
            written.extend(defining.filter(is_written));
        }
        if !written.is_empty() {
            found = written;
        }
    }
    // The `main.rs` of a Cargo project is not a second program.
    let projects: Vec<_> = found.iter().copied().filter(|c| c.kind.entry == MANIFEST).collect();
    found.retain(|candidate| {
        !projects.iter().any(|project| {
            project.kind.is_source(candidate.item.name())
                && candidate.item.place.shown.starts_with(&project.item.place.shown)
        })
    });
    found.sort_by_key(standing);
    found
}

/// Whether this is a kit's file as it was given out, or, like the course's own starter, lacks the
/// function that another of the `sources` has and makes no use of that file.
fn is_starter(Candidate { item, kind, .. }: &Candidate, sources: &[&Item]) -> bool {
    let bytes = item.node.read(FILE_BYTES).unwrap_or_default();
    let words = |text: &str| -> Vec<String> {
        let lines = text.lines().filter(|line| !line.contains(" ANCHOR"));
        lines.flat_map(str::split_whitespace).map(String::from).collect()
    };
    let own = words(&decode(&bytes));
    let uses_no_other = || {
        let mut mentions = Mentions::default();
        mentions.add(&bytes);
        !sources
            .iter()
            .any(|other| other.name() != item.name() && mentions.has(names::stem(other.name())))
    };
    STARTERS.iter().any(|starter| words(starter) == own)
        || kind.entry != MANIFEST && !kind.is_defined_in(&item.node) && uses_no_other()
}

/// The best name wins, then the shallowest folder. A tie is for a person to settle.
pub fn choose<'a>(
    items: &'a [Item],
    earlier: &[Item],
    kinds: &'a Kinds,
) -> Result<Choice<'a>, NoProgram> {
    let mut others = candidates(items, kinds);
    if others.is_empty() {
        return Err(NoProgram::NotFound {
            asked: kinds.entries(),
            files: items.iter().map(Item::shown).collect(),
            troubles: items.iter().filter_map(Item::trouble).collect(),
            was_earlier: !candidates(earlier, kinds).is_empty(),
        });
    }
    let program = others.remove(0);
    others.retain(|other| !is_copy(other, &program, items));
    let equals = others.iter().take_while(|other| standing(other) == standing(&program));
    let tied: Vec<_> = [&program].into_iter().chain(equals).map(|c| c.item.shown()).collect();
    if tied.len() > 1 {
        return Err(NoProgram::Several(tied));
    }
    Ok(Choice { program, passed_over: others })
}

fn standing(candidate: &Candidate) -> (Rank, usize) {
    (candidate.rank, candidate.item.place.depth())
}

/// Students often hand in their files both loose and zipped. Either gives the same grade.
fn is_copy(one: &Candidate, other: &Candidate, items: &[Item]) -> bool {
    let same = |one: &Item, other: &Item| {
        one.node.read(FILE_BYTES).is_ok_and(|bytes| other.node.read(FILE_BYTES) == Ok(bytes))
    };
    let helpers = |program: &Candidate| {
        let root = &program.item.place.shown;
        let inside = |item: &Item| match program.kind.entry == MANIFEST {
            true => item.place.shown.starts_with(root),
            false => item.place.shown == *root,
        };
        let sources =
            items.iter().filter(|item| inside(item) && program.kind.is_source(item.name()));
        sources
            .filter(|item| !std::ptr::eq(*item, one.item) && !std::ptr::eq(*item, other.item))
            .collect::<Vec<_>>()
    };
    same(one.item, other.item) && {
        let (ours, theirs) = (helpers(one), helpers(other));
        ours.len() == theirs.len() && ours.iter().zip(theirs).all(|(a, b)| same(a, b))
    }
}
