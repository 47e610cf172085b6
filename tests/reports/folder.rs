//! The grader replaces and removes only what it wrote, and only as it left it.

use std::fs;

use sha2::{Digest, Sha256};

use crate::{assert_has, canvas};

#[test]
fn somebody_elses_file_is_never_replaced() {
    let desk = canvas();
    desk.put("reports/feedback/dee.txt", b"mine");
    desk.grade("class");
    desk.put("class/dee/", b"");
    desk.grade("class").assert_refused("dee.txt is in the way");
    assert_eq!(desk.read("reports/feedback/dee.txt"), "mine");
}

#[test]
fn an_edit_is_moved_aside_even_if_it_keeps_the_length() {
    let desk = canvas();
    desk.grade("class");
    let grades = desk.read("reports/grades.csv");
    desk.edit("reports/grades.csv", "graded,80", "graded,75");
    desk.put("reports/feedback/cy.txt", b"my note");
    fs::remove_file(desk.path("class/cy_103_5003_essay.pdf")).unwrap();
    assert_has(&desk.grade("class").stderr, "edited/1/grades.csv; edited/1/feedback/cy.txt.");
    assert_eq!(desk.read("reports/edited/1/grades.csv"), grades.replace("graded,80", "graded,75"));
    assert_eq!(desk.read("reports/edited/1/feedback/cy.txt"), "my note");
    assert!(!desk.path("reports/feedback/cy.html").exists());

    desk.edit("reports/feedback/ann.txt", "80", "75");
    assert_has(&desk.grade("class").stderr, "edited/1/feedback/ann.txt.");
    assert!(!desk.read("reports/feedback/ann.txt").contains("75"));
}

#[test]
fn a_link_in_a_reports_place_is_not_written_through() {
    let desk = canvas();
    desk.grade("class");
    desk.put("precious", b"mine");
    for name in ["reports/index.html", "reports/.index.html.grader-draft"] {
        let _ = fs::remove_file(desk.path(name));
        std::os::unix::fs::symlink(desk.path("precious"), desk.path(name)).unwrap();
    }
    desk.grade("class");
    assert_eq!(desk.read("precious"), "mine");
    assert_has(&desk.read("reports/index.html"), "Class report");
}

#[test]
fn pages_in_the_first_releases_ledger_are_still_the_graders() {
    let desk = canvas();
    let digest: String = Sha256::digest("old")[16..].iter().map(|it| format!("{it:02x}")).collect();
    let mut ledger = String::from("rush-hour reports, format 1\n");
    for name in ["index.html", "feedback/has left.txt"] {
        desk.put(format!("reports/{name}"), b"old");
        ledger += &format!("{digest} 3 {digest} {name}\n");
    }
    desk.put("reports/.written", ledger.as_bytes());
    desk.grade("class");
    assert_has(&desk.read("reports/index.html"), "Class report");
    assert!(!desk.path("reports/edited").exists());
    assert!(!desk.path("reports/feedback/has left.txt").exists());
}
