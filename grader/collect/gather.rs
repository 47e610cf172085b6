//! Reads a program and the files that it may need, under the names that it knows them by.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use super::choose::Candidate;
use super::limits::{FILE_BYTES, HAND_IN_BYTES, HAND_IN_FILES};
use super::listing::Item;
use super::mentions::Mentions;
use super::names;
use super::programs::Kind;
use crate::model::{File, HandIn, Language, Trouble, Unusable};

/// A hand-in, and what is not in it.
pub struct Gathered {
    pub hand_in: HandIn,
    /// Files beside the program that could not be copied.
    pub left_out: Vec<Trouble>,
    /// Files that the program speaks of and did not get.
    pub missed: Vec<Trouble>,
}

/// A file that was read, and its folder relative to the program's.
struct Taken<'a> {
    item: &'a Item,
    folder: &'a str,
    bytes: Vec<u8>,
}

/// Reads the program and what lies in its folder. `earlier` are the files of earlier attempts.
pub fn gather(program: Candidate, items: &[Item], earlier: &[Item]) -> Result<Gathered, Trouble> {
    let Candidate { item: entry, kind, .. } = program;
    let source = entry.node.read(FILE_BYTES).map_err(|why| entry.unusable(why))?;
    let others = items.iter().filter(|item| !std::ptr::eq(*item, entry));
    let (mut beside, outside): (Vec<_>, Vec<_>) = others
        .filter(|item| !names::is_never_needed(item.name()))
        .partition(|item| item.place.folder.starts_with(&entry.place.folder));
    // If not everything fits, or two files want one name, these are the ones to keep.
    beside.sort_by_key(|item| {
        (!kind.is_source(item.name()), item.place.depth(), item.place != entry.place)
    });
    let (taken, refused) = take(&beside, entry, source.len() as u64);

    // Most hand-ins are one file with the right name, and are never looked into.
    let helpers = || taken.iter().filter(|file| kind.is_source(file.item.name()));
    let by_helpers = LazyCell::new(|| mentions(helpers().map(|file| &file.bytes)));
    let by_program = LazyCell::new(|| mentions([&source]));
    let mentioned = |word: &str| by_program.has(word) || by_helpers.has(word);

    let entry_name = entry_name(entry, kind, |stem| {
        by_helpers.has(stem)
            || taken.iter().any(|it| it.folder.is_empty() && it.item.name() == kind.entry)
    });
    let mut files = BTreeMap::from([(entry_name.clone(), source.clone())]);
    for file in &taken {
        let name = restored_name(file, &taken, kind, mentioned);
        add(&mut files, format!("{}{name}", file.folder), &file.bytes);
    }

    let is_missed = |item: &Item| {
        let name = item.name();
        let word = match names::split(name) {
            // A built program has no extension, and is often called what the source speaks of.
            (_, "") if item.node.is_file() => return false,
            (stem, _) if kind.is_source(name) => stem,
            _ => name,
        };
        let folder = item.place.folder.strip_prefix(&entry.place.folder).unwrap_or_default();
        let has_one = || files.keys().any(|path| path.rsplit('/').next() == Some(name));
        name != entry.name()
            && mentioned(word)
            && folder.split_terminator('/').all(mentioned)
            && !has_one()
    };
    let elsewhere = (outside.into_iter().map(|item| (item, Unusable::InAnotherFolder)))
        .chain(earlier.iter().map(|item| (item, Unusable::InAnEarlierAttempt)))
        .filter(|(item, _)| kind.is_source(item.name()));
    let missed = (refused.iter().cloned().chain(elsewhere))
        .filter(|(item, _)| is_missed(item))
        .map(|(item, why)| item.unusable(why))
        .collect();

    let left_out = refused.into_iter().map(|(item, why)| item.unusable(why)).collect();
    let files = files.into_iter().map(|(path, bytes)| File { path, bytes }).collect();
    let hand_in = HandIn { language: kind.language.clone(), entry: entry_name, files };
    Ok(Gathered { hand_in, left_out, missed })
}

/// Reads as many of `items` as the limits allow, and says of each of the others why not.
fn take<'a>(
    items: &[&'a Item],
    entry: &Item,
    mut total: u64,
) -> (Vec<Taken<'a>>, Vec<(&'a Item, Unusable)>) {
    let (mut taken, mut refused) = (Vec::new(), Vec::new());
    let mut full = false;
    for &item in items {
        let read = if full { Ok(Vec::new()) } else { item.node.read(FILE_BYTES) };
        total += read.as_ref().map_or(0, |bytes| bytes.len() as u64);
        full |= total > HAND_IN_BYTES || taken.len() + 1 == HAND_IN_FILES;
        match read {
            Ok(_) if full => {
                refused.push((
                    item,
                    Unusable::PastLimit { files: HAND_IN_FILES, bytes: HAND_IN_BYTES },
                ));
            }
            Ok(bytes) => {
                let folder = &item.place.folder[entry.place.folder.len()..];
                taken.push(Taken { item, folder, bytes });
            }
            Err(why) => refused.push((item, why)),
        }
    }
    (taken, refused)
}

fn mentions<'a>(sources: impl IntoIterator<Item = &'a Vec<u8>>) -> Mentions {
    let mut mentions = Mentions::default();
    sources.into_iter().for_each(|source| mentions.add(source));
    mentions
}

/// The name that the assignment asks for, unless a helper has it or knows the program by its own.
fn entry_name(entry: &Item, kind: &Kind, must_keep: impl Fn(&str) -> bool) -> String {
    let own = names::undoubled(entry.name());
    let is_loaded = matches!(kind.language, Language::Python | Language::Lisp);
    let keep = own != kind.entry
        && is_loaded
        && names::split(own).1 == names::split(&kind.entry).1
        && must_keep(names::stem(own));
    if keep { own.into() } else { kind.entry.clone() }
}

/// `helper-1.py` was `helper.py`, unless the program says otherwise or has a `helper.py` too.
fn restored_name(
    file: &Taken,
    all: &[Taken],
    kind: &Kind,
    mentioned: impl Fn(&str) -> bool,
) -> String {
    let name = file.item.name();
    if let Some(numbered) = &file.item.node.numbered {
        return if mentioned(names::stem(numbered)) { numbered.clone() } else { name.into() };
    }
    let whole = names::undoubled(name);
    if !kind.is_source(name) || whole == name && names::unnumbered(name) == name {
        return name.into();
    }
    let plain = if mentioned(names::stem(whole)) { whole.into() } else { names::unnumbered(whole) };
    let is_taken =
        all.iter().any(|other| other.folder == file.folder && other.item.name() == plain);
    if is_taken { name.into() } else { plain }
}

/// Adds a file unless its path is taken, be it by a file or by a folder.
fn add(files: &mut BTreeMap<String, Vec<u8>>, path: String, bytes: &[u8]) {
    let is_under = |inner: &str, outer: &str| {
        inner.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    };
    if !files.keys().any(|other| is_under(other, &path) || is_under(&path, other)) {
        files.insert(path, bytes.into());
    }
}
