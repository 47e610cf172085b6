//! Each limit stops a program and says so. Every runaway here ends by itself if it is not stopped.

use std::thread;

use serde_json::json;

use crate::bench::*;
use crate::model::HandIn;
use crate::model::{Ending, Limit, Phase, Question, Stop};

const TIGHT: &str = "memory_mb = 128\nprocesses = 32\nscratch_mb = 2\noutput_mb = 2\n\
    wait_seconds = 0.2\nload_seconds = 0.5";
const SPIN: &str = "end = time.process_time() + SECONDS\nwhile time.process_time() < end: pass";

fn spin(seconds: f64) -> String {
    SPIN.replace("SECONDS", &seconds.to_string())
}

fn ending(hand_in: &HandIn, cpu_seconds: f64) -> Ending {
    let runner = runner(&settings(TIGHT));
    runner.start(hand_in).unwrap().run(&Question { cpu_seconds, ..request() }).unwrap().ending
}

#[track_caller]
fn assert_over(body: &str, limit: Limit) {
    assert_eq!(ending(&python_body(body), 5.0), Ending::Stopped(Phase::Case, Stop::At(limit)));
}

#[test]
fn a_loop_is_stopped_at_its_cpu_time() {
    let expected = Limit::Cpu { seconds: 0.2 };
    assert_eq!(
        ending(&python_body(&spin(2.0)), 0.2),
        Ending::Stopped(Phase::Case, Stop::At(expected))
    );
}

#[test]
fn the_time_of_short_lived_children_counts() {
    let child = spin(0.004).replace('\n', "\n        ");
    let body = format!(
        "for _ in range(150):\n    if os.fork() == 0:\n        {child}\n        os._exit(0)\n    os.wait()"
    );
    assert!(matches!(
        ending(&python_body(&body), 0.3),
        Ending::Stopped(_, Stop::At(Limit::Cpu { .. }))
    ));
}

#[test]
fn the_time_of_children_that_are_never_waited_for_counts() {
    let child = spin(0.15).replace('\n', "\n        ");
    let body = format!(
        "import signal\nsignal.signal(signal.SIGCHLD, signal.SIG_IGN)\nfor _ in range(8):\n    \
         r, w = os.pipe()\n    if os.fork() == 0:\n        {child}\n        os._exit(0)\n    \
         os.close(w)\n    os.read(r, 1)"
    );
    let ending = ending(&python_body(&body), 0.3);
    assert!(matches!(&ending, Ending::Stopped(_, Stop::At(Limit::Cpu { .. }))), "{ending:?}");
}

#[test]
fn a_sleeper_is_stopped_by_the_wall_clock() {
    let expected = Limit::Idle { seconds: 0.4 };
    assert_eq!(
        ending(&python_body("time.sleep(20)"), 0.2),
        Ending::Stopped(Phase::Case, Stop::At(expected))
    );
}

#[test]
fn waiting_for_a_core_is_never_charged() {
    let mut core = rustix::thread::CpuSet::new();
    core.set(rustix::thread::sched_getcpu());
    // Threads and processes that start from here on inherit the one core.
    rustix::thread::sched_setaffinity(None, &core).unwrap();
    let runner = runner(&settings(TIGHT));
    let hand_in = python_body(&format!("if 'test0' in filein: return 0\n{}\nreturn 1", spin(0.15)));
    let mut programs: Vec<_> = (0..7).map(|_| runner.start(&hand_in).unwrap()).collect();
    for program in &mut programs {
        program.run(&Question { puzzle: "test0".into(), ..request() }).unwrap();
    }
    // Each takes over a second on the clock, which is twice its limit for waiting.
    thread::scope(|scope| {
        for program in &mut programs {
            scope.spawn(|| {
                let run = program.run(&Question { cpu_seconds: 0.25, ..request() });
                assert_eq!(returned(&run.unwrap()), 1);
            });
        }
    });
}

#[test]
fn memory_is_limited() {
    assert_over("hoard = b'x' * (300 << 20)\ntime.sleep(1)", Limit::Memory { bytes: 128 << 20 });
}

