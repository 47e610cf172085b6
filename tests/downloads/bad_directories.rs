//! What is wrong with one student's folder is that student's outcome, and nobody else's.

use std::ffi::OsStr;
use std::fs::{self, File, Permissions};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{PermissionsExt, chown, symlink};
use std::os::unix::process::CommandExt;
use std::process::Command;

use pretty_assertions::assert_eq;
use rustix::fs::{CWD, Mode, mkfifoat};

use crate::desk::{Desk, NEEDS_HELPER, RIGHT, Ran, WRONG, helper};

#[test]
fn a_link_is_followed_only_to_a_file_in_the_hand_in() {
    let desk = Desk::with(&[
        ("class/honest/rush-hour.py", RIGHT),
        ("class/inside/work/v2", RIGHT),
        ("class/loops/rush-hour.py", RIGHT),
        ("class/nowhere/", b""),
        ("class/to-classmate/", b""),
        ("class/to-helper/rush-hour.py", NEEDS_HELPER),
        ("engine.py", &helper()),
    ]);
    for (link, target) in [
        ("inside/rush-hour.py", "work/v2"),
        ("linked", "honest"),
        ("loops/again", "."),
        ("loops/up", ".."),
        ("loops/itself", "itself"),
        ("nowhere/rush-hour.py", "rush-hour.py"),
        ("to-classmate/rush-hour.py", "../honest/rush-hour.py"),
        ("to-helper/engine.py", "../../engine.py"),
    ] {
        symlink(target, desk.path("class").join(link)).unwrap();
    }
    let ran = desk.collect("class");
    assert_eq!(
        ran.outcomes().iter().filter(|it| it.ends_with("full")).collect::<Vec<_>>(),
        ["honest: full", "inside: full", "loops: full"]
    );
    ran.assert_held("nowhere", "leads nowhere");
    for name in ["linked", "to-classmate", "to-helper"] {
        ran.assert_held(name, "leads out of the hand-in");
    }
}

#[test]
fn a_pipe_is_never_opened() {
    let desk = Desk::with(&[("class/beside/rush-hour.py", RIGHT), ("class/instead/", b"")]);
    for path in ["class/beside/input.py", "class/instead/rush-hour.py", "class/loose.zip"] {
        mkfifoat(CWD, desk.path(path), Mode::RWXU).unwrap();
    }
    let ran = desk.collect("class");
    assert_eq!(ran.outcomes(), ["beside: full", "instead: held", "loose: held"]);
    ran.assert_held("instead", "is a pipe");
}

#[test]
fn what_cannot_be_read_is_held_and_not_a_zero() {
    let desk =
        Desk::with(&[("class/file/rush-hour.py", RIGHT), ("class/folder/rush-hour.py", RIGHT)]);
    for path in ["class/file/rush-hour.py", "class/folder"] {
        fs::set_permissions(desk.path(path), Permissions::from_mode(0o000)).unwrap();
    }
    // Root reads everything, so it hands the desk and a copy of the grader to somebody else.
    fs::copy(env!("CARGO_BIN_EXE_grader"), desk.path("grader")).unwrap();
    let mut command = Command::new(desk.path("grader"));
    if rustix::process::geteuid().is_root() {
        chown(desk.path(""), Some(65534), Some(65534)).unwrap();
        command.uid(65534).gid(65534);
    }
    command.args(["class", "--json"]).current_dir(desk.path(""));
    let ran = Ran::from(crate::desk::output_of_new_program(&mut command));
    fs::set_permissions(desk.path("class/folder"), Permissions::from_mode(0o700)).unwrap();
    ran.assert_held("file", "rush-hour.py cannot be read");
    ran.assert_held("folder", "folder cannot be read");
}

#[test]
fn names_that_are_not_utf8_stay_apart() {
    let desk = Desk::with(&[]);
    desk.put(OsStr::from_bytes(b"class/caf\xe8/rush-hour.py"), WRONG);
    desk.put(OsStr::from_bytes(b"class/caf\xe9/rush-hour.py"), RIGHT);
    desk.put(OsStr::from_bytes(b"class/caf\xe9/notes\xff.txt"), b"");
    desk.put(r"class/caf\xE9/rush-hour.py", WRONG);
    let expected = [r"caf\x5CxE9: less", r"caf\xE8: less", r"caf\xE9: full"];
    assert_eq!(desk.collect("class").outcomes(), expected);
}

#[test]
fn a_stray_two_gigabytes_cost_nothing() {
    let desk = Desk::with(&[
        ("class/beside/rush-hour.py", RIGHT),
        ("class/beside-wrong/rush-hour.py", WRONG),
        ("class/instead/", b""),
    ]);
    for path in ["beside/trace.txt", "beside-wrong/trace.txt", "instead/rush-hour.py"] {
        File::create(desk.path("class").join(path)).unwrap().set_len(2 << 30).unwrap();
    }
    let ran = desk.collect("class");
    assert_eq!(ran.outcomes(), ["beside: full", "beside-wrong: less", "instead: held"]);
    ran.assert_held("instead", "larger than the limit of 2 MB");
    assert!(ran.of("beside").to_string().contains("Left out: trace.txt"));
}

#[test]
fn a_large_file_holds_only_a_program_that_may_need_it() {
    let desk = Desk::with(&[
        ("class/built/rush-hour.py", &[WRONG, b"# my solver"].concat()),
        ("class/needed/rush-hour.py", b"def RushHour(*args):\n    open('table.dat')\n"),
    ]);
    for path in ["class/built/solver", "class/needed/table.dat"] {
        File::create(desk.path(path)).unwrap().set_len(3 << 20).unwrap();
    }
    assert_eq!(desk.collect("class").outcomes(), ["built: less", "needed: held"]);
}

#[test]
fn an_answer_of_a_million_moves_is_not_kept() {
    let program = b"def RushHour(*args):\n    return [[[2, 4], 3], [[2, 2], 1]] * 500000, 1\n";
    let desk = Desk::with(&[("class/a/rush-hour.py", RIGHT), ("class/b/rush-hour.py", program)]);
    let ran = desk.collect("class");
    assert_eq!(ran.outcomes(), ["a: full", "b: held"]);
    assert!(ran.stdout.len() < 10_000);
}

#[test]
fn twenty_thousand_other_files_cost_nothing() {
    let desk = Desk::with(&[
        ("class/a/rush-hour.py", NEEDS_HELPER),
        ("class/a/engine.py", &helper()),
        ("class/a/env/pyvenv.cfg", b""),
        ("class/a/env/lib/rush-hour.py", WRONG),
    ]);
    for number in 0..20_000 {
        desk.put(format!("class/a/env/lib/p{}/m{number}.py", number / 100), b"");
    }
    let ran = desk.collect("class");
    assert_eq!(ran.outcomes(), ["a: full"]);
    assert!(!ran.stdout.contains("env/"), "{}", ran.stdout);

    // Without the file that marks it as an environment, it is merely past the limits.
    fs::remove_file(desk.path("class/a/env/pyvenv.cfg")).unwrap();
    let ran = desk.collect("class");
    assert_eq!(ran.outcomes(), ["a: full"]);
    assert!(ran.stdout.contains("Left out: env/lib/"), "{}", ran.stdout);
}
