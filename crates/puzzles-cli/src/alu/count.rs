//! `puzzles alu count`.

use std::io::Write;

use puzzles::alu::Count;
use serde_json::json;

use super::input::{ProgramFile, print_end, print_json, search};
use crate::exit::{Exit, Result};
use crate::session::Session;

pub fn run(file: &ProgramFile, session: &mut Session) -> Result {
    let json = session.wants_json()?;
    let program = file.read()?;
    let (count, end) = search(Count(&file.puzzle(&program)?), session)?;
    if json {
        print_json(
            json!({ "count": count.to_string(), "lower_bound": end.is_stopped() }),
            &end,
            session,
        )?;
    } else {
        let bound = if end.is_stopped() { "at least " } else { "" };
        writeln!(session, "accepted  {bound}{count}")?;
        print_end(&end, session)?;
    }
    Ok(Exit::after(&end, count.bits() > 0))
}
