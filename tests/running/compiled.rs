//! Rust, Java, and a language that a course adds for itself.

use serde_json::json;

use crate::bench::*;
use crate::common::have;
use crate::course::RunSettings;
use crate::model::Language;
use crate::model::Question;

const ECHO: &str = r#"fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    assert!(std::fs::read_to_string(&arguments[0]).unwrap().starts_with("6 6"));
    println!("debugging\n{arguments:?}");
    eprintln!("done");
}"#;

#[test]
fn rust_is_given_the_puzzle_and_answers_on_its_last_line() {
    let run = once(&hand_in(Language::Rust, &[("main.rs", ECHO)]));
    assert_eq!(returned(&run), &json!(["test2.text", "bfs", "100"]));
}

#[test]
fn one_rust_file_may_be_in_the_newest_edition() {
    let source = "fn main() { if let Some(n) = Some(1) && n > 0 { println!(\"{n}\") } }";
    assert_eq!(returned(&once(&hand_in(Language::Rust, &[("main.rs", source)]))), 1);
}

#[test]
fn a_cargo_project_is_built_with_its_library() {
    let files = [
        ("Cargo.toml", "[package]\nname = 'my-solver'\nversion = '0.1.0'\nedition = '2021'"),
        ("src/lib.rs", "pub const N: u8 = 7;"),
        ("src/main.rs", "fn main() { println!(\"{}\", my_solver::N) }"),
        ("src/bin/a.rs", "fn main() {}"),
    ];
    assert_eq!(returned(&once(&hand_in(Language::Rust, &files))), 7);
    let without_library = once(&hand_in(Language::Rust, &[files[0], files[2]]));
    assert!(crash(&without_library).contains("src/main.rs:1"), "{without_library:?}");
}

#[test]
fn rusts_errors_and_panics_are_shown_the_same_in_every_run() {
    let run = once(&hand_in(Language::Rust, &[("main.rs", "fn main() { let n: u8 = \"\"; }")]));
    assert!(
        crash(&run).contains("mismatched types") && crash(&run).contains("main.rs:1"),
        "{run:?}"
    );
    let run = once(&hand_in(Language::Rust, &[("main.rs", "fn main() { panic!(\"oh\") }")]));
    assert_eq!(crash(&run), "thread 'main' panicked at ./main.rs:1:13:\noh");
}

#[test]
fn java_may_have_a_package_and_shows_its_own_frames() {
    if !have("javac", &["-version"]) {
        return;
    }
    let main = "\u{feff}package edu.hw;
    public class RushHour { public static void main(String[] arguments) {
        System.out.println(new Helper().answer(arguments[0])); } }";
    let helper = "package edu.hw; class Helper { int answer(String file) {
        return file.startsWith(\"test2\") ? 7 : Integer.parseInt(file); } }";
    let hand_in = hand_in(
        Language::Other("java".into()),
        &[("RushHour.java", main), ("Helper.java", helper)],
    );
    let runner = runner(&RunSettings::default());
    let mut program = runner.start(&hand_in).unwrap();
    assert_eq!(returned(&call(&mut program)), 7);
    let run = program.run(&Question { puzzle: "test0".into(), ..request() }).unwrap();
    assert!(crash(&run).contains("Helper.java:2") && !crash(&run).contains("java.base"), "{run:?}");
}

#[cfg(unix)]
#[test]
fn a_course_can_add_a_language_and_each_case_starts_from_the_build() {
    use crate::model::{Ending, Phase, Stop};

    let shell = settings(
        "languages.sh = { entry = 'a.sh', build = 'sh -c \"echo 1 >> built\"', run = './a.sh' }",
    );
    let runner = runner(&shell);
    let script = |text| hand_in(Language::Other("sh".into()), &[("a.sh", text)]);
    let counts = script("#!/bin/sh\r\necho 1 >> built\r\nwc -l < built\r\n");
    let mut program = runner.start(&counts).unwrap();
    assert_eq!([returned(&call(&mut program)), returned(&call(&mut program))], [2, 2]);

    let ending = |text| call(&mut runner.start(&script(text)).unwrap()).ending;
    assert_eq!(ending("#!/bin/sh\necho no solution"), Ending::Returned(json!(null)));
    assert_eq!(ending("#!/bin/sh\nexit 3"), Ending::Stopped(Phase::Case, Stop::Exited(3)));
    assert!(matches!(ending("#!/no/such/shell\n"), Ending::Stopped(_, Stop::Exited(127))));
}
