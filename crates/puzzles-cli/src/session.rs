//! One run of a command: its budget, its standard output, and what `--stats` reports.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Once};
use std::time::Instant;

use anstream::{AutoStream, ColorChoice};
use bytesize::ByteSize;
use puzzles::{Budget, Cancel, End, Outcome, Stats};
use serde::Serialize;

use crate::exit::{Failure, Result, remark};
use crate::options::{Format, Options};
use crate::progress::Bar;

/// Whether all that is known has been printed, so that Ctrl-C may end the process at once.
static IDLE: AtomicBool = AtomicBool::new(false);

/// Writing to a session writes to standard output, through a buffer.
pub struct Session {
    pub options: Options,
    out: BufWriter<Box<dyn Write + Send>>,
    colour: bool,
    started: Instant,
    interrupt: Cancel,
    bar: Option<Arc<Bar>>,
    spent: Stats,
}

impl Session {
    pub fn new(options: Options) -> Self {
        let colour = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        let out: Box<dyn Write + Send> = if colour {
            Box::new(AutoStream::always(io::stdout()))
        } else {
            Box::new(io::stdout())
        };
        Self {
            options,
            out: BufWriter::with_capacity(1 << 16, out),
            colour,
            started: Instant::now(),
            interrupt: Cancel::new(),
            bar: None,
            spent: Stats::default(),
        }
    }

    /// Whether to print JSON rather than text, for a command that has no other format.
    pub fn wants_json(&self) -> Result<bool> {
        match self.options.format {
            Format::Text => Ok(false),
            Format::Json => Ok(true),
            Format::Markdown | Format::Latex => Err(Failure::new(
                "this command has only `--format text` and `--format json`",
            )),
        }
    }

    /// Whether standard output may carry colour.
    pub fn colour(&self) -> bool {
        self.colour
    }

    /// The user's limits, in full for each search that gets them. From here on Ctrl-C stops the
    /// search instead of the process, so call this after reading standard input.
    pub fn limits(&self) -> Budget {
        static HANDLER: Once = Once::new();
        HANDLER.call_once(|| {
            let interrupt = self.interrupt.clone();
            // Without a handler Ctrl-C still ends the process, only with less to show.
            let _ = ctrlc::set_handler(move || {
                if interrupt.is_cancelled() || IDLE.load(Ordering::SeqCst) {
                    std::process::exit(3);
                }
                interrupt.cancel();
            });
        });
        let budget = Budget::default()
            .cancel(self.interrupt.clone())
            .memory(self.options.memory_limit.unwrap_or(Budget::DEFAULT_MEMORY))
            .threads(self.options.threads.unwrap_or(0).into());
        match self.options.time_limit {
            Some(limit) => budget.time(limit),
            None => budget,
        }
    }

    /// What is left of [`Self::limits`] for this command, with a progress bar on a terminal. The
    /// bar goes when anything is printed or [`Self::record`]ed.
    pub fn budget(&mut self) -> Budget {
        let mut budget = self.limits();
        if let Some(limit) = self.options.time_limit {
            budget = budget.time(limit.saturating_sub(self.started.elapsed()));
        }
        if io::stderr().is_terminal() {
            self.close_bar();
            let bar = Arc::clone(self.bar.insert(Arc::new(Bar::new())));
            budget = budget.on_progress(move |progress| bar.show(progress));
        }
        budget
    }

    /// The switch that Ctrl-C throws.
    pub fn interrupt(&self) -> Cancel {
        self.interrupt.clone()
    }

    /// Flushes the output and calls `wait`, during which Ctrl-C ends the process.
    pub fn while_idle<T>(&mut self, wait: impl FnOnce() -> T) -> io::Result<T> {
        self.flush()?;
        IDLE.store(true, Ordering::SeqCst);
        let result = wait();
        IDLE.store(false, Ordering::SeqCst);
        Ok(result)
    }

    /// Notes what some work cost.
    pub fn spend(&mut self, stats: Stats) {
        self.spent += stats;
    }

    /// Notes what a search cost, and hands back the rest of its outcome.
    pub fn record<T>(&mut self, outcome: Outcome<T>) -> (T, End) {
        self.close_bar();
        self.spend(outcome.stats);
        (outcome.found, outcome.end)
    }

    /// Prints one JSON document on one line.
    pub fn json(&mut self, document: &impl Serialize) -> io::Result<()> {
        self.close_bar();
        serde_json::to_writer(&mut self.out, document)?;
        writeln!(self.out)
    }

    /// Flushes the output, and prints the statistics if they were asked for.
    pub fn close(mut self) -> Result<()> {
        self.close_bar();
        self.out.flush()?;
        if self.options.stats {
            remark(format_args!(
                "{} steps, {} of tables, {:.3?}",
                self.spent.steps,
                ByteSize::b(self.spent.peak_memory as u64).display().si(),
                self.started.elapsed(),
            ));
        }
        Ok(())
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

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
