//! An entry in `instructor.csv` reaches its student, or the run stops and names the line.

use std::fs;

use serde_json::json;

use crate::desk::{Desk, PDF, RIGHT};
use crate::{HEADINGS, LOWER, SHEET, assert_has, canvas, utf16};

#[test]
fn an_essay_alone_leaves_a_submission_held_and_a_score_settles_it() {
    let desk = canvas();
    assert_eq!(desk.grade("class").field("total"), json!([80, 80, null]));
    assert_eq!(
        desk.read(SHEET),
        format!("\u{feff}{HEADINGS}\nann,101,,,,\nbob,102,,,,\ncy,103,,,,\n")
    );
    desk.enter("cy,103,20,,,");
    assert_eq!(desk.grade("class").status, Some(1));
    desk.enter("cy,103,20,0,,See me.\nann,101,,40,,");
    let ran = desk.grade("class");
    ran.assert_done();
    assert_eq!(ran.field("total"), json!([40, 80, 20]));
    assert_eq!(ran.stdout, desk.read("reports/grades.json"));
    assert_has(&ran.stderr, "ann (40, not 80)");
    assert_has(&desk.read("reports/grades.csv"), "cy,103,graded,0,80,20,no,0,20,100,,");
    assert_has(&desk.read("reports/feedback/cy.html"), "See me.");
}

#[test]
fn the_sheet_reads_the_same_however_it_was_saved_or_sorted() {
    let (ann, rest) = ("ann,101,17.5,,,\"Clear, \"\"short\"\"\"\n", "bob,102,,,,\ncy,103,,70,,\n");
    let clean = format!("{HEADINGS}\n{ann}{rest}");
    let semicolons =
        "name;id;essay;score;late;comment\nann;101;17,5;;;Clear, \"short\"\nbob\ncy;103;;70\n";
    let rearranged = ",Marks\n\nScore,mine,Comment, Essay ,NAME,late,ID\n\
        ,x,\"Clear, \"\"short\"\"\", 17.50 ,ann,,\n,,,,\n70,,,,,,103\n,,,17.5,# Sum,,";
    let desk = canvas();
    for form in [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")).into_bytes(),
        clean.replace('\n', "\r").into(),
        clean.replace("ann,101,", "ANN,0101.0,").into(),
        format!("{ann}{HEADINGS}\n{rest}").into(),
        format!("{rest}{ann}{HEADINGS}").into(),
        format!("sep=;\n{semicolons}").into(),
        utf16(&semicolons.replace(';', "\t")),
        rearranged.into(),
    ] {
        desk.put(SHEET, &form);
        let ran = desk.grade("class");
        assert_eq!(ran.field("total"), json!([97.5, 80, 70]), "{}", String::from_utf8_lossy(&form));
        assert_eq!(ran.of("ann")["comment"], "Clear, \"short\"");
        assert!(fs::read(desk.path(SHEET)).unwrap().starts_with(&form));
    }
}

#[test]
fn a_row_that_cannot_be_given_to_its_student_names_its_line() {
    let desk = canvas();
    for (rows, cause) in [
        ("ann,101,A+,,,", "line 2: the essay is \"A+\""),
        ("ann,101,180,,,", "line 2: the essay is 180, but is out of 20"),
        ("\nann,101,,-1,,", "line 3: the score is \"-1\""),
        ("bob,102,,,,\"two\nlines\"\nann,101,,81,,", "line 4: the score is 81, but is out of 80"),
        ("ann,101,,,soon,", "line 2: late is \"soon\""),
        ("ann,101,17,5,,,", "line 2: there are more cells than headings"),
        ("ann,101,,,,\"Good\nbob,102,9,,,", "line 2: a cell starts with a quote"),
        ("ann,101,5,,,\nann,101,6,,,", "line 3: an earlier row has other entries for ann"),
        ("ann,102,5,,,", "line 2: the name is ann, but the ID is bob's"),
        ("unrelated,102,5,,,", "line 2: the name is unrelated, but the ID is bob's"),
        ("ann,999,5,,,", "line 2: the ID is 999, but ann's is 101"),
        ("ann,10-Apr,5,,,", "line 2: the ID is 10-Apr"),
        ("anne,,5,,,", "line 2: no submission has the name \"anne\""),
        (",,5,,,", "line 2: no submission"),
    ] {
        desk.enter(rows);
        desk.assert_stops("class", cause);
    }
    desk.put(SHEET, &[HEADINGS.as_bytes(), b"\nann,101,9,,,tr\xe8s bien\n"].concat());
    desk.assert_stops("class", "line 2: this is not UTF-8");
}

