use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::PathBuf;
use std::time::SystemTime;

use walkdir::WalkDir;

use super::super::folder::Folder;
use super::{Desk, assert_has, graded};

fn files(desk: &Desk) -> BTreeMap<PathBuf, Vec<u8>> {
    let found = WalkDir::new(desk.dir.path()).into_iter().flatten();
    let paths = found.map(|entry| entry.into_path()).filter(|path| path.is_file());
    paths
        .map(|path| (path.strip_prefix(&desk.dir).unwrap().into(), fs::read(&path).unwrap()))
        .collect()
}

fn reported() -> Desk {
    let desk = Desk::new();
    desk.report().unwrap();
    desk
}

#[test]
fn a_rerun_rewrites_only_what_changed() {
    let mut desk = reported();
    let long_ago = SystemTime::UNIX_EPOCH;
    let open =
        |desk: &Desk, name| File::options().append(true).open(desk.dir.path().join(name)).unwrap();
    let names: Vec<_> = files(&desk).into_keys().collect();
    names.iter().for_each(|name| open(&desk, name).set_modified(long_ago).unwrap());
    let touched = |desk: &Desk| {
        desk.report().unwrap();
        let is_new =
            |name: &_| open(desk, *name).metadata().unwrap().modified().unwrap() != long_ago;
        names
            .iter()
            .filter(is_new)
            .map(|name| name.display().to_string())
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(touched(&desk), "");
    desk.records[1] = graded("part", "22", 70.0);
    let expected =
        ".written feedback/part.html feedback/part.txt grades.csv grades.json index.html";
    assert_eq!(touched(&desk), expected);
}

#[test]
fn the_reports_do_not_depend_on_earlier_runs() {
    let mut desk = reported();
    desk.records[0] = graded("full", "11", 1.0);
    desk.records.push(graded("leaves", "44", 80.0));
    desk.report().unwrap();
    desk.records = Desk::new().records;
    fs::remove_file(desk.path("instructor.csv")).unwrap();
    fs::remove_file(desk.path("feedback/part.txt")).unwrap();
    desk.report().unwrap();
    assert!(files(&desk) == files(&reported()));
}

#[test]
fn somebody_elses_file_is_never_replaced_or_removed() {
    let desk = Desk::new();
    desk.save("grades.csv", "mine");
    assert_has(&desk.error(), "grades.csv is in the way, and the grader did not write it");
    assert_eq!(desk.read("grades.csv"), "mine");

    let mut desk = reported();
    desk.save("feedback/new.txt", "mine");
    desk.report().unwrap();
    desk.records.push(graded("new", "", 80.0));
    assert_has(&desk.error(), "new.txt is in the way");
    assert_eq!(desk.read("feedback/new.txt"), "mine");
}

#[test]
fn a_report_that_was_edited_is_moved_aside() {
    let mut desk = reported();
    desk.save("grades.csv", "my changes");
    desk.save("feedback/waits.txt", "my note");
    desk.records.pop();
    assert_has(&desk.notices(), "edited/1/feedback/waits.txt; edited/1/grades.csv.");
    assert_has(&desk.read("grades.csv"), "part,22,graded,62.5");
    desk.save("grades.csv", "more changes");
    desk.report().unwrap();
    let kept = ["1/grades.csv", "2/grades.csv", "1/feedback/waits.txt"];
    assert_eq!(
        kept.map(|name| desk.read(&format!("edited/{name}"))),
        ["my changes", "more changes", "my note"]
    );
}

#[cfg(unix)]
#[test]
fn a_link_in_a_reports_place_is_not_written_through() {
    let desk = reported();
    desk.save("precious", "mine");
    for name in ["index.html", ".index.html.grader-draft"] {
        let _ = fs::remove_file(desk.path(name));
        std::os::unix::fs::symlink(desk.path("precious"), desk.path(name)).unwrap();
    }
    desk.report().unwrap();
    assert_eq!(desk.read("precious"), "mine");
    assert_has(&desk.read("index.html"), "Class report");
}

#[test]
fn a_run_that_died_while_writing_is_finished_by_the_next() {
    let desk = reported();
    let dying = Folder::open(desk.dir.path(), &[]).unwrap();
    dying.write("grades.csv", "key", b"from the run that died").unwrap();
    dying.write("feedback/gone.txt", "key", b"likewise").unwrap();
    desk.save("feedback/.other.html.grader-draft", "half a pa");
    assert_eq!(desk.notices(), "");
    assert!(files(&desk) == files(&reported()));
}

#[test]
fn a_damaged_ledger_is_made_again() {
    for damage in ["", "\0\0junk", "rush-hour reports, format 1\nabc 1"] {
        let desk = reported();
        desk.save(".written", damage);
        assert_eq!(desk.notices(), "");
        assert!(files(&desk) == files(&reported()));
    }
}
