//! The command, run as a user or a script runs it.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use crate::common::root;

pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

fn start(args: &[&str], env: &[(&str, &str)]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_rush-hour"));
    command.args(args).current_dir(root("")).env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
    command.envs(env.iter().copied()).stdin(Stdio::piped());
    command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn finish(mut child: Child, input: &str) -> Run {
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input.as_bytes()));
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

pub fn rush_hour(args: &[&str], input: &str) -> Run {
    finish(start(args, &[]), input)
}

/// Runs a command line that has no spaces inside its arguments.
fn run(line: &str, input: &str) -> Run {
    rush_hour(&line.split(' ').collect::<Vec<_>>(), input)
}

pub fn json(run: &Run) -> Vec<Value> {
    run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn json_lines_begin_with_the_fixed_fields() {
    let solve = run("solve puzzles/test2.text --json", "");
    let fixed = r#"{"puzzle":"test2","algorithm":"bfs","status":"solved","steps":2,"slides":2,"path":[[[2,5],2],[[2,3],1],["exit"]],"checked":8,"#;
    assert!(solve.out.starts_with(fixed), "{}", solve.out);
    let count = run("count puzzles/test2.text --json", "");
    assert_eq!(
        count.out,
        "{\"puzzle\":\"test2\",\"reachable\":17,\"legal\":17,\"bound\":20,\"depths\":[1,3,5,4,3,1]}\n"
    );
    assert_eq!((solve.status, count.status), (0, 0));
}

#[test]
fn flags_reach_the_search() {
    for (flags, checked) in [
        ("--algorithm dfs", 38),
        ("--algorithm ids", 202),
        ("--algorithm ids --repeats round", 340),
        ("--algorithm ids --repeats path", 5675),
        ("--algorithm ids --repeats none", 33_056),
        ("--algorithm ids --nodes 100", 100),
    ] {
        let lines = json(&run(&format!("solve puzzles/test3.text --json {flags}"), ""));
        assert_eq!(lines[0]["checked"], checked, "{flags}");
    }
}

#[test]
fn the_exit_status_is_the_worst_of_answered_cut_off_and_bad_input() {
    let unsolvable = run("solve - --json", "gg.11");
    assert_eq!((unsolvable.status, &json(&unsolvable)[0]["status"]), (0, &json!("unsolvable")));

    let cut = run("solve puzzles/test3.text --limit 3 --json", "");
    let line = &json(&cut)[0];
    assert_eq!(
        json!([cut.status, line["status"], line["path"], line["at_least"]]),
        json!([1, "cutoff", null, 4])
    );

    let bad = run("solve puzzles/tiny-4x1.text missing puzzles/test3.text --limit 3 --json", "");
    assert_eq!((bad.status, json(&bad).len()), (2, 1));
    assert!(bad.err.contains("tiny-4x1.text: line 1: the board has no goal car"), "{}", bad.err);
    assert!(bad.err.contains("rush-hour: missing: "), "{}", bad.err);
    assert_eq!(run("count puzzles/tiny-4x1.text", "").status, 0);
}

#[test]
fn an_ambiguous_file_names_the_flag_that_settles_it() {
    for (text, flag) in
        [("X,H,1,3,2", "--size 6x6"), ("X X 0\nG G 0", "--goal X"), ("BB..", "--goal B")]
    {
        let refused = run("solve -", text);
        assert!(refused.status == 2 && refused.err.contains(&flag[..6]), "{}", refused.err);
        assert_eq!(run(&format!("solve - {flag}"), text).status, 0);
    }
}

#[test]
fn a_bound_past_128_bits_is_a_bare_number() {
    let cars =
        |row| (0..16).map(|col| format!("v{} ", 8 * row + col / 2)).collect::<String>() + "\n";
    let count = run("count - --json", &(0..16).map(cars).collect::<String>());
    let bound = rush_hour::count::BigUint::from(15_u32).pow(128);
    assert!(
        count.out.contains(&format!(r#""reachable":1,"legal":1,"bound":{bound},"#)),
        "{}",
        count.out
    );
}

#[test]
fn no_result_depends_on_the_number_of_jobs_even_when_memory_is_short() {
    let collection = run("convert puzzles/ladder --to line", "").out.repeat(5) + "not a board\n";
    for command in [
        "solve - --json",
        "solve - --json --algorithm astar --memory 600K",
        "count - --memory 300K",
    ] {
        let [one, many] = [1, 7].map(|jobs| run(&format!("{command} --jobs {jobs}"), &collection));
        assert_eq!((&one.out, &one.err, one.status), (&many.out, &many.err, 2));
        assert!(one.err.starts_with("rush-hour: stdin: line 201: "), "{}", one.err);
    }
    let short = run("solve - --json --algorithm astar --memory 600K", &collection).out;
    assert!(short.contains(r#""status":"solved""#) && short.contains(r#""cutoff":"memory""#));
}

#[test]
fn a_trace_shows_each_checked_state_and_never_replaces_another_file() {
    let shown = run("solve puzzles/test2.text --algorithm ids --trace", "").out;
    assert_eq!((shown.matches("\nchecked ").count(), shown.matches("round with").count()), (12, 3));
    assert!(shown.contains("checked 12: depth 2, after [[2, 3], 1], the goal"));

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("trace");
    let args = ["solve", "puzzles/test2.text", "-a", "ids", "--trace-file", file.to_str().unwrap()];
    assert_eq!([rush_hour(&args, "").status, rush_hour(&args, "").status], [0, 0]);
    assert!(shown.starts_with(&std::fs::read_to_string(&file).unwrap()));
    std::fs::write(&file, "1 2\ng g\n").unwrap();
    assert_eq!(rush_hour(&args, "").status, 2);
    assert_eq!(std::fs::read_to_string(&file).unwrap(), "1 2\ng g\n");
}

#[test]
fn check_says_why_a_path_fails() {
    for (path, status, why) in [
        ("([[[2, 5], 2], [[2, 3], 1], ['exit']], 8)", 0, "it is the first shortest path"),
        (
            "[[[2, 5], 2], [[2, 4], 3], [[2, 2], 1], [[2, 3], 1], ['exit']]",
            0,
            "a shortest path has 2 steps",
        ),
        ("[[[2, 3], 1], ['exit']]", 1, "move 1, [[2, 3], 1], is illegal: g cannot move right: t1"),
        ("[[[2, 5], 2], ['exit']]", 1, "the path stops short"),
        ("[[[2, 5], 2], [[2, 3], 1]]", 1, "has to end with ['exit']"),
    ] {
        let typed = rush_hour(&["check", "puzzles/test2.text", path], "");
        assert!(typed.status == status && typed.out.contains(why), "{}", typed.out);
        assert_eq!(run("check puzzles/test2.text --path -", path).out, typed.out);
        assert_eq!(run(&format!("check puzzles/test2.text {path}"), "").out, typed.out);
    }
}

#[test]
fn show_lists_the_moves_in_order_and_colours_only_when_asked() {
    let args = ["show", "puzzles/test2.text"];
    let plain = rush_hour(&args, "").out;
    assert!(
        plain.ends_with("  [[2, 4], 3]  g left\n  [[2, 5], 2]  t1 down\n  [[4, 5], 0]  t1 up\n")
    );
    let force = ("CLICOLOR_FORCE", "1");
    assert!(finish(start(&args, &[force]), "").out.contains('\u{1b}') && !plain.contains('\u{1b}'));
    assert_eq!(finish(start(&args, &[force, ("NO_COLOR", "1")]), "").out, plain);
    assert!(run("show puzzles/test2.text --svg", "").out.contains("<svg"));
    assert!(run("explore puzzles/test2.text", "").out.contains("<title>"));
}

#[test]
fn compare_marks_a_search_that_blows_up() {
    let line = "compare puzzles/test4.text --algorithms bfs,ids:none --nodes 50000 --no-time";
    let csv = run(&format!("{line} --csv"), "");
    let rows: Vec<_> = csv.out.lines().collect();
    assert_eq!(
        rows[0],
        "puzzle,algorithm,status,steps,slides,checked,created,expanded,peak_frontier"
    );
    assert!(rows[1].starts_with("test4,bfs,solved,16,11,1072,1076,1071,"), "{}", rows[1]);
    assert!(
        rows[2].starts_with("test4,ids:none,cutoff,,,50000,") && csv.status == 1,
        "{}",
        rows[2]
    );
    assert!(run(line, "").out.contains("50,000"));
    assert!(run(&format!("{line} --svg"), "").out.contains("cut off"));
}

#[test]
fn a_files_text_stays_text_in_a_terminal_a_spreadsheet_and_a_picture() {
    let named = |name: &str| format!("{name}\n1 3\ng g 0\n");
    for command in
        ["solve -", "count -", "show -", "check -", "compare -", "convert - --to cmsc471"]
    {
        for text in [named("a\u{1b}c\u{9b}2J"), "1 3\ng g \u{1b}c\n".into()] {
            let Run { out, err, .. } = run(command, &text);
            assert!(!(out + &err).contains(['\u{1b}', '\u{9b}']), "{command}");
        }
    }
    assert!(!rush_hour(&["solve", "no\u{1b}c"], "").err.contains('\u{1b}'));
    assert!(run("compare - --csv", &named("=A1")).out.contains("\n'=A1,bfs,"));
    assert!(run("compare - --svg", &named("<b>")).out.contains("&lt;b&gt;"));
}

#[test]
fn a_closed_pipe_is_no_error() {
    let endless_trace =
        "solve puzzles/test4.text --algorithm ids --repeats none --nodes 9000000 --trace";
    for line in [endless_trace, "generate --length 1 --count 1000000"] {
        let mut child = start(&line.split(' ').collect::<Vec<_>>(), &[]);
        assert!(BufReader::new(child.stdout.take().unwrap()).lines().next().is_some());
        let run = finish(child, "");
        assert_eq!((run.status, run.err.as_str()), (0, ""));
    }
}

#[test]
fn every_example_in_the_help_parses_and_completions_know_the_flags() {
    for command in ["solve", "count", "compare", "check", "show", "explore", "generate", "convert"]
    {
        let help = run(&format!("{command} --help"), "").out;
        let examples = help.split_once("Examples:").unwrap().1.lines();
        for example in examples.filter_map(|line| line.split_once("rush-hour ")) {
            let words = example.1.split(['>', '"']).next().unwrap().trim();
            assert_eq!(run(&format!("{words} --help"), "").status, 0, "{words}");
        }
    }
    assert!(run("completions bash", "").out.contains("--repeats"));
}
