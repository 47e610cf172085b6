//! Ctrl-Z. Hand-ins have no terminal, so they would run on while their supervisor stands still.

use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::thread;

use rustix::process::{Pid, Signal, kill_process_group};
use signal_hook::consts::SIGTSTP;
use signal_hook::iterator::Signals;

static GROUPS: Mutex<Vec<Pid>> = Mutex::new(Vec::new());

/// The process groups that stop and go on with the grader. It does not stop while this is held.
pub fn groups() -> MutexGuard<'static, Vec<Pid>> {
    static LISTENING: Once = Once::new();
    LISTENING.call_once(|| {
        if let Ok(mut signals) = Signals::new([SIGTSTP]) {
            thread::spawn(move || signals.forever().for_each(|_| suspend()));
        }
    });
    GROUPS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn suspend() {
    let groups = groups();
    // A group may have just ended by itself.
    let tell = |signal| groups.iter().for_each(|&group| _ = kill_process_group(group, signal));
    tell(Signal::STOP);
    // This goes to the calling thread, so it returns only when the grader goes on.
    let _ = signal_hook::low_level::raise(Signal::STOP.as_raw());
    tell(Signal::CONT);
}
