//! Each platform's bulk download, with the usual mess in it.

use pretty_assertions::assert_eq;

use crate::desk::{Desk, Files, NEEDS_HELPER, PDF, RIGHT, Ran, WRONG, helper, tar_gz, zip};

/// Grades a download, and checks that unpacking it first makes no difference.
fn grade(files: Files) -> Ran {
    let desk = Desk::with(&[("download.zip", &zip(files))]);
    files.iter().for_each(|(path, bytes)| desk.put(format!("unpacked/{path}"), bytes));
    let ran = desk.grade("download.zip --out one");
    assert_eq!(ran.submissions(), desk.grade("unpacked --out other").submissions());
    ran
}

#[test]
fn canvas() {
    let ran = grade(&[
        ("again_101_9001_rush-hour-1.py", NEEDS_HELPER),
        ("again_101_9002_engine-2.py", &helper()),
        ("again_101_9003_Essays-1.pdf", PDF),
        ("again_101_9004_runs.txt", b"test1"),
        ("late_LATE_102_9005_Rush_Hour.py", RIGHT),
        ("twin_103_9006_rush-hour.py", RIGHT),
        ("twin_104_9007_rush-hour.py", WRONG),
        ("two_uploads_105_9008_rush-hour.py", WRONG),
        ("two_uploads_105_10009_rush-hour-1.py", RIGHT),
        ("typed_106_text.html", b"<p>See my email</p>"),
        (
            "zipped_107_9010_hw2-1.zip",
            &zip(&[("hw2/rush-hour.py", RIGHT), ("__MACOSX/hw2/._rush-hour.py", b"\0")]),
        ),
        ("LATE_anon_aB3xZ_9011_rush-hour.py", RIGHT),
        ("team_1_4001_9013_x.py", RIGHT),
        ("team_2_LATE_4002_9014_1_x.py", RIGHT),
        ("team_3_4003_text.html", b""),
        ("zoë_108_9012_2015_09_rush-hour.py", RIGHT),
    ]);
    let expected = [
        "again: full",
        "anon_aB3xZ: full",
        "late: full",
        "team_1: full",
        "team_2: full",
        "team_3: held",
        "twin (103): full",
        "twin (104): less",
        "two_uploads: full",
        "typed: held",
        "zipped: full",
        "zoë: full",
    ];
    assert_eq!(ran.outcomes(), expected);
    ran.assert_held("typed", "text.html");
    let late = ran.submissions().into_iter().filter(|it| it["late"] == true);
    let late: Vec<_> = late.map(|it| it["name"].clone()).collect();
    assert_eq!(late, ["anon_aB3xZ", "late", "team_2"]);
    let ids = ["team_1", "team_2", "team_3", "zoë"].map(|name| ran.of(name)["id"].clone());
    assert_eq!(ids, ["4001", "4002", "4003", "108"]);
    let found = |name| {
        let attachments = ran.of(name)["attachments"].as_array().unwrap().clone();
        attachments.iter().map(|it| it["found"].to_string()).collect::<Vec<_>>()
    };
    assert_eq!(found("again"), [r#""runs.txt""#, r#""Essays-1.pdf""#]);
    assert_eq!(found("late"), ["null", "null"]);
}

#[test]
fn canvas_leaves_a_number_that_the_student_meant() {
    let program = b"import runpy\nRushHour = runpy.run_path('part-1.py')['solve']\nimport os\nos.stat('part-2.py')\n";
    let ran = grade(&[
        ("parts_1_11_rush-hour.py", program),
        ("parts_1_12_part-1.py", &helper()),
        ("parts_1_13_part-2.py", b""),
    ]);
    assert_eq!(ran.outcomes(), ["parts: full"]);
}

#[test]
fn canvas_groups_with_no_other_upload_to_go_by() {
    let ran = grade(&[("team_1_4001_9001_x.py", RIGHT), ("team_12_4002_9002_x.py", RIGHT)]);
    assert_eq!(ran.of("team_1")["id"], "4001");
    assert_eq!(ran.of("team_12")["id"], "4002");
}

#[test]
fn a_download_is_opened_beside_what_came_by_email() {
    let download = zip(&[("a_101_9001_rush-hour.py", RIGHT), ("b_102_9002_rush-hour.py", RIGHT)]);
    let desk = Desk::with(&[("in/hw2.zip", &download), ("in/c.py", RIGHT)]);
    assert_eq!(desk.collect("in").outcomes(), ["a: full", "b: full", "c: full"]);
}

#[test]
fn partners_do_not_copy_each_other_but_two_groups_may() {
    let metadata = b"submission_1:\n  :submitters:\n  - :name: a\n  - :name: b\n";
    let program = [RIGHT, b"\nOURS = 1\n"].concat();
    for paths in [
        &["submission_1/rush-hour.py"][..],
        &["a_101_9001_rush-hour.py", "b_102_9001_rush-hour.py"],
        &["T-a_1_assignsubmission_file_rush-hour.py", "T-b_2_assignsubmission_file_rush-hour.py"],
        &["1-5 - T - a - May 1, 2015 905 AM/x.py", "1-5 - T - b - May 2, 2015 905 AM/x.py"],
    ] {
        let desk = Desk::with(&[]);
        paths.iter().for_each(|path| desk.put(format!("in/{path}"), &program));
        if paths.len() == 1 {
            desk.put("in/submission_metadata.yml", metadata);
        }
        let flagged = || desk.collect("in").stdout.matches("same program as").count();
        assert_eq!(flagged(), 0, "{paths:?}");
        desk.put("in/outsider/rush-hour.py", &program);
        assert_eq!(flagged(), 3, "{paths:?}");
    }
}

#[test]
fn moodle() {
    let ran = grade(&[
        ("In Folder_11_assignsubmission_file_/rush-hour.py", RIGHT),
        ("In Folder_11_assignsubmission_onlinetext_/onlinetext.html", b"<p>Done</p>"),
        ("Newer Site_12_assignsubmission_file/hw.tar.gz", &tar_gz(&[("./hw/rush-hour.py", RIGHT)])),
        ("Only Text_13_assignsubmission_onlinetext/onlinetext.html", b"<p>Sorry</p>"),
        ("Same Name_14_assignsubmission_file_rush-hour.py", NEEDS_HELPER),
        ("Same Name_14_assignsubmission_file_engine.py", &helper()),
        ("Same Name_15_assignsubmission_file_rush-hour.py", WRONG),
    ]);
    let expected = [
        "In Folder: full",
        "Newer Site: full",
        "Only Text: held",
        "Same Name (14): full",
        "Same Name (15): less",
    ];
    assert_eq!(ran.outcomes(), expected);
    assert_eq!(ran.of("In Folder")["id"], "11");
}

#[test]
fn blackboard() {
    let receipt = "Name: Renamed Helper (a_one)\r\nAssignment: HW_2\r\n\r\nFiles:\r\n\
        \tOriginal filename: engine.py\r\n\
        \tFilename: HW_2_a_one_attempt_2015-09-18-11-00-00_eng(69)ne.py\r\n";
    let ran = grade(&[
        ("HW_2_a_one_attempt_2015-09-18-11-00-00.txt", receipt.as_bytes()),
        ("HW_2_a_one_attempt_2015-09-18-11-00-00_rush-hour.py", NEEDS_HELPER),
        ("HW_2_a_one_attempt_2015-09-18-11-00-00_eng(69)ne.py", &helper()),
        ("HW_2_b_one_attempt_2015-09-17-23-59-59_rush-hour.py", WRONG),
        ("HW_2_b_one_attempt_2015-09-18-09-00-00_rush-hour.py", RIGHT),
        ("HW_2_none_attempt_2015-09-18-10-00-00.txt", b"Name: Receipt Only (none)\n"),
    ]);
    let expected = ["b_one: full", "Receipt Only (none): held", "Renamed Helper (a_one): full"];
    assert_eq!(ran.outcomes(), expected);
    assert_eq!(ran.of("Renamed Helper (a_one)")["id"], "a_one");
}

#[test]
fn brightspace() {
    let ran = grade(&[
        ("index.html", b"<html></html>"),
        ("1-500 - Next Month - Sep 30, 2015 1159 PM/rush-hour.py", WRONG),
        ("1-500 - Next Month - Oct 1, 2015 1201 AM/rush-hour.py", RIGHT),
        ("2-500 - One - Digit - Sep 18, 2015 120 PM/rush-hour.py", RIGHT),
        ("2-500 - One - Digit - Sep 18, 2015 1255 PM/rush-hour.py", WRONG),
        ("3-500 - Flat File - Sep 18, 2015 905 AM - rush-hour.py", RIGHT),
        ("4-500 - Essay Last - Sep 18, 2015 905 AM/rush-hour.py", RIGHT),
        ("4-500 - Essay Last - Sep 18, 2015 910 AM/essay.pdf", PDF),
        ("6-500 - No Space- Sep 18, 2015 905 AM/rush-hour.py", WRONG),
        ("6-500 - No Space- Sep 18, 2015 910 AM - rush-hour.py", RIGHT),
        ("5-500 - Undated - 18 août 2015 0905/rush-hour.py", RIGHT),
        ("5-500 - Undated - 19 août 2015 0905/rush-hour.py", WRONG),
    ]);
    let expected = [
        "Essay Last: held",
        "Flat File: full",
        "Next Month: full",
        "No Space: full",
        "One - Digit: full",
        "Undated: held",
    ];
    assert_eq!(ran.outcomes(), expected);
    ran.assert_held("Essay Last", "An earlier attempt has one");
    ran.assert_held("Undated", "More than one file");
    assert_eq!(ran.stderr, "");
}

#[test]
fn gradescope() {
    let metadata = "---
submission_7:
  :submitters:
  - :name: Pair One
    :sid: '007'
    :email: one@example.edu
  - :name: Pair Two
    :sid:
    :email: two@example.edu
  :created_at: 2015-09-18 11:00:00.000000000 Z
  :history: []
submission_8:
  :submitters:
  - :name: No Folder
    :sid: 8
";
    let ran = grade(&[
        ("assignment_1_export/submission_metadata.yml", metadata.as_bytes()),
        ("assignment_1_export/submission_7/rush-hour.py", RIGHT),
        ("assignment_1_export/submission_9/rush-hour.py", WRONG),
    ]);
    let expected = ["No Folder: held", "Pair One: full", "Pair Two: full", "submission_9: less"];
    assert_eq!(ran.outcomes(), expected);
    assert_eq!(ran.of("Pair One")["id"], "007");
}

#[test]
fn damaged_gradescope_metadata_costs_only_the_names() {
    let ran =
        grade(&[("submission_metadata.yml", b"a: [\n"), ("submission_7/rush-hour.py", RIGHT)]);
    assert_eq!(ran.outcomes(), ["submission_7: full"]);
    assert!(ran.stderr.contains("submission_metadata.yml is damaged"), "{ran:?}");
}