#[test]
fn no_column_can_be_renamed_dropped_or_doubled() {
    let desk = canvas();
    for heading in HEADINGS.split(',') {
        for (other, cause) in [
            (format!("{heading}?"), "no column is"),
            (String::new(), "no column is"),
            (format!("{heading},{heading}"), "two columns are"),
        ] {
            desk.enter("ann,101,5,,yes,");
            desk.edit(SHEET, heading, &other);
            desk.assert_stops("class", &format!("line 1: {cause} headed \"{heading}\""));
        }
    }
}

#[test]
fn an_id_that_a_spreadsheet_rounded_keeps_its_row_unless_two_fit() {
    let desk = Desk::with(&[]);
    for student in ["ann_123456789", "bob_123456790", "twin_123456791", "twin_123456792"] {
        desk.put(format!("class/{student}_5001_essay.pdf"), PDF);
    }
    desk.enter("ann,1.23E+08,1,,,\nbob,\"123,456,790\",2,,,\ntwin (123456792),1.23457E+08,3,,,");
    assert_eq!(desk.grade("class").field("essay"), json!([1, 2, null, 3]));
    desk.enter("twin,1.23E+08,1,,,");
    desk.assert_stops("class", "line 2: this row could be for twin (123456791) or for twin (1");
}

#[test]
fn a_newcomer_does_not_take_a_namesakes_marks() {
    let desk = Desk::with(&[("class/sam.py", RIGHT), ("class/Alex.py", RIGHT)]);
    desk.enter("Alex,,11,,,\nsam,,12,,,");
    desk.grade("class").assert_done();
    desk.put("class/sam/rush-hour.py", RIGHT);
    desk.put("class/alex.py", RIGHT);
    desk.assert_stops("class", "line 3: this row could be for sam/ or for sam.py");

    desk.edit(SHEET, "sam,", "sam.py,");
    let ran = desk.grade("class");
    assert_eq!(ran.field("name"), json!(["Alex", "alex", "sam", "sam.py"]));
    assert_eq!(ran.field("essay"), json!([11, null, null, 12]));
}

#[test]
fn those_who_stay_do_not_inherit_a_namesakes_marks() {
    let desk = Desk::with(&[("class/sam.py", RIGHT), ("class/alex.py", RIGHT)]);
    desk.enter("Alex,,11,,,");
    desk.assert_stops("class", "line 2: no submission has the name \"Alex\"");
    desk.enter("sam,,12,,,\nsam.py,,,,,");
    desk.assert_stops("class", "line 2: sam.py has another row");
    desk.enter("#sam,,12,,,\nsam.py,,13,,,");
    assert_eq!(desk.grade("class").field("essay"), json!([null, 13]));
}

#[test]
fn a_fix_sent_by_email_leaves_the_marks_where_they_are() {
    let desk = Desk::with(&[
        ("class/ann_101_5001_rush-hour.py", LOWER),
        ("class/bob_102_5002_rush-hour.py", RIGHT),
    ]);
    desk.enter("ann,101,15,,,");
    desk.grade("class").assert_done();
    desk.put("class/ann/rush-hour.py", RIGHT);
    for _ in 0..2 {
        let ran = desk.grade("class");
        assert_eq!(ran.outcomes(), ["ann: full", "ann (101): less", "bob: full"]);
        assert_eq!(ran.field("essay"), json!([null, 15, null]));
    }
}

