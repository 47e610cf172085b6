//! What runs on a student's machine runs here, and nothing about this machine costs marks.

use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use landlock::{AccessFs, Ruleset, RulesetAttr};
use rustix::process::{Pid, Signal, kill_process};

use crate::class::{Class, edited, fixture};
use crate::common::{have, skip};
use crate::graded::{Graded, Submission};

/// The correct program, which runs `lines` first in every case.
fn after(lines: &str) -> String {
    let lines = format!("import os, shutil, subprocess\n{lines}\n").replace('\n', "\n    ");
    edited(&fixture("mistakes/base.py"), "with open(", &format!("{lines}with open("))
}

fn class_of(programs: &[(&str, String)]) -> Class {
    let mut class = Class::new();
    programs.iter().for_each(|(name, text)| class.file(name, "rush-hour.py", text));
    class
}

fn says(student: &Submission, words: &str) -> bool {
    student.is_held() && student.reason.as_ref().unwrap().contains(words)
}

#[test]
fn a_program_may_copy_its_files_and_call_the_systems_tools() {
    let class = class_of(&[
        ("copytree", after("os.mkdir('a'); shutil.copy2(filein, 'a'); shutil.copytree('a', 'b')")),
        ("move", after("os.mkdir('a'); shutil.move(shutil.copy(filein, 'b'), 'a')")),
        ("clear", after("subprocess.run(['clear']); subprocess.run(['ls'], check=True)")),
        ("shell", after("assert os.system('echo | cat') == 0")),
        ("user", after("import getpass; getpass.getuser()")),
    ]);
    class.grade(&[]).assert_all(Submission::has_full_marks);
}

#[test]
fn a_program_may_move_files_between_its_folders_under_the_first_landlock() {
    let class = class_of(&[(
        "replace",
        after(
            "os.makedirs('a/b'); os.replace(shutil.copy(filein, 'x'), 'a/b/x'); os.rename('a/b', 'b')\nopen('b/x')",
        ),
    )]);
    // Rules that do not speak of moving forbid it, as the first Landlock did. They stay with this
    // thread and its children.
    let grade = || {
        let rules = Ruleset::default().handle_access(AccessFs::MakeBlock).unwrap();
        rules.create().unwrap().restrict_self().unwrap();
        class.grade(&[]).assert_all(Submission::has_full_marks);
    };
    thread::scope(|scope| scope.spawn(grade).join().unwrap());
}

#[test]
fn a_program_gets_the_newest_python_and_may_start_a_process_there() {
    if !have("python3.14", &["-V"]) {
        return;
    }
    let process = "import multiprocessing\nours, theirs = multiprocessing.Pipe()\n\
        child = multiprocessing.Process(target=theirs.send, args=[7])\n\
        child.start(); child.join(); assert ours.poll() and ours.recv() == 7";
    let class = class_of(&[
        ("syntax", after("type Board = dict")),
        ("library", after("from itertools import batched")),
        ("process", after(&format!("t''\n{process}"))),
    ]);
    class.grade(&[]).assert_all(Submission::has_full_marks);
}

#[test]
fn a_python_2_helper_may_have_a_byte_order_mark_and_an_accent() {
    let engine = fixture("python2/print-statements.py");
    let mut class = Class::new();
    for (student, top) in [("bom", "\u{feff}# café"), ("declared", "# coding: latin-1\n# café")] {
        class.file(student, "rush-hour.py", "from engine import RushHour\n");
        class.file(student, "engine.py", &format!("{top}\n{engine}"));
    }
    let graded = class.grade(&[]);
    if says(graded.student("bom"), "needs Python 2.7") {
        return skip("it needs Python 2");
    }
    graded.assert_all(Submission::has_full_marks);
}

#[test]
fn without_python_2_its_programs_are_held_and_the_line_is_shown() {
    let class = class_of(&[
        ("xrange(3)", after("if 'test3' in filein: xrange(3)")),
        ("print 'hello'", after("print 'hello'")),
    ]);
    class.set("run", "python2", "/no/python2");
    class
        .grade(&[])
        .assert_all(|student| says(student, "Python 2.7") && says(student, &student.name));
}

#[test]
fn java_may_make_a_temporary_file_and_pause() {
    if !have("javac", &["-version"]) {
        return;
    }
    let habits = "static { try { java.io.File.createTempFile(\"log\", null); \
        new java.util.Scanner(System.in).nextLine(); } \
        catch (java.io.IOException error) { throw new RuntimeException(error); } }";
    let mut class = Class::new();
    class.folder("java", "tests/classes/java");
    let source = edited(
        &fixture("java/RushHour.java"),
        "class RushHour {",
        &format!("class RushHour {{ {habits}"),
    );
    class.file("java", "RushHour.java", &source);
    class.grade(&["--puzzle", "test2"]).assert_all(Submission::is_clean);
}

