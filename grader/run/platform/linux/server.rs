//! A warm interpreter that forks for each hand-in, which forks again for each case.
//!
//! The first process never runs a student's code and cannot be reached by it, so what it says on
//! its own socket is believed. What comes on the hand-in's socket is only the hand-in's word.

use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, ExitStatus};
use std::time::Duration;

use super::group::{Group, await_any};
use super::meter::Meter;
use super::sandbox::Sandbox;
use crate::model::Stop;
use crate::run::limits::{ANSWER_BYTES, ANSWER_TOO_LONG, Budget};
use crate::run::platform::Exchange;
use crate::run::workspace::Workspace;

/// Ten times what the slowest interpreter takes to start and compile its driver.
const START_SECONDS: f64 = 5.0;

/// Our end of a socket, and what has come on it.
struct Line {
    socket: UnixStream,
    received: Vec<u8>,
    closed: bool,
}

impl Line {
    /// Also returns the other end.
    fn new() -> io::Result<(Self, UnixStream)> {
        let (socket, other) = UnixStream::pair()?;
        socket.set_nonblocking(true)?;
        Ok((Self { socket, received: Vec::new(), closed: false }, other))
    }

    /// Takes in what has come, up to a little more than the longest answer.
    fn receive(&mut self) -> io::Result<()> {
        let mut bytes = [0; 1 << 14];
        while self.received.len() <= ANSWER_BYTES && !self.closed {
            match self.socket.read(&mut bytes) {
                Ok(length) if length > 0 => self.received.extend(&bytes[..length]),
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                _ => self.closed = true,
            }
        }
        Ok(())
    }

    /// The last whole line.
    fn last(&self) -> &[u8] {
        let whole = self.received.strip_suffix(b"\n").unwrap_or_default();
        whole.rsplit(|&byte| byte == b'\n').next().unwrap_or_default()
    }
}

/// The status in a line such as `ended 256`.
fn ended(line: &[u8]) -> Option<Stop> {
    let status =
        ExitStatus::from_raw(str::from_utf8(line.strip_prefix(b"ended ")?).ok()?.parse().ok()?);
    status.signal().map(Stop::Signalled).or(status.code().map(Stop::Exited))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    /// Only the first process is there.
    Empty,
    /// A hand-in waits for a case. It is not copied if a copy would not be a whole one.
    Loaded { copy: bool },
    /// Something of a hand-in may be left.
    Spent,
}

/// A warm interpreter.
pub struct Server {
    group: Group,
    meter: Meter,
    control: Line,
    hand_in: Line,
    /// The hand-ins' end of their socket, which each would otherwise leave to the next as it liked.
    their_end: UnixStream,
    state: State,
    /// How many threads the first process has.
    own_tasks: usize,
}

impl Server {
    /// Starts the interpreter, and waits until it is ready.
    pub fn start(
        sandbox: &Sandbox,
        mut command: Command,
        budget: &Budget,
        workspace: &mut Workspace,
    ) -> io::Result<Self> {
        let ((control, their_control), (hand_in, their_end)) = (Line::new()?, Line::new()?);
        command.stdin(OwnedFd::from(their_control)).stdout(workspace.stdout.writer()?);
        command.stderr(OwnedFd::from(their_end.try_clone()?));
        let group = sandbox.spawn(command, budget)?;
        let meter = Meter::default();
        let mut server =
            Self { group, meter, control, hand_in, their_end, state: State::Empty, own_tasks: 0 };
        let Self { group, meter, control, hand_in, .. } = &mut server;
        let patient = Budget { cpu_seconds: START_SECONDS, idle_seconds: START_SECONDS, ..*budget };
        let stop = meter.watch(group, &patient, workspace, |time| {
            await_any([control.socket.as_fd()], time)?;
            control.receive().and(hand_in.receive())?;
            Ok((control.closed || control.last() == b"ready").then_some(Stop::SUCCESS))
        })?;
        if stop != Stop::SUCCESS || control.closed {
            let said = String::from_utf8_lossy(&hand_in.received).into_owned()
                + &workspace.stdout.head(500)?;
            // The last words are the ones that say why.
            let skip = said.trim().chars().count().saturating_sub(500);
            let kind = if stop == Stop::SUCCESS { ErrorKind::Other } else { ErrorKind::TimedOut };
            return Err(io::Error::new(kind, said.trim().chars().skip(skip).collect::<String>()));
        }
        server.reset_sockets()?;
        Ok(server)
    }

    pub fn is_loaded(&self) -> bool {
        matches!(self.state, State::Loaded { .. })
    }

