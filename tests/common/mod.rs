//! Shared by the test crates: finding the checkout, and skipping visibly.

#![allow(dead_code, reason = "each test crate uses its own part")]

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// A path inside the checkout.
pub fn root(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Says that the running test is skipped, or fails it where `RUSH_HOUR_NO_SKIPS` is set.
pub fn skip(why: &str) {
    assert!(std::env::var_os("RUSH_HOUR_NO_SKIPS").is_none(), "no skips are allowed, but {why}");
    announce_skip(why);
}

fn announce_skip(why: &str) {
    // The test harness hides what `eprintln!` prints, but not this.
    let thread = std::thread::current();
    let _ = writeln!(std::io::stderr(), "skipped {}: {why}", thread.name().unwrap_or("a test"));
}

/// Whether `program` runs with these arguments. If not, the test is skipped: return from it.
pub fn have(program: &str, args: &[&str]) -> bool {
    let status = Command::new(program)
        .args(args)
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .status();
    let runs = status.is_ok_and(|status| status.success());
    if !runs {
        skip(&format!("it needs {program}: `{program} {}` failed", args.join(" ")));
    }
    runs
}

/// Whether mdBook is one that can run our preprocessor. If not, the test is skipped.
pub fn have_mdbook() -> bool {
    let version = Command::new("mdbook").arg("--version").output();
    let fits = version.is_ok_and(|version| version.stdout.starts_with(b"mdbook v0.5."));
    if !fits {
        skip("it needs mdBook 0.5");
    }
    fits
}

/// Whether a script can drive Chromium. If not, the test is skipped.
pub fn have_browser() -> bool {
    if !have("node", &["--version"]) || !have("chromium", &["--version"]) {
        return false;
    }
    // This fails too where Node is too old for the scripts.
    let imports = "require('node:test'); require('playwright-core')";
    let node = Command::new("node").args(["-e", imports]).current_dir(root("")).output();
    let loads = node.is_ok_and(|node| node.status.success());
    if !loads {
        skip("it needs playwright-core and a Node that can load it: run npm ci");
    }
    loads
}

/// A file or folder among other people's puzzle files, which are not ours to ship.
/// `RUSH_HOUR_PUBLIC_PUZZLES` names their folder; without it the test is skipped.
pub fn public_puzzles(path: &str) -> Option<PathBuf> {
    let folder = std::env::var_os("RUSH_HOUR_PUBLIC_PUZZLES");
    if folder.is_none() {
        announce_skip("RUSH_HOUR_PUBLIC_PUZZLES does not name the folder of public puzzle files");
    }
    folder.map(|folder| Path::new(&folder).join(path))
}
