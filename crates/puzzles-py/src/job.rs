//! A command that runs on a thread of its own.
//!
//! The caller's thread only waits, without the interpreter lock, and wakes now and then to run
//! Python's signal handlers and the progress callback. A listing hands over its items as JSON
//! through a bounded buffer, so it runs only a little ahead of its reader.

use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;
use std::time::Duration;

use puzzles::{Budget, Cancel, Progress};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde::Serialize;

use crate::convert::{FromJson, value_error};
use crate::report::Report;

/// How often the caller's thread looks for Ctrl-C and reports progress.
const POLL: Duration = Duration::from_millis(50);

/// A listing waits while this many bytes are unread.
const BUFFER: usize = 1 << 16;

/// The stack that the binary's main thread has on Linux.
const STACK: usize = 8 << 20;

/// What a job's thread and its caller share.
#[derive(Debug, Default)]
pub struct Channel {
    state: Mutex<State>,
    changed: Condvar,
    cancel: Cancel,
}

#[derive(Debug, Default)]
struct State {
    items: Vec<u8>,
    progress: Option<Progress>,
    is_done: bool,
    report: Option<Report>,
    error: Option<PyErr>,
}

impl Channel {
    /// Stops the job, and keeps the first exception for its caller.
    pub fn fail(&self, error: PyErr) {
        let mut state = self.state();
        let later = match state.error {
            None => state.error.replace(error),
            Some(_) => Some(error),
        };
        // Dropping an exception can run Python code, which must not find the lock held.
        drop((state, later));
        self.stop();
    }

    pub fn take_error(&self) -> Option<PyErr> {
        self.state().error.take()
    }

    pub fn has_failed(&self) -> bool {
        self.state().error.is_some()
    }

    fn is_stopped(&self) -> bool {
        self.cancel.is_cancelled()
    }

    /// Hands over the next item of a listing.
    pub fn send(&self, item: &impl Serialize) -> ControlFlow<()> {
        self.write(|items| serde_json::to_writer(items, item).expect("memory takes any write"))
    }

    /// Hands over items that are JSON already.
    pub fn send_json(&self, json: &[u8]) -> ControlFlow<()> {
        self.write(|items| items.extend_from_slice(json))
    }

    fn write(&self, write: impl FnOnce(&mut Vec<u8>)) -> ControlFlow<()> {
        let is_full = |state: &mut State| state.items.len() >= BUFFER && !self.is_stopped();
        let state = self.changed.wait_while(self.state(), is_full);
        let mut state = state.unwrap_or_else(PoisonError::into_inner);
        if state.items.is_empty() {
            self.changed.notify_all();
        }
        write(&mut state.items);
        // A stopped search ends by itself, and then says that it was stopped.
        if state.items.len() >= 2 * BUFFER && self.is_stopped() {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }

    fn stop(&self) {
        let _state = self.state();
        self.cancel.cancel();
        self.changed.notify_all();
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits a while for items or the end, and takes what has come.
    fn receive(&self) -> (Vec<u8>, Option<Progress>, bool) {
        let is_quiet = |state: &mut State| state.items.is_empty() && !state.is_done;
        let waited = self
            .changed
            .wait_timeout_while(self.state(), POLL, is_quiet);
        let (mut state, _) = waited.unwrap_or_else(PoisonError::into_inner);
        self.changed.notify_all();
        (
            std::mem::take(&mut state.items),
            state.progress.take(),
            state.is_done,
        )
    }
}

/// The keywords that every command takes.
#[derive(Debug)]
pub struct Limits {
    pub budget: Budget,
    pub has_threads: bool,
    progress: Option<Py<PyAny>>,
}

impl Limits {
    /// Takes its own out of `keywords`.
    pub fn take(keywords: &Bound<PyDict>) -> PyResult<Self> {
        static CORES: OnceLock<usize> = OnceLock::new();
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        let threads = take(keywords, "threads")?
            .map(|it| count("threads", &it))
            .transpose()?;
        // A pool for each call, because the threads of a lasting one would not survive a fork.
        let mut budget = Budget::default().threads(threads.unwrap_or(*CORES.get_or_init(cores)));
        if let Some(seconds) = take(keywords, "time_limit")? {
            let limit = Duration::try_from_secs_f64(seconds.extract()?);
            budget =
                budget.time(limit.map_err(|error| value_error(format!("time_limit: {error}")))?);
        }
        if let Some(bytes) = take(keywords, "memory_limit")? {
            budget = budget.memory(count("memory_limit", &bytes)?);
        }
        let progress = take(keywords, "progress")?.map(Bound::unbind);
        Ok(Self {
            budget,
            has_threads: threads.is_some(),
            progress,
        })
    }
}

/// Removes a keyword, and returns its value unless that is `None`.
pub fn take<'py>(keywords: &Bound<'py, PyDict>, name: &str) -> PyResult<Option<Bound<'py, PyAny>>> {
    let value = keywords.get_item(name)?;
    if value.is_some() {
        keywords.del_item(name)?;
    }
    Ok(value.filter(|value| !value.is_none()))
}