#[test]
fn a_sheet_that_is_cut_off_anywhere_is_left_as_it_is() {
    let desk = canvas();
    desk.enter("ann,101,17.5,,,\nbob,102,,,no,\ncy,103,12,70,,");
    desk.grade("class").assert_done();
    let whole = desk.read(SHEET);
    for length in 0..whole.len() - 1 {
        desk.put(SHEET, &whole.as_bytes()[..length]);
        desk.assert_stops("class", "instructor.csv, line");
    }
    fs::remove_file(desk.path(SHEET)).unwrap();
    desk.assert_stops("class", "the row for ann, which had entries, is gone");
}

#[test]
fn names_that_look_alike_keep_their_own_rows() {
    let names = ["007", "7", "1-2", "=A1", "'=A1", "#1", "Twin", "twin", "twin ", "a\nb", "a;=1"];
    let desk = Desk::with(&[]);
    names.iter().for_each(|name| desk.put(format!("class/{name}/"), b""));
    desk.grade("class");
    assert_has(&desk.read(SHEET), "\n'007,,,,,\n'1-2,,,,,\n7,,,,,\n");
    let mark = |(row, line): (usize, &str)| line.replace(",,,,,", &format!(",,{row},,,")) + "\n";
    desk.put(SHEET, desk.read(SHEET).lines().enumerate().map(mark).collect::<String>().as_bytes());
    assert_eq!(desk.grade("class").field("essay"), json!(Vec::from_iter(1..=names.len())));
}

#[test]
fn no_separator_starts_a_formula() {
    let desk = Desk::with(&[("class/a;=1+1/", b""), ("class/b, @x/", b""), ("class/c\t-1/", b"")]);
    desk.grade("class");
    let written = desk.read(SHEET);
    desk.enter("a;=1+1,,5,,,\"x;\"\"=2,+3\t=4\n=5\"");
    assert_eq!(desk.grade("class").of("a;=1+1")["essay"], 5);
    for text in [written, desk.read("reports/grades.csv")] {
        for cell in text.split([',', ';', '\t', '\n']) {
            assert!(
                !cell.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']),
                "{text}"
            );
        }
    }
}

#[test]
fn lateness_costs_nothing_until_a_penalty_is_set_and_the_sheet_overrules_the_platform() {
    let desk = canvas();
    desk.run("init course").assert_done();
    desk.enter("ann,101,20,,yes,\nbob,102,,,,");
    assert_eq!(desk.grade("class --course course").field("total"), json!([100, 80, null]));
    desk.edit("course/course.toml", "late_penalty_percent = 0", "late_penalty_percent = 25");
    assert_eq!(desk.grade("class --course course").field("total"), json!([75, 60, null]));
    desk.enter("ann,101,20,,,\nbob,102,,,no,");
    assert_eq!(desk.grade("class --course course").field("total"), json!([100, 80, null]));
}

#[test]
fn a_partial_run_takes_nothing_from_the_sheet_and_says_what_it_is() {
    let desk = canvas();
    desk.enter("ann,101,20,1,,");
    let ann = desk.collect("class").of("ann");
    assert_eq!(ann["total"], ann["max_score"]);
    for name in ["index.html", "feedback/ann.html", "feedback/ann.txt"] {
        assert_has(&desk.read(&format!("reports/{name}")), "--puzzle test2, so it is not a final");
    }
}

#[test]
fn a_sheet_may_lack_the_columns_that_it_has_no_use_for() {
    let desk = canvas();
    desk.put(SHEET, b"name,essay,score,comment,section\nann,17,,,A\n");
    assert_eq!(desk.grade("class").of("ann")["essay"], 17);
    desk.put(SHEET, b"name,essay,score,comment,overdue\nann,17,,,yes\n");
    desk.assert_stops("class", "line 1: no column is headed \"late\"");
}
