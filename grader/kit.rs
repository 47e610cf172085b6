//! `grader kit`: copies out a starter for the book's exercises, with boards to try it on.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, bail};
use clap::ValueEnum;
use include_dir::{Dir, include_dir};
use rush_hour::formats::{self, Format};

use crate::say;

pub static KITS: Dir = include_dir!("$CARGO_MANIFEST_DIR/kits");
pub static PUZZLES: Dir = include_dir!("$CARGO_MANIFEST_DIR/puzzles");

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Language {
    Python,
    Lisp,
    Rust,
}

/// Writes nothing if one of its files is already there: it may be someone's work.
pub fn copy(language: Language, dir: &Path, solution: bool) -> Result<()> {
    let mut files = program(language, solution)?;
    files.extend(boards(language)?);
    if let Some((name, _)) = files.iter().find(|(name, _)| dir.join(name).exists()) {
        bail!("{} is already there. Name another folder", dir.join(name).display());
    }
    fs::create_dir_all(dir).with_context(|| format!("cannot make {}", dir.display()))?;
    for (name, text) in files {
        let path = dir.join(name);
        let written = File::create_new(&path).and_then(|mut file| file.write_all(text.as_bytes()));
        written.with_context(|| format!("cannot write {}", path.display()))?;
    }
    say::result(&match solution {
        true => format!("Copied the solution to {}.", dir.display()),
        false => {
            format!("Copied the starter to {}. Its README.md says what to write.", dir.display())
        }
    })
}

fn program(language: Language, solution: bool) -> Result<Vec<(String, String)>> {
    let path = format!("{language:?}/{}", if solution { "solution" } else { "starter" });
    let kit = KITS.get_dir(path.to_lowercase()).context("this build has no such kit")?;
    let files = kit.files().filter_map(|file| {
        let name = file.path().file_name()?.to_str()?;
        Some((name.into(), without_anchors(file.contents_utf8()?)))
    });
    Ok(files.collect())
}

/// The comments that mark the book's listings mean nothing to a student.
fn without_anchors(source: &str) -> String {
    let is_anchor = |line: &&str| line.contains(" ANCHOR: ") || line.contains(" ANCHOR_END: ");
    source.split_inclusive('\n').filter(|line| !is_anchor(line)).collect()
}

/// test0 to test4, under the names and in the format of the language's course.
fn boards(language: Language) -> Result<Vec<(String, String)>> {
    let board = |number| {
        let name = format!("test{number}");
        let file = PUZZLES.get_file(format!("{name}.text")).and_then(|file| file.contents_utf8());
        let text = file.with_context(|| format!("this build has no {name}"))?;
        Ok(match language {
            Language::Lisp => {
                (name.clone(), formats::write(&formats::parse(text)?, &name, Format::Cmsc471))
            }
            _ => (format!("{name}.text"), text.into()),
        })
    };
    (0..=4).map(board).collect()
}
