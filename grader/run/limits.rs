//! What a program may use, and the words for passing a limit.

use super::{Ending, Settings};

/// Bytes in a megabyte, as the settings count them.
pub const MEGABYTE: u64 = 1 << 20;
/// The longest answer that is read, in bytes: some 80,000 moves.
pub const ANSWER_BYTES: usize = 1 << 20;
/// The most files and folders that a program may make.
pub const SCRATCH_ENTRIES: usize = 2000;
/// How deep it may nest them.
pub const SCRATCH_DEPTH: usize = 32;

/// The least that a build may have. Compilers start threads by the number of cores.
const BUILD_PROCESSES: u32 = 512;

/// A part of running a hand-in that has limits of its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    /// Compiling it.
    Build,
    /// Running its top level.
    Load,
    /// One call, with this many CPU seconds.
    Case(f64),
}

/// The limits of one stage.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    pub stage: Stage,
    pub cpu_seconds: f64,
    /// Time spent neither on a core nor waiting for one.
    pub idle_seconds: f64,
    pub memory: u64,
    pub processes: usize,
    pub scratch: u64,
    pub output: u64,
}

/// A limit that was passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "only Linux measures them all"))]
pub enum Limit {
    Cpu,
    Idle,
    Memory,
    Processes,
    Scratch,
    Entries,
    Output,
    Answer,
}

/// How a stage came to an end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "only Linux reports signals"))]
pub enum Stop {
    /// With this exit status.
    Exited(i32),
    /// By this signal.
    Signalled(i32),
    /// At a limit.
    At(Limit),
}

impl Stop {
    /// The end of a stage that went well.
    pub const SUCCESS: Self = Self::Exited(0);
}

/// What a program is told that died of SIGKILL, which is rarely its own doing.
pub const KILLED: &str = "The program was killed (signal 9).";

impl Budget {
    pub fn new(settings: &Settings, stage: Stage) -> Self {
        // A compiler needs the same whatever the course allows the programs that it makes.
        let roomy = Settings { processes: BUILD_PROCESSES, ..Settings::default() };
        let (cpu_seconds, sizes) = match stage {
            Stage::Build => (settings.build_seconds, &roomy),
            Stage::Load => (settings.load_seconds, settings),
            Stage::Case(seconds) => (seconds, settings),
        };
        Self {
            stage,
            cpu_seconds,
            idle_seconds: cpu_seconds + settings.wait_seconds,
            memory: u64::from(settings.memory_mb.max(sizes.memory_mb)) * MEGABYTE,
            processes: settings.processes.max(sizes.processes) as usize,
            scratch: u64::from(settings.scratch_mb.max(sizes.scratch_mb)) * MEGABYTE,
            output: u64::from(settings.output_mb) * MEGABYTE,
        }
    }

    /// The ending of a stage that stopped like this without an answer.
    pub fn explain(&self, stop: Stop) -> Ending {
        match stop {
            Stop::At(limit) => self.passed(limit),
            Stop::Signalled(9) => Ending::Crashed(KILLED.into()),
            Stop::Signalled(11) => Ending::Crashed(format!(
                "{} crashed (signal 11). Most often a function calls itself without end.",
                self.subject()
            )),
            Stop::Signalled(signal) => {
                Ending::Crashed(format!("{} crashed (signal {signal}).", self.subject()))
            }
            Stop::Exited(status) => Ending::Crashed(format!(
                "{} exited with status {status} and gave no answer.",
                self.subject()
            )),
        }
    }

    fn passed(&self, limit: Limit) -> Ending {
        let seconds = |value: f64| (value * 1000.0).round() / 1000.0;
        let what = match limit {
            Limit::Cpu => format!("{} s of CPU time", seconds(self.cpu_seconds)),
            Limit::Idle => {
                format!("{} s of wall-clock time asleep or waiting", seconds(self.idle_seconds))
            }
            Limit::Memory => format!("{} MB of memory", self.memory / MEGABYTE),
            Limit::Processes => format!("{} processes and threads", self.processes),
            Limit::Scratch => format!("{} MB of scratch space", self.scratch / MEGABYTE),
            Limit::Entries => {
                format!("{SCRATCH_ENTRIES} scratch files, {SCRATCH_DEPTH} folders deep")
            }
            Limit::Output => format!("{} MB of output", self.output / MEGABYTE),
            Limit::Answer => format!("{} MB for an answer", ANSWER_BYTES as u64 / MEGABYTE),
        };
        let text = format!("{} passed the limit of {what}.", self.subject());
        match limit {
            Limit::Cpu | Limit::Idle => Ending::TimedOut(text),
            _ => Ending::OverLimit(text),
        }
    }

    fn subject(&self) -> &'static str {
        match self.stage {
            Stage::Build => "The build",
            Stage::Load => "The code at the top level, outside any function,",
            Stage::Case(_) => "The program",
        }
    }
}
