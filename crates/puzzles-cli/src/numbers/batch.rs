//! `--batch`: a case a line in, a JSON document a line out, in order. Lines are answered in rounds
//! on all threads. A round takes only what has arrived, so a program can also send one line and
//! wait for its answer.

use std::io::Write;
use std::path::Path;
use std::time::{Duration, Instant};

use puzzles::numbers::ParseError;
use puzzles::{Budget, End, Outcome, Stats, Stop};
use serde::Serialize;

use crate::exit::{Exit, Result};
use crate::lines::{Line, Lines};
use crate::session::Session;

/// Rounds grow while they stay below this time and this much output.
const ROUND: (Duration, usize) = (Duration::from_millis(50), 2_000_000);

/// Where the document for one line goes.
pub struct Reply<'a> {
    line: usize,
    out: &'a mut Vec<u8>,
}

impl Reply<'_> {
    pub fn write(&mut self, document: &impl Serialize) {
        #[derive(Serialize)]
        struct Numbered<T> {
            line: usize,
            #[serde(flatten)]
            document: T,
        }
        let line = self.line;
        serde_json::to_writer(&mut *self.out, &Numbered { line, document })
            .expect("a document is an object, and memory takes any write");
        self.out.push(b'\n');
    }
}

/// How a line's search went, or why the line is bad.
pub type Answered = std::result::Result<Outcome<()>, String>;

/// An error without its line, which the document gives.
pub fn cause(error: ParseError) -> String {
    match error.column() {
        Some(column) => format!("column {column}: {}", error.kind()),
        None => error.kind().to_string(),
    }
}

/// The answers to some lines in a row.
struct Answers {
    out: Vec<u8>,
    exit: Exit,
    stats: Stats,
    short_of_memory: bool,
}

pub fn run(
    session: &mut Session,
    path: &Path,
    answer: impl Fn(&str, &Budget, &mut Reply<'_>) -> Answered + Sync,
) -> Result {
    session.wants_json()?;
    let mut input = Lines::open(path)?;
    let (alone, interrupt) = (session.limits(), session.interrupt());
    let answer_all = |lines: &[Line], budget: &Budget| {
        let lines = lines.iter().take_while(|_| !interrupt.is_cancelled());
        answer_each(lines, |text, reply| answer(text, budget, reply))
    };
    let (mut exit, mut size) = (Exit::Found, 1);
    loop {
        let lines = session.while_idle(|| input.take(size))??;
        if lines.is_empty() {
            return Ok(exit);
        }
        let (started, mut written) = (Instant::now(), 0);
        let pieces: Vec<_> = lines.chunks(lines.len().div_ceil(64)).collect();
        let round = alone.run(|cx| {
            // Lines that run side by side share the memory limit.
            let shared = match pieces.len() {
                1 => alone.clone(),
                _ => alone
                    .clone()
                    .threads(1)
                    .memory(cx.memory_left() / cx.threads()),
            };
            (
                cx.map(pieces.len(), |index| answer_all(pieces[index], &shared)),
                cx.threads(),
            )
        });
        let (answers, threads) = round.found;
        let crowded = pieces.len() > 1 && threads > 1;
        for (piece, mut answers) in pieces.iter().zip(answers) {
            if crowded && answers.short_of_memory {
                answers = answer_all(piece, &alone);
            }
            session.write_all(&answers.out)?;
            session.spend(answers.stats);
            written += answers.out.len();
            exit = exit.max(answers.exit);
        }
        if interrupt.is_cancelled() {
            return Ok(exit.max(Exit::Stopped));
        }
        size = match started.elapsed() < ROUND.0 && written < ROUND.1 {
            true => (lines.len() * 2).max(size),
            false => (size / 2).max(threads),
        };
    }
}

fn answer_each<'a>(
    lines: impl Iterator<Item = &'a Line>,
    answer: impl Fn(&str, &mut Reply<'_>) -> Answered,
) -> Answers {
    let mut answers = Answers {
        out: Vec::new(),
        exit: Exit::Found,
        stats: Stats::default(),
        short_of_memory: false,
    };
    for Line { number, text } in lines {
        let mut reply = Reply {
            line: *number,
            out: &mut answers.out,
        };
        let exit = match answer(text, &mut reply) {
            Ok(outcome) => {
                answers.stats += outcome.stats;
                answers.short_of_memory |= outcome.end == End::Stopped(Stop::Memory);
                Exit::after(&outcome.end, true)
            }
            Err(error) => {
                reply.write(&serde_json::json!({ "error": error }));
                Exit::BadInput
            }
        };
        answers.exit = answers.exit.max(exit);
    }
    answers
}
