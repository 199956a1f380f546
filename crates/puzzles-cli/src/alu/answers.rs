//! `puzzles alu solve`, `count`, `explain` and `reduce`, which each print one report.

use puzzles::alu::commands::{CountOptions, ExplainOptions, ReduceOptions, SolveOptions};

use super::file::{ProgramFile, ask, options};
use crate::exit::Result;
use crate::session::Session;

pub fn solve(file: &ProgramFile, session: &mut Session) -> Result {
    let (options, source) = (options!(SolveOptions, file), session.read(&file.file)?);
    let report = ask(&source, session, |text, budget, _| {
        options.run(text, budget)
    })?;
    session.print(&report)
}

pub fn count(file: &ProgramFile, session: &mut Session) -> Result {
    let (options, source) = (options!(CountOptions, file), session.read(&file.file)?);
    let report = ask(&source, session, |text, budget, _| {
        options.run(text, budget)
    })?;
    session.print(&report)
}

pub fn explain(file: &ProgramFile, session: &mut Session) -> Result {
    let (options, source) = (options!(ExplainOptions, file), session.read(&file.file)?);
    let report = ask(&source, session, |text, budget, _| {
        options.run(text, budget)
    })?;
    session.print(&report)
}

pub fn reduce(file: &ProgramFile, session: &mut Session) -> Result {
    let (options, source) = (options!(ReduceOptions, file), session.read(&file.file)?);
    let report = ask(&source, session, |text, budget, _| {
        options.run(text, budget)
    })?;
    session.print(&report)
}
