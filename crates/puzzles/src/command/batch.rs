//! Answering a stream of cases on all threads, in order and in constant memory.
//!
//! Cases are answered in rounds. A round takes only what has arrived, so a program can also send
//! one case and wait for its answer. Rounds double while they stay quick and small.

use std::time::Duration;

use web_time::Instant;

use super::Status;
use crate::{Budget, End, Stop};

/// A round that takes longer, or writes more bytes, is followed by a smaller one.
const ROUND_TIME: Duration = Duration::from_millis(50);
const ROUND_OUTPUT: usize = 2_000_000;

/// A round is cut into this many pieces for the threads to claim.
const PIECES: usize = 64;

/// A case could not be read, and its output says why.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BadCase;

/// The answers to some cases in a row.
struct Answered {
    output: Vec<u8>,
    status: Status,
    is_short_of_memory: bool,
}

/// Answers each case with the whole of `budget`, and returns the worst status.
///
/// `read(n)` gives up to `n` cases. It waits only for the first, and gives none only at the end.
/// `answer` appends a case's output to the buffer, and `write` gets all output in order. It
/// returns `false` once nobody reads any more, which ends the batch.
pub(crate) fn run_batch<Case: Sync, E>(
    budget: &Budget,
    mut read: impl FnMut(usize) -> Result<Vec<Case>, E>,
    answer: impl Fn(&Case, &Budget, &mut Vec<u8>) -> Result<End, BadCase> + Sync,
    mut write: impl FnMut(&[u8]) -> Result<bool, E>,
) -> Result<Status, E> {
    let (mut status, mut size) = (Status::Found, 1);
    loop {
        let cases = read(size)?;
        if cases.is_empty() {
            return Ok(status);
        }
        let (started, mut written) = (Instant::now(), 0);
        let pieces: Vec<_> = cases.chunks(cases.len().div_ceil(PIECES)).collect();
        let round = budget.run(|cx| {
            let threads = if pieces.len() > 1 { cx.threads() } else { 1 };
            // Cases that run side by side share the memory limit.
            let share = match threads {
                1 => budget.clone(),
                _ => budget.clone().threads(1).memory(cx.memory_left() / threads),
            };
            let answer_piece = |index: usize| answer_each(pieces[index], &share, &answer);
            (cx.map(pieces.len(), answer_piece), threads)
        });
        let (answers, threads) = round.found;
        for (piece, mut answered) in pieces.iter().zip(answers) {
            if threads > 1 && answered.is_short_of_memory && !budget.is_cancelled() {
                answered = answer_each(piece, budget, &answer);
            }
            status = status.max(answered.status);
            written += answered.output.len();
            if !write(&answered.output)? {
                return Ok(status);
            }
        }
        if budget.is_cancelled() {
            return Ok(status.max(Status::Stopped));
        }
        size = if started.elapsed() < ROUND_TIME && written < ROUND_OUTPUT {
            (cases.len() * 2).max(size)
        } else {
            (size / 2).max(budget.thread_count())
        };
    }
}

fn answer_each<Case>(
    cases: &[Case],
    budget: &Budget,
    answer: impl Fn(&Case, &Budget, &mut Vec<u8>) -> Result<End, BadCase>,
) -> Answered {
    let mut answered = Answered {
        output: Vec::new(),
        status: Status::Found,
        is_short_of_memory: false,
    };
    for case in cases.iter().take_while(|_| !budget.is_cancelled()) {
        let status = match answer(case, budget, &mut answered.output) {
            Ok(end) => {
                answered.is_short_of_memory |= end == End::Stopped(Stop::Memory);
                Status::after(&end, true)
            }
            Err(BadCase) => Status::BadInput,
        };
        answered.status = answered.status.max(status);
    }
    answered
}
