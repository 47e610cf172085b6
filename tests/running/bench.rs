//! What the tests share: hand-ins made from text, and ways to call them.

use std::sync::LazyLock;

use rush_hour::Board;
use serde_json::Value;

use crate::course::RunSettings;
use crate::model::Fault;
use crate::model::{Answer, Cause, Ending, Question, Task};
use crate::model::{File, HandIn, Language};
use crate::run::{Program, Runner};

/// The course's boards in these tests.
pub static BOARDS: LazyLock<Vec<(String, Board)>> = LazyLock::new(|| {
    let texts = [
        ("test0", include_str!("../../puzzles/test0.text")),
        ("test1", include_str!("../../puzzles/test1.text")),
        ("test2", include_str!("../../puzzles/test2.text")),
        ("test3", include_str!("../../puzzles/test3.text")),
    ];
    texts.map(|(name, text)| (name.to_owned(), rush_hour::formats::parse(text).unwrap())).into()
});

pub fn runner(settings: &RunSettings) -> Runner {
    Runner::new(settings, &BOARDS, cfg!(target_os = "linux")).unwrap()
}

/// Starts a hand-in with the function that its assignment names by default.
pub trait Start {
    fn start<'a>(&'a self, hand_in: &'a HandIn) -> Result<Program<'a>, Fault>;
}

impl Start for Runner {
    fn start<'a>(&'a self, hand_in: &'a HandIn) -> Result<Program<'a>, Fault> {
        let function = if hand_in.language == Language::Lisp { "load-game" } else { "RushHour" };
        Program::start(self, hand_in, function)
    }
}

/// A hand-in whose first file is its entry.
pub fn hand_in(language: Language, files: &[(&str, &str)]) -> HandIn {
    let file =
        |(path, text): &(&str, &str)| File { path: (*path).into(), bytes: text.as_bytes().into() };
    let mut sorted: Vec<File> = files.iter().map(file).collect();
    sorted.sort_by(|a, b| a.path.cmp(&b.path));
    HandIn { language, entry: files[0].0.into(), files: sorted }
}

pub fn python(source: &str) -> HandIn {
    hand_in(Language::Python, &[("rush-hour.py", source)])
}

/// A Python hand-in whose `RushHour` has these lines for its body.
pub fn python_body(lines: &str) -> HandIn {
    let body = lines.replace('\n', "\n    ");
    python(&format!("import os, sys, time\ndef RushHour(filein, which, limit):\n    {body}\n"))
}

/// Breadth-first search of test2, with plenty of time.
pub fn request() -> Question {
    Question::new("test2", &BOARDS[2].1, Task::Bfs, 5.0)
}

pub fn call(program: &mut Program) -> Answer {
    program.run(&request()).unwrap()
}

/// Runs one case of a hand-in with these settings.
pub fn once_with(settings: &RunSettings, hand_in: &HandIn) -> Answer {
    call(&mut runner(settings).start(hand_in).unwrap())
}

pub fn once(hand_in: &HandIn) -> Answer {
    once_with(&RunSettings::default(), hand_in)
}

#[track_caller]
pub fn returned(run: &Answer) -> &Value {
    let Ending::Returned(value) = &run.ending else { panic!("nothing was returned: {run:#?}") };
    value
}

#[track_caller]
pub fn crash(run: &Answer) -> String {
    let Ending::Crashed(crash) = &run.ending else { panic!("it did not crash: {run:#?}") };
    crash.chain().map(|crash| crash.said.as_str()).collect()
}

#[track_caller]
pub fn cause(run: &Answer) -> &Cause {
    let Ending::Crashed(crash) = &run.ending else { panic!("it did not crash: {run:#?}") };
    &crash.cause
}

/// RunSettings as a course would write them under `[run]`.
pub fn settings(text: &str) -> RunSettings {
    toml::from_str(text).unwrap()
}

/// A Python hand-in that tries each statement, and returns those that did not fail.
#[cfg(target_os = "linux")]
pub fn attempts(statements: &[String]) -> HandIn {
    let statements = serde_json::to_string(statements).unwrap();
    hand_in(
        Language::Python,
        &[("rush-hour.py", include_str!("attempts.py")), ("attempts.json", &statements)],
    )
}
