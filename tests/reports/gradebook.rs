//! The file to upload holds final marks, each for the right person, and nothing else.

use pretty_assertions::assert_eq;

use crate::desk::{Desk, RIGHT, Ran};
use crate::{LOWER, assert_has, canvas, utf16};

const UPLOAD: &str = "reports/gradebook.csv";

const CANVAS: &str = "\
Student,ID,SIS User ID,SIS Login ID,Section,Notes,Quiz (70),Rush Hour (71),Current Score (2026)
,,,,,,,Manual Posting,
    Points Possible,,,,,(read only),10.00,100.00,(read only)
\"One, Ann\",101,0011,ann,A,moved,9.00,50.00,90.00
\"Two, Bob\",102,0022,bob,A,,,,

\"Three, Cy\",103,0033,cy,A,,1.00,,10.00
\"Four, Dee\",104,0044,dee,A,,1.00,,10.00";

const CANVAS_HEAD: &str =
    "Student,ID,SIS User ID,SIS Login ID,Section,Rush Hour (71)\nPoints Possible,,,,,100.00\n";

const MOODLE_TAIL: &str = "Grade,Maximum Grade,Grade can be changed,Last modified (submission),\
    Last modified (grade),Feedback comments";

fn fill(desk: &Desk, export: impl AsRef<[u8]>, flags: &str) -> Ran {
    desk.put("export.csv", export.as_ref());
    desk.grade(&format!("class --gradebook export.csv {flags}"))
}

/// The last cell of each of Canvas's students.
fn grades(desk: &Desk) -> Vec<String> {
    desk.read(UPLOAD).lines().skip(2).map(|line| line.rsplit(',').next().unwrap().into()).collect()
}

/// A Moodle download of correct programs in these folders, in which every essay got 10.
fn moodle(folders: &[&str]) -> Desk {
    let desk = Desk::with(&[]);
    for folder in folders {
        desk.put(format!("class/{folder}_assignsubmission_file/rush-hour.py"), RIGHT);
    }
    desk.grade("class");
    desk.edit(crate::SHEET, ",,,,\n", ",10,,,\n");
    desk
}

#[test]
fn only_final_marks_and_what_canvas_requires_are_uploaded() {
    let desk = canvas();
    desk.enter("ann,101,17.5,,,\ncy,103,20,,,");
    let said = fill(&desk, CANVAS, "").stderr;
    assert_eq!(desk.read(UPLOAD), format!("{CANVAS_HEAD}\"One, Ann\",101,0011,ann,A,97.5\n"));
    for notice in [
        "the essay is not marked yet (1): Two, Bob (102).",
        "they are held (1): Three, Cy (103).",
        "there is no submission (1): Four, Dee (104).",
        "One, Ann (101) from 50 to 97.5.",
    ] {
        assert_has(&said, notice);
    }
    assert_has(&desk.run("class --gradebook export.csv").stdout, "1 filled in, 3 left out");
    assert_eq!(desk.read("export.csv"), CANVAS);

    desk.enter("ann,101,17.5,,,\nbob,102,0,,,\ncy,103,20,0,,");
    fill(&desk, CANVAS.replace("50.00", "EX"), "").assert_done();
    assert_eq!(grades(&desk), ["80", "20"]);
}

#[test]
fn the_export_may_have_been_through_a_spreadsheet() {
    let desk = canvas();
    desk.enter("ann,101,17.5,,,");
    fill(&desk, utf16(&CANVAS.replace(',', "\t").replace("One\t Ann", "a;=1+1")), "");
    assert_eq!(desk.read(UPLOAD), format!("{CANVAS_HEAD}a;'=1+1,101,0011,ann,A,97.5\n"));
    fill(&desk, CANVAS.replace(',', ";").replace(".00", ",00"), "");
    assert_has(&desk.read(UPLOAD), ";101;0011;ann;A;97,5\n");
}

#[test]
fn moodle_gets_its_last_modified_column_in_any_language_and_no_comments() {
    let desk = moodle(&["Ann O Neil_11", "Zoë OHara_12"]);
    let time = "\"Friday, 18 September 2015, 11:00 AM\"";
    let rows = format!(
        "Participant 11,Ann O_Neil,a@example.edu,Submitted,,100.00,Yes,{time},-,\"two\r\nlines\"\r\n\
         Participant 12,Zoë O'Hara,z@example.edu,Submitted,5,100.00,Yes,{time},{time},\r\n"
    );
    fill(&desk, format!("\u{feff}Identifier,Full name,Email,Status,{MOODLE_TAIL}\r\n{rows}"), "");
    let expected = format!(
        "Identifier,Full name,Last modified (grade),Grade\n\
         Participant 11,Ann O_Neil,-,90\nParticipant 12,Zoë O'Hara,{time},90\n"
    );
    assert_eq!(desk.read(UPLOAD), expected);

    let german = "ID,Name,Matrikel,Status,Bewertung,Bestwertung,Änderbar,Geändert,Kommentar\n\
        Teilnehmer/in11,Ann O Neil,5,Abgegeben,,\"100,00\",Ja,-,Gut\n";
    fill(&desk, german, "");
    assert_eq!(desk.read(UPLOAD), "ID,Name,Geändert,Bewertung\nTeilnehmer/in11,Ann O Neil,-,90\n");
    let latin: Vec<_> = german.chars().map(|c| c as u8).collect();
    fill(&desk, latin, "").assert_refused("line 1: this is not UTF-8");
}

