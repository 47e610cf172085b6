//! The figures and the grader's pages, driven in real Chromium by the scripts beside this file.

#[path = "../common/mod.rs"]
mod common;
mod figures;
mod reports;

use std::path::Path;
use std::process::Command;

/// Runs one of the scripts on the pages in `dir`, or skips the test if there is no browser.
fn drive(script: &str, dir: &Path) {
    if !common::have_browser() {
        return;
    }
    let script = common::root("tests/browser").join(script);
    let output = Command::new("node").arg(script).current_dir(dir).output().unwrap();
    let said = [output.stdout, output.stderr].concat();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&said));
}
