//! What a program may use.

use crate::course::RunSettings;
use crate::model::{Ending, Limit, Phase, Stop};

/// Bytes in a megabyte, as the settings count them.
pub const MEGABYTE: u64 = 1 << 20;
/// The longest answer that is read, in bytes: some 80,000 moves.
pub const ANSWER_BYTES: usize = 1 << 20;
/// The most files and folders that a program may make.
pub const SCRATCH_ENTRIES: usize = 2000;
/// How deep it may nest them.
pub const SCRATCH_DEPTH: usize = 32;

/// The end of a phase that gave a longer answer.
pub const ANSWER_TOO_LONG: Stop = Stop::At(Limit::Answer { bytes: ANSWER_BYTES as u64 });

/// The least that a build may have. Compilers start threads by the number of cores.
const BUILD_PROCESSES: u32 = 512;

/// The limits of one phase.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    pub phase: Phase,
    pub cpu_seconds: f64,
    /// Time spent neither on a core nor waiting for one.
    pub idle_seconds: f64,
    pub memory: u64,
    pub processes: usize,
    pub scratch: u64,
    pub output: u64,
}

impl Budget {
    pub fn case(settings: &RunSettings, cpu_seconds: f64) -> Self {
        Self {
            phase: Phase::Case,
            cpu_seconds,
            idle_seconds: cpu_seconds + settings.wait_seconds,
            memory: u64::from(settings.memory_mb) * MEGABYTE,
            processes: settings.processes as usize,
            scratch: u64::from(settings.scratch_mb) * MEGABYTE,
            output: u64::from(settings.output_mb) * MEGABYTE,
        }
    }

    pub fn load(settings: &RunSettings) -> Self {
        Self { phase: Phase::Load, ..Self::case(settings, settings.load_seconds) }
    }

    /// A compiler needs the same whatever the course allows the programs that it makes.
    pub fn build(settings: &RunSettings) -> Self {
        let usual = RunSettings::default();
        let roomy = RunSettings {
            memory_mb: settings.memory_mb.max(usual.memory_mb),
            processes: settings.processes.max(BUILD_PROCESSES),
            scratch_mb: settings.scratch_mb.max(usual.scratch_mb),
            ..settings.clone()
        };
        Self { phase: Phase::Build, ..Self::case(&roomy, settings.build_seconds) }
    }

    /// The ending of a phase that stopped like this without an answer.
    pub fn stopped(&self, stop: Stop) -> Ending {
        Ending::Stopped(self.phase, stop)
    }

    /// The ending of a phase in which the language itself ran out of memory.
    pub fn out_of_memory(&self) -> Ending {
        self.stopped(Stop::At(Limit::Memory { bytes: self.memory }))
    }
}
