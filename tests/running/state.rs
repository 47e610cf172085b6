//! Each case begins from the same state, and nothing of one student reaches another.

use serde_json::json;

use crate::bench::*;
use crate::course::RunSettings;
use crate::model::Language;
use crate::model::Question;

#[track_caller]
fn assert_same_each_time(source: &str) {
    let (runner, hand_in) = (runner(&RunSettings::default()), python(source));
    let mut program = runner.start(&hand_in).unwrap();
    let first = call(&mut program);
    returned(&first);
    assert_eq!(call(&mut program), first);
    assert_eq!(call(&mut program), first);
    assert_eq!(once(&hand_in), first);
}

#[test]
fn globals_start_afresh() {
    assert_same_each_time("seen = []\ndef RushHour(a, b):\n    seen.append(a)\n    return seen");
}

#[test]
fn files_start_afresh() {
    assert_same_each_time(
        "import os
def RushHour(a, b):
    before = sorted(os.listdir('.')), open('test3.txt').read(), open('test1').read()
    os.mkdir('folder', 0)
    open('log', 'a').write('x')
    open('test3.txt', 'r+').write('9')
    os.rename('test0', 'test1')
    return before",
    );
}

#[test]
fn a_log_that_the_top_level_opens_starts_afresh() {
    assert_same_each_time(
        "log = open('log', 'a')
def RushHour(a, b):
    log.write('node')
    log.flush()
    return open('log').read()",
    );
}

#[test]
fn a_file_that_the_top_level_left_open_is_read_from_the_start() {
    assert_same_each_time("file = open('test2.txt')\ndef RushHour(a, b): return file.read()");
}

#[test]
fn hashes_and_random_numbers_are_the_same_in_every_run() {
    assert_same_each_time(
        "import random\ndef RushHour(a, b): return list(set('abcdefghij')), hash('g'), random.random()",
    );
}

#[test]
fn the_next_student_finds_nothing_of_the_last() {
    let runner = runner(&RunSettings::default());
    let look = python_body(
        "import builtins\nreturn sorted(os.listdir('.')), open('test3.txt').read(), \
         hasattr(builtins, 'mark'), os.fstat(1).st_size, os.lseek(1, 0, 1)",
    );
    let before = call(&mut runner.start(&look).unwrap());
    let litter = "import builtins, os
builtins.mark = 1
def RushHour(a, b):
    print('my answer', flush=True)
    open('test3.txt', 'w').write('spoilt')
    open('copy.py', 'w').write('raise SystemExit')
    os.lseek(1, 999, 0)
    for descriptor in range(3, 9):
        try: os.set_blocking(descriptor, False)
        except OSError: pass";
    let litter =
        hand_in(Language::Python, &[("rush-hour.py", litter), ("lib/mine.py", ""), ("notes", "")]);
    returned(&call(&mut runner.start(&litter).unwrap()));
    assert_eq!(call(&mut runner.start(&look).unwrap()), before);
}

#[test]
fn the_boards_are_there_under_each_name_and_a_students_copy_never_replaces_one() {
    let source = "open('test2.text', 'w').write('overwritten')
def RushHour(filein, which):
    return [open(name).read().split()[:2] for name in (filein, 'test3.text', 'test3.txt', 'test3')]";
    let files = [("rush-hour.py", source), ("test2.text", "stale"), ("test3.txt", "stale")];
    assert_eq!(returned(&once(&hand_in(Language::Python, &files))), &json!(vec![["6", "6"]; 4]));
}

#[test]
fn a_puzzle_outside_the_course_is_there_for_its_own_case_only() {
    let (runner, hand_in) =
        (runner(&RunSettings::default()), python_body("return os.path.exists('new.text')"));
    let mut program = runner.start(&hand_in).unwrap();
    assert_eq!(
        returned(&program.run(&Question { puzzle: "new".into(), ..request() }).unwrap()),
        true
    );
    assert_eq!(returned(&call(&mut program)), false);
}
