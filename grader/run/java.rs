//! Java hand-ins that declare a package, as every IDE has them do.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::plan::{self, Plan};

static PACKAGE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?m)^\s*package\s+(\w+(?:\.\w+)*)\s*;").expect("the pattern is valid")
});

/// If `entry` is a class in a package, moves the sources into that package's folder, where the
/// compiler looks for them, and gives the entry its full name in the `words` of the lines.
pub fn respect_package<'a>(
    entry: &str,
    plan: &mut Plan,
    words: impl Iterator<Item = &'a mut String>,
) {
    let (Some(class), Some(source)) = (entry.strip_suffix(".java"), plan.get(entry)) else {
        return;
    };
    let source = String::from_utf8_lossy(&source.bytes).into_owned();
    let Some(found) = PACKAGE.captures(&source) else { return };
    let (package, folder) = (&found[1], found[1].replace('.', "/"));
    let (sources, rest): (Plan, Plan) =
        std::mem::take(plan).into_iter().partition(|(path, _)| path.ends_with(".java"));
    *plan = rest;
    for (path, content) in sources {
        plan::add(plan, &format!("{folder}/{path}"), content);
    }
    for word in words {
        if word == entry {
            *word = format!("{folder}/{entry}");
        } else if word == class {
            *word = format!("{package}.{class}");
        }
    }
}
