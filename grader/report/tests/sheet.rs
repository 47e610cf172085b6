use std::fs;

use serde_json::json;

use super::{Desk, assert_has, graded, utf16};
use crate::collect::Attachment;

const SHEET: &str = "instructor.csv";
const HEADINGS: &str = "name,id,essay,score,late,comment";

fn with_rows(rows: &str) -> Desk {
    let desk = Desk::new();
    desk.save(SHEET, format!("{HEADINGS}\n{rows}\n"));
    desk
}

#[test]
fn a_new_sheet_has_a_blank_row_for_everyone() {
    let desk = Desk::new();
    assert_eq!(desk.field("total"), json!([80, 62.5, null]));
    let rows = "full,11,,,,\npart,22,,,,\nwaits,33,,,,\n";
    assert_eq!(desk.read(SHEET), format!("\u{feff}{HEADINGS}\n{rows}"));
}

#[test]
fn an_essay_alone_leaves_a_submission_held_and_a_score_settles_it() {
    assert!(with_rows("waits,33,20,,,").report().unwrap().any_held());
    let desk = with_rows("waits,33,20,0,,");
    assert!(!desk.report().unwrap().any_held());
    assert_eq!(desk.field("status")[2], "graded");
    assert_eq!(desk.field("reason")[2], json!(null));
    assert_eq!(desk.field("total")[2], 20);
    assert_has(&desk.read("grades.csv"), "waits,33,graded,0,80,20,no,0,20,100,,");
    assert_has(&desk.read("feedback/waits.txt"), "0 of 80, set by your instructor");
}

#[test]
fn the_sheet_reads_the_same_however_it_was_saved() {
    let clean =
        format!("{HEADINGS}\nfull,11,17.5,,,\"Clear, and \"\"short\"\"\"\nwaits,33,,70,,\n");
    let semicolons =
        "name;id;essay;score;late;comment\nfull;11;17,5;;;Clear, and \"short\"\nwaits;33;;70";
    let rearranged = "Marks,,\n\nScore,mine,Comment, Essay ,NAME\n,x,\"Clear, and \"\"short\"\"\", 17.50 ,Full\n,,,,\n70,,,,waits";
    let forms = [
        clean.clone().into_bytes(),
        format!("\u{feff}{}", clean.replace('\n', "\r\n")).into(),
        clean.replace('\n', "\r").into(),
        clean.replace(",11,", ",11.0,").into(),
        semicolons.into(),
        format!("sep=;\n{semicolons}").into(),
        utf16(&semicolons.replace(';', "\t")),
        rearranged.into(),
    ];
    for form in forms {
        let (desk, shown) = (Desk::new(), String::from_utf8_lossy(&form));
        desk.save(SHEET, &form);
        assert_eq!(desk.field("total"), json!([97.5, 62.5, 70]), "{shown}");
        let once = fs::read(desk.path(SHEET)).unwrap();
        assert!(once.starts_with(&form) && once.len() > form.len(), "a row is added to {shown}");
        assert_eq!(desk.field("comment")[0], "Clear, and \"short\"");
        assert_eq!(fs::read(desk.path(SHEET)).unwrap(), once, "and only once to {shown}");
    }
}

#[test]
fn a_bad_value_names_its_line_and_changes_nothing() {
    for (rows, cause) in [
        ("full,11,A+,,,", "line 2: the essay is \"A+\""),
        ("full,11,180,,,", "line 2: the essay is 180, but is out of 20"),
        ("\nfull,11,,-1,,", "line 3: the score is \"-1\""),
        ("full,11,,81,,", "line 2: the score is 81, but is out of 80"),
        ("full,11,,,soon,", "line 2: late is \"soon\""),
        ("full,11,17,5,,,", "line 2: there are more cells than headings"),
        ("full,11,,,,Good, but long", "line 2: there are more cells than headings"),
        ("full,11,,,,\"Good\npart,22,9,,,", "line 2: a cell starts with a quote"),
        ("full,11,5,,,\nfull,11,6,,,", "line 3: an earlier row has other entries for full"),
        ("full,22,5,,,", "line 2: the name is full's, but the ID is part's"),
    ] {
        let desk = with_rows(rows);
        assert_has(&desk.error(), cause);
        assert_eq!(desk.read(SHEET), format!("{HEADINGS}\n{rows}\n"));
        assert!(!desk.path("grades.csv").exists());
    }
}

