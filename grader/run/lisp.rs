//! CMSC 471: runs a hand-in on SBCL or CLISP, and lifts its depth limit if that is in the way.

use std::ffi::OsString;
use std::path::Path;

use rush_hour::formats::Format;
use serde::Deserialize;

use super::interpreted::{self, Script, Session};
use super::runtime::Kind;
use super::{Ending, Fault, LispAnswer, Request, Run, Runner, Solver, plan, settings, tidy};
use crate::collect::HandIn;

const EXTENSIONS: [&str; 4] = ["lisp", "lsp", "cl", "l"];

/// A [`LispAnswer`] as the driver sends it: a board is a string, with `/` between its rows.
#[derive(Deserialize)]
pub struct Search {
    success: Option<bool>,
    boards: Option<Vec<String>>,
    created: Option<i64>,
    expanded: Option<i64>,
    printed: String,
}

impl Search {
    pub fn into_answer(self, folder: &Path) -> LispAnswer {
        let cell = |name: &str| (name != ".").then(|| name.to_owned());
        let row = |row: &str| row.split_whitespace().map(cell).collect();
        let board = |board: String| board.split('/').map(row).collect();
        LispAnswer {
            success: self.success,
            boards: self.boards.map(|boards| boards.into_iter().map(board).collect()),
            created: self.created,
            expanded: self.expanded,
            printed: tidy::error(&self.printed, folder),
        }
    }
}

/// A Lisp hand-in.
pub struct Lisp<'a>(Session<'a>);

impl<'a> Lisp<'a> {
    pub fn new(runner: &'a Runner, hand_in: &HandIn) -> Result<Self, Fault> {
        let lease = runner.lease(&Kind::Lisp)?;
        // Twice the limit leaves the collector room to copy, so that the limit is met first.
        let heap = 2 * runner.settings.memory_mb + 256;
        let options = match runner.settings.lisp {
            settings::Lisp::Sbcl => {
                format!(
                    "--dynamic-space-size {heap} --control-stack-size 64 --disable-ldb --noinform \
                     --end-runtime-options --no-sysinit --no-userinit --non-interactive --load"
                )
            }
            settings::Lisp::Clisp => "-q -q -norc -C -E UTF-8".into(),
        };
        let mut arguments: Vec<OsString> = options.split(' ').map(OsString::from).collect();
        arguments.push(lease.workshop.driver("driver.lisp").into());
        let plan = plan::with_boards(hand_in, &EXTENSIONS, &runner.cmsc471_boards);
        let sources = interpreted::sources(&hand_in.entry, &plan, &EXTENSIONS);
        Ok(Self(Session::new(lease, Script { arguments, sources, plan, format: Format::Cmsc471 })))
    }
}

impl Solver for Lisp<'_> {
    fn run(&mut self, request: &Request) -> Result<Run, Fault> {
        let (first, mut liftable) = self.0.call(request, "")?;
        // An optional argument may turn out not to be the limit, hence the last way.
        for way in ["argument", "variable"] {
            if !liftable {
                break;
            }
            let (lifted, _) = self.0.call(request, way)?;
            match &lifted.ending {
                Ending::Searched(answer) if answer.success == Some(true) => return Ok(lifted),
                Ending::TimedOut(_) | Ending::OverLimit(_) => liftable = false,
                _ => {}
            }
        }
        Ok(first)
    }
}
