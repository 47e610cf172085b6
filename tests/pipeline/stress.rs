//! The same grades when the grader is killed, shares its folder or its cores, or has a huge class.

use std::fs::{self, File};
use std::process::{Child, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use pretty_assertions::assert_eq;
use rustix::process::{Pid, Signal, kill_process};

use crate::desk::{Desk, RIGHT, WRONG, numbered};

fn class(size: usize) -> Desk {
    let desk =
        Desk::with(&[("class/wrong/rush-hour.py", WRONG), ("class/empty/", b""), ("tmp/", b"")]);
    (0..size).for_each(|it| desk.put(format!("class/{it}/rush-hour.py"), &numbered(it)));
    desk
}

fn start(desk: &Desk, args: &str) -> Child {
    let mut command = desk.command(args);
    command.env("TMPDIR", desk.path("tmp")).stdout(Stdio::null()).stderr(Stdio::null());
    command.spawn().unwrap()
}

#[test]
fn a_run_that_is_killed_at_random_ends_as_one_left_alone() {
    let desk = class(10);
    let began = Instant::now();
    start(&desk, "class --out alone").wait().unwrap();
    let whole = began.elapsed();

    let mut random = fastrand::Rng::with_seed(4);
    for signal in [Signal::KILL, Signal::INT, Signal::TERM].repeat(4) {
        let mut grader = start(&desk, "class --out killed");
        thread::sleep(whole.mul_f64(random.f64() / 3.0));
        kill_process(Pid::from_child(&grader), signal).unwrap();
        grader.wait().unwrap();
    }
    assert_eq!(desk.grade("class --out killed").status, Some(1));
    assert_eq!(desk.files("killed"), desk.files("alone"));
}

#[test]
fn each_result_is_saved_as_it_comes() {
    let desk = class(2);
    desk.put(
        "class/2/rush-hour.py",
        b"def RushHour(*args):\n    import time\n    time.sleep(60)\n",
    );
    let mut grader = start(&desk, "class --jobs 1");
    let saved = || {
        let files = fs::read_dir(desk.path("reports/.progress")).into_iter().flatten();
        files.flatten().filter(|file| file.file_name().len() == 64).count()
    };
    while saved() < 2 && grader.try_wait().unwrap().is_none() {
        thread::sleep(Duration::from_millis(10));
    }
    grader.kill().unwrap();
    assert_eq!(grader.wait().unwrap().code(), None, "it was still running");
    desk.put("class/2/rush-hour.py", RIGHT);
    assert_eq!(desk.grade("class").unchanged(), 2);
}

#[test]
fn two_runs_on_one_folder_take_turns() {
    let desk = class(4);
    let runs = thread::scope(|scope| {
        [(); 2].map(|()| scope.spawn(|| desk.grade("class"))).map(|run| run.join().unwrap())
    });
    assert_eq!(runs[0].stdout, runs[1].stdout);
    assert_eq!(runs[0].unchanged() + runs[1].unchanged(), 5, "each is graded once");
    desk.grade("class --out alone");
    assert_eq!(desk.files("reports"), desk.files("alone"));
}

#[test]
fn a_busy_machine_gives_the_same_grades() {
    // Each case takes 0.15 of its 0.5 CPU seconds, which is over a second by the busy clock.
    let slow = "\nimport time\nquick = RushHour\ndef RushHour(puzzle, *rest):\n    \
        end = time.process_time() + 0.15 * ('test2' in puzzle)\n    \
        while time.process_time() < end: pass\n    return quick(puzzle, *rest)\n";
    let desk = Desk::with(&[
        ("class/endless/rush-hour.py", b"def RushHour(*args):\n    while True: pass\n"),
        ("class/slow/rush-hour.py", &[RIGHT, slow.as_bytes()].concat()),
    ]);
    let grade = |out| desk.collect(&format!("class --timeout 0.5 --out {out}"));
    let idle = grade("idle");
    let (done, began) = (AtomicBool::new(false), Instant::now());
    let busy = thread::scope(|scope| {
        for _ in 0..6 * thread::available_parallelism().unwrap().get() {
            scope.spawn(|| {
                while !done.load(Ordering::Relaxed) && began.elapsed().as_secs() < 60 {
                    std::hint::spin_loop()
                }
            });
        }
        let busy = grade("busy");
        done.store(true, Ordering::Relaxed);
        busy
    });
    assert_eq!(idle.outcomes(), ["endless: held", "slow: full"]);
    assert_eq!(busy.submissions(), idle.submissions());
}

#[test]
fn a_class_is_not_held_in_memory() {
    let desk = class(0);
    for number in 0..60 {
        desk.put(format!("class/{number}/rush-hour.py"), WRONG);
        for name in ["a", "b"] {
            let data = File::create(desk.path(format!("class/{number}/{name}.dat"))).unwrap();
            data.set_len(2 << 20).unwrap();
        }
    }
    let mut grader = start(&desk, "class --puzzle test2 --jobs 2");
    let mut peak_kb = 0;
    while grader.try_wait().unwrap().is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", grader.id())).unwrap();
        let peak = status.split("VmHWM:").nth(1).and_then(|rest| rest.split_whitespace().next());
        peak_kb = peak.map_or(peak_kb, |kb| kb.parse().unwrap());
        thread::sleep(Duration::from_millis(20));
    }
    assert!(desk.path("reports/grades.csv").exists());
    assert!((1..100_000).contains(&peak_kb), "{peak_kb} kB for 240 MB of hand-ins");
}
