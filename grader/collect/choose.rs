//! Picks the one program among a student's files, or says why there is none to pick.

use super::limits::FILE_BYTES;
use super::listing::Item;
use super::programs::{Kind, Kinds, MANIFEST, Rank};
use super::sentence::some_of;

/// No more files than this are read to see whether one defines the function that is called.
const READ_FOR_CONTENT: usize = 100;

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
    if found.is_empty() {
        let sources = items.iter().filter(|item| kinds.is_source(item.name()));
        let read = sources.take(READ_FOR_CONTENT);
        found.extend(read.filter_map(|item| Some(candidate(item, kinds.by_content(&item.node)?))));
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

/// The best name wins, then the shallowest folder. A tie is for a person to settle.
pub fn choose<'a>(items: &'a [Item], kinds: &'a Kinds) -> Result<Choice<'a>, String> {
    let mut others = candidates(items, kinds);
    if others.is_empty() {
        return Err(no_program(items, kinds));
    }
    let program = others.remove(0);
    others.retain(|other| !is_copy(other, &program, items));
    let equals = others.iter().take_while(|other| standing(other) == standing(&program));
    let tied: Vec<_> = [&program].into_iter().chain(equals).map(|c| c.item.shown()).collect();
    if tied.len() > 1 {
        let tied = some_of(&tied);
        return Err(format!("More than one file could be the program: {tied}. Keep only one."));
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

fn no_program(items: &[Item], kinds: &Kinds) -> String {
    let troubles: Vec<_> = items.iter().filter_map(Item::trouble).collect();
    let files: Vec<_> = items.iter().map(Item::shown).collect();
    if items.is_empty() {
        "No program was found: the hand-in is empty.".into()
    } else if troubles.is_empty() {
        let (asked, files) = (kinds.entries(), some_of(&files));
        format!("No program was found. It should be named one of {asked}; there is only {files}.")
    } else {
        format!("No program was found: {}.", some_of(&troubles))
    }
}
