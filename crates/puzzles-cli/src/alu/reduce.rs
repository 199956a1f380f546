//! `puzzles alu reduce`.

use std::io::Write;

use puzzles::alu::Reduce;

use super::input::{ProgramFile, print_end, print_json, search};
use crate::exit::{Exit, Result};
use crate::session::Session;

pub fn run(file: &ProgramFile, session: &mut Session) -> Result {
    let json = session.wants_json()?;
    let program = file.read()?;
    let (reduced, end) = search(Reduce(&file.puzzle(&program)?), session)?;
    match reduced {
        _ if json => print_json(reduced, &end, session)?,
        Some(reduced) => write!(session, "{reduced}")?,
        None => print_end(&end, session)?,
    }
    Ok(Exit::after(&end, true))
}
