//! Points out programs that are the same but for comments and spacing. It never changes a grade.

use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use rush_hour::formats::decode;

use crate::course::digest;
use crate::model::{CopyOf, HandIn, Language, Student};

/// Our own programs, which anyone can read.
const PUBLISHED: [(&str, &str); 5] = [
    published!("kits/python/solution/rush-hour.py"),
    published!("kits/lisp/solution/hw2.lisp"),
    published!("kits/rust/solution/rush-hour.rs"),
    published!("submissions/correct-counts-goal-tests/rush-hour.py"),
    published!("submissions/correct-counts-expansions/rush-hour.py"),
];

/// Everyone starts from one of these, so to hand one in is to copy nobody.
const STARTERS: [(&str, &str); 4] = [
    published!("kits/python/starter/rush-hour.py"),
    published!("kits/lisp/starter/hw2.lisp"),
    published!("kits/lisp/starter/rush-hour-basics.lisp"),
    published!("kits/rust/starter/rush-hour.rs"),
];

macro_rules! published {
    ($path:literal) => {
        ($path, include_str!(concat!("../../", $path)))
    };
}
use published;

/// A source file with fewer characters of code than this is the same as another by chance.
const SHORTEST: usize = 300;

/// A note names no more classmates than this.
const NAMED: usize = 5;

/// A small fingerprint of a hand-in's code.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Likeness(Vec<String>);

impl Likeness {
    /// One hash for each source file that is the student's own work. Files' names do not count.
    pub fn of(hand_in: &HandIn) -> Self {
        let extension = match hand_in.language {
            Language::Rust => "rs",
            _ => extension(&hand_in.entry),
        };
        let sources = hand_in.files.iter().filter(|file| {
            // The assignments ask for their own starter to be handed in beside the program.
            self::extension(&file.path) == extension && !file.path.contains("rush-hour-basics")
        });
        let mut hashes: Vec<String> = sources
            .filter_map(|file| hash(&file.path, &decode(&file.bytes)))
            .filter(|hash| !STARTER_HASHES.contains(hash))
            .collect();
        hashes.sort();
        hashes.dedup();
        Self(hashes)
    }
}

static STARTER_HASHES: LazyLock<Vec<String>> =
    LazyLock::new(|| STARTERS.iter().filter_map(|(path, text)| hash(path, text)).collect());

/// For each of a class's hand-ins, in the same order, the programs that it is the same as.
pub fn copies(class: &[(&Student, &Likeness)]) -> Vec<Vec<CopyOf>> {
    let published: Vec<_> =
        PUBLISHED.iter().filter_map(|&(path, text)| Some((path, hash(path, text)?))).collect();
    // Partners have one program between them, so they are one author.
    let author = |student: &Student| student.team.clone().ok_or_else(|| student.name.clone());
    let mut authors: HashMap<&Likeness, BTreeMap<_, Vec<String>>> = HashMap::new();
    for &(student, likeness) in class {
        let partners = authors.entry(likeness).or_default().entry(author(student)).or_default();
        partners.push(student.name.clone());
    }
    let copies_of = |&(student, likeness): &(&Student, &Likeness)| {
        // The sample class is where the samples are published.
        let is_sample = |path: &str| path.starts_with(&format!("submissions/{}/", student.name));
        let sources =
            published.iter().filter(|(path, hash)| likeness.0.contains(hash) && !is_sample(path));
        let (own, all) = (author(student), &authors[likeness]);
        let others = all.iter().filter(|(other, _)| **other != own && !likeness.0.is_empty());
        let named: Vec<_> = others.take(NAMED).map(|(_, partners)| partners.clone()).collect();
        let more = all.len() - 1 - named.len();
        let classmates = (!named.is_empty()).then_some(CopyOf::Classmates(named, more));
        sources.map(|(path, _)| CopyOf::Published(path)).chain(classmates).collect()
    };
    class.iter().map(copies_of).collect()
}

fn extension(path: &str) -> &str {
    path.rsplit_once('.').map_or("", |(_, extension)| extension)
}

fn hash(path: &str, text: &str) -> Option<String> {
    let code = code(extension(path), text);
    (code.len() >= SHORTEST).then(|| digest([code])[..16].into())
}

/// The text without its comments and spaces.
fn code(extension: &str, text: &str) -> Vec<u8> {
    // Pairs that open and close a comment. A docstring is one in all but name.
    let comments: &[(&str, &str)] = match extension {
        "py" | "rb" | "sh" | "pl" | "jl" | "r" => {
            &[("#", "\n"), ("\"\"\"", "\"\"\""), ("'''", "'''")]
        }
        "lisp" | "scm" | "rkt" | "clj" => &[(";", "\n"), ("#|", "|#"), ("\"", "\"")],
        "hs" | "lua" => &[("--", "\n"), ("{-", "-}")],
        _ => &[("//", "\n"), ("/*", "*/")],
    };
    let (mut code, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        if let Some((open, close)) = comments.iter().find(|(open, _)| rest.starts_with(open)) {
            rest = rest[open.len()..].split_once(close).map_or("", |(_, after)| after);
            continue;
        }
        let (taken, after) = rest.split_at(first.len_utf8());
        if !first.is_whitespace() {
            code.extend(taken.as_bytes());
        }
        rest = after;
    }
    code
}