#[test]
fn a_sheet_that_cannot_be_read_for_certain_is_refused() {
    for (content, cause) in [
        (&b"name,essays,score,comment\nfull,9,,"[..], "no column is headed \"essay\""),
        (b"name,essay,essay,score,comment", "two columns are headed \"essay\""),
        (b"name,essay,score,comment\nfull,9,,tr\xe8s bien", "line 2: this is not UTF-8"),
        (b"full,11,9,,,", "has no row of headings"),
    ] {
        let desk = Desk::new();
        desk.save(SHEET, content);
        assert_has(&desk.error(), cause);
    }
}

#[test]
fn an_entry_outlasts_its_students_absence_and_change_of_name() {
    let mut desk = with_rows("part,22,15,,,");
    let mut record = desk.records.remove(1);
    assert_has(&desk.notices(), "match no submission, and so count for nobody: part.");
    record.student.name = "renamed".into();
    desk.records.push(record);
    assert_eq!(desk.field("essay"), json!([null, null, 15]));
}

#[test]
fn a_row_of_sums_is_nobodys_entry() {
    let desk = with_rows("full,11,20,,,\npart,22,15,,,\nSum,,35,,,");
    assert_eq!(desk.field("essay"), json!([20, 15, null]));
}

#[test]
fn a_namesake_with_another_id_gets_nothing() {
    let desk = with_rows("part,99,15,,,");
    assert_eq!(desk.field("essay"), json!([null, null, null]));
    assert_has(&desk.notices(), "count for nobody: part.");
}

#[test]
fn names_that_look_alike_keep_their_own_rows() {
    let names = ["007", "7", "1-2", "=A1", "'=A1", "Twin", "twin", "twin ", "a\nb", "a\tb"];
    let desk = Desk::of(names.map(|name| graded(name, "", 80.0)).into());
    desk.report().unwrap();
    let sheet = desk.read(SHEET);
    assert_has(&sheet, "\n'007,,,,,\n7,,,,,\n'1-2,,,,,\n'=A1,");
    let mark = |(row, line): (usize, &str)| line.replace(",,,,,", &format!(",,{row},,,")) + "\n";
    desk.save(SHEET, sheet.lines().enumerate().map(mark).collect::<String>());
    assert_eq!(desk.field("essay"), json!((1..=names.len()).collect::<Vec<_>>()));
}

#[test]
fn a_score_that_overrules_the_grader_is_pointed_out() {
    assert_has(&with_rows("full,11,,40,,").notices(), "replaces the grader's: full (40, not 80).");
}

#[test]
fn lateness_costs_nothing_until_a_penalty_is_set_and_the_sheet_can_waive_it() {
    let mut desk = with_rows("full,11,20,,,\npart,22,,,no,\nwaits,33,,50,yes,");
    desk.records[..2].iter_mut().for_each(|record| record.student.late = true);
    assert_eq!(desk.field("total"), json!([100, 62.5, 50]));
    desk.settings.late_penalty_percent = 10.0;
    assert_eq!(desk.field("total"), json!([90, 62.5, 45]));
    assert_eq!(desk.field("score"), json!([80, 62.5, 50]));
    assert_has(&desk.read("feedback/full.txt"), "10 taken off");
}

#[test]
fn a_partial_run_takes_nothing_from_the_sheet_and_says_what_it_is() {
    let mut desk = with_rows("full,11,20,40,,");
    desk.options.partial = Some("--puzzle test2".into());
    desk.records[0].attachments.push(Attachment { what: "essays".into(), found: None });
    assert_eq!(desk.field("total"), json!([80, 62.5, null]));
    for name in ["index.html", "feedback/full.html", "feedback/full.txt"] {
        assert_has(&desk.read(name), "This run used --puzzle test2, so it is not a final grade.");
        assert!(!desk.read(name).contains("essays"));
    }
}
