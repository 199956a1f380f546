//! Marking replies on the caller's thread, with rules that are prepared once.

use std::sync::Arc;
use std::time::Duration;

use puzzles::Budget;
use puzzles::command::{Report as _, Status};
use puzzles::numbers::Number;
use puzzles::numbers::commands::{self, CheckOptions};
use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};

use crate::commands::numbers::EXACT;
use crate::convert::{options, to_number, value_error};
use crate::job::Channel;
use crate::operation::take_operations;
use crate::report::{Report, plain};

/// A check that takes longer is left to a job, which releases the interpreter lock.
const QUICK: Duration = Duration::from_millis(5);

/// The options of `check`, ready for many replies.
#[pyclass(frozen, module = "puzzles._native")]
#[derive(Debug)]
pub struct Marker {
    marker: commands::Marker,
    channel: Arc<Channel>,
    quick: Budget,
}

#[pymethods]
impl Marker {
    #[new]
    fn new(keywords: &Bound<PyDict>) -> PyResult<Self> {
        let (keywords, channel) = (keywords.copy()?, Arc::default());
        let operations = take_operations(&keywords, &channel)?;
        let mut options: CheckOptions = options(&keywords)?;
        options.rules.operations = operations;
        Ok(Self {
            marker: options.marker().map_err(value_error)?,
            channel,
            quick: Budget::default().time(QUICK),
        })
    }

    /// The report on one reply, or `None` if that is not quick to make.
    fn mark(
        &self,
        reply: &Bound<PyString>,
        target: Option<&Bound<PyAny>>,
        numbers: Option<&Bound<PyAny>>,
    ) -> PyResult<Option<Report>> {
        let (target, numbers) = (
            target.map(to_number).transpose()?,
            numbers.map(to_numbers).transpose()?,
        );
        let report = (self.marker).mark(
            &reply.to_string_lossy(),
            target,
            numbers.as_deref(),
            &self.quick,
        );
        let is_done = report.status() != Status::Stopped;
        Ok(is_done.then(|| Report::new(report, EXACT, plain)))
    }

    /// The reward of each reply. One on which a Python operation fails is wrong.
    fn rewards(
        &self,
        py: Python,
        replies: Vec<Bound<PyString>>,
        targets: Vec<Bound<PyAny>>,
        hands: Vec<Bound<PyAny>>,
        partial: f64,
    ) -> PyResult<Vec<f64>> {
        if targets.len() != replies.len() || hands.len() != replies.len() {
            return Err(value_error(
                "each completion needs one target and one list of numbers",
            ));
        }
        let (mut rewards, unlimited) = (Vec::with_capacity(replies.len()), Budget::default());
        for ((reply, target), hand) in replies.iter().zip(&targets).zip(&hands) {
            let (reply, target, hand) = (
                reply.to_string_lossy(),
                to_number(target)?,
                to_numbers(hand)?,
            );
            let mark = |budget| {
                self.marker
                    .mark(&reply, Some(target.clone()), Some(&hand), budget)
            };
            let mut report = mark(&self.quick);
            if report.status() == Status::Stopped {
                report = py.detach(|| mark(&unlimited));
            }
            match self.channel.take_error() {
                Some(error) if !error.is_instance_of::<PyException>(py) => return Err(error),
                _ => py.check_signals()?,
            }
            rewards.push(report.reward(partial));
        }
        Ok(rewards)
    }
}

fn to_numbers(numbers: &Bound<PyAny>) -> PyResult<Vec<Number>> {
    if let Ok(list) = numbers.cast::<PyList>() {
        list.iter().map(|number| to_number(&number)).collect()
    } else if let Ok(text) = numbers.cast::<PyString>() {
        let hand: puzzles::numbers::Hand = text.to_cow()?.parse().map_err(value_error)?;
        Ok(hand.numbers().to_vec())
    } else {
        numbers
            .try_iter()?
            .map(|number| to_number(&number?))
            .collect()
    }
}
