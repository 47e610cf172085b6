//! Starts a program inside its confinement. All of the grader's `unsafe` code is here.

#![allow(unsafe_code, reason = "confinement is applied between fork and exec")]

use std::ffi::OsString;
use std::io::{self, ErrorKind, Write};
use std::os::fd::{AsRawFd, OwnedFd, RawFd};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use rustix::process::{self, Resource, Rlimit};
use rustix::thread::{CapabilitySet, CapabilitySets};
use seccompiler::BpfProgram;

use super::group::Group;
use super::meter::Meter;
use super::{rules, suspend, syscalls};
use crate::model::Stop;
use crate::run::limits::{Budget, MEGABYTE};
use crate::run::platform::Confinement;
use crate::run::workspace::Workspace;

/// The user and group `nobody`.
pub const NOBODY: u32 = 65534;
/// `fcntl`'s command for choosing the signal of `O_ASYNC`, which `libc` does not name.
const F_SETSIG: libc::c_int = 10;

/// Says why hand-ins cannot be confined like this, if they cannot.
pub fn check(confinement: Confinement) -> Result<(), String> {
    // SAFETY: this only asks a question, and takes no pointer.
    let has_seccomp = unsafe { libc::prctl(libc::PR_GET_SECCOMP) } >= 0;
    let why = match confinement {
        Confinement::None => return Ok(()),
        Confinement::Full if !rules::supports(rules::first_rights()) => {
            "Landlock is missing or switched off (it needs Linux 5.13 or later)"
        }
        Confinement::Stranger if !process::geteuid().is_root() => "only root can change user",
        _ if !has_seccomp => "the kernel has no seccomp",
        _ => return syscalls::filters().map(drop).map_err(|error| error.to_string()),
    };
    Err(why.into())
}

/// The variables of ours that a program needs in order to start: on Linux, none.
pub fn needed_variables() -> Vec<(&'static str, OsString)> {
    Vec::new()
}

/// The walls around one working folder.
#[derive(Clone)]
pub struct Sandbox {
    confinement: Confinement,
    ruleset: Option<Arc<OwnedFd>>,
    filters: Option<Arc<[BpfProgram; 3]>>,
}

impl Sandbox {
    pub fn new(
        confinement: Confinement,
        readable: &[PathBuf],
        hidden: &[PathBuf],
        scratch: &Path,
    ) -> io::Result<Self> {
        // Each worker takes about ten descriptors, and a big machine has hundreds of workers.
        let most = process::getrlimit(Resource::Nofile).maximum;
        let _ = process::setrlimit(Resource::Nofile, Rlimit { current: most, maximum: most });
        let ruleset =
            (confinement == Confinement::Full).then(|| rules::ruleset(readable, hidden, scratch));
        let filters = (confinement != Confinement::None).then(syscalls::filters);
        Ok(Self {
            confinement,
            ruleset: ruleset.transpose()?.map(Arc::new),
            filters: filters.transpose().map_err(io::Error::other)?.map(Arc::new),
        })
    }

    /// Runs a command to its end or to a limit, and leaves none of its processes.
    pub fn run(
        &self,
        mut command: Command,
        budget: &Budget,
        workspace: &mut Workspace,
    ) -> io::Result<Stop> {
        // A program that pauses finds that Enter has been pressed. Any pipe holds this much.
        let (keys, mut keyboard) = io::pipe()?;
        keyboard.write_all(&[b'\n'; 4096])?;
        drop(keyboard);
        command.stdin(keys).stdout(workspace.stdout.writer()?).stderr(workspace.stderr.writer()?);
        let group = self.spawn(command, budget)?;
        let stop = Meter::default().watch(&group, budget, workspace, |time| group.wait(time))?;
        group.end()?;
        // Processes that it left may have written until now.
        let limit =
            if matches!(stop, Stop::At(_)) { None } else { workspace.inspect(budget, 0)? };
        Ok(limit.map_or(stop, Stop::At))
    }

    /// Starts a command as a process group of its own, which cannot outlive the grader.
    pub(super) fn spawn(&self, mut command: Command, budget: &Budget) -> io::Result<Group> {
        let lifeline = io::pipe()?;
        let ends = [lifeline.0.as_raw_fd(), lifeline.1.as_raw_fd()];
        let (sandbox, budget) = (self.clone(), *budget);
        if self.confinement == Confinement::Stranger {
            command.uid(NOBODY).gid(NOBODY);
        }
        // SAFETY: the closure only makes system calls; it neither allocates nor takes a lock.
        unsafe {
            command.pre_exec(move || {
                separate(ends)?;
                set_backstops(&budget)?;
                sandbox.confine()
            });
        }
        // A program that we have just written is busy while another thread's fork holds it open.
        for _ in 0..2000 {
            let mut groups = suspend::groups();
            match command.spawn() {
                Err(error) if error.kind() == ErrorKind::ExecutableFileBusy => {
                    drop(groups);
                    thread::sleep(Duration::from_millis(5));
                }
                child => {
                    let group = Group::new(child?, lifeline);
                    groups.push(group.id());
                    return Ok(group);
                }
            }
        }
        Err(ErrorKind::ExecutableFileBusy.into())
    }

