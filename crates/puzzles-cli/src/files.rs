//! Reading users' files.

use std::borrow::Cow;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use bytesize::ByteSize;
use puzzles::Located;
use puzzles::command::InputError;

use crate::exit::{Failure, Result};

/// The largest file that is read whole, in bytes.
const MAX_FILE: u64 = 256_000_000;

/// A file of up to this many bytes is read under any memory limit: the process takes more anyway.
const SMALL_FILE: usize = 1_000_000;

/// Text that the user gave, and what to call it in messages.
#[derive(Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    pub fn new(name: &str, text: &str) -> Self {
        let (name, text) = (name.into(), text.into());
        Self { name, text }
    }

    /// Reads a file, or standard input for `-`: UTF-8, or UTF-16 with a byte-order mark.
    /// It may take no more than `memory_limit`.
    pub fn read(path: &Path, memory_limit: Option<usize>) -> Result<Self> {
        let (limit, limit_name) = match memory_limit.map(|limit| limit.max(SMALL_FILE)) {
            Some(limit) if (limit as u64) < MAX_FILE => (limit as u64, "the memory limit"),
            _ => (MAX_FILE, "the limit for a file"),
        };
        let (name, file) = open(path)?;
        let mut bytes = Vec::new();
        let length = file.take(limit + 1).read_to_end(&mut bytes);
        if length.map_err(|error| cannot_read(&name, error))? as u64 > limit {
            let why = format!(
                "it is past {limit_name}, {}",
                ByteSize::b(limit).display().si()
            );
            return Err(cannot_read(&name, why));
        }
        // Plain UTF-8 is taken over without a copy, since a file may be large.
        let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
        let text = match text {
            Cow::Borrowed(text) if text.len() == bytes.len() => {
                String::from_utf8(bytes).map_err(|error| cannot_read(&name, error))?
            }
            text => text.into_owned(),
        };
        let source = Self { name, text };
        // Two labels that differ only in bytes that were replaced would become one.
        match malformed
            .then(|| source.text.find(char::REPLACEMENT_CHARACTER))
            .flatten()
        {
            Some(at) => {
                let cause = "this is not UTF-8 text; save the file as UTF-8";
                let error = Located::at(cause, &source.text, at..at + 1);
                Err(source.refuse(&InputError::in_text(&source.text, &error)))
            }
            None => Ok(source),
        }
    }

    /// The failure for an error of a command that was given this text.
    pub fn refuse(&self, error: &InputError) -> Failure {
        Failure::blaming(&self.name, error)
    }
}

/// What to call a file, or standard input for `-`, and its bytes.
pub fn open(path: &Path) -> Result<(String, Box<dyn Read>)> {
    if path == Path::new("-") {
        return Ok(("standard input".into(), Box::new(io::stdin())));
    }
    let name = path.display().to_string();
    let file = File::open(path).map_err(|error| cannot_read(&name, error))?;
    Ok((name, Box::new(file)))
}

pub fn cannot_read(name: &str, why: impl Display) -> Failure {
    Failure::new(format_args!("cannot read {name}: {why}"))
}
