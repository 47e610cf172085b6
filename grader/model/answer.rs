//! What came of one call. The drivers write some of these as JSON, and all of them are stored.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::trace::{Place, Trace};

/// What came of one call.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    /// How it ended.
    pub ending: Ending,
    /// The end of what the call printed.
    pub output: String,
    /// What was done on the student's behalf.
    pub adjustments: Vec<Adjustment>,
    /// What it did, if it was to be watched and its language can be.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trace: Option<Box<Trace>>,
}

impl From<Ending> for Answer {
    fn from(ending: Ending) -> Self {
        Self { ending, output: String::new(), adjustments: Vec::new(), trace: None }
    }
}

// ANCHOR: ending
/// How a call ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ending {
    /// What Python returned, with tuples as lists, or another language's last line of output.
    /// It is null if nothing was returned or the line is not JSON.
    Returned(Value),
    /// What a Lisp search returned.
    Searched(LispAnswer),
    /// It did not build, could not be called, or raised an error.
    Crashed(Crash),
    /// It exited without a word, or was stopped at a limit.
    Stopped(Phase, Stop),
}
// ANCHOR_END: ending

impl Ending {
    /// Whether it ran out of time, on a core or asleep.
    pub fn is_timeout(&self) -> bool {
        matches!(self, Self::Stopped(_, Stop::At(Limit::Cpu { .. } | Limit::Idle { .. })))
    }
}

/// `(SUCCESS|FAIL goal-node created expanded)`, as far as it could be read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LispAnswer {
    /// `SUCCESS`, or `FAIL` or the like, or neither.
    pub success: Option<bool>,
    /// The boards along the parent links, from the start to the goal, or `None` if the nodes are
    /// of a kind that cannot be read. A board is lower-case names with spaces between them, `.`
    /// for a blank, and `/` between its rows.
    pub boards: Option<Vec<String>>,
    /// The third value.
    pub created: Option<i64>,
    /// The fourth value.
    pub expanded: Option<i64>,
    /// The whole answer as Lisp prints it, shortened.
    pub printed: String,
}

/// An error that ended a call.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Crash {
    pub cause: Cause,
    /// The interpreter's or the compiler's own words, with only the student's lines.
    pub said: String,
    /// The last of the student's own lines that it reached.
    #[serde(default)]
    pub place: Option<Place>,
    /// An error at the top level that was skipped, and that this one may follow from.
    pub while_loading: Option<Box<Crash>>,
}

impl Crash {
    pub fn new(cause: Cause, said: String) -> Self {
        Self { cause, said, place: None, while_loading: None }
    }

    /// The error at the top level, if there was one, and then this.
    pub fn chain(&self) -> impl Iterator<Item = &Crash> {
        self.while_loading.as_deref().into_iter().chain([self])
    }
}

/// What kind of error a crash is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// An error in the program's own code.
    Raised,
    /// A function calls itself without end.
    EndlessRecursion,
    /// It told Lisp to quit.
    EndedLisp,
    /// The build line failed.
    DoesNotBuild,
    /// The build line succeeded, and left nothing to run.
    NothingBuilt,
    /// The Python of this version stopped reading at this line.
    DoesNotCompile { python: String, line: u32 },
    /// SBCL would not compile a form. The course used CLISP, which accepts more.
    NotForSbcl,
    /// Nothing in this file could be taken for the function that is called.
    NoFunction { file: String, function: String },
    /// It imports a module of this name, which is neither handed in nor installed.
    MissingModule(String),
    /// An error that the student's own machine may not give: over a file, a prompt, a name that
    /// a library has dropped, or one that only a statement that we left out defines.
    AwayFromHome,
    /// Our confinement refused it something.
    Refused,
}

/// A part of running a hand-in that has limits of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    /// Compiling it.
    Build,
    /// Running its top level.
    Load,
    /// One call.
    Case,
}

/// How a phase came to an end.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Stop {
    /// With this exit status.
    Exited(i32),
    /// By this signal.
    Signalled(i32),
    /// At a limit.
    At(Limit),
}

impl Stop {
    /// The end of a phase that went well.
    pub const SUCCESS: Self = Self::Exited(0);
    /// SIGKILL, which is rarely a program's own doing.
    pub const KILLED: Self = Self::Signalled(9);
}

/// A limit that was passed, and its value.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Limit {
    Cpu { seconds: f64 },
    Idle { seconds: f64 },
    Memory { bytes: u64 },
    Processes(usize),
    Scratch { bytes: u64 },
    Entries { count: usize, depth: usize },
    Output { bytes: u64 },
    Answer { bytes: u64 },
}

/// Something that was done so that a hand-in runs as its author meant. The student is told of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Adjustment {
    /// A statement at the top level was left out.
    Skipped { file: String, line: u32, why: Skip },
    /// It was run with this Python, which was not the first to be tried.
    OtherPython(String),
    /// Another function was called in place of the one that is asked for.
    Called { asked: String, called: String },
    /// The function takes its arguments in another order.
    SwappedArguments,
    /// It knows a search by another word.
    Spelt { asked: String, given: String },
    /// It returns nothing for the word that is asked, and looks for just one that is not.
    GuessedWord { asked: String, given: String },
    /// It needs a value for a parameter of this name, which the assignment does not have.
    GuessedArgument(String),
    /// It looks for the puzzle's file under another path.
    Redirected,
    /// The entry does not load the file that defines the function that loads a puzzle.
    LoadedStarter { entry: String, starter: String },
    /// It needs a starter that was not handed in, and got the kit's.
    SuppliedStarter(String),
    /// This search gave up at its depth limit, and was run again without.
    LiftedLimit(String),
    /// This search needs a depth limit as an argument.
    GaveLimit { function: String, limit: u32 },
    /// This search prints its answer.
    ReadSummary(String),
    /// A printed answer is never in one list, so its counts were picked out of the text.
    ReadCounts,
}

impl Adjustment {
    /// Whether it may be wrong, so that marks that are lost after it may be our doing.
    pub fn is_guess(&self) -> bool {
        matches!(
            self,
            Self::GuessedArgument(_)
                | Self::GuessedWord { .. }
                | Self::SuppliedStarter(_)
                | Self::ReadCounts
        )
    }
}

/// Why a statement at the top level was left out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Skip {
    StartsSearch,
    AsksForInput,
    EndsLisp,
    /// It is a notebook's `!` or `%` command.
    NotebookCommand,
    /// With an error of this type, where the language has a name for it.
    Failed(Option<String>),
}
