//! One hand-in that can be called, and the rules for telling its failures from the machine's.

use super::compiled::Compiled;
use super::lisp::Lisp;
use super::platform::{self, Confinement};
use super::python::Python;
use super::runner::Runner;
use crate::model::{Answer, Cause, Crash, Ending, Fault, HandIn, Language, Question, Stop};

/// What the C library calls the errors with which confinement refuses a call.
const REFUSALS: [&str; 4] = [
    "Permission denied",
    "Function not implemented",
    "Operation not permitted",
    "Invalid cross-device link",
];

/// Answers questions in the way of one language.
type Solver<'a> = Box<dyn FnMut(&Question) -> Result<Answer, Fault> + Send + 'a>;

/// A hand-in that can be called.
pub struct Program<'a> {
    runner: &'a Runner,
    hand_in: &'a HandIn,
    function: &'a str,
    solver: Solver<'a>,
}

impl<'a> Program<'a> {
    /// Makes a hand-in ready to be called. It is built or loaded at the first call.
    /// `function` is the one that its assignment gives a puzzle's file to.
    pub fn start(
        runner: &'a Runner,
        hand_in: &'a HandIn,
        function: &'a str,
    ) -> Result<Self, Fault> {
        let compiled =
            |mut it: Compiled<'a>| -> Solver { Box::new(move |question| it.run(question)) };
        let solver: Solver = match &hand_in.language {
            Language::Python => {
                let mut python = Python::new(runner, hand_in, function);
                Box::new(move |question| python.run(question))
            }
            Language::Lisp => {
                let mut lisp = Lisp::new(runner, hand_in, function)?;
                Box::new(move |question| lisp.run(question))
            }
            Language::Rust => compiled(Compiled::rust(runner, hand_in)?),
            Language::Other(name) => compiled(Compiled::other(runner, hand_in, name)?),
        };
        Ok(Self { runner, hand_in, function, solver })
    }

    /// Calls it once, from clean state. A failure that may be the machine's is never an answer.
    pub fn run(&mut self, question: &Question) -> Result<Answer, Fault> {
        let mut result = self.run_until_not_killed(question);
        let has_failed = match &result {
            Ok(Answer { ending: ending @ (Ending::Crashed(_) | Ending::Stopped(..)), .. }) => {
                !ending.is_timeout()
            }
            Ok(_) | Err(Fault::Missing { .. }) => false,
            Err(_) => true,
        };
        if has_failed && let Some(flag) = self.runner.inherited_limit() {
            return Err(Fault::InheritedLimit(flag));
        }
        if let Ok(Answer { ending: Ending::Crashed(crash), .. }) = &mut result
            && self.runner.confinement != Confinement::None
        {
            blame_confinement(crash);
        }
        result
    }

    fn run_until_not_killed(&mut self, question: &Question) -> Result<Answer, Fault> {
        let killed = |answer: &Answer| matches!(answer.ending, Ending::Stopped(_, Stop::KILLED));
        if let Some(answer) = (self.solver)(question).ok().filter(|answer| !killed(answer)) {
            return Ok(answer);
        }
        // A fault, or a kill from outside, may be a passing one. Only the kernel's own count of
        // its kills turns the second into a fault, since a program can get itself killed.
        let shortages = platform::kills_for_memory();
        *self = Self::start(self.runner, self.hand_in, self.function)?;
        let answer = (self.solver)(question)?;
        if killed(&answer) && platform::kills_for_memory() != shortages {
            return Err(Fault::OutOfMemory);
        }
        Ok(answer)
    }
}

/// Every language passes on the C library's words for an error, so one rule serves them all.
fn blame_confinement(crash: &mut Crash) {
    let is_refusal = REFUSALS.iter().any(|words| crash.said.contains(words));
    if is_refusal
        && matches!(crash.cause, Cause::Raised | Cause::AwayFromHome | Cause::DoesNotBuild)
    {
        crash.cause = Cause::Refused;
    }
    crash.while_loading.iter_mut().for_each(|earlier| blame_confinement(earlier));
}
