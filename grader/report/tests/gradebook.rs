use std::fs;

use pretty_assertions::assert_eq;

use super::{Desk, assert_has, graded, utf16};

/// `{a}` and `{b}` stand where the grades of `full` and `part` belong.
const CANVAS: &str = "\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (70),Rush Hour (71),Current Score (2026)
,,,,,,Manual Posting,
    Points Possible,,,,,10.00,100.00,(read only)
\"Part, Marks\",22,0011,part,A,9.00,{b},90.00
\"Full, \"\"Marks\"\"\",11,0022,full,A,,{a},

\"Waits, Held\",33,0033,waits,A,1.00,,10.00
\"Absent, Wholly\",44,0044,absent,A,1.00,,10.00";

const MOODLE: &str = "\u{feff}\
Identifier,\"Full name\",\"Email address\",Status,Grade,\"Maximum Grade\",\"Grade can be changed\",\"Feedback comments\"\r
\"Participant 11\",Full,,Submitted,{a},100.00,Yes,\"two\r\nlines\"\r
\"Participant 22\",Part,,Submitted,\"{b}\",100.00,Yes,\r
\"Participant 33\",Waits,,Submitted,,100.00,Yes,\r
";

const MOODLE_IN_GERMAN: &str = "\
ID,Name,Matrikelnummer,Status,Bewertung,Bestwertung,Änderbar,Geändert
Teilnehmer/in11,Full,5,Abgegeben,{a},\"100,00\",Ja,-
Teilnehmer/in22,Part,5,Abgegeben,{b},\"100,00\",Ja,-
";

fn with(template: &str, a: &str, b: &str) -> String {
    template.replace("{a}", a).replace("{b}", b)
}

fn given(content: impl AsRef<[u8]>) -> Desk {
    let mut desk = Desk::new();
    desk.save("download.csv", content);
    desk.options.gradebook = Some(desk.path("download.csv"));
    desk
}

fn filled(desk: &Desk) -> String {
    desk.report().unwrap();
    desk.read("gradebook.csv")
}

#[test]
fn only_the_grades_change() {
    let european = CANVAS.replace(',', ";").replace(".00", ",00");
    let split_names = CANVAS.replace('\n', "\n,").replacen("Student", "LastName,FirstName", 1);
    let split_names = split_names.replace(",    Points Possible", "    Points Possible,");
    for (template, part) in [
        (CANVAS, "62.5"),
        (&european, "62,5"),
        (&split_names, "62.5"),
        (MOODLE, "62.5"),
        (MOODLE_IN_GERMAN, "\"62,5\""),
    ] {
        let desk = given(with(template, "", ""));
        assert_eq!(filled(&desk), with(template, "80", part));
        assert_eq!(desk.read("download.csv"), with(template, "", ""));
    }
}

#[test]
fn the_encoding_is_kept() {
    let latin = |text: &str| text.chars().map(|c| c as u8).collect();
    for encode in [utf16, latin] {
        let desk = given(encode(&with(MOODLE_IN_GERMAN, "", "")));
        desk.report().unwrap();
        let expected = encode(&with(MOODLE_IN_GERMAN, "80", "\"62,5\""));
        assert_eq!(fs::read(desk.path("gradebook.csv")).unwrap(), expected);
    }
}

#[test]
fn everyone_who_was_not_simply_filled_in_is_listed() {
    let mut desk = given(with(CANVAS, "EX", "50.00"));
    desk.records.extend([graded("stranger", "55", 80.0), graded("nameless", "", 80.0)]);
    assert_eq!(filled(&desk), with(CANVAS, "EX", "62.5"));
    for notice in [
        "match no row of the gradebook: stranger (55); nameless (no ID).",
        "no submission, so left alone: Absent, Wholly (44).",
        "Held, so left alone in the gradebook: Waits, Held (33).",
        "(11) has EX.",
        "Part, Marks (22) from 50 to 62.5.",
    ] {
        assert_has(&desk.notices(), notice);
    }
}

#[test]
fn two_submissions_with_one_id_fill_in_nothing() {
    let mut desk = given(with(CANVAS, "", ""));
    desk.records.push(graded("again", "22", 10.0));
    assert_eq!(filled(&desk), with(CANVAS, "80", ""));
    assert_has(&desk.notices(), "Several submissions have one ID");
}

#[test]
fn a_column_is_never_guessed_among_several() {
    let template = CANVAS.replace("Quiz", "HW 10").replace("Rush Hour", "HW 1");
    let mut desk = given(with(&template, "", ""));
    assert_has(
        &desk.error(),
        "--column which of these is to be filled in: \"HW 10 (70)\", \"HW 1 (71)\"",
    );
    for column in ["hw 1", "HW 1 (71)", "71"] {
        desk.options.column = Some(column.into());
        assert_eq!(filled(&desk), with(&template, "80", "62.5"));
    }
    desk.save("download.csv", with(&template, "", "").replace("HW 1 (", "HW 2 ("));
    desk.options.column = Some("HW 1".into());
    assert_has(&desk.error(), "no column is called \"HW 1\"");
}

#[test]
fn what_the_column_is_out_of_decides_what_goes_in_it() {
    let out_of = |points| {
        let template = CANVAS.replace("100.00", points);
        let desk = given(with(&template, "", ""));
        desk.save("instructor.csv", "name,essay,score,comment\nfull,20,,\n");
        (desk, template)
    };
    let (desk, template) = out_of("100.00");
    assert_eq!(filled(&desk), with(&template, "100", "62.5"));
    let (desk, template) = out_of("80.00");
    assert_eq!(filled(&desk), with(&template, "80", "62.5"));
    let (mut desk, template) = out_of("10.00");
    assert_has(&desk.error(), "is out of 10, but the course is out of 100");
    assert!(!desk.path("gradebook.csv").exists() && desk.path("index.html").exists());
    desk.settings.scale_to_gradebook = true;
    assert_eq!(filled(&desk), with(&template, "10", "6.25"));
}

#[test]
fn a_file_that_cannot_be_filled_in_safely_is_refused() {
    let canvas = with(CANVAS, "", "");
    for (content, cause) in [
        ("First name,Last name,ID number,Quiz\nA,B,11,-\n".into(), "is neither Canvas's"),
        (with(MOODLE, "", "").replace("Maximum Grade", "Scale"), "marked in points"),
        (canvas.replace(",22,", ",1.2E+11,"), "line 4: a spreadsheet has rewritten the ID"),
        (canvas.replace("\"Part, Marks\"", "Part, Marks"), "line 4: the cells do not line up"),
    ] {
        assert_has(&given(content).error(), cause);
    }
}

#[test]
fn a_filled_gradebook_stays_only_while_it_is_true() {
    let mut desk = given(with(CANVAS, "", ""));
    let first = filled(&desk);
    desk.options.gradebook = None;
    assert_eq!(filled(&desk), first);
    desk.records[0] = graded("full", "11", 70.0);
    desk.report().unwrap();
    assert!(!desk.path("gradebook.csv").exists());
}
