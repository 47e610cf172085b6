//! The grader's parts import each other in one direction, and the judge touches nothing outside.

use std::fs;

use regex_lite::Regex;
use walkdir::WalkDir;

use crate::common::root;

/// Each match of `pattern` in the code under `grader/folder`, with the file that it is in.
fn matches(folder: &str, pattern: &str) -> Vec<String> {
    let (pattern, mut found) = (Regex::new(pattern).unwrap(), Vec::new());
    let files = WalkDir::new(root("grader").join(folder)).into_iter().map(Result::unwrap);
    for file in files.filter(|file| file.path().extension().is_some_and(|it| it == "rs")) {
        let text = fs::read_to_string(file.path()).unwrap();
        let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
        // Enough `super`s lead out of the folder as surely as `crate` does.
        let depth = file.depth() - usize::from(file.file_name() == "mod.rs") + 1;
        let code = code.collect::<String>().replace(&"super::".repeat(depth), "crate::");
        found.extend(
            pattern.find_iter(&code).map(|it| format!("{} in {:?}", it.as_str(), file.path())),
        );
    }
    found
}

#[test]
fn no_stage_imports_another() {
    for (folder, below) in [
        ("model", ""),
        ("course", "model"),
        ("collect", "model course"),
        ("run", "model course"),
        ("judge", "model course"),
        ("report", "model course"),
    ] {
        let mut imports = matches(folder, r"\bcrate::(\w+|\{|\*)");
        assert!(folder == "model" || !imports.is_empty(), "{folder} imports the model at least");
        let allowed = below.split(' ').chain([folder]).map(|it| format!("crate::{it} "));
        let allowed: Vec<_> = allowed.collect();
        imports.retain(|import| !allowed.iter().any(|it| import.starts_with(it)));
        assert_eq!(imports, [""; 0]);
    }
}

#[test]
fn the_judge_has_no_process_file_or_clock() {
    let outside = r"\b(fs|io|env|net|process|thread|time|rayon|tempfile|jiff|rustix|libc)::|\b(e?println|dbg)!";
    assert_eq!(
        [matches("judge", outside), matches("model", r"\b(fs|process|time)::")].concat(),
        [""; 0]
    );
    assert!(!matches("run", outside).is_empty(), "the pattern finds such things where they are");
}
