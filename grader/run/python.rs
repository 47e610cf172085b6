//! CS 440: runs a hand-in under the Python that it was written for.

use std::path::PathBuf;

use rush_hour::formats::Format;
use serde_json::Value;

use super::dialect::Signs;
use super::interpreted::{self, Script, Session};
use super::plan::{self, Plan};
use super::runtime::Kind;
use super::{Ending, Fault, Request, Run, Runner, Solver, Task};
use crate::collect::HandIn;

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

/// Packages that a student may well have had. Any other import that fails is a file left out.
const PACKAGES: [&str; 14] = [
    "numpy",
    "scipy",
    "pandas",
    "matplotlib",
    "networkx",
    "sortedcontainers",
    "bitarray",
    "attr",
    "tqdm",
    "tabulate",
    "termcolor",
    "colorama",
    "psutil",
    "six",
];

/// A Python hand-in.
pub struct Python<'a> {
    runner: &'a Runner,
    entry: &'a str,
    plan: Plan,
    signs: Signs,
    three: Option<Session<'a>>,
    two: Option<Session<'a>>,
}

impl<'a> Python<'a> {
    pub fn new(runner: &'a Runner, hand_in: &'a HandIn) -> Self {
        let mut plan = plan::with_boards(hand_in, &["py"], &runner.cs440_boards);
        let sources = interpreted::sources(&hand_in.entry, &plan, &["py"]);
        let signs = Signs::of(&sources, &plan);
        // `import` cannot spell `rush-hour-basics`, so students import it under another name.
        for path in sources.iter().filter(|path| path.contains('-') && **path != hand_in.entry) {
            let (alias, content) = (path.replace('-', "_"), plan[path].clone());
            if !plan.contains_key(&alias) {
                plan::add(&mut plan, &alias, content);
            }
        }
        Self { runner, entry: &hand_in.entry, plan, signs, three: None, two: None }
    }

    fn run_under(&mut self, kind: &Kind, request: &Request) -> Result<Run, Fault> {
        let session = match if *kind == Kind::Python2 { &mut self.two } else { &mut self.three } {
            Some(session) => session,
            none => {
                let lease = self.runner.lease(kind)?;
                let script = Script {
                    arguments: vec![
                        "-s".into(),
                        "-B".into(),
                        lease.workshop.driver("driver.py").into(),
                    ],
                    sources: interpreted::sources(self.entry, &self.plan, &["py"]),
                    plan: self.plan.clone(),
                    format: Format::Cs440,
                };
                none.insert(Session::new(lease, script))
            }
        };
        Ok(session.call(request, "")?.0)
    }

    /// Some programs parse as both versions and work under one, so a case that fails under the
    /// likelier is tried under the other. No case's result depends on an earlier case.
    fn run_under_either(&mut self, request: &Request) -> Result<Run, Fault> {
        if self.signs.python3 {
            return self.run_under(&Kind::Python3, request);
        }
        let (likelier, other, version) = if self.signs.python2 {
            (Kind::Python2, Kind::Python3, 3)
        } else {
            (Kind::Python3, Kind::Python2, 2)
        };
        let first = match self.runner.runtime(&likelier) {
            Ok(_) => Ok(self.run_under(&likelier, request)?),
            Err(missing) => Err(missing),
        };
        if first.as_ref().is_ok_and(|run| !self.deserves_second_opinion(&run.ending, request.task))
        {
            return first;
        }
        if let Err(missing) = self.runner.runtime(&other) {
            let first = first?;
            let needed = other == Kind::Python2 && shows_python2_habit(&first.ending);
            return if needed { Err(missing) } else { Ok(first) };
        }
        let mut second = self.run_under(&other, request)?;
        // An answer with a mistake in it is still worth more than the wrong Python's crash.
        let crashed = first.as_ref().is_ok_and(|run| matches!(run.ending, Ending::Crashed(_)));
        match &second.ending {
            Ending::Returned(value) if crashed || looks_like_an_answer(value, request.task) => {
                second.notes.push(format!("Your program was run with Python {version}."));
                Ok(second)
            }
            _ => first,
        }
    }

    /// Whether the other Python might do better than this.
    fn deserves_second_opinion(&self, ending: &Ending, task: Task) -> bool {
        match ending {
            Ending::Returned(value) => !looks_like_an_answer(value, task),
            Ending::Crashed(_) => true,
            // A loop that waits for `cell / 6 == 2` never ends under Python 3.
            _ => self.signs.divides && !self.signs.python2,
        }
    }
}

impl Solver for Python<'_> {
    fn run(&mut self, request: &Request) -> Result<Run, Fault> {
        let run = self.run_under_either(request)?;
        let Ending::Crashed(text) = &run.ending else { return Ok(run) };
        // A correct program may use a pool, and it is our confinement that it then falls over.
        if text.contains("(A lock of multiprocessing needs shared memory.)") {
            return Err(Fault(
                "This hand-in uses multiprocessing's pools or locks, which confinement does not \
                 allow. Read it, and if you trust it, grade it with --student and --unconfined."
                    .into(),
            ));
        }
        // The hand-in's word is not enough: the package must really be missing.
        let kind = if self.signs.python2 { Kind::Python2 } else { Kind::Python3 };
        let runtime = self.runner.runtime(&kind)?;
        let needed = |name: &&str| {
            let installed = |folder: &PathBuf| {
                folder.join(name).exists() || folder.join(format!("{name}.py")).exists()
            };
            [format!("No module named '{name}'"), format!("No module named {name}")]
                .iter()
                .any(|message| text.lines().any(|line| line.ends_with(message)))
                && !runtime.package_folders().any(installed)
        };
        let Some(name) = PACKAGES.into_iter().find(needed) else { return Ok(run) };
        Err(Fault(format!(
            "This hand-in needs the package {name}: install it for {}, and not with --user.",
            runtime.programs[0].display()
        )))
    }
}

fn shows_python2_habit(ending: &Ending) -> bool {
    matches!(ending, Ending::Crashed(text) if PYTHON2_HABITS.iter().any(|sign| text.contains(sign)))
}

/// Whether there is a path in `value`, right or wrong, in whole numbers.
fn looks_like_an_answer(value: &Value, task: Task) -> bool {
    fn any(value: &Value, test: fn(&Value) -> bool) -> bool {
        test(value)
            || value.as_array().is_some_and(|items| items.iter().any(|item| any(item, test)))
    }
    !any(value, Value::is_f64)
        && if task == Task::Moves { value.is_array() } else { any(value, |item| item == "exit") }
}
