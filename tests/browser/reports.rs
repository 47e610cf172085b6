//! The grader's pages.

use std::fs;
use std::process::Command;

use crate::{common, drive};

/// A name and an error message that would act on a page that did not escape them.
const HOSTILE: &str = "<img src=x onerror=alert(1)> #50%";

#[test]
fn the_graders_pages_work_in_chromium() {
    let dir = tempfile::tempdir().unwrap();
    let sample =
        |name| fs::read_to_string(common::root(&format!("submissions/{name}/rush-hour.py")));
    let crashes =
        format!("def RushHour(file, which, limit):\n    raise ValueError('</pre>{HOSTILE}')\n");
    for (name, file, content) in [
        ("correct", "rush-hour.py", sample("correct-counts-goal-tests").unwrap()),
        ("long way", "rush-hour.py", sample("mistake-visited-set-ignores-depth").unwrap()),
        (HOSTILE, "rush-hour.py", crashes),
        ("without-a-program", "essay.pdf", "%PDF-1.4".into()),
    ] {
        let folder = dir.path().join("class").join(name);
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join(file), content).unwrap();
    }
    let graded = Command::new(env!("CARGO_BIN_EXE_grader")).arg("class").current_dir(&dir).output();
    assert_eq!(graded.as_ref().unwrap().status.code(), Some(1), "{graded:?}");
    drive("reports.mjs", &dir.path().join("reports"));
}
