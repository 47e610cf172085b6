use serde_json::json;
use unicode_width::UnicodeWidthStr;

use super::{Desk, assert_has, graded, held};
use crate::judge::Diagnosis;

fn screen(desk: &Desk) -> String {
    let mut out = Vec::new();
    desk.report().unwrap().print(&mut out).unwrap();
    String::from_utf8(out).unwrap()
}

fn uncoloured(desk: &Desk) -> String {
    anstream::adapter::strip_str(&screen(desk)).to_string()
}

#[test]
fn the_json_has_the_fixed_fields_with_whole_points_as_integers() {
    let desk = Desk::new();
    assert_eq!(desk.field("score"), json!([80, 62.5, null]));
    assert_eq!(desk.field("reason"), json!([null, null, "Counts like a classmate's."]));
    let start = r#"{"submissions":[{"name":"full","status":"graded","reason":null,"score":80,"max_score":80,"diagnosis":[],"cases":[{"puzzle":"test2","algorithm":"bfs","verdict":"pass","points":80,"max_points":80,"feedback":""}],"#;
    assert!(desk.read("grades.json").starts_with(start));
}

#[test]
fn a_students_feedback_holds_nothing_meant_for_the_instructor() {
    let mut desk = Desk::new();
    desk.records[2].private_notes.push("The same program as part's.".into());
    desk.report().unwrap();
    for secret in ["The same program", "group-1", "Counts like"] {
        assert_has(&desk.read("index.html"), secret);
        assert!(!desk.read("feedback/waits.html").contains(secret));
        assert!(!desk.read("feedback/waits.txt").contains(secret));
    }
}

#[test]
fn a_small_class_gets_each_failure_and_then_a_table() {
    let expected = "\
part

  test2 bfs: wrong-count
    Expected 8.
    Got 9.

waits
  ! Held: Counts like a classmate's.

submission   score  passed  remark
full            80     1/1
part          62.5     0/1  wrong-count
waits         held     1/1  Counts like a classmate's.

2 graded, 1 held. Mean 71.25 and median 71.25, out of 80.
";
    pretty_assertions::assert_eq!(uncoloured(&Desk::new())[..expected.len()], *expected);
}

#[test]
fn a_large_class_fits_a_screen() {
    let student = |number: usize| {
        let name = format!("a student with quite a long name, number {number}");
        let mut record = if number.is_multiple_of(9) {
            held(&name, "")
        } else {
            graded(&name, "", (number % 81) as f64)
        };
        let title = format!("mistake {}", number % 12);
        record.grade.diagnosis.push(Diagnosis { title, sentence: String::new() });
        record.private_notes.push("A copy.".into());
        record
    };
    let desk = Desk::of((0..300).map(student).collect());
    let screen = uncoloured(&desk).replace(&*desk.dir.path().to_string_lossy(), "reports");
    assert!(
        screen.lines().count() < 24 && screen.lines().all(|line| line.width() <= 80),
        "{screen}"
    );
    for part in ["266 graded, 34 held.", "Held (3 of 34)", "25  mistake 0", "reports/index.html"] {
        assert_has(&screen, part);
    }
}

#[test]
fn what_students_wrote_stays_text_everywhere() {
    let hostile = "=1+1<b>\x1b[2J\u{9b}\u{202e}\r";
    let mut record = graded(hostile, hostile, 10.0);
    record.grade.cases[0].feedback = hostile.into();
    record.grade.notes.push(hostile.into());
    record.grade.diagnosis.push(Diagnosis { title: hostile.into(), sentence: hostile.into() });
    record.private_notes.push(hostile.into());
    for others in [0, 1, 40] {
        let mut desk = Desk::of((0..others).map(|n| graded(&n.to_string(), "", 80.0)).collect());
        desk.records.push(record.clone());
        let mut texts = vec![screen(&desk)];
        assert_eq!(desk.field("name")[others], hostile);
        let page = desk.field("feedback_page")[others].as_str().unwrap().to_owned();
        let pages = [desk.read(&page), desk.read("index.html")];
        assert!(pages.iter().all(|page| page.contains("=1+1&lt;b&gt;") && !page.contains("1<b>")));
        let sheets = [desk.read("grades.csv"), desk.read("instructor.csv")];
        assert!(sheets.iter().all(|sheet| !sheet.contains("\n=") && !sheet.contains(",=")));
        texts.extend([desk.read("grades.json"), desk.read(&page.replace(".html", ".txt"))]);
        for text in texts.iter().chain(&pages).chain(&sheets) {
            assert!(!text.contains("\x1b[2J") && !text.contains(['\u{9b}', '\u{202e}', '\r']));
        }
    }
}
