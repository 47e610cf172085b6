//! The supervisor: measures a process group through `/proc`, and says when it passes a limit.

use std::collections::HashMap;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::time::{Duration, Instant};
use std::{fs, io};

use rustix::param::{clock_ticks_per_second, page_size};

use super::group::{Group, Stat, last_pid, numbers_in, read_small};
use crate::model::{Limit, Stop};
use crate::run::limits::Budget;
use crate::run::workspace::Workspace;

/// How often a running program is looked at.
const PERIOD: Duration = Duration::from_millis(20);
/// How far the sums in `/proc/PID/stat` can be out, each being rounded to a clock tick.
const ROUNDING_TICKS: u64 = 8;

/// How many processes the kernel has killed for want of memory.
pub fn kills_for_memory() -> Option<u64> {
    let counters = fs::read_to_string("/proc/vmstat").ok()?;
    counters.lines().find_map(|line| line.strip_prefix("oom_kill ")?.parse().ok())
}

/// A group at one moment.
#[derive(Clone, Default)]
pub struct Sample {
    /// Live processes and threads.
    pub tasks: usize,
    memory: u64,
    ticks: u64,
    /// For each thread, its nanoseconds on a core and in the queue for one.
    clocks: HashMap<i32, (u64, u64)>,
    /// Whether a thread is on a core or in the queue for one.
    runnable: bool,
    /// Whether a thread is held up in the kernel, most likely by the disk.
    held_up: bool,
    /// The processes in it, each by one of its threads that has not ended.
    pub members: Vec<i32>,
    /// The newest process on the machine just before.
    mark: Option<i32>,
}

impl Sample {
    fn of(group: &Group) -> io::Result<Self> {
        let mark = last_pid();
        let members = group.members()?.into_iter().map(|pid| pid.as_raw_pid());
        Self::of_processes(members, mark)
    }

    /// The next sample of the same group.
    fn again(&self, group: &Group) -> io::Result<Self> {
        let mark = last_pid();
        if self.tasks == self.members.len()
            && self.mark.is_some_and(|old| group.has_no_newcomer(old))
        {
            return Self::of_processes(self.members.iter().copied(), mark);
        }
        Self::of(group)
    }

    fn of_processes(members: impl Iterator<Item = i32>, mark: Option<i32>) -> io::Result<Self> {
        let mut sample = Self { mark, ..Self::default() };
        for pid in members {
            let folder = format!("/proc/{pid}");
            let Some(stat) = Stat::read(&folder)? else { continue };
            sample.ticks += stat.ticks;
            sample.tasks += if stat.is_alive() { stat.threads } else { 0 };
            let (mut pages, mut member) = (stat.resident_pages, pid);
            if stat.threads == 1 {
                sample.add_thread(pid, &folder, &stat)?;
            } else {
                for thread in numbers_in(&format!("{folder}/task")).into_iter().flatten() {
                    let folder = format!("{folder}/task/{thread}");
                    let Some(stat) = Stat::read(&folder)? else { continue };
                    // A first thread that has ended reports no memory, though the others have it.
                    (pages, member) = (pages, member).max((stat.resident_pages, thread));
                    sample.add_thread(thread, &folder, &stat)?;
                }
            }
            sample.memory += pages * page_size() as u64;
            sample.members.push(member);
        }
        Ok(sample)
    }

    fn add_thread(&mut self, id: i32, folder: &str, stat: &Stat) -> io::Result<()> {
        self.runnable |= stat.state == b'R';
        self.held_up |= stat.state == b'D';
        let line = read_small(&format!("{folder}/schedstat"))?.unwrap_or_default();
        let mut numbers = line.split(' ').map(|number| number.parse().unwrap_or(0));
        self.clocks.insert(id, (numbers.next().unwrap_or(0), numbers.next().unwrap_or(0)));
        Ok(())
    }

    /// The seconds that threads have spent on a core, and in the queue for one, since `earlier`.
    fn since(&self, earlier: &Self) -> (f64, f64) {
        self.clocks.iter().fold((0.0, 0.0), |(ran, queued), (id, now)| {
            let then = earlier.clocks.get(id).copied().unwrap_or_default();
            let seconds = |now: u64, then: u64| now.saturating_sub(then) as f64 / 1e9;
            (ran + seconds(now.0, then.0), queued + seconds(now.1, then.1))
        })
    }

