//! A fault of ours never becomes a grade, and a hand-in cannot make one.

use rustix::process::{Pid, Signal, kill_process};

use crate::bench::*;
use crate::course::RunSettings;
use crate::model::{Ending, Fault};
use crate::model::{HandIn, Language};

#[track_caller]
fn assert_fault(settings: &RunSettings, hand_in: &HandIn, words: &str) {
    let runner = runner(settings);
    let fault = runner.start(hand_in).and_then(|mut program| program.run(&request())).unwrap_err();
    let (Fault::Missing { program, .. } | Fault::Broken { program, .. }) = &fault else {
        panic!("{fault:?}")
    };
    assert!(program.contains(words), "{fault:?}");
}

#[test]
fn a_missing_runtime_is_a_fault_that_says_what_to_install() {
    let nothing = settings(
        "python3 = '/no/python3'\npython2 = '/no/python2'\nlisp_program = '/no/sbcl'\n\
         languages.zig = { entry = 'a.zig', run = 'no-such-zig run a.zig' }",
    );
    assert_fault(&nothing, &python("x = f'{1}'"), "Python 3");
    assert_fault(&nothing, &hand_in(Language::Lisp, &[("hw2.lisp", "")]), "sbcl");
    assert_fault(
        &nothing,
        &hand_in(Language::Other("zig".into()), &[("a.zig", "")]),
        "no-such-zig",
    );
}

#[test]
fn without_python_2_only_its_own_programs_are_held() {
    let no_two = settings("python2 = '/no/python2'");
    assert_fault(&no_two, &python_body("print 'hello'"), "Python 2.7");
    assert_fault(&no_two, &python_body("return [0, 1][3 / 2]"), "Python 2.7");
    assert!(crash(&once_with(&no_two, &python("def RushHour(:"))).contains("SyntaxError"));
}

#[test]
fn a_runtime_that_does_not_start_is_a_fault() {
    let lisp = hand_in(Language::Lisp, &[("hw2.lisp", "")]);
    assert_fault(&settings("lisp_program = 'false'"), &lisp, "false");
    let broken = settings(
        "languages.sh = { entry = 'a.sh', build = 'false', run = 'sh a.sh', check = 'false' }",
    );
    assert_fault(&broken, &hand_in(Language::Other("sh".into()), &[("a.sh", "")]), "false");
}

#[test]
fn an_interpreter_that_is_killed_from_outside_is_replaced() {
    let (runner, hand_in) =
        (runner(&RunSettings::default()), python_body("return os.getpgrp(), os.getppid()"));
    let mut program = runner.start(&hand_in).unwrap();
    for victim in 0..2 {
        let pid = returned(&call(&mut program))[victim].as_i64().unwrap();
        kill_process(Pid::from_raw(pid as i32).unwrap(), Signal::KILL).unwrap();
        std::thread::sleep(std::time::Duration::from_millis(50));
        assert_ne!(returned(&call(&mut program))[victim], pid);
    }
}

#[test]
fn nothing_that_a_hand_in_does_to_its_driver_is_a_fault() {
    let everywhere =
        |action: &str| format!("for d in range(9):\n    try: {action}\n    except OSError: pass");
    let tricks = [
        everywhere(r#"os.write(d, b'\n{"fault": "no disk"}\nended 9\n')"#),
        everywhere(r"os.write(d, b'\xff\nready\n' * 50)"),
        everywhere("os.close(d)"),
        everywhere("os.set_blocking(d, False)"),
        "raise OSError(28, 'No space left on device')".into(),
        "os.waitpid = os.fork = None".into(),
        "for name in os.listdir('.'): os.remove(name)".into(),
        "os.remove('test2.text'); os.mkdir('test2.text', 0)".into(),
        "open(b'\\xff\\n', 'w')".into(),
    ];
    let runner = runner(&settings("wait_seconds = 0.1\nload_seconds = 0.5"));
    for trick in tricks {
        let at_top =
            python(&format!("#!python3\nimport os\n{trick}\ndef RushHour(a, b): os._exit(1)"));
        for hand_in in [at_top, python_body(&format!("{trick}\nos._exit(1)"))] {
            let mut program = runner.start(&hand_in).unwrap();
            for _ in 0..2 {
                let run = program.run(&crate::model::Question { cpu_seconds: 0.2, ..request() });
                assert!(
                    run.as_ref().is_ok_and(|run| !matches!(run.ending, Ending::Returned(_))),
                    "{trick}: {run:?}"
                );
            }
        }
        assert_eq!(returned(&call(&mut runner.start(&python_body("return 1")).unwrap())), 1);
    }
}

#[test]
fn a_setting_under_which_nobody_could_pass_is_refused() {
    for text in
        ["memory_mb = 1", "wait_seconds = nan", "languages.c = { entry = 'a.c', run = '\"' }"]
    {
        assert!(settings(text).check().is_err_and(|message| message.starts_with("run.")), "{text}");
    }
}
