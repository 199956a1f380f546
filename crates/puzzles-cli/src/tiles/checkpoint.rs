//! The file that `--checkpoint` names.

use std::io;
use std::path::Path;

use puzzles::command::InputError;

use crate::exit::{Failure, Result};
use crate::output::Output;
use crate::session::Session;

#[derive(Debug)]
pub struct CheckpointFile<'a> {
    path: &'a Path,
    output: Output,
    /// What it held, if it existed.
    pub saved: Option<String>,
}

impl<'a> CheckpointFile<'a> {
    /// Call it after every other input has been read, so that none is taken for it.
    pub fn open(path: &'a Path, session: &mut Session) -> Result<Self> {
        let output @ Output::File(_) = session.output(path)? else {
            return Err(Failure::new("--checkpoint needs a file of its own"));
        };
        let is_new = path.try_exists().is_ok_and(|exists| !exists);
        let saved = (!is_new).then(|| session.read(path)).transpose()?;
        Ok(Self {
            path,
            output,
            saved: saved.map(|source| source.text),
        })
    }

    pub fn save(&self, text: &str) -> Result<()> {
        self.output.write(text.as_bytes(), &mut io::sink())
    }

    /// The failure for an error of the command, which may be about this file.
    pub fn refuse(&self, error: InputError) -> Failure {
        if error.option() != Some("checkpoint") {
            return error.into();
        }
        Failure::new(format_args!(
            "cannot resume from {}: {}; to start afresh, give a file that does not exist",
            self.path.display(),
            error.message()
        ))
    }
}