    /// Gives up, for this process and all that it starts, what a hand-in may not have.
    fn confine(&self) -> io::Result<()> {
        let Some(filters) = &self.filters else { return Ok(()) };
        rustix::thread::set_no_new_privs(true)?;
        let none = CapabilitySet::empty();
        let sets = CapabilitySets { effective: none, permitted: none, inheritable: none };
        rustix::thread::set_capabilities(None, sets)?;
        if let Some(ruleset) = &self.ruleset {
            // SAFETY: the descriptor is open, and the call takes no pointer.
            succeeded(unsafe {
                libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0)
            })?;
        }
        for filter in filters.iter() {
            seccompiler::apply_filter(filter).map_err(|_| io::Error::last_os_error())?;
        }
        Ok(())
    }
}

/// Makes the calling process the head of a new group, and ties that group to the `lifeline`.
///
/// Only the grader holds the two ends of that pipe. When either closes, for whatever reason,
/// the kernel signals the owner of the other: here the whole group, with SIGKILL.
fn separate(lifeline: [RawFd; 2]) -> io::Result<()> {
    let group = process::setsid()?;
    process::set_child_subreaper(Some(group))?;
    // SAFETY: none of these calls takes a pointer, and none closes a descriptor before exec.
    unsafe {
        for end in lifeline {
            succeeded(libc::fcntl(end, libc::F_SETOWN, -group.as_raw_pid()))?;
            succeeded(libc::fcntl(end, F_SETSIG, libc::SIGKILL))?;
            succeeded(libc::fcntl(end, libc::F_SETFL, libc::O_ASYNC))?;
        }
        // The grader may have inherited open files from the shell. Linux 5.11 has one call for it.
        if libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC) < 0 {
            for descriptor in 3..1024 {
                libc::fcntl(descriptor, libc::F_SETFD, libc::FD_CLOEXEC);
            }
        }
        // Python orders a set of objects by their addresses. Docker refuses this call.
        libc::personality(libc::ADDR_NO_RANDOMIZE as libc::c_ulong);
    }
    Ok(())
}

/// A limit that the kernel keeps even while the grader is not looking.
struct Backstop {
    resource: Resource,
    /// Its flag in a shell's `ulimit`.
    flag: char,
    wanted: u64,
    /// With less than this, a program that keeps to its budget may fail.
    needed: u64,
}

fn backstops(budget: &Budget) -> [Backstop; 8] {
    let file = budget.scratch.max(budget.output) + MEGABYTE;
    // Runtimes reserve far more than they use, and each thread's stack counts in full.
    let memory = 4 * budget.memory + 128 * MEGABYTE * budget.processes as u64;
    let limits = [
        (Resource::Core, 'c', 0, 0),
        (Resource::Nofile, 'n', 256, 256),
        (Resource::Stack, 's', 64 * MEGABYTE, 8 * MEGABYTE),
        (Resource::Fsize, 'f', file, file),
        (Resource::Data, 'd', memory, memory),
        (Resource::As, 'v', u64::MAX, memory),
        (Resource::Cpu, 't', u64::MAX, 600),
        (Resource::Nproc, 'u', u64::MAX, 1000),
    ];
    limits.map(|(resource, flag, wanted, needed)| Backstop { resource, flag, wanted, needed })
}

/// The most that this process, and so a hand-in, can be allowed.
fn ceiling(resource: Resource) -> u64 {
    process::getrlimit(resource).maximum.unwrap_or(u64::MAX)
}

/// The `ulimit` flag of a limit that we were started with, cannot lift, and that is too low.
pub fn inherited_limit(budget: &Budget) -> Option<char> {
    backstops(budget).iter().find(|it| ceiling(it.resource) < it.needed).map(|it| it.flag)
}

fn set_backstops(budget: &Budget) -> io::Result<()> {
    for Backstop { resource, wanted, .. } in backstops(budget) {
        let value = Some(wanted.min(ceiling(resource)));
        process::setrlimit(resource, Rlimit { current: value, maximum: value })?;
    }
    Ok(())
}

fn succeeded(result: impl Into<i64>) -> io::Result<()> {
    if result.into() < 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// The number of a process's group. It is 0 for the kernel's threads, and -1 if it is gone.
pub fn group_of(pid: process::Pid) -> i32 {
    // SAFETY: this only asks a question, and takes no pointer.
    unsafe { libc::getpgid(pid.as_raw_pid()) }
}
