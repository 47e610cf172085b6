//! The seccomp filters: which system calls a hand-in can make.
//!
//! Whatever is not listed fails with `ENOSYS`, which libraries take for an older kernel. Among
//! the missing are sockets, signals, `ptrace`, `io_uring`, `truncate`, links, and
//! every kind of memory that outlives a process or hides from its count.

#![allow(clippy::wildcard_imports, reason = "the lists name some two hundred constants")]

use std::collections::BTreeMap;

use libc::*;
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule,
};

/// Calls that touch only the caller, its children, or files that Landlock lets it open.
#[rustfmt::skip]
const ALLOWED: &[c_long] = &[
    // Files
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_preadv, SYS_pwritev,
    SYS_close, SYS_close_range, SYS_lseek, SYS_dup, SYS_dup3, SYS_pipe2, SYS_flock, SYS_ftruncate,
    SYS_fstat, SYS_newfstatat, SYS_statx, SYS_statfs, SYS_fstatfs, SYS_faccessat, SYS_faccessat2,
    SYS_getdents64, SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_readlinkat, SYS_umask, SYS_mkdirat,
    SYS_unlinkat, SYS_renameat2,
    // Waiting. The two socket calls reach no further than a socketpair's other end.
    SYS_ppoll, SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait, SYS_eventfd2,
    SYS_futex, SYS_nanosleep, SYS_clock_nanosleep, SYS_sched_yield, SYS_restart_syscall,
    SYS_sendto, SYS_recvfrom, SYS_getsockname,
    // Memory
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_msync, SYS_mincore, SYS_membarrier,
    // Processes and threads
    SYS_clone, SYS_execve, SYS_exit, SYS_exit_group, SYS_wait4, SYS_waitid, SYS_set_tid_address,
    SYS_set_robust_list, SYS_rseq, SYS_getrlimit, SYS_setrlimit,
    // Its own signals and timers
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend, SYS_rt_sigpending,
    SYS_rt_sigtimedwait, SYS_sigaltstack, SYS_getitimer, SYS_setitimer,
    // Questions
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getpgid, SYS_getsid, SYS_getuid, SYS_geteuid,
    SYS_getgid, SYS_getegid, SYS_getresuid, SYS_getresgid, SYS_getgroups, SYS_getrusage, SYS_times,
    SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday, SYS_uname, SYS_sysinfo, SYS_getrandom,
    SYS_getcpu, SYS_getpriority, SYS_sched_getaffinity, SYS_sched_getparam, SYS_sched_getscheduler,
];

/// Calls that do nothing and report success, since harmless programs make them too.
/// Without `setsid` and `setpgid`, nothing leaves the process group by which it is watched.
#[rustfmt::skip]
const IGNORED: &[c_long] = &[
    SYS_setsid, SYS_setpgid, SYS_fchmod, SYS_fchmodat, SYS_utimensat, SYS_fsync, SYS_fdatasync,
];

/// Calls that fail as on a file system without extended attributes, which copying a file expects.
#[rustfmt::skip]
const UNSUPPORTED: &[c_long] = &[
    SYS_listxattr, SYS_llistxattr, SYS_flistxattr, SYS_getxattr, SYS_lgetxattr, SYS_fgetxattr,
    SYS_setxattr, SYS_lsetxattr, SYS_fsetxattr,
];

/// The older forms of the same calls, which only x86 has.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
mod older {
    use libc::*;
    pub const ALLOWED: &[c_long] = &[
        SYS_stat, SYS_lstat, SYS_access, SYS_getdents, SYS_readlink, SYS_creat, SYS_mkdir,
        SYS_rmdir, SYS_unlink, SYS_rename, SYS_renameat, SYS_dup2, SYS_pipe, SYS_poll, SYS_select,
        SYS_epoll_create, SYS_epoll_wait, SYS_fork, SYS_vfork, SYS_arch_prctl, SYS_alarm,
        SYS_pause, SYS_time, SYS_getpgrp,
    ];
    pub const IGNORED: &[c_long] = &[SYS_chmod];
    pub const OPEN: &[c_long] = &[SYS_open];
}

#[cfg(not(target_arch = "x86_64"))]
mod older {
    /// `renameat`, which 64-bit Arm has but `libc` does not name for every target.
    pub const ALLOWED: &[libc::c_long] = &[38];
    pub const IGNORED: &[libc::c_long] = &[];
    pub const OPEN: &[libc::c_long] = &[];
}

type Rules = Result<Vec<SeccompRule>, BackendError>;

/// Allows a call if an argument, under `mask`, is one of `values`.
fn when(argument: u8, mask: c_int, values: &[c_int]) -> Rules {
    let rule = |&value: &c_int| {
        let test = SeccompCmpOp::MaskedEq(u64::from(mask.cast_unsigned()));
        let value = u64::from(value.cast_unsigned());
        SeccompRule::new(vec![SeccompCondition::new(
            argument,
            SeccompCmpArgLen::Dword,
            test,
            value,
        )?])
    };
    values.iter().map(rule).collect()
}

/// Before Linux 6.2, Landlock lets `O_TRUNC` empty a file that is opened only for reading.
fn opening(flags: u8) -> Rules {
    let writing = [O_WRONLY, O_RDWR, O_WRONLY | O_TRUNC, O_RDWR | O_TRUNC];
    when(flags, O_ACCMODE & 3 | O_TRUNC, &[&[O_RDONLY], &writing[..]].concat())
}

/// The filters, to be applied in order.
pub fn filters() -> Result<[BpfProgram; 3], BackendError> {
    let always = |lists: &[&[c_long]]| -> BTreeMap<_, _> {
        lists.concat().into_iter().map(|call| (call, Vec::new())).collect()
    };
    // `F_SETOWN` and its `ioctl`s would have the kernel send signals on the program's behalf.
    let fcntls =
        [F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_GETLK, F_SETLK, F_SETLKW];
    let ioctls =
        [TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX].map(|code| code as c_int);
    let advice =
        [MADV_NORMAL, MADV_RANDOM, MADV_SEQUENTIAL, MADV_WILLNEED, MADV_DONTNEED, MADV_FREE];
    let mut allowed = always(&[ALLOWED, IGNORED, UNSUPPORTED, older::ALLOWED, older::IGNORED]);
    allowed.extend([
        (SYS_openat, opening(2)?),
        (SYS_fcntl, when(1, -1, &fcntls)?),
        (SYS_ioctl, when(1, -1, &ioctls)?),
        (SYS_madvise, when(2, -1, &advice)?),
        (SYS_prctl, when(0, -1, &[PR_SET_NAME, PR_GET_NAME])?),
        (SYS_prlimit64, when(0, -1, &[0])?),
        // A datagram socket could send to any address, even if it began as one of a pair.
        (SYS_socketpair, when(1, 0xf, &[SOCK_STREAM, SOCK_SEQPACKET])?),
    ]);
    for &call in older::OPEN {
        allowed.insert(call, opening(1)?);
    }
    let architecture = std::env::consts::ARCH.try_into()?;
    let compile = |rules, otherwise, listed| {
        SeccompFilter::new(rules, otherwise, listed, architecture)?.try_into()
    };
    Ok([
        compile(always(&[IGNORED, older::IGNORED]), SeccompAction::Allow, SeccompAction::Errno(0))?,
        compile(
            always(&[UNSUPPORTED]),
            SeccompAction::Allow,
            SeccompAction::Errno(ENOTSUP.cast_unsigned()),
        )?,
        compile(allowed, SeccompAction::Errno(ENOSYS.cast_unsigned()), SeccompAction::Allow)?,
    ])
}
