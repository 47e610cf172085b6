//! What is printed and written, and who may read it.

use unicode_width::UnicodeWidthStr;

use crate::assert_has;
use crate::desk::{Desk, RIGHT, WRONG};

/// Its counts are possible, and follow no convention.
fn odd_counts() -> Vec<u8> {
    let wrapper = "\nright = RushHour\ndef RushHour(*all):\n    path, nodes = right(*all)\n    return path, 3 * nodes\n";
    [RIGHT, wrapper.as_bytes()].concat()
}

#[test]
fn the_json_starts_with_the_fixed_fields_and_has_whole_points_as_integers() {
    let start = r#"{"submissions":[{"name":"a","status":"graded","reason":null,"score":80,"max_score":80,"diagnosis":[],"cases":[{"puzzle":"test0","algorithm":"bfs","verdict":"pass","points":1,"max_points":1,"feedback":""},"#;
    let ran = Desk::with(&[("a/rush-hour.py", RIGHT)]).grade("a");
    assert!(ran.stdout.starts_with(start), "{}", ran.stdout);
}

#[test]
fn a_students_feedback_holds_nothing_meant_for_the_instructor() {
    let desk = Desk::with(&[("class/ann.py", &odd_counts()), ("class/twin.py", &odd_counts())]);
    desk.run("class");
    for (secret, place) in [("twin", "index.html"), ("counts-", "grades.json")] {
        assert_has(&desk.read(&format!("reports/{place}")), secret);
        assert!(!desk.read("reports/feedback/ann.html").contains(secret));
        assert!(!desk.read("reports/feedback/ann.txt").contains(secret));
    }
}

#[test]
fn a_small_class_ends_with_a_table() {
    let desk =
        Desk::with(&[("class/full.py", RIGHT), ("class/part.py", WRONG), ("class/waits/", b"")]);
    let table = "\
submission   score  passed  remark
full            80   18/18
part            72    0/18  No exit at the end
waits         held       -  No program was found: the hand-in is empty.

2 graded, 1 held. Mean 76 and median 76, out of 80.
";
    assert_has(&desk.run("class").stdout, table);
}

#[test]
fn a_large_class_fits_a_screen() {
    let desk = Desk::with(&[]);
    for number in 0..40 {
        let file = if number % 4 == 0 { "essay.pdf" } else { "rush-hour.py" };
        desk.put(format!("class/a student with quite a long name, number {number}/{file}"), WRONG);
    }
    let screen = desk.run("class").stdout;
    assert!(screen.lines().count() < 24 && screen.lines().all(|it| it.width() <= 80), "{screen}");
    for part in ["30 graded, 10 held.", "Held (3 of 10)", "30  No exit", "reports/index.html"] {
        assert_has(&screen, part);
    }
}

#[test]
fn what_students_wrote_stays_text_everywhere() {
    let hostile = "=1+1<b>\x1b[2J\u{9b}\u{202e}\r";
    let raises = r"def RushHour(*all): raise ValueError('=1+1<b>\x1b[2J\x9b\u202e\r.')";
    for others in [0, 1, 40] {
        let desk = Desk::with(&[(&format!("class/{hostile}/rush-hour.py"), raises.as_bytes())]);
        (0..others).for_each(|number| desk.put(format!("class/{number}/"), b""));
        let mut texts = vec![desk.run("class").stdout];
        let page = desk.grade("class").of(hostile)["feedback_page"].as_str().unwrap().to_owned();
        let read = |name: &str| desk.read(&format!("reports/{name}"));
        let pages = [read(&page), read("index.html")];
        assert!(pages.iter().all(|page| page.contains("=1+1&lt;b&gt;") && !page.contains("1<b>")));
        let sheets = [read("grades.csv"), read("instructor.csv")];
        assert!(sheets.iter().all(|sheet| !sheet.contains("\n=") && !sheet.contains(",=")));
        texts.extend([read("grades.json"), read(&page.replace(".html", ".txt"))]);
        for text in texts.iter().chain(&pages).chain(&sheets) {
            assert!(!text.contains("\x1b[2J") && !text.contains(['\u{9b}', '\u{202e}', '\r']));
        }
    }
}