fn count(name: &str, value: &Bound<PyAny>) -> PyResult<usize> {
    let count = value.extract().ok().filter(|&count| count > 0);
    count.ok_or_else(|| value_error(format!("{name}: this must be a whole number above 0")))
}

/// The work of a command, with its options read. A batch has only items, and no report.
pub type Work = Box<dyn FnOnce(&Budget, &Channel) -> PyResult<Option<Report>> + Send>;

/// A command that has been started. Dropping it stops it.
#[pyclass(frozen, module = "puzzles._native")]
#[derive(Debug)]
pub struct Job {
    channel: Arc<Channel>,
    exact: &'static [&'static str],
    progress: Option<Py<PyAny>>,
    process: u32,
}

impl Job {
    /// `exact` names the fields of its items that hold exact values.
    pub fn start(
        work: Work,
        limits: Limits,
        channel: Arc<Channel>,
        exact: &'static [&'static str],
    ) -> PyResult<Self> {
        let mut budget = limits.budget.cancel(channel.cancel.clone());
        if limits.progress.is_some() {
            let channel = Arc::clone(&channel);
            budget = budget.on_progress(move |now| channel.state().progress = Some(*now));
        }
        let shared = Arc::clone(&channel);
        thread::Builder::new().stack_size(STACK).spawn(move || {
            let ended = catch_unwind(AssertUnwindSafe(|| work(&budget, &shared)));
            match ended.unwrap_or_else(|_| Err(PyRuntimeError::new_err("the search panicked"))) {
                Ok(report) => shared.state().report = report,
                Err(error) => shared.fail(error),
            }
            shared.state().is_done = true;
            shared.changed.notify_all();
        })?;
        Ok(Self {
            channel,
            exact,
            progress: limits.progress,
            process: std::process::id(),
        })
    }

    fn is_in_own_process(&self) -> bool {
        self.process == std::process::id()
    }
}

#[pymethods]
impl Job {
    /// The next items of a listing, or none once the job has ended.
    fn next_items<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        if !self.is_in_own_process() {
            return Err(PyRuntimeError::new_err(
                "a listing cannot go on in a forked process",
            ));
        }
        loop {
            let (items, progress, is_done) = py.detach(|| self.channel.receive());
            let callback = self
                .progress
                .as_ref()
                .filter(|_| !self.channel.is_stopped());
            let polled = py
                .check_signals()
                .and_then(|()| match callback.zip(progress) {
                    Some((callback, now)) => {
                        callback.call1(py, (now.steps, now.fraction)).map(drop)
                    }
                    None => Ok(()),
                });
            match polled {
                // A second Ctrl-C does not wait for the search to stop.
                Err(error) if self.channel.is_stopped() => return Err(error),
                Err(error) => self.channel.fail(error),
                Ok(()) => {}
            }
            if is_done || !items.is_empty() {
                return FromJson::new(py, self.exact).documents(&items);
            }
        }
    }

    /// Once it has ended: its report, and the exception that stopped it. It may have both.
    fn take_outcome(&self) -> (Option<Report>, Option<PyErr>) {
        let mut state = self.channel.state();
        (state.report.take(), state.error.take())
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        // After a fork the job's thread is gone, and may have held the lock.
        if self.is_in_own_process() {
            self.channel.stop();
        }
    }
}
