//! One run of a command: its budget, its files, its standard output, and what `--stats` reports.

use std::io::{self, BufWriter, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Instant;

use anstream::{AutoStream, ColorChoice};
use bytesize::ByteSize;
use puzzles::command::Report;
use puzzles::{Budget, Stats};
use serde::Serialize;

use crate::exit::{Failure, Result, remark};
use crate::files::{self, Source};
use crate::options::{Format, Options};
use crate::output::{Output, cannot_write};
use crate::progress::Bar;
use crate::signals::Signals;
use crate::stdout::Stdout;

/// Writing to a session writes to standard output, through a buffer.
pub struct Session {
    pub options: Options,
    out: BufWriter<Stdout>,
    colour: bool,
    started: Instant,
    signals: OnceLock<Signals>,
    bar: Option<Arc<Bar>>,
    spent: Arc<Mutex<Stats>>,
    inputs: Vec<PathBuf>,
    outputs: Vec<PathBuf>,
}

impl Session {
    pub fn new(options: Options) -> Self {
        let colour = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        Self {
            options,
            out: BufWriter::with_capacity(1 << 16, Stdout::new(colour)),
            colour,
            started: Instant::now(),
            signals: OnceLock::new(),
            bar: None,
            spent: Arc::default(),
            inputs: Vec::new(),
            outputs: Vec::new(),
        }
    }

    /// Whether to print JSON rather than text, for a command that has no other format.
    pub fn wants_json(&self) -> Result<bool> {
        match self.options.format {
            Format::Text => Ok(false),
            Format::Json => Ok(true),
            _ => Err(Failure::new(
                "this prints only `--format text` and `--format json`",
            )),
        }
    }

    /// Whether standard output may carry colour.
    pub fn colour(&self) -> bool {
        self.colour
    }

    /// Reads a file whole, or standard input for `-`.
    pub fn read(&mut self, path: &Path) -> Result<Source> {
        self.inputs.push(path.into());
        Source::read(path, self.options.memory_limit)
    }

    /// What to call a file, or standard input for `-`, and a stream of its bytes.
    pub fn open(&mut self, path: &Path) -> Result<(String, Box<dyn Read>)> {
        self.inputs.push(path.into());
        files::open(path)
    }

    /// Where to write an OUT of the command line. Call this after reading the inputs, none of
    /// which it may replace, and before the search, so that a bad name costs no work.
    pub fn output(&mut self, path: &Path) -> Result<Output> {
        let output = Output::new(path, &self.inputs)?;
        if let Output::File(file) = &output {
            if self.outputs.contains(file) {
                return Err(cannot_write(path, "it is named for two outputs"));
            }
            self.outputs.push(file.clone());
        }
        Ok(output)
    }

    /// The user's limits, in full for each search that gets them. From here on Ctrl-C stops the
    /// search instead of the process, so call this after reading standard input.
    pub fn limits(&self) -> Budget {
        let mut budget = Budget::default()
            .cancel(self.signals().cancel())
            .memory(self.options.memory_limit.unwrap_or(Budget::DEFAULT_MEMORY))
            .threads(self.options.threads.unwrap_or(0).into());
        if let Some(limit) = self.options.time_limit {
            budget = budget.time(limit);
        }
        if self.options.stats {
            let spent = Arc::clone(&self.spent);
            budget = budget.on_end(move |stats| {
                *spent.lock().unwrap_or_else(PoisonError::into_inner) += *stats;
            });
        }
        budget
    }

    /// What is left of [`Self::limits`] for all the searches of this command, with a progress bar
    /// on a terminal. The bar goes when anything is printed.
    pub fn budget(&mut self) -> Budget {
        let mut budget = self.limits();
        if let Some(limit) = self.options.time_limit {
            budget = budget
                .time(limit.saturating_sub(self.started.elapsed()))
                .start_clock();
        }
        if io::stderr().is_terminal() {
            self.close_bar();
            let bar = Arc::clone(self.bar.insert(Arc::new(Bar::new())));
            budget = budget.on_progress(move |progress| bar.show(progress));
        }
        budget
    }

    /// Flushes the output and calls `wait`, during which Ctrl-C ends the process.
    pub fn while_idle<T>(&mut self, wait: impl FnOnce() -> T) -> io::Result<T> {
        self.flush()?;
        Ok(self.signals().while_idle(wait))
    }

    /// Prints a report as text or as JSON, and returns its status.
    pub fn print(&mut self, report: &impl Report) -> Result {
        if self.wants_json()? {
            self.json(report)?;
        } else {
            write!(self, "{report}")?;
        }
        Ok(report.status())
    }

    /// Prints one JSON document on one line.
    pub fn json(&mut self, document: &impl Serialize) -> io::Result<()> {
        self.close_bar();
        serde_json::to_writer(&mut self.out, document)?;
        writeln!(self.out)
    }

    /// Whether the reader of the output has gone, so that a listing may end.
    pub fn is_closed(&self) -> bool {
        self.out.get_ref().is_closed
    }

    /// Flushes the output, and prints the statistics if they were asked for.
    pub fn close(mut self) -> Result<()> {
        self.close_bar();
        self.out.flush()?;
        if self.options.stats {
            let spent = self.spent.lock().unwrap_or_else(PoisonError::into_inner);
            remark(format_args!(
                "{} steps, {} of tables, {:.3?}",
                spent.steps,
                ByteSize::b(spent.peak_memory as u64).display().si(),
                self.started.elapsed(),
            ));
        }
        Ok(())
    }

    fn signals(&self) -> &Signals {
        self.signals.get_or_init(Signals::catch)
    }

    #[inline]
    fn close_bar(&mut self) {
        if let Some(bar) = self.bar.take() {
            bar.close();
        }
    }
}

impl Write for Session {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.close_bar();
        self.out.write(bytes)
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.close_bar();
        self.out.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
