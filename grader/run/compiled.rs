//! Rust and other languages: built once, and started with `PUZZLE ALGORITHM LIMIT` for each case.

use std::{fs, io};

use rush_hour::formats::{self, Format};
use serde_json::Value;

use super::limits::{ANSWER_BYTES, ANSWER_TOO_LONG, Budget};
use super::plan::{self, Content, Plan};
use super::runner::{Lease, Runner};
use super::runtime::{self, Kind, Runtime};
use super::workers::Worker;
use super::{java, platform, tidy};
use crate::course::words;
use crate::model::{Answer, Cause, Crash, Ending, Fault, HandIn, Phase, Question, Stop};

const RUST_PROGRAM: &str = "./hand-in.exe";
const RUSTC: &str =
    "rustc -C opt-level=2 -C strip=symbols -C codegen-units=1 -A warnings -o hand-in.exe";
const CARGO: &str = "cargo build --release --offline --quiet --jobs 1 --target-dir target \
    --message-format json-render-diagnostics --config profile.release.strip=true \
    --config profile.release.codegen-units=1 --config \"build.rustflags=['-Awarnings']\"";
/// How much of a compiler's or a program's complaint is read.
const COMPLAINT_BYTES: usize = 1 << 16;

/// A hand-in that runs as a program of its own.
pub struct Compiled<'a> {
    lease: Lease<'a>,
    plan: Plan,
    /// Build lines that are still to be tried, until one succeeds.
    builds: Vec<Vec<String>>,
    run: Vec<String>,
    /// A line that succeeds if the tools work, and the files that it needs.
    check: Option<(Vec<String>, Plan)>,
    failed_build: Option<Ending>,
}

impl<'a> Compiled<'a> {
    pub fn rust(runner: &'a Runner, hand_in: &HandIn) -> Result<Self, Fault> {
        let rustc = |edition, file: &str| {
            let rest = ["--crate-name", "hand_in", "--edition", edition, &format!("./{file}")];
            [words(RUSTC), rest.map(String::from).into()].concat()
        };
        let (builds, check) = match hand_in.entry.as_str() {
            "Cargo.toml" => (vec![words(CARGO)], words(CARGO)),
            // One file does not say which edition it is in.
            file => {
                let builds = ["2021", "2024", "2015"].map(|edition| rustc(edition, file));
                (builds.into(), rustc("2021", "src/main.rs"))
            }
        };
        let probe = [
            ("Cargo.toml", include_str!("drivers/probe.toml")),
            ("src/main.rs", include_str!("drivers/probe.rs")),
        ];
        let probe = probe.map(|(path, text)| (path.into(), text.to_owned().into())).into();
        Ok(Self {
            lease: runner.lease(&Kind::Rust)?,
            plan: plan::with_boards(hand_in, &["rs", "toml"], &runner.cs440_boards),
            builds,
            run: vec![RUST_PROGRAM.into()],
            check: Some((check, probe)),
            failed_build: None,
        })
    }

    pub fn other(runner: &'a Runner, hand_in: &HandIn, name: &str) -> Result<Self, Fault> {
        let language = &runner.settings.languages[name];
        let extension = language.entry.rsplit('.').next().unwrap_or_default();
        let mut plan = plan::with_boards(hand_in, &[extension], &runner.cs440_boards);
        // A download keeps no modes, and the run line may start a script directly.
        for content in plan.values_mut().filter(|content| content.bytes.starts_with(b"#!")) {
            content.executable = true;
        }
        let mut builds: Vec<_> = language.build.iter().map(|line| words(line)).collect();
        let mut run = words(&language.run);
        java::respect_package(
            &language.entry,
            &mut plan,
            builds.iter_mut().flatten().chain(&mut run),
        );
        Ok(Self {
            lease: runner.lease(&Kind::Other(name.into()))?,
            plan,
            builds,
            run,
            check: language.check.as_ref().map(|line| (words(line), Plan::new())),
            failed_build: None,
        })
    }

    /// Builds the hand-in, unless that has been done, and adds what was built to the plan.
    fn build(&mut self) -> Result<(), Fault> {
        let (budget, runtime) = (Budget::build(self.lease.settings()), self.lease.runtime);
        for line in std::mem::take(&mut self.builds) {
            let plan = &mut self.plan;
            let failure = self.lease.with_worker(|worker| {
                Ok(match execute(worker, runtime, &line, plan, &budget)? {
                    Stop::SUCCESS => keep_products(worker, line[0] == "cargo", plan).map(|()| None),
                    stop => complaint(worker, &budget, stop).map(Some),
                }?)
            })?;
            let Some(failure) = failure else {
                self.failed_build = None;
                break;
            };
            if !matches!(self.failed_build.get_or_insert(failure), Ending::Crashed(_)) {
                break;
            }
        }
        Ok(())
    }

    /// Makes sure, once, that a failure is not that of the tools.
    fn check_tools(&mut self) -> Result<(), Fault> {
        let Some((line, plan)) = self.check.take() else { return Ok(()) };
        let (budget, runtime) = (Budget::build(self.lease.settings()), self.lease.runtime);
        self.lease.with_worker(|worker| match execute(worker, runtime, &line, &plan, &budget)? {
            Stop::SUCCESS => Ok(()),
            _ => Err(Fault::Broken { program: line[0].clone(), said: diagnostics(worker)? }),
        })
    }

