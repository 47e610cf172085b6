//! No process of a hand-in's outlives its case, or the grader.

use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

use crate::bench::*;
use crate::course::RunSettings;
use crate::model::Language;
use crate::model::Question;

/// Leaves an orphan in a session of its own, which would sleep for a minute, in `orphan`.
const ORPHAN: &str = "r, w = os.pipe()
if os.fork() == 0:
    os.setsid()
    if os.fork() == 0:
        os.setpgid(0, 0)
        os.write(w, b'%d' % os.getpid())
        os.closerange(0, 256)
        time.sleep(60)
    os._exit(0)
orphan = int(os.read(r, 20))";

fn is_running(pid: &str) -> bool {
    fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| !stat.contains(") Z "))
}

/// What `look` finds within twenty seconds.
fn eventually<T>(mut look: impl FnMut() -> Option<T>) -> Option<T> {
    (0..1000).find_map(|_| {
        look().or_else(|| {
            thread::sleep(Duration::from_millis(20));
            None
        })
    })
}

#[test]
fn an_orphan_in_its_own_session_ends_with_the_case() {
    let (runner, hand_in) =
        (runner(&RunSettings::default()), python_body(&format!("{ORPHAN}\nreturn orphan")));
    let mut program = runner.start(&hand_in).unwrap();
    assert!(!is_running(&returned(&call(&mut program)).to_string()));
}

#[test]
fn an_orphan_of_the_top_level_ends_with_the_case() {
    let hand_in = python(&format!("import os, time\n{ORPHAN}\ndef RushHour(a, b): return orphan"));
    let runner = runner(&RunSettings::default());
    let mut program = runner.start(&hand_in).unwrap();
    assert!(!is_running(&returned(&call(&mut program)).to_string()));
}

#[test]
fn a_process_that_keeps_changing_its_number_is_caught() {
    let hops = "for _ in range(20000):\n        if os.fork(): break\n    os._exit(0)";
    let hand_in = python_body(&format!("if os.fork() == 0:\n    {hops}\nreturn os.getpgrp()"));
    let runner = runner(&RunSettings::default());
    let mut program = runner.start(&hand_in).unwrap();
    let group = returned(&call(&mut program)).clone();
    drop(program);
    // The interpreter is used again only when it has said that it has no descendant.
    let next = python_body("return os.getpgrp()");
    assert_eq!(returned(&call(&mut runner.start(&next).unwrap())), &group);
}

#[test]
fn an_orphan_of_another_language_ends_with_the_case() {
    let runner = runner(&settings("languages.sh = { entry = 'a.sh', run = 'sh a.sh' }"));
    let hand_in =
        hand_in(Language::Other("sh".into()), &[("a.sh", "setsid sleep 60 &\nsleep 0.1; echo $!")]);
    let mut program = runner.start(&hand_in).unwrap();
    assert!(!is_running(&returned(&call(&mut program)).to_string()));
}

/// The test starts itself again, to be the grader that is killed.
#[test]
fn nothing_outlives_a_killed_grader_and_the_next_run_removes_its_files() {
    const ROLE: &str = "RUSH_HOUR_TEST_GRADER";
    if let Ok(role) = env::var(ROLE) {
        let hang = format!(
            "{ORPHAN}\nopen('new', 'w').write('%d %d %d' % (orphan, os.getpid(), os.getpgrp()))\n\
             os.rename('new', 'pids')\ntime.sleep(60)"
        );
        let hand_in = python_body(if role == "hang" { &hang } else { "return 1" });
        let runner = runner(&RunSettings::default());
        runner.start(&hand_in).unwrap().run(&Question { cpu_seconds: 60.0, ..request() }).unwrap();
        return;
    }
    let temporary = tempfile::tempdir().unwrap();
    let grader = |role| {
        let mut command = Command::new(env::current_exe().unwrap());
        command.arg("nothing_outlives_a_killed_grader").stdout(Stdio::null());
        command.env(ROLE, role).env("TMPDIR", temporary.path()).spawn().unwrap()
    };
    let mut doomed = grader("hang");
    let pids = eventually(|| {
        let mut files = walkdir::WalkDir::new(temporary.path()).into_iter().flatten();
        fs::read_to_string(files.find(|file| file.file_name() == "pids")?.path()).ok()
    });
    doomed.kill().and_then(|()| doomed.wait()).unwrap();
    for pid in pids.expect("the hand-in starts").split(' ') {
        assert!(eventually(|| (!is_running(pid)).then_some(())).is_some(), "{pid} is left");
    }

    assert!(grader("finish").wait().unwrap().success());
    assert_eq!(fs::read_dir(temporary.path()).unwrap().count(), 0);
}
