//! Archives inside archives, damaged ones, and ones that would do harm if they were unpacked.

use std::io::Write;

use pretty_assertions::assert_eq;

use crate::desk::{Desk, NEEDS_HELPER, RIGHT, helper, tar_gz, zip};

/// Changes the size that a zip's directory gives for its last member.
fn claiming(mut zip: Vec<u8>, size: u32) -> Vec<u8> {
    let entry = zip.windows(4).rposition(|it| it == b"PK\x01\x02").unwrap();
    zip[entry + 24..entry + 28].copy_from_slice(&size.to_le_bytes());
    zip
}

#[test]
fn archives_nest_up_to_the_limit() {
    let wrap = |inner: Vec<u8>, level: usize| match level % 2 {
        0 => zip(&[("inner.tgz", &inner)]),
        _ => tar_gz(&[("inner.zip", &inner)]),
    };
    let nested = |levels| (1..levels).fold(zip(&[("rush-hour.py", RIGHT)]), wrap);
    let desk = Desk::with(&[("class/five.zip", &nested(5)), ("class/four.zip", &nested(4))]);
    let ran = desk.collect("class");
    assert_eq!(ran.outcomes(), ["five: held", "four: full"]);
    ran.assert_held("five", "inside 4 other archives");
}

#[test]
fn a_zip_from_powershell_has_folders() {
    let archive = zip(&[(r"hw\rush-hour.py", NEEDS_HELPER), (r"hw\engine.py", &helper())]);
    assert_eq!(Desk::with(&[("class/a.zip", &archive)]).collect("class").outcomes(), ["a: full"]);
}

#[test]
fn a_path_that_leaves_its_archive_is_written_nowhere() {
    let desk = Desk::with(&[("tmp/", b"")]);
    let absolute = desk.path("escaped.py");
    let files = [
        ("rush-hour.py", RIGHT),
        ("../escaped.py", b"1"),
        ("../../escaped.py", b"1"),
        ("a/../../../escaped.py", b"1"),
        (absolute.to_str().unwrap(), b"1"),
    ];
    desk.put("class/tarred.tgz", &tar_gz(&files));
    desk.put("class/zipped.zip", &zip(&files));
    desk.put("class/only-outside.zip", &zip(&[("../rush-hour.py", RIGHT)]));
    let mut command = desk.command("class --puzzle test2 --json");
    let ran = crate::desk::Ran::from(command.env("TMPDIR", desk.path("tmp")).output().unwrap());
    assert_eq!(ran.outcomes(), ["only-outside: held", "tarred: full", "zipped: full"]);
    ran.assert_held("only-outside", "does not lie inside its archive");
    assert!(!desk.files("").keys().any(|path| path.ends_with("escaped.py")));
}

#[test]
fn an_archive_that_unpacks_past_the_limit_is_refused() {
    let honest = claiming(zip(&[("rush-hour.py", RIGHT), ("zeros", b"0")]), 257 << 20);
    // Gzip members may follow one another, so this is 257 MB of zeros after the tar's end.
    let mut megabyte = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    megabyte.write_all(&[0; 1 << 20]).unwrap();
    let padded =
        [tar_gz(&[("rush-hour.py", RIGHT)]), megabyte.finish().unwrap().repeat(257)].concat();
    let desk = Desk::with(&[
        ("class/beside/rush-hour.py", RIGHT),
        ("class/beside/data.zip", &claiming(zip(&[("zeros", b"0")]), 257 << 20)),
        ("class/tarred.tar.gz", &padded),
        ("class/zipped.zip", &honest),
    ]);
    let ran = desk.collect("class");
    assert_eq!(ran.outcomes(), ["beside: full", "tarred: held", "zipped: held"]);
    ran.assert_held("tarred", "256 MB");
    ran.assert_held("zipped", "256 MB");
}

#[test]
fn a_damaged_archive_holds_its_student_alone() {
    let (zipped, tarred) = (zip(&[("rush-hour.py", RIGHT)]), tar_gz(&[("rush-hour.py", RIGHT)]));
    let mut flipped = zipped.clone();
    flipped[500] ^= 1;
    let desk = Desk::with(&[
        ("class/cut-tar.tgz", &tarred[..tarred.len() / 2]),
        ("class/cut-zip.zip", &zipped[..zipped.len() / 2]),
        ("class/flipped.zip", &flipped),
        ("class/understated.zip", &claiming(zipped.clone(), 100)),
        ("class/whole.zip", &zipped),
    ]);
    let expected =
        ["cut-tar: held", "cut-zip: held", "flipped: held", "understated: held", "whole: full"];
    assert_eq!(desk.collect("class").outcomes(), expected);
}
