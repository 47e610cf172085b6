//! CS 440 hand-ins as students write them.

use serde_json::json;

use crate::bench::*;
use crate::course::RunSettings;
use crate::model::{Adjustment, HandIn, Language, Skip};

const ANSWER: &str = "def RushHour(a, b, c): return [['exit']], 1\n";

#[track_caller]
fn assert_answers(hand_in: &HandIn) {
    assert_eq!(returned(&once(hand_in)), &json!([[["exit"]], 1]));
}

fn have_python2() -> bool {
    let found =
        runner(&RunSettings::default()).start(&python("print 1")).unwrap().run(&request()).is_ok();
    if !found {
        crate::common::skip("it needs Python 2.7");
    }
    found
}

#[test]
fn it_is_called_with_as_many_arguments_as_it_takes() {
    let three = json!(["test2.text", "bfs", 100]);
    assert_eq!(returned(&once(&python("def RushHour(a, b, c=3): return a, b, c"))), &three);
    assert_eq!(returned(&once(&python("def RushHour(*all): return all"))), &three);
    let wrapped = "def two(a, b): return b\nRushHour = lambda *all: two(*all)";
    assert_eq!(returned(&once(&python(wrapped))), "bfs");
}

#[test]
fn the_answer_travels_apart_from_what_is_printed() {
    let run = once(&python_body(
        "print('{\"returned\": 2}')\nfor n in range(99999): print(n, 'é')\nreturn 1",
    ));
    assert_eq!(returned(&run), 1);
    assert!(run.output.ends_with("99998 é\n") && run.output.len() < 5000);
}

#[test]
fn any_sequence_is_a_list_and_what_json_lacks_is_described() {
    let body = "import collections\nclass Node: pass\n\
        return collections.deque([(1, 2)]), reversed([1, 2]), Node(), float('nan'), 2 ** 99, '\\ud800'";
    let expected = json!([[[1, 2]], [2, 1], "<Node object>", "nan", "a number of 100 bits", "?"]);
    assert_eq!(returned(&once(&python_body(body))), &expected);
}

#[test]
fn habits_at_the_top_level_cost_nothing() {
    let habits = [
        "if __name__ == '__main__':\n    while True: pass",
        "import sys\nprint(RushHour(sys.argv[1], sys.argv[2], 9))",
        "name = input('Which puzzle? ')\nprint(name)",
        "while True:\n    try: input()\n    except: print('again')",
        "exit()",
        "open('C:/Users/me/test9.txt')",
        "import os\nos.system('clear')",
        "import sys\nsys.stdout = open('runs.txt', 'w')",
    ];
    for habit in habits {
        assert_answers(&python(&format!("{ANSWER}{habit}")));
        assert_answers(&python(&format!("from __future__ import division\n{habit}\n{ANSWER}")));
    }
}

#[test]
fn a_test_call_at_the_top_level_leaves_no_count_behind() {
    let source = "nodes = 0
def bfs(board):
    global nodes
    nodes += 1
def RushHour(a, b):
    bfs(a)
    return nodes + later
path, count = RushHour('test1.txt', 'bfs')
print(path)
bfs(None)
later = 10";
    let run = once(&python(source));
    assert_eq!(returned(&run), 11);
    assert_eq!(
        run.adjustments,
        [Adjustment::Skipped { file: "rush-hour.py".into(), line: 8, why: Skip::StartsSearch }]
    );
}

#[test]
fn a_pause_in_a_search_is_passed() {
    assert_answers(&python_body("input('Press Enter')\nreturn [['exit']], 1"));
}

#[test]
fn deep_recursion_is_allowed() {
    assert_answers(&python(&format!(
        "def down(n): return n and down(n - 1)\n{}",
        ANSWER.replace("1\n", "1 + down(9000)")
    )));
}

#[test]
fn helpers_are_found_however_they_are_named() {
    let imports = [
        ("from rush_hour_basics import *", "rush-hour-basics.py"),
        ("RushHour = __import__('rush-hour-basics').RushHour", "rush-hour-basics.py"),
        ("exec(open('rush-hour-basics.py').read())", "rush-hour-basics.py"),
        ("from copy import RushHour", "copy.py"),
        ("from game.search import RushHour", "game/search.py"),
    ];
    for (import, helper) in imports {
        assert_answers(&hand_in(Language::Python, &[("rush-hour.py", import), (helper, ANSWER)]));
    }
}

#[test]
fn source_is_read_however_an_editor_saved_it() {
    let source = format!("# café\n{ANSWER}");
    let utf16 = format!("\u{feff}{source}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1 = source.chars().map(|letter| letter as u8).collect();
    let windows = format!("\u{feff}{}", source.replace('\n', "\r\n")).into_bytes();
    for bytes in [utf16, latin1, windows, source.replace('\n', "\r").into_bytes()] {
        let mut hand_in = python("");
        hand_in.files[0].bytes = bytes;
        assert_answers(&hand_in);
    }
}

#[test]
fn a_traceback_has_only_the_students_lines() {
    let entry = "import helper\ndef RushHour(a, b):\n    return helper.parse(a)";
    let helper = "import json\ndef parse(name):\n    return json.loads(object())";
    let run = once(&hand_in(Language::Python, &[("rush-hour.py", entry), ("helper.py", helper)]));
    let expected = "Traceback (most recent call last):
  File \"rush-hour.py\", line 3, in RushHour
    return helper.parse(a)
  File \"helper.py\", line 3, in parse
    return json.loads(object())
TypeError: ";
    assert!(crash(&run).starts_with(expected), "{run:#?}");
}

#[test]
fn a_report_has_no_address_and_no_scratch_path() {
    let run =
        once(&python_body("print(object(), os.getcwd())\nraise KeyError(object(), __file__)"));
    assert!(crash(&run).ends_with("KeyError: (<object object>, 'rush-hour.py')"), "{run:#?}");
    assert_eq!(run.output, "<object object> .\n");
}

#[test]
fn a_crash_shows_an_earlier_failure_that_may_be_its_cause() {
    let run = once(&python("import no_such_module\ndef RushHour(a, b): return no_such_module.x"));
    assert!(crash(&run).contains("No module named") && crash(&run).contains("NameError"));
}

#[test]
fn a_program_gets_the_python_that_it_was_written_for() {
    if !have_python2() {
        return;
    }
    let programs = [
        ("print 'hello'", 2),
        ("xrange(3)", 2),
        ("{}.has_key(1)", 2),
        ("import Queue", 2),
        ("[0, 1][3 / 2]", 2),
        ("range(2) + [2]", 2),
        ("print('hello', 3 / 2)", 3),
        ("import queue", 3),
    ];
    for (line, version) in programs {
        let run = once(&python_body(&format!("{line}\nreturn [['exit']], sys.version_info[0]")));
        assert_eq!(returned(&run)[1], version, "{line}");
    }
    assert_eq!(returned(&once(&python_body("return [[[15 / 6, 3], 1], ['exit']]")))[0][0][0], 2);
}

#[test]
fn python_2_has_the_same_leeway_and_the_same_tracebacks() {
    if !have_python2() {
        return;
    }
    assert_answers(&python(&format!("print 'é'\nraw_input()\n{ANSWER}print RushHour(1, 2, 3)")));
    let run = once(&python_body("print 'x'\nreturn {}['é']"));
    assert!(crash(&run).contains("line 4, in RushHour\n    return {}['é']\nKeyError"), "{run:#?}");
}
