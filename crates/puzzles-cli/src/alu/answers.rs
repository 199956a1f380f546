//! `puzzles alu solve`, `count`, `explain` and `reduce`, which each print one report.

use std::path::PathBuf;

use clap::Args;
use puzzles::alu::commands::{CountOptions, ExplainOptions, ReduceOptions, SolveOptions};
use puzzles::command::Report;

use super::file::{ProgramFile, ask, options};
use crate::exit::{Result, remark};
use crate::output::Output;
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

#[derive(Debug, Args)]
pub struct Explain {
    #[command(flatten)]
    file: ProgramFile,
    /// Also draw the digits, the conditions, the stack and the answers; - draws instead of printing
    #[arg(long, value_name = "OUT")]
    svg: Option<PathBuf>,
}

pub fn explain(Explain { file, svg }: &Explain, session: &mut Session) -> Result {
    let (options, source) = (options!(ExplainOptions, file), session.read(&file.file)?);
    let output = svg.as_ref().map(|path| session.output(path)).transpose()?;
    let report = ask(&source, session, |text, budget, _| {
        options.run(text, budget)
    })?;
    if output != Some(Output::Stdout) {
        session.print(&report)?;
    }
    if let Some(output) = output {
        match report.svg() {
            Some(svg) => output.write(svg.as_bytes(), session)?,
            None => remark(format_args!(
                "There is no picture, as the search was {}.",
                report.end
            )),
        }
    }
    Ok(report.status())
}

#[derive(Debug, Args)]
pub struct Reduce {
    #[command(flatten)]
    file: ProgramFile,
    /// Also print each register at the end as a formula of the digits
    #[arg(long)]
    registers: bool,
}

pub fn reduce(Reduce { file, registers }: &Reduce, session: &mut Session) -> Result {
    let (mut options, source) = (options!(ReduceOptions, file), session.read(&file.file)?);
    options.registers = *registers;
    let report = ask(&source, session, |text, budget, _| {
        options.run(text, budget)
    })?;
    session.print(&report)
}
