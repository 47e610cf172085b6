//! `grader gradescope`: packs the course, the grader and Gradescope's two scripts into a zip.

use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use include_dir::{Dir, DirEntry, include_dir};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::course::Course;
use crate::{kit, report, say};

/// The course's folder in the zip.
pub const COURSE: &str = "course";
/// The zip's comment, by which an earlier one of ours is known.
const MARK: &str = "Built by `grader gradescope`.";

const SCRIPTS: [(&str, &str); 2] =
    [("setup.sh", include_str!("setup.sh")), ("run_autograder", include_str!("run_autograder"))];

macro_rules! files {
    ($($path:literal),*) => {
        [$(($path, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $path)))),*]
    };
}

// The grader carries its own source, so that one built on a Mac can still build its twin there.
const MANIFEST: &str = include_str!("../../Cargo.toml");
const SOURCE_FILES: [(&str, &str); 5] = files![
    "Cargo.lock",
    "build.rs",
    "course.toml",
    "submissions/correct-counts-expansions/rush-hour.py",
    "submissions/correct-counts-goal-tests/rush-hour.py"
];
static SOURCE_FOLDERS: [(&str, &Dir); 5] = [
    ("src", &include_dir!("$CARGO_MANIFEST_DIR/src")),
    ("grader", &include_dir!("$CARGO_MANIFEST_DIR/grader")),
    ("expected", &include_dir!("$CARGO_MANIFEST_DIR/expected")),
    ("puzzles", &kit::PUZZLES),
    ("kits", &kit::KITS),
];

#[derive(clap::Args)]
pub struct Options {
    /// The course [default: the current folder if it is one, else the built-in one]
    #[arg(long, value_name = "DIR")]
    course: Option<PathBuf>,
    /// The zip to write
    #[arg(long, value_name = "FILE", default_value = "autograder.zip")]
    out: PathBuf,
    /// Another Ubuntu package to install there, such as a compiler; may be repeated
    #[arg(long = "apt", value_name = "PACKAGE", value_parser = package)]
    packages: Vec<String>,
    /// Have Gradescope build the grader from its source, even if this one would run there
    #[arg(long)]
    from_source: bool,
}

fn package(name: &str) -> Result<String> {
    let is_fit = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || "+-.".contains(c);
    ensure!(
        name.starts_with(char::is_alphanumeric) && name.chars().all(is_fit),
        "not a package's name"
    );
    Ok(name.into())
}

struct Zip(ZipWriter<Cursor<Vec<u8>>>);

impl Zip {
    fn add(&mut self, path: &str, bytes: &[u8], mode: u32) -> Result<()> {
        self.0.start_file(path, SimpleFileOptions::default().unix_permissions(mode))?;
        Ok(self.0.write_all(bytes)?)
    }

    fn add_folder(&mut self, root: &str, folder: &Dir) -> Result<()> {
        folder.entries().iter().try_for_each(|entry| match entry {
            DirEntry::Dir(inner) => self.add_folder(root, inner),
            DirEntry::File(file) => {
                self.add(&format!("{root}/{}", file.path().display()), file.contents(), 0o644)
            }
        })
    }
}

pub fn build(options: &Options) -> Result<()> {
    let course = Course::open(options.course.as_deref())?;
    course.notices.iter().for_each(|notice| say::aside(notice));
    let out = options.out.display();
    ensure!(may_replace(&options.out), "{out} is not the grader's. Name another file with --out");

    let mut zip = Zip(ZipWriter::new(Cursor::default()));
    for (name, script) in SCRIPTS {
        // A checkout on Windows may have changed the line ends.
        zip.add(name, script.replace('\r', "").as_bytes(), 0o755)?;
    }
    for (path, bytes) in course.files() {
        zip.add(&format!("{COURSE}/{path}"), bytes, 0o644)?;
    }
    zip.add("packages.txt", packages(options).as_bytes(), 0o644)?;
    let rust = concat!(env!("CARGO_PKG_RUST_VERSION"), "\n");
    zip.add("rust-version.txt", rust.as_bytes(), 0o644)?;
    add_source(&mut zip)?;
    // Whether it starts there is for `setup.sh` to find out. If it does, that saves the build.
    if cfg!(target_os = "linux") && !options.from_source {
        let program = std::env::current_exe().and_then(fs::read);
        zip.add("grader", &program.context("cannot read the grader's own file")?, 0o755)?;
    }
    zip.0.set_comment(MARK)?;
    let bytes = zip.0.finish()?.into_inner();
    report::replace(&options.out, &bytes).with_context(|| format!("cannot write {out}"))?;
    let points = course.settings.points;
    say::result(&format!(
        "Wrote {out}. Upload it to an assignment with {points} autograder points."
    ))
}

fn may_replace(path: &Path) -> bool {
    let is_ours = |file| ZipArchive::new(file).is_ok_and(|zip| zip.comment() == MARK.as_bytes());
    !path.exists() || fs::File::open(path).is_ok_and(is_ours)
}

/// A line for each package, with the command that shows it to be there already, if one does.
fn packages(options: &Options) -> String {
    let own = options.packages.iter().map(|package| format!("{package}\n"));
    [include_str!("packages.txt").replace('\r', "")].into_iter().chain(own).collect()
}

fn add_source(zip: &mut Zip) -> Result<()> {
    // Cargo would look for the sources of these.
    let mut manifest: toml::Table = MANIFEST.parse()?;
    manifest.retain(|key, _| !["example", "bench", "test"].contains(&key));
    zip.add("crate/Cargo.toml", manifest.to_string().as_bytes(), 0o644)?;
    for (path, text) in SOURCE_FILES {
        zip.add(&format!("crate/{path}"), text.as_bytes(), 0o644)?;
    }
    SOURCE_FOLDERS.iter().try_for_each(|(path, dir)| zip.add_folder(&format!("crate/{path}"), dir))
}