    fn call(&mut self, question: &Question) -> Result<Answer, Fault> {
        let file = format!("{}.text", question.puzzle);
        let puzzle = formats::write(&question.board, &question.puzzle, Format::Cs440);
        let plan = plan::with_puzzle(&self.plan, &file, puzzle);
        let line = [&self.run[..], &[file, question.task.word().into(), "100".into()]].concat();
        let (budget, runtime) =
            (Budget::case(self.lease.settings(), question.cpu_seconds), self.lease.runtime);
        let program = line[0].trim_start_matches("./");
        if runtime::is_built(&line[0]) && !plan.get(program).is_some_and(|file| file.executable) {
            return Ok(Ending::Crashed(Crash::new(Cause::NothingBuilt, String::new())).into());
        }
        self.lease.with_worker(|worker| {
            let ending = match execute(worker, runtime, &line, &plan, &budget)? {
                Stop::SUCCESS => last_line(worker, &budget)?,
                stop @ Stop::At(_) => return Ok(budget.stopped(stop).into()),
                stop => complaint(worker, &budget, stop)?,
            };
            let output = worker.workspace.stdout.tail(tidy::OUTPUT_BYTES)?;
            Ok(Answer {
                output: tidy::steady(&output, worker.workspace.scratch.path()),
                ..ending.into()
            })
        })
    }

    pub fn run(&mut self, question: &Question) -> Result<Answer, Fault> {
        self.build()?;
        let run = match &self.failed_build {
            Some(failure) => failure.clone().into(),
            None => self.call(question)?,
        };
        let has_failed = matches!(
            run.ending,
            Ending::Crashed(_) | Ending::Stopped(_, Stop::Exited(_) | Stop::Signalled(_))
        );
        if self.failed_build.is_some() || has_failed {
            self.check_tools()?;
        }
        Ok(run)
    }
}

/// Runs one line in a working folder that holds just `plan`.
fn execute(
    worker: &mut Worker,
    runtime: &Runtime,
    line: &[String],
    plan: &Plan,
    budget: &Budget,
) -> io::Result<Stop> {
    worker.workspace.scratch.distrust();
    worker.workspace.scratch.lay_out(plan)?;
    worker.workspace.clear_output()?;
    let built = worker.workspace.scratch.path().join(&line[0]);
    let mut command = worker.command(runtime, runtime.program(&line[0]).unwrap_or(&built));
    command.args(&line[1..]);
    match worker.sandbox.run(command, budget, &mut worker.workspace) {
        // The hand-in's own script names an interpreter that is not there. A shell says 127.
        Err(error) if error.kind() == io::ErrorKind::NotFound && runtime::is_built(&line[0]) => {
            Ok(Stop::Exited(127))
        }
        stop => stop.map_err(|error| io::Error::other(format!("{}: {error}", line[0]))),
    }
}

/// Adds what a build made to the plan. Of all that Cargo makes, only the program is needed.
fn keep_products(worker: &mut Worker, cargo: bool, plan: &mut Plan) -> io::Result<()> {
    let program =
        if cargo { cargo_program(&worker.workspace.stdout.tail(ANSWER_BYTES)?) } else { None };
    for path in &worker.workspace.changes.files {
        let file = worker.workspace.scratch.path().join(path);
        let name = match &program {
            Some(program) if file == std::path::Path::new(program) => &RUST_PROGRAM[2..],
            _ if cargo => continue,
            _ => path,
        };
        // What the build made unreadable, it does not need again.
        if let (Ok(bytes), Ok(metadata)) = (fs::read(&file), fs::symlink_metadata(&file)) {
            let executable = platform::is_executable(&metadata);
            plan::add(plan, name, Content { bytes: bytes.into(), executable });
        }
    }
    Ok(())
}

/// The program that Cargo says it built: that of `src/main.rs`, if there are several.
fn cargo_program(messages: &str) -> Option<String> {
    let messages = messages.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
    let programs = messages.filter_map(|message| {
        let source = std::path::Path::new(message["target"]["src_path"].as_str()?);
        Some((!source.ends_with("src/main.rs"), message["executable"].as_str()?.to_owned()))
    });
    programs.min().map(|(_, program)| program)
}

fn last_line(worker: &mut Worker, budget: &Budget) -> io::Result<Ending> {
    let output = worker.workspace.stdout.tail(2 * ANSWER_BYTES)?;
    let line = output.trim_end().rsplit('\n').next().unwrap_or_default();
    if line.len() > ANSWER_BYTES {
        return Ok(budget.stopped(ANSWER_TOO_LONG));
    }
    let answer = serde_json::from_str(line);
    answer.or_else(|_| worker.workspace.check_room().map(|()| Value::Null)).map(Ending::Returned)
}

/// The ending of a line that failed, in its own words where it has any.
fn complaint(worker: &mut Worker, budget: &Budget, stop: Stop) -> io::Result<Ending> {
    if matches!(stop, Stop::At(_) | Stop::KILLED) {
        return Ok(budget.stopped(stop));
    }
    worker.workspace.check_room()?;
    if budget.phase == Phase::Build {
        return Ok(Ending::Crashed(tidy::placed(Cause::DoesNotBuild, diagnostics(worker)?)));
    }
    let said = tidy::own_lines(&worker.workspace.stderr.tail(COMPLAINT_BYTES)?);
    if said.contains("java.lang.OutOfMemoryError") || said.contains("memory allocation of") {
        return Ok(budget.out_of_memory());
    }
    Ok(match tidy::error(&said, worker.workspace.scratch.path()) {
        said if said.is_empty() => budget.stopped(stop),
        said => Ending::Crashed(tidy::placed(Cause::Raised, said)),
    })
}

/// The start of what a tool said, on whichever stream it uses.
fn diagnostics(worker: &mut Worker) -> io::Result<String> {
    let mut said = tidy::own_lines(&worker.workspace.stderr.head(COMPLAINT_BYTES)?);
    if said.trim().is_empty() {
        said = worker.workspace.stdout.head(COMPLAINT_BYTES)?;
    }
    Ok(tidy::error(&said, worker.workspace.scratch.path()))
}