#[test]
fn a_worksheet_for_blind_marking_is_filled_in() {
    let desk = moodle(&["Participant_11", "Participant_12"]);
    let rows = "Participant 12,Submitted,,100.00,Yes,-,-,\nParticipant 13,None,,100.00,Yes,-,-,\n";
    let ran = fill(&desk, format!("Identifier,Status,{MOODLE_TAIL}\n{rows}"), "");
    assert_eq!(desk.read(UPLOAD), "Identifier,Last modified (grade),Grade\nParticipant 12,-,90\n");
    assert_has(&ran.stderr, "no submission (1): Participant 13");
}

#[test]
fn a_moodle_groups_mark_goes_to_its_members_and_not_to_whoever_has_its_number() {
    let desk = moodle(&["Team 1_7"]);
    let rows = [("7,Other Person", "Team 2"), ("8,First Member", "Team 1"), ("9,Second", "Team 1")];
    let rows = rows.map(|(who, team)| format!("Participant {who},Sent,{team},,100.00,Yes,-,-,\n"));
    let export = format!("Identifier,Full name,Status,Group,{MOODLE_TAIL}\n{}", rows.concat());
    fill(&desk, &export, "");
    let lines = || desk.read(UPLOAD).lines().skip(1).map(String::from).collect::<Vec<_>>();
    assert_eq!(lines(), ["Participant 8,First Member,-,90", "Participant 9,Second,-,90"]);

    let ran = fill(&desk, export.replace("Team 1", "Team 3"), "");
    assert_eq!(lines(), [""; 0]);
    assert_has(&ran.stderr, "match no row of the gradebook (1): Team 1 (7)");
}

#[test]
fn a_student_with_two_hand_ins_waits_for_the_instructor() {
    let desk = canvas();
    desk.put("class/Ann.py", LOWER);
    desk.put("class/robert_102_5004_rush-hour.py", LOWER);
    desk.enter("ann,101,10,,,\nbob,102,10,,,\nrobert,102,10,,,");
    let said = fill(&desk, CANVAS, "").stderr;
    assert_eq!(grades(&desk), [""; 0]);
    assert_has(&said, "a second hand-in has their name");
    assert_has(&said, "several submissions could be theirs (1): Two, Bob");
    desk.edit(crate::SHEET, "ann,101,10,", "ann,101,10,70");
    fill(&desk, CANVAS, "");
    assert_eq!(grades(&desk), ["80"]);
}

#[test]
fn a_column_is_never_guessed_among_several() {
    let (desk, export) = (canvas(), CANVAS.replace("Quiz", "HW 10").replace("Rush Hour", "HW 1"));
    fill(&desk, &export, "").assert_refused("filled in: \"HW 10 (70)\", \"HW 1 (71)\"");
    fill(&desk, &export, "--column 'HW 2'").assert_refused("no column is called \"HW 2\"");
    for column in ["hw 1", "HW 1 (71)", "71"] {
        fill(&desk, &export, &format!("--column '{column}'"));
        assert_has(&desk.read(UPLOAD), "Section,HW 1 (71)\n");
    }
}

#[test]
fn what_the_column_is_out_of_decides_what_goes_in_it() {
    let desk = canvas();
    desk.run("init course").assert_done();
    desk.edit("course/course.toml", "late_penalty_percent = 0", "late_penalty_percent = 25");
    desk.enter("ann,101,15,,,");
    let out_of = |points| fill(&desk, CANVAS.replace("100.00", points), "--course course");
    out_of("80.00");
    assert_eq!(grades(&desk), ["80", "60"]);
    out_of("10.00").assert_refused("is out of 10, but the course is out of 100");
    assert!(!desk.path(UPLOAD).exists());
    desk.edit("course/course.toml", "scale_to_gradebook = false", "scale_to_gradebook = true");
    out_of("10.00");
    assert_eq!(grades(&desk), ["9.5"]);
}

#[test]
fn a_file_that_cannot_be_filled_in_safely_is_refused() {
    let desk = canvas();
    for (export, cause) in [
        ("First name,Last name,ID number,Quiz\nA,B,11,-\n".into(), "is neither Canvas's"),
        ("Identifier,Grade,Scale\nParticipant 1,,Good\n".into(), "marked in points"),
        (CANVAS.replace(",101,", ",1.2E+11,"), "line 4: a spreadsheet has rewritten the ID"),
        (CANVAS.replace("\"One, Ann\"", "One, Ann"), "line 4: the cells do not line up"),
    ] {
        fill(&desk, export, "").assert_refused(cause);
    }
    assert!(!desk.path("reports/grades.csv").exists());
}

#[test]
fn a_filled_gradebook_stays_only_while_it_is_true() {
    let desk = canvas();
    desk.enter("ann,101,15,,,");
    fill(&desk, CANVAS, "");
    desk.assert_stops(&format!("class --gradebook {UPLOAD}"), "the platform's export");
    desk.grade("class");
    assert_eq!(grades(&desk), ["95"]);
    desk.enter("ann,101,16,,,");
    desk.grade("class");
    assert!(!desk.path(UPLOAD).exists());
}