#[test]
fn a_refusal_by_confinement_holds_however_few_cases_it_spoils() {
    let once = |line: &str| after(&format!("if 'test3' in filein: {line}"));
    let class = class_of(&[
        ("link", once("os.symlink(filein, 'link')")),
        ("pool", once("__import__('multiprocessing').Pool(1).map(abs, [1])")),
        ("outside", once("open('../log', 'w')")),
    ]);
    class.grade(&[]).assert_all(|student| says(student, "--unconfined"));
}

#[test]
fn a_limit_from_the_instructors_shell_is_never_a_grade() {
    let class = class_of(&[
        ("-v", after("if 'test3' in filein: __import__('mmap').mmap(-1, 3 << 30)")),
        (
            "-f",
            after("if 'test3' in filein: open('log', 'wb', 0).writelines([bytes(1 << 20)] * 4)"),
        ),
    ]);
    for (flag, value) in [("-v", 2_500_000), ("-f", 2000)] {
        let under = |kind: &str| {
            let (grader, mut shell) = (class.grader(), Command::new("bash"));
            shell.arg("-c").arg(format!("ulimit {kind} {flag} {value}; exec \"$0\" class \"$@\""));
            shell.arg(grader.get_program()).current_dir(grader.get_current_dir().unwrap());
            Graded::by(shell.args(["--jobs", "1", "--out", &format!("./{flag}")]))
        };
        assert!(says(under("").student(flag), &format!("ulimit {flag}")), "{flag}");
        under("-S").assert_all(Submission::has_full_marks);
    }
}

#[test]
fn an_interpreter_that_hangs_is_tried_once_for_the_whole_class() {
    let mut class = Class::new();
    ["a", "b", "c"].into_iter().for_each(|name| class.folder(name, "kits/lisp/solution"));
    let folder = tempfile::tempdir().unwrap();
    let (sbcl, log) = (folder.path().join("sbcl"), folder.path().join("log"));
    fs::write(&sbcl, format!("#!/bin/sh\necho >>{log:?}\necho 'ldb> '\nexec sleep 60\n")).unwrap();
    fs::set_permissions(&sbcl, fs::Permissions::from_mode(0o755)).unwrap();
    class.set("run", "lisp_program", sbcl.to_str().unwrap());
    let graded = class.grade(&["--jobs", "1", "--unconfined"]);
    graded.assert_all(|student| says(student, "does not start") && says(student, "ldb>"));
    assert_eq!(fs::read_to_string(log).unwrap(), "\n");
}

#[test]
fn ctrl_z_stops_the_hand_in_too_and_costs_it_nothing() {
    let wait = "import time\nopen('new', 'w').write(str(os.getpid())); os.rename('new', 'pid')\n\
        for _ in range(2000):\n    if not os.path.exists('pid'): break\n    time.sleep(0.01)";
    let (class, scratch) = (class_of(&[("waits", after(wait))]), tempfile::tempdir().unwrap());
    let mut grader = class.grader();
    grader.args(["class", "--checkpoint", "bfs", "--puzzle", "test2", "--timeout", "30"]);
    let grader = grader.env("TMPDIR", scratch.path()).stdout(Stdio::piped()).spawn().unwrap();
    fn eventually<T>(look: impl Fn() -> Option<T>) -> Option<T> {
        (0..1000).find_map(|_| {
            thread::sleep(Duration::from_millis(10));
            look()
        })
    }
    let file = eventually(|| {
        let mut files = walkdir::WalkDir::new(scratch.path()).into_iter().flatten();
        files.find(|file| file.file_name() == "pid").map(|file| file.into_path())
    });
    let file = file.expect("the hand-in starts");
    let is_stopped = |pid: String| {
        let stat = || fs::read_to_string(format!("/proc/{pid}/stat")).ok();
        eventually(|| stat().filter(|stat| stat.contains(") T "))).is_some()
    };
    kill_process(Pid::from_child(&grader), Signal::TSTP).unwrap();
    let stopped = [fs::read_to_string(&file).unwrap(), grader.id().to_string()].map(is_stopped);
    fs::remove_file(file).unwrap();
    kill_process(Pid::from_child(&grader), Signal::CONT).unwrap();
    let said = String::from_utf8(grader.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(stopped, [true, true]);
    assert!(said.contains("2 of 2"), "{said}");
}
