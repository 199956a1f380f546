//! Ctrl-C, and the signals with which a scheduler or a closing terminal ends a job. Each asks the
//! search to stop, so that what it has found is still printed and saved.

use std::ffi::c_int;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::thread;
use std::time::Duration;

use puzzles::Cancel;
use puzzles::command::Status;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::exit;

/// A second Ctrl-C counts only this long after the first, because `timeout` and other wrappers
/// send one signal twice: to the process and to its group.
const REPEAT_DELAY: Duration = Duration::from_millis(250);

#[derive(Debug, Default)]
pub struct Signals {
    stop: Arc<AtomicBool>,
    /// Whether all that is known has been printed, so that a signal may end the process at once.
    is_idle: Arc<AtomicBool>,
}

impl Signals {
    /// Takes the signals over. Where that fails one still ends the process, with less to show.
    pub fn catch() -> Self {
        let signals = Self::default();
        let code = exit::number(Status::Stopped).into();
        for signal in [SIGINT, SIGTERM].into_iter().chain(hangup()) {
            let _ = flag::register_conditional_shutdown(signal, code, signals.is_idle.clone());
            let _ = flag::register(signal, signals.stop.clone());
        }
        let (stop, is_repeat) = (signals.stop.clone(), Arc::new(AtomicBool::new(false)));
        let _ = flag::register_conditional_shutdown(SIGINT, code, is_repeat.clone());
        let _ = thread::Builder::new().spawn(move || {
            while !stop.load(SeqCst) {
                thread::sleep(REPEAT_DELAY / 2);
            }
            thread::sleep(REPEAT_DELAY);
            is_repeat.store(true, SeqCst);
        });
        signals
    }

    /// The token that a signal cancels.
    pub fn cancel(&self) -> Cancel {
        self.stop.clone().into()
    }

    /// Calls `wait`, during which a signal ends the process.
    pub fn while_idle<T>(&self, wait: impl FnOnce() -> T) -> T {
        self.is_idle.store(true, SeqCst);
        let result = wait();
        self.is_idle.store(false, SeqCst);
        result
    }
}

/// SIGHUP, unless the process was told to ignore it, as by `nohup`.
#[cfg(target_os = "linux")]
fn hangup() -> Option<c_int> {
    use signal_hook::consts::SIGHUP;
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let ignored = status
        .lines()
        .find_map(|line| line.strip_prefix("SigIgn:"))?;
    let ignored = u128::from_str_radix(ignored.trim(), 16).ok()?;
    (ignored >> (SIGHUP - 1) & 1 == 0).then_some(SIGHUP)
}

/// Safe Rust cannot ask here whether SIGHUP is ignored, so it is left as it is.
#[cfg(not(target_os = "linux"))]
fn hangup() -> Option<c_int> {
    None
}
