//! Tells a program from the other files of a hand-in.

use rush_hour::formats::decode;

use super::limits::FILE_BYTES;
use super::names;
use super::node::Node;
use crate::course::Settings;
use crate::model::Language;

/// The file that makes a folder a Rust project.
pub const MANIFEST: &str = "Cargo.toml";

/// One way to hand in a program.
pub struct Kind {
    pub language: Language,
    /// The name that the assignment asks for.
    pub entry: String,
    /// How a line starts, spaces, underscores and case aside, that shows a file to be the program.
    signs: Vec<String>,
}

/// How sure it is that a file is the program, surest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    /// It has the name that the assignment asks for.
    Exact,
    /// It has that name, give or take case, punctuation and the number of a copy.
    Near,
    /// It defines the function that is called.
    Defines,
}

/// Every way to hand in a program in this course.
pub struct Kinds(Vec<Kind>);

impl Kind {
    fn new(language: Language, entry: &str, signs: &[&str]) -> Kind {
        let signs = signs.iter().map(|sign| squeezed(sign)).collect();
        Kind { language, entry: entry.into(), signs }
    }

    /// Whether a file with this name is source code in the same language.
    pub fn is_source(&self, name: &str) -> bool {
        let extensions = match self.language {
            Language::Lisp => ".lisp .lsp .cl",
            Language::Rust => ".rs",
            _ => names::split(&self.entry).1,
        };
        names::has_extension(names::undoubled(name), extensions)
    }

    fn rank_by_name(&self, name: &str) -> Option<Rank> {
        let near = || {
            let stem = |name| names::letters(names::stem(&names::unnumbered(name)));
            let (found, asked) = (stem(names::undoubled(name)), stem(&self.entry));
            self.is_source(name)
                && (found == asked || found == "main" && self.language == Language::Rust)
        };
        match name == self.entry {
            true => Some(Rank::Exact),
            false => (self.entry != MANIFEST && near()).then_some(Rank::Near),
        }
    }

    pub fn is_defined_in(&self, file: &Node) -> bool {
        let is_sign = |line: String| self.signs.iter().any(|sign| line.starts_with(sign));
        let has_sign = |bytes: Vec<u8>| decode(&bytes).lines().map(squeezed).any(is_sign);
        self.is_source(&file.name) && file.read(FILE_BYTES).is_ok_and(has_sign)
    }
}

impl Kinds {
    /// The built-in languages, and the course's others.
    pub fn new(settings: &Settings) -> Kinds {
        // The course's come first, so that it can take over a built-in language's file name.
        let others = settings.run.languages.iter().map(|(name, other)| {
            let class = format!("class {}", names::stem(&other.entry));
            let signs = [&format!("public {class}"), &format!("public final {class}"), &class];
            Kind::new(Language::Other(name.clone()), &other.entry, &signs.map(String::as_str))
        });
        let [python, lisp] =
            [Language::Python, Language::Lisp].map(|it| settings.assignments.of(&it));
        let defines = ["def @(", "class @", "@ ="].map(|sign| sign.replace('@', python.function));
        let built_in = [
            Kind::new(Language::Python, python.file, &defines.each_ref().map(String::as_str)),
            Kind::new(
                Language::Lisp,
                lisp.file,
                &[&format!("(defun {}(", lisp.searches[0].word())],
            ),
            Kind::new(Language::Rust, MANIFEST, &[]),
            Kind::new(Language::Rust, "rush-hour.rs", &["fn main(", "pub fn main("]),
        ];
        Kinds(others.chain(built_in).collect())
    }

    /// The kind of program that a name alone shows a file to be.
    pub fn by_name(&self, name: &str) -> Option<(Rank, &Kind)> {
        let ranked = self.0.iter().filter_map(|kind| Some((kind.rank_by_name(name)?, kind)));
        ranked.min_by_key(|(rank, _)| *rank)
    }

    /// The kind of program that a file is by what it defines.
    pub fn by_content(&self, file: &Node) -> Option<(Rank, &Kind)> {
        self.0.iter().find(|kind| kind.is_defined_in(file)).map(|kind| (Rank::Defines, kind))
    }

    /// Whether a file with this name is source code in any language.
    pub fn is_source(&self, name: &str) -> bool {
        self.0.iter().any(|kind| kind.is_source(name) || kind.entry == name)
    }

    /// The names that are asked for, for a message.
    pub fn entries(&self) -> Vec<String> {
        let mut kinds: Vec<_> = self.0.iter().collect();
        kinds.sort_by_key(|kind| matches!(kind.language, Language::Other(_)));
        kinds.iter().map(|kind| kind.entry.clone()).collect()
    }
}

fn squeezed(line: &str) -> String {
    line.split_whitespace().collect::<String>().replace('_', "").to_lowercase()
}