    /// Whether the members have more memory than `bytes`, with the pages that forks share counted
    /// once. That is slow to find out, so the plain sum is asked first.
    fn holds_more_than(&self, bytes: u64) -> io::Result<bool> {
        if self.memory <= bytes || !Path::new("/proc/self/smaps_rollup").exists() {
            return Ok(self.memory > bytes);
        }
        let mut exact = 0;
        for member in &self.members {
            let rollup = read_small(&format!("/proc/{member}/smaps_rollup"))?.unwrap_or_default();
            let share =
                rollup.lines().find_map(|line| line.strip_prefix("Pss:")?.strip_suffix("kB"));
            exact += share.and_then(|kb| kb.trim().parse::<u64>().ok()).unwrap_or(0) << 10;
        }
        Ok(exact > bytes)
    }

    /// The files that the members have open, by inode, with their metadata.
    pub fn open_files(&self) -> HashMap<(u64, u64), fs::Metadata> {
        let folders =
            self.members.iter().filter_map(|pid| fs::read_dir(format!("/proc/{pid}/fd")).ok());
        let files = folders.flatten().flatten().filter_map(|link| fs::metadata(link.path()).ok());
        files.filter(fs::Metadata::is_file).map(|file| ((file.dev(), file.ino()), file)).collect()
    }
}

/// What a phase has used so far.
#[derive(Default)]
struct Used {
    ran: f64,
    idle: f64,
}

/// Follows a group from one phase to the next.
#[derive(Default)]
pub struct Meter {
    /// The last sample.
    pub last: Sample,
    /// Memory and tasks that are the drivers' and not the program's.
    overhead: (u64, usize),
}

impl Meter {
    /// Starts afresh, when only the group's head is left. What it has used is not charged.
    pub fn restart(&mut self, group: &Group) -> io::Result<()> {
        self.last = Sample::of_processes([group.id().as_raw_pid()].into_iter(), None)?;
        self.excuse_present();
        Ok(())
    }

    /// Does not count the processes of the last sample, which only wait from now on.
    pub fn excuse_present(&mut self) {
        self.overhead = (self.last.memory, self.last.tasks);
    }

    /// Watches until `wait`, which may block for the time it is given, says how the phase ended.
    /// A phase that passed a limit ended at that limit, even if it finished before it was seen.
    pub fn watch(
        &mut self,
        group: &Group,
        budget: &Budget,
        workspace: &mut Workspace,
        mut wait: impl FnMut(Duration) -> io::Result<Option<Stop>>,
    ) -> io::Result<Stop> {
        let (first_ticks, mut used, mut looked) =
            (self.last.ticks, Used::default(), Instant::now());
        loop {
            let stop = wait(PERIOD.saturating_sub(looked.elapsed()))?;
            if stop.is_none() && looked.elapsed() < PERIOD {
                continue;
            }
            let elapsed = std::mem::replace(&mut looked, Instant::now()).elapsed();
            let sample = if elapsed < PERIOD { self.last.again(group) } else { Sample::of(group) };
            self.charge(sample?, &mut used, elapsed);
            // A child that is waited for during a sample can count twice in it, so look again.
            let over = |ticks: u64| {
                let ticks = ticks.saturating_sub(first_ticks + ROUNDING_TICKS);
                ticks as f64 / clock_ticks_per_second() as f64 > budget.cpu_seconds
            };
            let limit = if used.ran > budget.cpu_seconds
                || (over(self.last.ticks) && over(Sample::of(group)?.ticks))
            {
                Some(Limit::Cpu { seconds: budget.cpu_seconds })
            } else if used.idle > budget.idle_seconds && !self.last.runnable {
                Some(Limit::Idle { seconds: budget.idle_seconds })
            } else if self.last.tasks > budget.processes + self.overhead.1 {
                Some(Limit::Processes(budget.processes))
            } else if self.last.holds_more_than(budget.memory + self.overhead.0)? {
                Some(Limit::Memory { bytes: budget.memory })
            } else {
                workspace.inspect(budget, if stop.is_some() { 0 } else { self.nameless_bytes() })?
            };
            if let Some(stop) = limit.map(Stop::At).or(stop) {
                return Ok(stop);
            }
        }
    }

    /// Divides the time since the last sample into running, queueing and idling.
    fn charge(&mut self, sample: Sample, used: &mut Used, elapsed: Duration) {
        let (ran, queued) = sample.since(&self.last);
        used.ran += ran;
        if !sample.runnable {
            // A long gap means that the grader or the whole machine was stopped.
            let elapsed = elapsed.min(10 * PERIOD).as_secs_f64();
            let weight = if sample.held_up { 0.1 } else { 1.0 };
            used.idle += weight * (elapsed - ran - queued).max(0.0);
        }
        self.last = sample;
    }

    /// The size of files that were deleted while open, which no listing shows.
    fn nameless_bytes(&self) -> u64 {
        let files = self.last.open_files();
        files.values().filter(|file| file.nlink() == 0).map(fs::Metadata::len).sum()
    }
}
