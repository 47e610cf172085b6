//! The puzzles that the command line names, one at a time.

use std::fs::File;
use std::io::{self, Read};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Error, Result, anyhow, bail};
use rush_hour::BoardError;
use rush_hour::formats::{Cause, Hints, Puzzle, ReadError, Reader, Size};
use rush_hour::solve::NoGoal;
use walkdir::WalkDir;

#[derive(clap::Args, Clone)]
pub struct Input {
    /// Puzzle files in any format, folders of them, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// The goal car, where it is not the format's usual one
    #[arg(long, value_name = "NAME", help_heading = "Reading")]
    goal: Option<String>,
    /// The size of a board whose file does not give it, such as 6x6
    #[arg(long, value_name = "ROWSxCOLS", help_heading = "Reading")]
    size: Option<Size>,
}

/// A puzzle, and the file that it came from.
pub struct Entry {
    pub puzzle: Puzzle,
    file: Arc<str>,
}

impl Entry {
    /// An error that says where this puzzle is.
    pub fn error(&self, message: impl std::fmt::Display) -> Error {
        anyhow!("{}: line {}: {message}", self.file, self.puzzle.line)
    }

    pub fn no_goal(&self, error: NoGoal) -> Error {
        self.error(format_args!("{error}, so it cannot be solved; name one with --goal NAME"))
    }
}

type Entries = Box<dyn Iterator<Item = Result<Entry>> + Send>;

impl Input {
    pub fn entries(&self) -> impl Iterator<Item = Result<Entry>> + Send {
        let hints = Hints { goal: self.goal.clone(), size: self.size };
        self.files.iter().flat_map(|path| files_in(path)).flat_map(move |file| {
            let entries = file.and_then(|file| read(&file, hints.clone()));
            entries.unwrap_or_else(|error| Box::new([Err(error)].into_iter()))
        })
    }

    /// The entries, and how many of `jobs` they can use. A lone puzzle then gets all the memory.
    pub fn shared_out(
        &self,
        jobs: NonZeroUsize,
    ) -> (impl Iterator<Item = Result<Entry>> + Send, NonZeroUsize) {
        let mut entries = self.entries().fuse();
        let first: Vec<_> = entries.by_ref().take(jobs.get()).collect();
        let jobs = NonZeroUsize::new(first.len()).unwrap_or(NonZeroUsize::MIN);
        (first.into_iter().chain(entries), jobs)
    }

    /// The only entry, for a `purpose` that takes just one.
    pub fn one(&self, purpose: &str) -> Result<Entry> {
        let mut entries = self.entries();
        let first = entries.next().context("there is no puzzle")??;
        match entries.next().transpose()? {
            Some(second) => {
                Err(second.error(format_args!("a second puzzle, but {purpose} takes one")))
            }
            None => Ok(first),
        }
    }
}

/// `path` itself or, if it is a folder, the files in it that are named as puzzles are.
fn files_in(path: &Path) -> Vec<Result<PathBuf>> {
    if !path.is_dir() {
        return vec![Ok(path.to_owned())];
    }
    let is_puzzle = |file: &PathBuf| {
        let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
        let is_other = [".", "readme", "licen"].iter().any(|start| name.starts_with(start));
        ["", "text", "txt", "csv"].contains(&extension) && !is_other && file.is_file()
    };
    let entries = WalkDir::new(path).min_depth(1).max_depth(1).sort_by_file_name().into_iter();
    let files = entries.map(|entry| Ok(entry?.into_path()));
    let files: Vec<_> = files.filter(|file| file.as_ref().map_or(true, is_puzzle)).collect();
    if files.is_empty() {
        return vec![Err(anyhow!("{}: this folder has no puzzle files", path.display()))];
    }
    files
}

/// A file, or standard input for `-`.
pub fn open(path: &Path) -> Result<Box<dyn Read + Send>> {
    if path.as_os_str() == "-" {
        return Ok(Box::new(io::stdin()));
    }
    match File::open(path) {
        Ok(file) => Ok(Box::new(file)),
        Err(error) => bail!("{}: {error}", path.display()),
    }
}

fn read(path: &Path, hints: Hints) -> Result<Entries> {
    let shown = if path.as_os_str() == "-" { Path::new("stdin") } else { path };
    let stem = shown.file_stem().unwrap_or_default().to_string_lossy();
    let file: Arc<str> = shown.to_string_lossy().into();
    Ok(Box::new(Reader::new(open(path)?, &stem, hints).map(move |puzzle| match puzzle {
        Ok(puzzle) => Ok(Entry { puzzle, file: file.clone() }),
        Err(error) => Err(anyhow!("{file}: {error}{}", advice(&error))),
    })))
}

/// The flag that settles it.
fn advice(error: &ReadError) -> &'static str {
    match error.cause {
        Cause::UnknownSize => "; give it with --size, as in --size 6x6",
        Cause::NotSquare(_) => "; if the board is not square, give --size ROWSxCOLS",
        Cause::TwoGoals(..) => "; choose with --goal NAME",
        Cause::Board(BoardError::GoalLiesDown { .. }) => {
            "; if another car is the goal, name it with --goal NAME"
        }
        _ => "",
    }
}
