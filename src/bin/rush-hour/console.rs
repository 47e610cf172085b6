//! Everything that the command prints, and the exit status that it adds up to.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::num::NonZeroUsize;
use std::path::Path;
use std::process::ExitCode;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicU64};
use std::time::{Duration, Instant};

use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, Result, bail};
use indicatif::{ProgressBar, ProgressStyle};
use rush_hour::compare::grouped;
use rush_hour::formats::printable;
use rush_hour::solve::batch::in_order;

/// Work that is over sooner than this shows no progress.
const QUIET: Duration = Duration::from_secs(1);

/// What to print about one puzzle.
pub struct Answer {
    pub text: String,
    /// Whether it was cut off, or failed its check.
    pub fell_short: bool,
}

impl From<String> for Answer {
    fn from(text: String) -> Self {
        Self { text, fell_short: false }
    }
}

pub struct Console {
    /// Whether standard output takes colour. `NO_COLOR` says that it does not.
    pub colour: bool,
    /// Whether there is a terminal on which to show progress.
    pub watched: bool,
    begun: Instant,
    spinner: OnceLock<ProgressBar>,
    done: AtomicU64,
    printed: AtomicBool,
    status: AtomicU8,
}

impl Console {
    pub fn new() -> Self {
        Self {
            colour: AutoStream::choice(&io::stdout()) != ColorChoice::Never,
            watched: io::stderr().is_terminal(),
            begun: Instant::now(),
            spinner: OnceLock::new(),
            done: AtomicU64::new(0),
            printed: AtomicBool::new(false),
            status: AtomicU8::new(0),
        }
    }

    /// Answers each item on `jobs` threads, and prints the answers in order with `between` them.
    /// An error is reported, and the rest are still answered.
    pub fn answer_all<T: Send>(
        &self,
        items: impl Iterator<Item = Result<T>> + Send,
        jobs: NonZeroUsize,
        between: &str,
        answer: impl Fn(T) -> Result<Answer> + Sync,
    ) -> Result<()> {
        in_order(items, jobs, |item| answer(item?), |answers| self.print_answers(answers, between))
    }

    /// Prints answers with `between` them, and takes note of how each went.
    pub fn print_answers(&self, answers: Vec<Result<Answer>>, between: &str) -> Result<()> {
        self.done.fetch_add(answers.len() as u64, Relaxed);
        let mut text = String::new();
        for answer in answers {
            match answer {
                Ok(answer) => {
                    text += if self.printed.swap(true, Relaxed) { between } else { "" };
                    text += &answer.text;
                    self.status.fetch_max(answer.fell_short.into(), Relaxed);
                }
                Err(error) if is_closed_pipe(&error) => return Err(error),
                Err(error) => {
                    self.print(&std::mem::take(&mut text))?;
                    self.fail(&error);
                }
            }
        }
        self.progress(format_args!(""));
        self.print(&text)
    }

    pub fn print(&self, text: &str) -> Result<()> {
        // Text has colour only where it is wanted, so there is never any to strip.
        let choice = if self.colour { ColorChoice::Always } else { ColorChoice::AlwaysAnsi };
        let mut out = AutoStream::new(io::stdout(), choice);
        let written = self.suspend(|| out.write_all(text.as_bytes()).and_then(|()| out.flush()));
        written.context("cannot write the output")
    }

    /// A line on standard error, which nothing can be done about if it is closed.
    pub fn note(&self, message: impl Display) {
        let line = format!("rush-hour: {}\n", printable(&message.to_string()));
        let _ = self.suspend(|| io::stderr().write_all(line.as_bytes()));
    }

    /// Reports bad input.
    pub fn fail(&self, error: &anyhow::Error) {
        self.status.store(2, Relaxed);
        self.note(format_args!("{error:#}"));
    }

    /// Says what is going on, if there is a terminal and the work has become long.
    pub fn progress(&self, message: std::fmt::Arguments) {
        if self.watched && self.elapsed() > QUIET {
            let spinner = self.spinner.get_or_init(|| {
                let style = ProgressStyle::with_template("{spinner} {elapsed} {wide_msg}");
                let style = style.expect("the template is valid");
                ProgressBar::new_spinner().with_style(style).with_elapsed(self.elapsed())
            });
            spinner.set_message(match self.done.load(Relaxed) {
                0 => message.to_string(),
                done => format!("{} done  {message}", grouped(done)),
            });
            spinner.tick();
        }
    }

    /// A function that shows how many `things` a search of `puzzle` has got through.
    pub fn counter(&self, puzzle: &str, things: &str) -> impl Fn(u64) -> bool {
        move |count| {
            self.progress(format_args!("{puzzle}: {} {things}", grouped(count)));
            true
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.begun.elapsed()
    }

    fn suspend<R>(&self, write: impl FnOnce() -> R) -> R {
        match self.spinner.get() {
            Some(spinner) => spinner.suspend(write),
            None => write(),
        }
    }

    pub fn finish(self, result: Result<()>) -> ExitCode {
        if let Some(spinner) = self.spinner.get() {
            spinner.finish_and_clear();
        }
        if let Some(error) = result.err().filter(|error| !is_closed_pipe(error)) {
            self.fail(&error);
        }
        self.status.into_inner().into()
    }
}

/// A reader such as `head` that has seen enough is no error.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|it| it.kind() == io::ErrorKind::BrokenPipe)
}

/// Opens a file to write. One that is there already is replaced only if it begins with
/// `signature`, as what we write there does, so that a slip cannot destroy a puzzle.
pub fn create(path: &Path, signature: &[u8]) -> Result<File> {
    let cannot = || format!("cannot write {}", path.display());
    if path.is_file() {
        let mut start = Vec::new();
        let file = File::open(path).with_context(cannot)?;
        file.take(signature.len() as u64).read_to_end(&mut start).with_context(cannot)?;
        if !start.is_empty() && start != signature {
            bail!("{} holds something else; remove it or choose another name", path.display());
        }
    }
    File::create(path).with_context(cannot)
}

/// `1 step`, `2 steps`.
pub fn counted(count: usize, thing: &str) -> String {
    format!("{} {thing}{}", grouped(count), if count == 1 { "" } else { "s" })
}
