//! CS 440: runs a hand-in under the Python that it was written for.
//!
//! Nothing here reads Python. The interpreters say whether they can, and what came of it.

use rush_hour::formats::Format;
use serde_json::Value;

use super::interpreted::{self, Hint, Script, Session};
use super::plan::{self, Plan};
use super::runner::Runner;
use super::runtime::Kind;
use crate::model::{Adjustment, Answer, Cause, Ending, Fault, HandIn, Question, Stop, Task};

/// How Python 3 complains of a program that counts on Python 2's syntax, division or lists.
const PYTHON2_HABITS: [&str; 12] = [
    "Missing parentheses in call",
    "TabError",
    "leading zeros in decimal",
    "not float",
    "'float' object cannot be interpreted",
    "'map' object",
    "'filter' object",
    "'zip' object",
    "'range' object",
    "'range' and",
    "'dict_keys'",
    "'dict_values'",
];

/// A Python hand-in.
pub struct Python<'a> {
    runner: &'a Runner,
    hand_in: &'a HandIn,
    function: &'a str,
    sessions: Vec<(Kind, Session<'a>)>,
}

impl<'a> Python<'a> {
    pub fn new(runner: &'a Runner, hand_in: &'a HandIn, function: &'a str) -> Self {
        Self { runner, hand_in, function, sessions: Vec::new() }
    }

