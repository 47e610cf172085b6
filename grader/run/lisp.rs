//! CMSC 471: runs a hand-in on SBCL or CLISP, and asks again where the driver sees a way to.

use std::ffi::OsString;

use rush_hour::formats::Format;

use super::interpreted::{self, Hint, Script, Session};
use super::plan;
use super::runner::Runner;
use super::runtime::Kind;
use crate::course;
use crate::model::{Adjustment, Answer, Ending, Fault, HandIn, Question, Stop};

const EXTENSIONS: [&str; 4] = ["lisp", "lsp", "cl", "l"];

/// The kit's starter has the names of the course's, which students leave out as "not mine".
const STARTER: (&str, &str) =
    ("rush-hour-basics.lisp", include_str!("../../kits/lisp/starter/rush-hour-basics.lisp"));

/// A Lisp hand-in.
pub struct Lisp<'a> {
    session: Session<'a>,
    has_our_starter: bool,
}

impl<'a> Lisp<'a> {
    pub fn new(runner: &'a Runner, hand_in: &HandIn, function: &str) -> Result<Self, Fault> {
        let lease = runner.lease(&Kind::Lisp)?;
        // Twice the limit leaves the collector room to copy, so that the limit is met first.
        let heap = 2 * runner.settings.memory_mb + 256;
        let options = match runner.settings.lisp {
            course::Lisp::Sbcl => {
                format!(
                    "--dynamic-space-size {heap} --control-stack-size 64 --disable-ldb --noinform \
                     --end-runtime-options --no-sysinit --no-userinit --non-interactive --load"
                )
            }
            course::Lisp::Clisp => "-q -q -norc -C -E UTF-8".into(),
        };
        let mut arguments: Vec<OsString> = options.split(' ').map(OsString::from).collect();
        arguments.push(lease.workers.driver("driver.lisp").into());
        let function = function.to_lowercase();
        let mut plan = plan::with_boards(hand_in, &EXTENSIONS, &runner.cmsc471_boards);
        let has_our_starter = !plan.contains_key(STARTER.0)
            && !plan.values().any(|file| may_define(&file.bytes, &function));
        if has_our_starter {
            plan::add(&mut plan, STARTER.0, STARTER.1.to_owned().into());
        }
        let sources = interpreted::sources(&hand_in.entry, &plan, &EXTENSIONS);
        let script = Script { arguments, function, sources, plan, format: Format::Cmsc471 };
        Ok(Self { session: Session::new(lease, script), has_our_starter })
    }

    /// The first answer that succeeds, with the search watched and then its limit lifted.
    fn best_answer(&mut self, question: &Question) -> Result<Answer, Fault> {
        let (mut first, mut hints) = self.session.call(question, "")?;
        let watch = if hints.contains(&Hint::Unanswered) { "summary" } else { "" };
        if !watch.is_empty() {
            let (watched, more) = self.session.call(question, watch)?;
            if success(&watched).is_some() {
                (first, hints) = (watched, more);
            }
        }
        // An optional argument may turn out not to be the limit, hence the last way.
        for way in ["argument", "variable"].iter().filter(|_| hints.contains(&Hint::Liftable)) {
            let (lifted, _) = self.session.call(question, &format!("{way} {watch}"))?;
            if success(&lifted) == Some(true) {
                return Ok(lifted);
            } else if matches!(lifted.ending, Ending::Stopped(_, Stop::At(_))) {
                break;
            }
        }
        Ok(first)
    }

    pub fn run(&mut self, question: &Question) -> Result<Answer, Fault> {
        let mut answer = self.best_answer(question)?;
        if self.has_our_starter {
            answer.adjustments.push(Adjustment::SuppliedStarter(STARTER.0.into()));
        }
        Ok(answer)
    }
}

fn success(answer: &Answer) -> Option<bool> {
    if let Ending::Searched(answer) = &answer.ending { answer.success } else { None }
}

/// Whether `source` has this name after a word such as `defun` or `defmethod`.
fn may_define(source: &[u8], function: &str) -> bool {
    let text = String::from_utf8_lossy(source).to_lowercase();
    text.match_indices(function).any(|(at, _)| {
        let before = text[..at].trim_end().rsplit(['(', ' ', '\n']).next();
        before.is_some_and(|word| word.starts_with("def"))
    })
}
