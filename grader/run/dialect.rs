//! Tells Python 2 from Python 3 by reading, which takes neither of them.

use std::borrow::Cow;

use super::plan::Plan;

/// Names that only Python 2 has built in.
const NAMES: [&str; 14] = [
    "xrange",
    "raw_input",
    "basestring",
    "execfile",
    "unichr",
    "has_key",
    "iteritems",
    "iterkeys",
    "itervalues",
    "maxint",
    "izip",
    "imap",
    "ifilter",
    "__cmp__",
];
/// Modules that only Python 2 has.
const MODULES: [&str; 6] = ["Queue", "sets", "cPickle", "StringIO", "cStringIO", "__builtin__"];

/// What a hand-in's source gives away.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Signs {
    /// It has something that only Python 2 accepts.
    pub python2: bool,
    /// It has syntax that only Python 3 accepts, and nothing of Python 2's.
    pub python3: bool,
    /// It uses `/`, which the two read differently.
    pub divides: bool,
}

impl Signs {
    /// The signs in the first of `sources` and in those that it names, directly or not.
    /// A starter that lies unused beside the hand-in says nothing about it.
    pub fn of(sources: &[String], plan: &Plan) -> Self {
        let text = |path| plan.get(path).map(|file| String::from_utf8_lossy(&file.bytes));
        let texts: Vec<Cow<str>> =
            sources.iter().map(|path| text(path).unwrap_or_default()).collect();
        let stems: Vec<String> = sources.iter().map(|path| stem(path)).collect();
        let mut all = tokens(&texts[0]);
        let mut unused: Vec<usize> = (1..sources.len()).collect();
        let mut seen = 0;
        while seen < all.len() && !unused.is_empty() {
            let name = stem(all[seen].trim_matches(['"', '\'']));
            for named in unused.extract_if(.., |index| stems[*index] == name) {
                all.extend(tokens(&texts[named]));
            }
            seen += 1;
        }
        let shebang = texts[0].lines().next().filter(|line| line.starts_with("#!")).unwrap_or("");
        let (syntax2, names2) = (has_python2_syntax(&all), has_python2_names(&all, &stems));
        let syntax3 = has_python3_syntax(&all);
        Self {
            python2: !syntax3 && (syntax2 || names2 || shebang.contains("python2")),
            python3: syntax3 || (shebang.contains("python3") && !syntax2 && !names2),
            divides: all.contains(&"/"),
        }
    }
}

/// The name by which a file is imported.
fn stem(path: &str) -> String {
    let path = path.trim_end_matches("/__init__.py").trim_end_matches(".py");
    path.rsplit('/').next().unwrap_or(path).replace('-', "_")
}

fn is_word(token: &str) -> bool {
    token.starts_with(|c: char| c.is_alphanumeric() || c == '_')
}

fn is_string(token: &str) -> bool {
    token.starts_with(['"', '\''])
}

fn has_python2_syntax(tokens: &[&str]) -> bool {
    let operand = |token: &str| {
        let operator = ["if", "else", "for", "in", "is", "and", "or", "as"].contains(&token);
        is_string(token) || token == ">>" || (is_word(token) && !operator)
    };
    tokens.windows(4).any(|window| match *window {
        ["\n" | ":" | ";", "print" | "exec", next, _] => operand(next),
        ["except", _, ",", _] | ["raise", _, ",", _] => true,
        [_, "<>" | "`", _, _] => true,
        _ => false,
    })
}

/// A program that defines such a name itself, or asks which Python it has, runs under both.
fn has_python2_names(tokens: &[&str], own_modules: &[String]) -> bool {
    if ["ImportError", "NameError", "version_info", "six"].iter().any(|word| tokens.contains(word))
    {
        return false;
    }
    let defined = |name: &str| {
        let defines = |pair: &[&str]| pair == ["def", name] || pair == [name, "="];
        name != "__cmp__" && tokens.windows(2).any(defines)
    };
    tokens.windows(3).any(|window| match *window {
        ["\n", "import" | "from", module] if MODULES.contains(&module) => {
            !own_modules.iter().any(|own| own == module)
        }
        [_, "__cmp__", _] => !tokens.contains(&"__eq__") && !tokens.contains(&"__lt__"),
        [_, name, _] => NAMES.contains(&name) && !defined(name),
        _ => false,
    })
}

fn has_python3_syntax(tokens: &[&str]) -> bool {
    tokens.windows(3).any(|window| match *window {
        [_, "f" | "F" | "rf" | "fr", next] => is_string(next),
        [")", "->", _] | ["yield", "from", _] | ["super", "(", ")"] => true,
        ["\n", "nonlocal", next] => is_word(next),
        _ => false,
    })
}

/// Words, strings, operators and line ends, without comments.
fn tokens(mut text: &str) -> Vec<&str> {
    let mut found = vec!["\n"];
    while let Some(first) = text.chars().next() {
        let length = match first {
            '#' => text.find('\n').unwrap_or(text.len()),
            '"' | '\'' => string_length(text),
            _ if is_word(text) => {
                text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len())
            }
            _ if ["<>", "->", ">>", "//", "=="].iter().any(|pair| text.starts_with(pair)) => 2,
            _ => first.len_utf8(),
        };
        let (token, rest) = text.split_at(length);
        if !matches!(first, '#' | ' ' | '\t') {
            found.push(token);
        }
        text = rest;
    }
    found.extend(["\n"; 2]);
    found
}

/// The length of the string literal with which `text` begins.
fn string_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let quote = if bytes.starts_with(&[bytes[0]; 3]) { &bytes[..3] } else { &bytes[..1] };
    let mut at = quote.len();
    while at < bytes.len() {
        if bytes[at..].starts_with(quote) {
            return at + quote.len();
        } else if bytes[at] == b'\n' && quote.len() == 1 {
            return at;
        }
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    bytes.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn version(files: &[&str]) -> Option<u8> {
        let names = ["rush-hour.py", "rush-hour-basics.py"].map(String::from);
        let contents = files.iter().map(|text| (*text).to_owned().into());
        let signs = Signs::of(&names, &names.iter().cloned().zip(contents).collect());
        [(signs.python2, 2), (signs.python3, 3)].into_iter().find_map(|(is, v)| is.then_some(v))
    }

    #[test]
    fn what_only_one_version_accepts_gives_it_away() {
        for text in ["print x", "if a: print 'x'", "d.has_key(1)", "import Queue", "a <> b"] {
            assert_eq!(version(&[text]), Some(2), "{text}");
        }
        for text in ["f'{x}'", "def f() -> int: pass", "#!/usr/bin/python3\n", "print x\nf'{x}'"] {
            assert_eq!(version(&[text]), Some(3), "{text}");
        }
    }

    #[test]
    fn comments_strings_and_portable_code_give_nothing_away() {
        let texts = [
            "print(x)  # print x",
            "'''\nprint x, xrange\n'''",
            "from queue import Queue",
            "xrange = range\nxrange(3)",
            "try:\n    import Queue\nexcept ImportError:\n    import queue",
            "s = 'caf\\é",
        ];
        for text in texts {
            assert_eq!(version(&[text]), None, "{text}");
        }
    }

    #[test]
    fn a_helper_counts_only_if_it_is_used() {
        assert_eq!(version(&["x = 1", "print x"]), None);
        assert_eq!(version(&["from rush_hour_basics import *", "print x"]), Some(2));
        assert_eq!(version(&["__import__('rush-hour-basics')", "print x"]), Some(2));
    }
}