    fn session(&mut self, kind: &Kind) -> Result<&mut Session<'a>, Fault> {
        let known = self.sessions.iter().position(|(known, _)| known == kind);
        if known.is_none() {
            let lease = self.runner.lease(kind)?;
            let plan = self.plan(kind);
            let script = Script {
                arguments: vec!["-s".into(), "-B".into(), lease.workers.driver("driver.py").into()],
                function: self.function.into(),
                sources: interpreted::sources(&self.hand_in.entry, &plan, &["py"]),
                plan,
                format: Format::Cs440,
            };
            self.sessions.push((kind.clone(), Session::new(lease, script)));
        }
        let place = known.unwrap_or(self.sessions.len() - 1);
        Ok(&mut self.sessions[place].1)
    }

    fn plan(&self, kind: &Kind) -> Plan {
        let entry = &self.hand_in.entry;
        let mut plan = plan::with_boards(self.hand_in, &["py"], &self.runner.cs440_boards);
        for path in interpreted::sources(entry, &plan, &["py"]) {
            // The plan's text is UTF-8, and Python 2 takes it for ASCII unless it is told.
            let text = String::from_utf8_lossy(&plan[&path].bytes);
            let is_told = text.lines().take(2).any(declares_encoding);
            if *kind == Kind::Python2 && !text.is_ascii() && !is_told {
                plan.insert(path.clone(), format!("\u{feff}{text}").into());
            }
            // `import` cannot spell `rush-hour-basics`, so students import it under another name.
            let alias = path.replace('-', "_");
            if path != *entry && !plan.contains_key(&alias) {
                let content = plan[&path].clone();
                plan::add(&mut plan, &alias, content);
            }
        }
        plan
    }

    /// What the usual Python 3 saw in the source. Without one there is nothing to choose between.
    fn hints(&mut self, hint: Hint) -> Result<bool, Fault> {
        match self.runner.runtime(&Kind::Python3) {
            Ok(_) => self.session(&Kind::Python3)?.hints(hint),
            Err(_) => Ok(false),
        }
    }

    /// Whether the Python of this `kind` might do better than these failures.
    fn is_worth_trying(&mut self, kind: &Kind, failures: &[Answer]) -> Result<bool, Fault> {
        let is_spinning = failures
            .first()
            .and_then(|it| it.trace.as_ref())
            .is_some_and(|it| it.spinning.is_some());
        Ok(match (failures.first().map(|first| &first.ending), kind) {
            (None | Some(Ending::Crashed(_)), _) => true,
            (Some(_), Kind::NewestPython) => false,
            // A loop that waits for `cell / 6 == 2` never ends under Python 3.
            (Some(Ending::Stopped(_, stop)), _) if is_spinning || matches!(stop, Stop::At(_)) => {
                *kind == Kind::Python2 && self.hints(Hint::Divides)?
            }
            (Some(_), _) => true,
        })
    }

    /// Many programs compile under several Pythons and work under one, so a case that fails
    /// under the likeliest is tried under the others. No case's result depends on an earlier case.
    pub fn run(&mut self, question: &Question) -> Result<Answer, Fault> {
        let is_python2 = self.hints(Hint::Python2)?;
        let mut kinds = [Kind::Python3, Kind::Python2, Kind::NewestPython];
        kinds.swap(0, usize::from(is_python2));
        let (mut failures, mut missing) = (Vec::new(), None);
        for kind in &kinds {
            if !self.is_worth_trying(kind, &failures)? {
                continue;
            }
            let mut answer = match self.session(kind).and_then(|it| it.call(question, "")) {
                Ok((answer, _)) => answer,
                // Whether it was needed shows only in what the others make of the program.
                Err(fault @ (Fault::Missing { .. } | Fault::Broken { .. })) => {
                    missing = missing.or((*kind != Kind::NewestPython).then_some((kind, fault)));
                    continue;
                }
                Err(fault) => return Err(fault),
            };
            if failures.iter().any(|earlier| unread_from(earlier).is_none()) {
                answer
                    .adjustments
                    .push(Adjustment::OtherPython(self.runner.runtime(kind)?.version.clone()));
            }
            if has_path(&answer.ending, question.task) {
                return Ok(answer);
            }
            failures.push(answer);
        }
        // An answer with a mistake in it is worth more than a crash, and the Python that read
        // furthest is the one that it was written for. Of equals, the last of these is kept.
        let is_crash = |answer: &Answer| matches!(answer.ending, Ending::Crashed(_));
        let crashed = failures.first().is_some_and(is_crash);
        let best = failures.into_iter().rev().max_by_key(|answer| {
            let returned = matches!(answer.ending, Ending::Returned(_));
            (crashed && returned, unread_from(answer).unwrap_or(u32::MAX))
        });
        match (best, missing) {
            (Some(best), Some((kind, mut fault)))
                if *kind == Kind::Python3 || is_python2 || shows_python2_habit(&best) =>
            {
                if let (Fault::Missing { without, .. }, Ending::Crashed(crash)) =
                    (&mut fault, best.ending)
                {
                    *without = Some(Box::new(crash));
                }
                Err(fault)
            }
            (Some(best), _) => Ok(best),
            (None, missing) => Err(missing.map_or(Fault::Bug, |(_, fault)| fault)),
        }
    }
}

/// Whether this is a comment such as `# -*- coding: latin-1 -*-`.
fn declares_encoding(line: &str) -> bool {
    line.trim_start().starts_with('#') && (line.contains("coding:") || line.contains("coding="))
}

/// The line at which the interpreter stopped reading the program, if it did.
fn unread_from(answer: &Answer) -> Option<u32> {
    let Ending::Crashed(crash) = &answer.ending else { return None };
    crash.chain().find_map(|crash| match crash.cause {
        Cause::DoesNotCompile { line, .. } => Some(line),
        _ => None,
    })
}

fn shows_python2_habit(answer: &Answer) -> bool {
    let Ending::Crashed(crash) = &answer.ending else { return false };
    crash.chain().any(|it| PYTHON2_HABITS.iter().any(|sign| it.said.contains(sign)))
}

/// Whether a path came back, right or wrong, in whole numbers.
fn has_path(ending: &Ending, task: Task) -> bool {
    fn any(value: &Value, test: fn(&Value) -> bool) -> bool {
        test(value)
            || value.as_array().is_some_and(|items| items.iter().any(|item| any(item, test)))
    }
    let Ending::Returned(value) = ending else { return false };
    !any(value, Value::is_f64)
        && if task == Task::Moves { value.is_array() } else { any(value, |item| item == "exit") }
}
