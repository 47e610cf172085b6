//! Output that the book's build cannot make, because it needs Python, is pasted and checked here.
//!
//! A page's `console,checked` blocks run in order in one new folder. `...` stands for any lines
//! when it is alone on a line, and for any text otherwise. A further tag, `starter` or `solution`,
//! first puts that Python kit in `mine/`.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::Command;

use rayon::prelude::*;
use regex_lite::Regex;
use walkdir::WalkDir;

use crate::common::{have, root};
use crate::pages::{Page, pages};

#[test]
fn every_pasted_command_prints_what_the_page_says() {
    if !have("python3", &["--version"]) || !have("sh", &["-c", ":"]) {
        return;
    }
    let faults: Vec<String> = pages().par_iter().flat_map(replay).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_python_session_runs_as_shown_on_the_kits_solution() {
    if !have("python3", &["--version"]) {
        return;
    }
    let mut sessions = tempfile::NamedTempFile::new().unwrap();
    for page in pages() {
        for (_, lines) in page.blocks().iter().filter(|(tags, _)| *tags == "python") {
            writeln!(sessions, "{}\n\n{}\n", page.name, lines.join("\n")).unwrap();
        }
    }
    let output = Command::new("python3")
        .args(["-B", "tests/book/sessions.py", "kits/python/solution/rush-hour.py"])
        .arg(sessions.path())
        .current_dir(root(""))
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&output.stdout) + String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{said}");
}

#[test]
fn dots_stand_for_text_or_lines_and_all_else_must_match() {
    let shown = ["took ... s", "...", "(done)"];
    assert!(fits(&shown, "took 1.5 s\n(done)\n"));
    assert!(fits(&shown, "took 2 s  \na\n\nb\n(done)\n\n"));
    assert!(!fits(&shown, "took\n2 s\n(done)\n"));
    assert!(!fits(&shown, "took 2 s\n(done)\nmore\n"));
    assert!(!fits(&[], "anything\n"));
}

/// Runs a page's commands, and describes those that printed something else.
fn replay(page: &Page) -> Vec<String> {
    let mut blocks = page.blocks();
    blocks.retain(|(tags, _)| tags.starts_with("console,checked"));
    if blocks.is_empty() {
        return Vec::new();
    }
    let folder = tempfile::tempdir().unwrap();
    // Real students' work may lie beside the samples, which are the folders that Git keeps.
    let ignored = fs::read_to_string(root("submissions/.gitignore")).unwrap();
    let samples = ignored.lines().filter_map(|line| line.strip_prefix("!/")?.strip_suffix('/'));
    let samples = samples.map(|name| format!("submissions/{name}"));
    for name in samples.chain(["puzzles".into(), "kits".into()]) {
        copy(&root(&name), &folder.path().join(name));
    }
    let mut faults = Vec::new();
    for (tags, lines) in blocks {
        if let Some(kit) = tags.strip_prefix("console,checked,") {
            copy(&root("kits/python").join(kit), &folder.path().join("mine"));
        }
        for exchange in lines.chunk_by(|_, next| !next.starts_with("$ ")) {
            let command = exchange[0].strip_prefix("$ ").expect("a block starts with a command");
            let printed = shell(command, folder.path());
            if !fits(&exchange[1..], &printed) {
                faults
                    .push(format!("{}: this is what happens:\n$ {command}\n{printed}", page.name));
            }
        }
    }
    faults
}

fn shell(command: &str, folder: &Path) -> String {
    let ours = Path::new(env!("CARGO_BIN_EXE_grader")).parent().unwrap().to_owned();
    let others = std::env::var_os("PATH").unwrap_or_default();
    let path = std::env::join_paths([ours].into_iter().chain(std::env::split_paths(&others)));
    let output = Command::new("sh")
        .args(["-c", &format!("exec 2>&1; {command}")])
        .current_dir(folder)
        .env("PATH", path.unwrap())
        .env("NO_COLOR", "1")
        .output();
    String::from_utf8_lossy(&output.unwrap().stdout).into_owned()
}

fn fits(shown: &[&str], printed: &str) -> bool {
    let line = |line: &&str| match line.trim_end() {
        "..." => "(?:.*\n)*".to_owned(),
        line => line.split("...").map(regex_lite::escape).collect::<Vec<_>>().join(".*") + "\n",
    };
    let pattern: String = shown.iter().map(line).collect();
    let printed: String = printed.lines().flat_map(|line| [line.trim_end(), "\n"]).collect();
    Regex::new(&format!("^{pattern}\n*$")).unwrap().is_match(&printed)
}

fn copy(from: &Path, to: &Path) {
    for entry in WalkDir::new(from).into_iter().map(Result::unwrap) {
        let target = to.join(entry.path().strip_prefix(from).unwrap());
        if entry.file_type().is_dir() {
            fs::create_dir_all(target).unwrap();
        } else {
            fs::copy(entry.path(), target).unwrap();
        }
    }
}