#[test]
fn memory_is_summed_over_processes() {
    assert_over(
        "os.fork(); os.fork()\nhoard = b'x' * (60 << 20)\ntime.sleep(2)",
        Limit::Memory { bytes: 128 << 20 },
    );
}

#[test]
fn memory_that_processes_share_counts_once() {
    let body = "hoard = b'x' * (60 << 20)\nfor _ in range(4):\n    os.fork() or (time.sleep(0.2), os._exit(0))\nos.wait()\nreturn 1";
    assert_eq!(ending(&python_body(body), 5.0), Ending::Returned(json!(1)));
}

#[test]
fn a_request_for_more_memory_than_exists_is_over_the_limit_too() {
    assert_over("bytes(1 << 50)", Limit::Memory { bytes: 128 << 20 });
}

#[test]
fn processes_and_threads_are_limited() {
    let limit = Limit::Processes(32);
    assert_over(
        "for _ in range(40):\n    if os.fork() == 0:\n        time.sleep(5); os._exit(0)",
        limit,
    );
    let threads = "import threading\nfor _ in range(40): threading.Thread(target=time.sleep, args=[5]).start()";
    assert_over(&format!("{threads}\ntime.sleep(2)"), limit);
}

#[test]
fn scratch_space_is_summed_over_files_with_or_without_a_name() {
    let limit = Limit::Scratch { bytes: 2 << 20 };
    assert_over("for n in range(5): open(str(n), 'wb').write(bytes(1 << 20))", limit);
    let nameless = "files = [__import__('tempfile').TemporaryFile() for _ in range(5)]";
    assert_over(
        &format!("{nameless}\nfor f in files: f.write(bytes(1 << 20))\ntime.sleep(2)"),
        limit,
    );
}

#[test]
fn scratch_entries_are_limited_even_in_a_folder_that_shuts_us_out() {
    let limit = Limit::Entries { count: 2000, depth: 32 };
    assert_over("os.mkdir('a', 0o300)\nfor n in range(2500): open('a/%d' % n, 'w')", limit);
    assert_over("for n in range(100): os.mkdir('a'); os.chdir('a')", limit);
}

#[test]
fn output_is_limited_on_both_streams() {
    assert_over("for _ in range(5000): print('x' * 1000)", Limit::Output { bytes: 2 << 20 });
    assert_over(
        "for _ in range(5000): sys.stderr.write('x' * 1000)",
        Limit::Output { bytes: 2 << 20 },
    );
}

#[test]
fn an_answer_of_a_million_moves_is_refused() {
    assert_over("return [[[2, 4], 3]] * 1000000, 1", Limit::Answer { bytes: 1 << 20 });
    assert_over("return 'x' * 3000000", Limit::Answer { bytes: 1 << 20 });
}

#[test]
fn the_top_level_has_an_allowance_of_its_own() {
    let program =
        |seconds| python(&format!("import time\n{}\ndef RushHour(a, b): return 1", spin(seconds)));
    assert_eq!(ending(&program(0.3), 0.1), Ending::Returned(json!(1)));
    assert!(matches!(
        ending(&program(2.0), 5.0),
        Ending::Stopped(Phase::Load, Stop::At(Limit::Cpu { .. }))
    ));
}

#[test]
fn a_failure_costs_that_case_alone() {
    let runner = runner(&settings(TIGHT));
    let failures = [
        &spin(2.0),
        "os._exit(3)",
        "sys.exit(3)",
        "__import__('ctypes').string_at(0)",
        "print('x' * 2500000)",
    ];
    for failure in failures {
        let hand_in = python_body(&format!("if 'test0' in filein: return 1\n{failure}"));
        let mut program = runner.start(&hand_in).unwrap();
        let failed = program.run(&Question { cpu_seconds: 0.2, ..request() }).unwrap();
        assert!(!matches!(failed.ending, Ending::Returned(_)), "{failure}");
        let next = program
            .run(&Question { puzzle: "test0".into(), cpu_seconds: 0.1, ..request() })
            .unwrap();
        assert_eq!(returned(&next), &json!(1), "{failure}");
    }
}
