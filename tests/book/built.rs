//! The book as mdBook builds it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::LazyLock;

use crate::common::{have, have_browser, have_mdbook, root};

static BOOK: LazyLock<PathBuf> = LazyLock::new(|| {
    let book = Path::new(env!("CARGO_TARGET_TMPDIR")).join("book");
    let output = succeeds(Command::new("mdbook").arg("build").arg("--dest-dir").arg(&book));
    // mdBook only warns of faults such as an unclosed tag.
    assert!(!said(&output).contains("WARN"), "{}", said(&output));
    book
});

fn said(output: &Output) -> String {
    String::from_utf8_lossy(&[&output.stdout[..], &output.stderr[..]].concat()).into_owned()
}

fn succeeds(command: &mut Command) -> Output {
    let output = command.current_dir(root("")).output().unwrap();
    assert!(output.status.success(), "{}", said(&output));
    output
}

#[test]
fn every_link_leads_to_a_page_and_a_heading() {
    let flags = ["--offline", "--include-fragments", "--no-progress", "--root-dir"];
    // An older lychee refuses these flags before it comes to `--version`.
    if have_mdbook() && have("lychee", &[&flags[..], &[".", "--version"]].concat()) {
        succeeds(Command::new("lychee").args(flags).args([&*BOOK, &*BOOK]));
    }
}

#[test]
fn the_figures_work_in_a_browser_and_count_as_the_snapshots_do() {
    if have_mdbook() && have_browser() {
        succeeds(Command::new("node").arg("tests/book/figures.mjs").arg(&*BOOK));
    }
}

#[test]
fn a_broken_directive_fails_the_build_and_is_named() {
    if !have_mdbook() {
        return;
    }
    let broken = [
        ("{{#include gone.rs}}", "cannot read"),
        ("{{#include ../code.rs:gone}}", "no `ANCHOR: gone`"),
        ("{{#include ../code.rs:open}}", "no `ANCHOR_END: open`"),
        ("{{#listing src/lib.rs:absent}}", "no `ANCHOR: absent`"),
        ("{{#include 4.md}}", "includes itself"),
        ("{{#inclued ../code.rs}}", "no directive called inclued"),
        ("{{#assert test2 bfs steps = 3}}", "no longer true"),
        ("{{#run rush-hour solve gone.text}}", "should exit with 0"),
    ];
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    fs::create_dir(folder.path().join("src")).unwrap();
    let mut contents = String::new();
    for (number, (directive, _)) in broken.iter().enumerate() {
        write(&format!("src/{number}.md"), directive);
        contents += &format!("- [Page]({number}.md)\n");
    }
    write("src/SUMMARY.md", &contents);
    write("code.rs", "// ANCHOR: open\nfn main() {}\n");
    let manifest = root("Cargo.toml");
    let command = format!("cargo run -q --example book --manifest-path '{}'", manifest.display());
    let settings = "[build]\nuse-default-preprocessors = false\n[preprocessor.rush-hour]";
    write("book.toml", &format!("{settings}\ncommand = {command:?}"));

    let output = Command::new("mdbook").arg("build").arg(folder.path()).output().unwrap();
    let said = said(&output);
    assert!(!output.status.success(), "{said}");
    for (directive, cause) in broken {
        let named = said.lines().any(|line| line.contains(directive) && line.contains(cause));
        assert!(named, "nothing says {cause:?} of {directive} in:\n{said}");
    }
}
