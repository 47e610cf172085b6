//! Hand-ins here are closures, so nothing is started.

mod answers;
mod cmsc471;
mod counting;
mod mistakes;
mod running;

use std::sync::LazyLock;

use rush_hour::{Board, Move};
use serde_json::{Value, json};

use super::*;
use crate::course::{Convention, Order, Search};
use crate::model::*;

const TIMED_OUT: Ending = Ending::Stopped(Phase::Case, Stop::At(Limit::Cpu { seconds: 2.0 }));

fn crashed(said: String) -> Ending {
    Ending::Crashed(Crash::new(Cause::Raised, said))
}

static COURSE: LazyLock<Course> = LazyLock::new(|| Course::with_settings(str::to_owned).unwrap());

fn hand_in(language: Language, text: &str) -> HandIn {
    let entry = if language == Language::Lisp { "hw2.lisp" } else { "rush-hour.py" }.to_owned();
    HandIn { language, files: vec![File { path: entry.clone(), bytes: text.into() }], entry }
}

/// Puts the judge's questions to `program` until there is a grade.
fn converse(
    course: &Course,
    selection: &Selection,
    hand_in: &HandIn,
    mut program: impl FnMut(&Question) -> Answer,
) -> Grade {
    let mut answers = Answers::default();
    loop {
        match judge(course, selection, hand_in, &answers) {
            Judgement::Done(grade) => return *grade,
            Judgement::Ask(questions) => {
                assert!(
                    !questions.is_empty() && questions.iter().all(|it| answers.get(it).is_none())
                );
                questions.iter().for_each(|question| answers.insert(question, program(question)));
            }
        }
    }
}

fn grade_in(
    course: &Course,
    selection: &Selection,
    language: Language,
    mut program: impl FnMut(&Question) -> Ending,
) -> Grade {
    converse(course, selection, &hand_in(language, ""), |question| program(question).into())
}

/// Grades a Python program on the course as it is set.
fn graded(mut program: impl FnMut(&Question) -> Value) -> Grade {
    grade_in(&COURSE, &Selection::default(), Language::Python, |it| Ending::Returned(program(it)))
}

fn only(puzzles: &[&str]) -> Selection {
    Selection { puzzles: puzzles.iter().map(|&name| name.into()).collect(), ..Selection::default() }
}

fn written(path: &[Move]) -> Value {
    path.iter().map(|step| json!(step)).chain([json!(["exit"])]).collect()
}

/// The path and the count of a correct program that follows the convention with this name.
fn following(name: &str, task: Task, board: &Board) -> (Option<Vec<Move>>, i64) {
    let convention = Convention::named(task, name).unwrap();
    let trial = convention.search().trial(board, Order::Prescribed).unwrap();
    (trial.path, convention.counting.count(&trial.figures))
}

fn solved(question: &Question) -> (Vec<Move>, i64) {
    let (path, count) = following("checked", question.task, &question.board);
    (path.unwrap(), count)
}

fn correct(question: &Question) -> Value {
    let (path, count) = following("checked", question.task, &question.board);
    json!([path.as_deref().map(written), count])
}

/// A correct program but for its count.
fn counting(question: &Question, change: impl Fn(i64) -> i64) -> Value {
    let (path, count) = solved(question);
    json!([written(&path), change(count)])
}

#[track_caller]
fn score(grade: &Grade) -> f64 {
    match &grade.standing {
        Standing::Graded(score) => *score,
        Standing::Held { reason, .. } => panic!("held: {reason:?}"),
    }
}

fn mistakes(grade: &Grade) -> Vec<Mistake> {
    grade.findings.iter().map(|finding| finding.mistake).collect()
}

fn case<'a>(grade: &'a Grade, puzzle: &str, task: Task) -> &'a Case {
    grade.cases.iter().find(|case| case.puzzle == puzzle && case.algorithm == task).unwrap()
}

#[track_caller]
fn assert_perfect(grade: &Grade) {
    let faults: Vec<_> = grade.cases.iter().filter(|case| !case.flaws.is_empty()).collect();
    assert_eq!((faults, mistakes(grade)), (vec![], vec![]));
    assert_eq!(score(grade), grade.max_score);
}
