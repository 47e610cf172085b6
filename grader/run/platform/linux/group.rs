//! A process group: a program and everything that it has started.

use std::fs::{self, File};
use std::io::{self, PipeReader, PipeWriter, Read};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::process::Child;
use std::thread;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::io::Errno;
use rustix::process::{self, Pid, PidfdFlags, Signal, WaitId, WaitIdOptions};

use super::suspend;
use crate::model::Stop;

/// One line of `/proc/PID/stat`.
pub struct Stat {
    pub state: u8,
    /// CPU time in clock ticks, with that of the children that it has waited for.
    pub ticks: u64,
    pub threads: usize,
    pub resident_pages: u64,
}

impl Stat {
    /// Reads it in the folder of a process or thread, unless that is gone.
    pub fn read(folder: &str) -> io::Result<Option<Self>> {
        Ok(read_small(&format!("{folder}/stat"))?.and_then(|line| {
            // The program's name comes first, in brackets, and may hold anything.
            let fields: Vec<&str> = line.rsplit_once(") ")?.1.split(' ').take(22).collect();
            let number = |index: usize| fields.get(index)?.parse::<u64>().ok();
            Some(Self {
                state: *fields[0].as_bytes().first()?,
                ticks: (11..15).map(number).sum::<Option<u64>>()?,
                threads: number(17)? as usize,
                resident_pages: number(21)?,
            })
        }))
    }

    pub fn is_alive(&self) -> bool {
        self.state != b'Z' || self.threads > 1
    }
}

/// A short file in `/proc`, unless its process is gone.
pub fn read_small(path: &str) -> io::Result<Option<String>> {
    let mut bytes = [0; 1024];
    match File::open(path).and_then(|mut file| file.read(&mut bytes)) {
        Ok(length) => Ok(Some(String::from_utf8_lossy(&bytes[..length]).into_owned())),
        Err(error) => match Errno::from_io_error(&error) {
            Some(Errno::NOENT | Errno::SRCH) => Ok(None),
            _ => Err(error),
        },
    }
}

/// The numbers that are names in a folder of `/proc`.
pub fn numbers_in(folder: &str) -> io::Result<impl Iterator<Item = i32> + use<>> {
    Ok(fs::read_dir(folder)?.flatten().filter_map(|entry| entry.file_name().to_str()?.parse().ok()))
}

/// The number that the newest process on the machine was given.
pub fn last_pid() -> Option<i32> {
    read_small("/proc/loadavg").ok()??.trim_end().rsplit(' ').next()?.parse().ok()
}

/// Waits until one of these can be read, or for `time`.
pub fn await_any<const N: usize>(sources: [BorrowedFd; N], time: Duration) -> io::Result<()> {
    let mut sources = sources.map(|source| PollFd::from_borrowed_fd(source, PollFlags::IN));
    let time = Timespec::try_from(time).map_err(io::Error::other)?;
    match rustix::event::poll(&mut sources, Some(&time)) {
        Ok(_) | Err(Errno::INTR) => Ok(()),
        Err(error) => Err(error.into()),
    }
}

/// Dropping it kills every member.
pub struct Group {
    /// It is not waited for until the end, so that the group's number cannot be given to another.
    head: Child,
    /// Becomes readable when the head exits. Kernels before 5.3 have none.
    exit: Option<OwnedFd>,
    _lifeline: (PipeReader, PipeWriter),
}

impl Group {
    pub fn new(head: Child, lifeline: (PipeReader, PipeWriter)) -> Self {
        let exit = process::pidfd_open(Pid::from_child(&head), PidfdFlags::empty()).ok();
        Self { head, exit, _lifeline: lifeline }
    }

    /// The head's number, which is also the group's.
    pub fn id(&self) -> Pid {
        Pid::from_child(&self.head)
    }

    /// The processes in it now, zombies included.
    pub fn members(&self) -> io::Result<Vec<Pid>> {
        let all = numbers_in("/proc")?.filter_map(Pid::from_raw);
        Ok(all.filter(|&pid| super::sandbox::group_of(pid) == self.id().as_raw_pid()).collect())
    }

    /// Whether it is certain that no process has joined since `mark` was the [`last_pid`].
    /// Numbers are given out in order, so this is far less work than listing every process.
    pub fn has_no_newcomer(&self, mark: i32) -> bool {
        let joined = |pid| super::sandbox::group_of(pid) == self.id().as_raw_pid();
        last_pid().is_some_and(|last| {
            (1..100).contains(&(last - mark))
                && !(mark + 1..=last).filter_map(Pid::from_raw).any(joined)
        })
    }

    /// How the head ended, if it does within `time`.
    pub fn wait(&self, time: Duration) -> io::Result<Option<Stop>> {
        match &self.exit {
            Some(exit) => await_any([exit.as_fd()], time)?,
            None => thread::sleep(time.min(Duration::from_millis(2))),
        }
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(process::waitid(WaitId::Pid(self.id()), options)?.map(|status| {
            let exited = Stop::Exited(status.exit_status().unwrap_or(-1));
            status.terminating_signal().map_or(exited, Stop::Signalled)
        }))
    }

    /// Kills every member but the head. All are stopped first, so that no fork outruns this.
    pub fn kill_followers(&self) -> io::Result<()> {
        process::kill_process_group(self.id(), Signal::STOP)?;
        for member in self.members()?.into_iter().filter(|&member| member != self.id()) {
            // It may have just ended by itself.
            let _ = process::kill_process(member, Signal::KILL);
        }
        Ok(process::kill_process(self.id(), Signal::CONT)?)
    }

    /// Kills all members at one stroke, which no fork can outrun, and waits until they are dead.
    pub fn end(&self) -> io::Result<()> {
        process::kill_process_group(self.id(), Signal::KILL)?;
        for _ in 0..30_000 {
            let mut alive = false;
            for member in self.members()? {
                alive |=
                    Stat::read(&format!("/proc/{member}"))?.is_some_and(|stat| stat.is_alive());
            }
            if !alive {
                return Ok(());
            }
            thread::sleep(Duration::from_millis(1));
        }
        Err(io::Error::other("a process does not end although it was killed"))
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        let ended = self.end();
        suspend::groups().retain(|&group| group != self.id());
        if ended.is_ok() {
            let _ = self.head.wait();
        }
    }
}
