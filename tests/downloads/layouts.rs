//! A class, a class of one, a wrapping folder, or one hand-in alone.

use pretty_assertions::assert_eq;

use crate::desk::{Desk, Files, NEEDS_HELPER, PDF, RIGHT, WRONG, helper, tar_gz, zip};

fn outcomes(path: &str, files: Files) -> Vec<String> {
    Desk::with(files).collect(path).outcomes()
}

#[test]
fn a_folder_a_file_and_an_archive_are_each_a_student() {
    let desk = Desk::with(&[
        ("class/a/rush-hour.py", RIGHT),
        ("class/b.py", RIGHT),
        ("class/b.pdf", PDF),
        ("class/c.zip", &zip(&[("rush-hour.py", RIGHT)])),
        ("class/d.tar.gz", &tar_gz(&[("rush-hour.py", WRONG)])),
        ("class/e.pdf", PDF),
        ("class/f.rar", b"Rar!"),
        ("class/g/", b""),
        ("class/README.md", b"# The class"),
        ("class/.DS_Store", b""),
    ]);
    let ran = desk.collect("class");
    let expected = ["a: full", "b: full", "c: full", "d: less", "e: held", "f: held", "g: held"];
    assert_eq!(ran.outcomes(), expected);
    assert_eq!(ran.stderr, "Not taken for a student's work: README.md.\n");
}

#[test]
fn names_that_are_nearly_the_same_stay_apart() {
    let files: Files = &[
        ("class/sam/rush-hour.py", RIGHT),
        ("class/Sam/rush-hour.py", WRONG),
        ("class/sam.py", WRONG),
        ("class/sam.zip", &zip(&[("rush-hour.py", RIGHT)])),
    ];
    assert_eq!(
        outcomes("class", files),
        ["Sam: less", "sam: full", "sam.py: less", "sam.zip: full"]
    );
}

#[test]
fn a_loose_program_does_not_hide_the_folders_beside_it() {
    let files: Files = &[
        ("class/a/rush-hour.py", WRONG),
        ("class/rush-hour.py", NEEDS_HELPER),
        ("class/engine.py", &helper()),
    ];
    assert_eq!(outcomes("class", files), ["a: less", "rush-hour: full"]);
    let files: Files =
        &[("class/a.py", WRONG), ("class/b.py", RIGHT), ("class/rush-hour.py", RIGHT)];
    assert_eq!(outcomes("class", files), ["a: less", "b: full", "rush-hour: full"]);
}

#[test]
fn one_hand_in_alone_is_named_after_what_was_pointed_at() {
    let helper = helper();
    let files: Files =
        &[("rush-hour.py", NEEDS_HELPER), ("engine.py", &helper), ("essay.pdf", PDF)];
    let desk = Desk::with(&[("mine.zip", &zip(files)), ("mine/old/rush-hour.py", WRONG)]);
    for (name, bytes) in files {
        desk.put(format!("mine/{name}"), bytes);
        desk.put(format!("project/src/{name}"), bytes);
        desk.put(format!("renamed/{}", name.replace("rush-hour", "solver")), bytes);
    }
    desk.put("mine/runs_2015_09_18.txt", b"");
    for (path, name) in [
        ("mine", "mine"),
        ("mine.zip", "mine"),
        ("mine/rush-hour.py", "rush-hour"),
        ("project", "project"),
        ("renamed", "renamed"),
    ] {
        assert_eq!(desk.collect(path).outcomes(), [format!("{name}: full")]);
    }
}

#[test]
fn what_might_be_a_classmate_of_one_hand_in_is_named() {
    let desk = Desk::with(&[("in/rush-hour.py", RIGHT), ("in/bob.py", WRONG), ("in/eve/", b"")]);
    let ran = desk.collect("in");
    assert_eq!(ran.outcomes(), ["in: full"]);
    assert!(ran.stderr.contains("one student's hand-in, with bob.py and eve"), "{ran:?}");
}

#[test]
fn a_class_of_one_is_named_after_its_student() {
    assert_eq!(outcomes("class", &[("class/a/hw/rush-hour.py", RIGHT)]), ["a: full"]);
    assert_eq!(outcomes("class", &[("class/a.py", RIGHT)]), ["a: full"]);
    let two_tries: Files =
        &[("class/a/v1/rush-hour.py", WRONG), ("class/a/v2/rush-hour.py", RIGHT)];
    assert_eq!(outcomes("class", two_tries), ["a: held"]);
}

#[test]
fn a_class_is_found_inside_its_wrapping() {
    let class = zip(&[
        ("hw2/a/rush-hour.py", RIGHT),
        ("hw2/b/rush-hour.py", WRONG),
        ("__MACOSX/hw2/a/._rush-hour.py", b"\0"),
    ]);
    assert_eq!(outcomes("hw2.zip", &[("hw2.zip", &class)]), ["a: full", "b: less"]);
    assert_eq!(outcomes("in", &[("in/submissions.zip", &class)]), ["a: full", "b: less"]);
}

#[test]
fn the_reports_and_the_course_are_not_students() {
    let desk = Desk::with(&[]);
    desk.run("init .").assert_done();
    desk.put("a/rush-hour.py", RIGHT);
    desk.put("b/rush-hour.py", WRONG);
    for args in [".", ".", ". --out elsewhere", ".", ". --out all/hw/2", ". --out all/hw/2"] {
        assert_eq!(desk.collect(args).outcomes(), ["a: full", "b: less"]);
    }
}

#[test]
fn reports_in_ones_own_folder_do_not_change_the_hand_in() {
    let desk = Desk::with(&[("rush-hour.py", RIGHT)]);
    desk.collect(".").assert_done();
    assert_eq!(desk.collect(".").unchanged(), 1);
}

#[test]
fn a_student_called_reports_is_not_written_into() {
    let desk = Desk::with(&[("a/rush-hour.py", RIGHT), ("reports/rush-hour.py", RIGHT)]);
    let before = desk.files("");
    desk.collect(".").assert_refused("--out");
    desk.collect("a --out a").assert_refused("--out");
    assert_eq!(desk.files(""), before);
}

#[test]
fn what_holds_no_submissions_is_refused_and_nothing_is_written() {
    let desk = Desk::with(&[("empty/", b""), ("notes.pdf", PDF), ("cut.zip", b"PK\x03\x04")]);
    desk.collect("empty").assert_refused("holds no submissions");
    desk.collect("missing").assert_refused("missing cannot be read");
    desk.collect("notes.pdf").assert_refused("is not a folder");
    desk.collect("cut.zip").assert_refused("cannot be unpacked");
    assert!(!desk.path("reports").exists());
}
