//! `puzzles alu run`.

use std::io::{self, Write};
use std::ops::ControlFlow;

use clap::Args;
use puzzles::alu::{self, Instruction, Register, Registers, RunError};
use puzzles::{BigInt, End};
use serde_json::{Map, Value};

use super::input::{ProgramFile, close_stream};
use crate::exit::{Exit, Failure, Result};
use crate::session::Session;

#[derive(Debug, Args)]
pub struct Run {
    #[command(flatten)]
    file: ProgramFile,
    /// One digit for each `inp`
    #[arg(value_name = "DIGITS")]
    input: Option<String>,
    /// Any integers in place of DIGITS, such as 13,-5
    #[arg(
        long,
        value_delimiter = ',',
        allow_hyphen_values = true,
        conflicts_with = "input"
    )]
    #[arg(value_name = "LIST", value_parser = |text: &str| text.trim().parse::<BigInt>())]
    inputs: Option<Vec<BigInt>>,
    /// Print the registers after each instruction
    #[arg(long)]
    trace: bool,
}

impl Run {
    pub fn run(self, session: &mut Session) -> Result {
        let json = session.wants_json()?;
        let program = self.file.read()?;
        let run = match &self.inputs {
            Some(inputs) => alu::Run::new(&program, inputs.iter().cloned()),
            None => alu::Run::on_digits(&program, self.input.as_deref().unwrap_or_default()),
        };
        let run = run.map_err(Failure::new)?;
        let is_allowed = !self.file.restricts_inputs() || self.file.puzzle(&program)?.allows(&run);
        let (result, end) = self.execute(&run, json, session)?;
        let rejection = match &result {
            Ok(_) if !is_allowed => Some("--digits or --pattern rules this input out".to_owned()),
            Ok(registers) if self.file.accept.holds(registers) => None,
            Ok(_) => Some(format!("it does not end with {}", self.file.accept)),
            Err(RunError::Stopped) => Some(format!("the run was {end}")),
            Err(error) => Some(error.to_string()),
        };
        if json {
            self.print_json(&result, rejection.as_deref(), session)?;
        }
        match (&result, &rejection) {
            (Err(error @ RunError::TooLarge { .. }), _) => return Err(Failure::new(error)),
            _ if json => {}
            (Ok(registers), None) => writeln!(session, "{registers}\nAccepted.")?,
            (Ok(registers), Some(why)) => writeln!(session, "{registers}\nNot accepted: {why}.")?,
            (Err(RunError::Stopped), _) => writeln!(session, "The run was {end}.")?,
            (Err(fault), _) => writeln!(session, "Not accepted: {fault}.")?,
        }
        Ok(Exit::after(&end, rejection.is_none()))
    }

    /// Runs the program, and streams the trace if there is to be one.
    fn execute(
        &self,
        run: &alu::Run,
        json: bool,
        session: &mut Session,
    ) -> io::Result<(std::result::Result<Registers, RunError>, End)> {
        let (mut written, mut separator) = (Ok(()), "");
        if json && self.trace {
            session.write_all(br#"{"trace":["#)?;
        }
        let budget = session.budget();
        let watch = |instruction: &Instruction, registers: &Registers| {
            let line = instruction.line();
            if self.trace && json {
                let mut step = fields(registers);
                step.extend([
                    ("line".into(), line.into()),
                    ("instruction".into(), instruction.to_string().into()),
                ]);
                written = write!(
                    session,
                    "{}{}",
                    std::mem::replace(&mut separator, ","),
                    Value::from(step)
                );
            } else if self.trace {
                written = writeln!(
                    session,
                    "{line:>5}  {:<12} {registers}",
                    instruction.to_string()
                );
            }
            if written.is_ok() {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        };
        let outcome = budget.run(|cx| run.trace(cx, watch));
        written.map(|()| session.record(outcome))
    }

    fn print_json(
        &self,
        result: &std::result::Result<Registers, RunError>,
        rejection: Option<&str>,
        session: &mut Session,
    ) -> io::Result<()> {
        let mut document = result.as_ref().map(fields).unwrap_or_default();
        if let Ok(_) | Err(RunError::Fault { .. }) = result {
            document.insert("accepted".into(), rejection.is_none().into());
        }
        match result {
            Err(RunError::Fault { line, .. } | RunError::TooLarge { line }) => {
                document.insert("line".into(), (*line).into())
            }
            Err(RunError::Stopped) => document.insert("search".into(), "stopped".into()),
            Ok(_) => None,
        };
        document.extend(rejection.map(|reason| ("reason".into(), reason.into())));
        match self.trace {
            true => close_stream(&document.into(), session),
            false => session.json(&document),
        }
    }
}

fn fields(registers: &Registers) -> Map<String, Value> {
    let field = |register: Register| {
        (
            register.to_string(),
            registers.get(register).to_string().into(),
        )
    };
    Register::ALL.map(field).into_iter().collect()
}
