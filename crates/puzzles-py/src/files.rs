//! The files that a user names with a path.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use encoding_rs_io::DecodeReaderBytesBuilder;
use pyo3::prelude::*;

use crate::convert::value_error;

/// The text of a file that is UTF-8, or UTF-16 with a byte-order mark.
#[pyfunction]
pub fn read_text(path: PathBuf) -> PyResult<String> {
    io::read_to_string(open(&path)?).map_err(|error| match error.kind() {
        io::ErrorKind::InvalidData => value_error(naming(&path, &error)),
        _ => naming(&path, &error).into(),
    })
}

/// A stream of that text.
pub fn open(path: &Path) -> io::Result<impl Read + Send + use<>> {
    let file = File::open(path).map_err(|error| naming(path, &error))?;
    Ok(DecodeReaderBytesBuilder::new().strip_bom(true).build(file))
}

/// The text of a checkpoint, or `None` for a fresh start.
pub fn read_checkpoint(path: &Path) -> PyResult<Option<String>> {
    path.try_exists()?
        .then(|| read_text(path.into()))
        .transpose()
}

/// Replaces a checkpoint, so that a crash leaves either the old one or the new one.
pub fn save_checkpoint(path: &Path, state: impl std::fmt::Display) -> io::Result<()> {
    let save = || {
        let mut file = AtomicWriteFile::open(path.canonicalize().unwrap_or_else(|_| path.into()))?;
        file.write_all(format!("{state}\n").as_bytes())?;
        file.commit()
    };
    save().map_err(|error| naming(path, &error))
}

fn naming(path: &Path, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("{}: {error}", path.display()))
}
