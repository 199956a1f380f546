//! `puzzles alu list`.

use std::io::{self, Write};

use clap::{Args, value_parser};
use puzzles::Search;
use puzzles::alu::{Order, Puzzle};
use serde_json::json;

use super::input::{ProgramFile, close_stream, record};
use crate::ended::Ended;
use crate::exit::{Exit, Result, remark};
use crate::session::Session;

/// An input that took this many steps to find is shown at once, as the next may take as long.
const SLOW: u64 = 1 << 16;

#[derive(Debug, Args)]
pub struct List {
    #[command(flatten)]
    file: ProgramFile,
    /// Start from the largest input
    #[arg(long)]
    descending: bool,
    /// Stop after this many inputs
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    limit: Option<u64>,
}

struct Listed {
    printed: u64,
    is_cut_short: bool,
}

impl List {
    pub fn run(&self, session: &mut Session) -> Result {
        let json = session.wants_json()?;
        let program = self.file.read()?;
        let puzzle = self.file.puzzle(&program)?;
        // JSON is streamed too, so the inputs come before the fields that only the end tells.
        if json {
            session.write_all(br#"{"inputs":["#)?;
        }
        let outcome = session
            .budget()
            .run(|cx| self.stream(&puzzle, json, cx, session));
        let end = outcome.end.clone();
        let listed = record(outcome, session).map(|(listed, _)| listed);
        let is_cut_short = matches!(
            listed,
            Ok(Ok(Listed {
                is_cut_short: true,
                ..
            }))
        );
        if json {
            let rest = match is_cut_short {
                true => json!({ "search": "bounded", "reason": "the list was cut at --limit" }),
                false => json!(Ended::new(&end, ())),
            };
            close_stream(&rest, session)?;
        }
        let printed = listed??.printed;
        session.flush()?;
        if !json && end.is_stopped() {
            remark(format_args!("The search was {end}."));
        } else if !json && printed == 0 {
            remark("No input is accepted.");
        }
        Ok(Exit::after(&end, printed > 0))
    }

    fn stream(
        &self,
        puzzle: &Puzzle,
        json: bool,
        cx: &Search,
        out: &mut Session,
    ) -> io::Result<Listed> {
        let order = if self.descending {
            Order::Descending
        } else {
            Order::Ascending
        };
        let mut listing = puzzle.list(order, cx);
        let (mut printed, mut steps) = (0, 0);
        while Some(printed) != self.limit
            && let Some(input) = listing.advance()
        {
            if json {
                out.write_all(if printed == 0 { b"\"" } else { b",\"" })?;
            }
            out.write_all(input.as_bytes())?;
            out.write_all(if json { b"\"" } else { b"\n" })?;
            if cx.steps() - std::mem::replace(&mut steps, cx.steps()) >= SLOW || printed == 0 {
                out.flush()?;
            }
            printed += 1;
        }
        let has_all = Some(printed) == self.limit;
        let is_cut_short = has_all && !listing.is_complete();
        if has_all {
            cx.settle();
        }
        Ok(Listed {
            printed,
            is_cut_short,
        })
    }
}