    /// Has a new process run a hand-in's top level.
    pub fn load(
        &mut self,
        request: &str,
        budget: &Budget,
        workspace: &mut Workspace,
    ) -> io::Result<Exchange> {
        self.meter.restart(&self.group)?;
        self.own_tasks = self.meter.last.tasks;
        let own_files = self.meter.last.open_files().len();
        self.state = State::Spent;
        self.control.socket.write_all(b"fork\n")?;
        let (exchange, waits) = self.exchange(request, budget, workspace, |line| {
            (line == b"ready").then_some(Stop::SUCCESS)
        })?;
        if waits {
            // A fork copies no thread or child, and shares open files and the working folder.
            let sample = &self.meter.last;
            let copy = workspace.changes.is_empty()
                && sample.tasks <= self.own_tasks + 1
                && sample.open_files().len() <= own_files;
            self.state = State::Loaded { copy };
            if copy {
                self.meter.excuse_present();
            }
        }
        Ok(exchange)
    }

    /// Runs one case. Afterwards the hand-in is still loaded only if the case left nothing.
    pub fn call(
        &mut self,
        request: &str,
        budget: &Budget,
        workspace: &mut Workspace,
    ) -> io::Result<Exchange> {
        let copy = self.state == State::Loaded { copy: true };
        let members = self.meter.last.members.len();
        let request = format!("{request}\t{}", if copy { "copy" } else { "self" });
        let (exchange, waits) = self.exchange(&request, budget, workspace, ended)?;
        if !(copy && waits && self.meter.last.members.len() == members) {
            self.unload()?;
        }
        Ok(exchange)
    }

    /// Sends a request and watches until `done` knows the hand-in's last line, the hand-in's
    /// process ends, or a limit is passed. Says too whether it waits for another request.
    fn exchange(
        &mut self,
        request: &str,
        budget: &Budget,
        workspace: &mut Workspace,
        done: fn(&[u8]) -> Option<Stop>,
    ) -> io::Result<(Exchange, bool)> {
        let Self { group, meter, control, hand_in, .. } = self;
        let mut waits = false;
        // A hand-in that does not read its requests has stopped taking part; its limits end it.
        let _ = hand_in.socket.write_all(format!("{request}\n").as_bytes());
        let stop = meter.watch(group, budget, workspace, |time| {
            await_any([control.socket.as_fd(), hand_in.socket.as_fd()], time)?;
            control.receive().and(hand_in.receive())?;
            if control.closed {
                return Err(io::Error::other("the interpreter that runs hand-ins has stopped"));
            } else if hand_in.received.len() > ANSWER_BYTES {
                return Ok(Some(ANSWER_TOO_LONG));
            }
            let gone = control.received.split_inclusive(|&byte| byte == b'\n');
            let gone = gone.filter_map(|line| line.strip_suffix(b"\n")).find_map(ended);
            let stop = gone.or_else(|| done(hand_in.last()));
            waits = stop.is_some() && gone.is_none();
            Ok(stop)
        })?;
        let exchange = Exchange { replies: std::mem::take(&mut hand_in.received), stop };
        let waits = waits && !matches!(stop, Stop::At(_));
        if !waits {
            self.unload()?;
        }
        Ok((exchange, waits))
    }

    /// Kills all that there is of the hand-in, until the first process says that it has no child.
    pub fn unload(&mut self) -> io::Result<()> {
        if std::mem::replace(&mut self.state, State::Empty) == State::Empty {
            return Ok(());
        }
        for _ in 0..3000 {
            self.control.receive()?;
            if self.control.last() == b"ready" {
                return self.reset_sockets();
            } else if self.control.closed {
                break;
            } else if self.control.received.is_empty() || !self.is_told_soon()? {
                self.group.kill_followers()?;
                self.is_told_soon()?;
            }
        }
        Err(io::Error::other("the last program's processes could not be stopped"))
    }

    /// Waits a moment for the first process to speak, and says whether it has.
    fn is_told_soon(&mut self) -> io::Result<bool> {
        let before = self.control.received.len();
        await_any([self.control.socket.as_fd()], Duration::from_millis(5))?;
        self.control.receive()?;
        Ok(self.control.received.len() > before)
    }

    /// Drops what is unread in either direction.
    fn reset_sockets(&mut self) -> io::Result<()> {
        self.their_end.set_nonblocking(true)?;
        for mut socket in [&self.their_end, &self.hand_in.socket] {
            while socket.read(&mut [0; 4096]).is_ok_and(|length| length > 0) {}
        }
        self.control.received.clear();
        self.hand_in.received.clear();
        self.their_end.set_nonblocking(false)
    }
}
