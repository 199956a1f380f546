//! Writing a file that the user named, so that none is left half done and nothing else is lost.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use same_file::Handle;

use crate::exit::{Failure, Result};

/// Where an OUT of the command line leads. `Session::output` makes one.
#[derive(Debug, PartialEq)]
pub enum Output {
    /// `-`, or any other name for the file that standard output goes to.
    Stdout,
    /// A device, a pipe or an open descriptor, which replacing would remove or empty.
    Stream(PathBuf),
    /// An ordinary file, by its real name, so that a link to it is kept.
    File(PathBuf),
}

impl Output {
    /// Refuses a path that is one of `inputs`, or that lies in a folder that does not exist.
    pub fn new(path: &Path, inputs: &[PathBuf]) -> Result<Self> {
        if path == Path::new("-") {
            return Ok(Self::Stdout);
        }
        if let Some(file) = ordinary_file(path) {
            if inputs
                .iter()
                .any(|input| ordinary_file(input).as_ref() == Some(&file))
            {
                return Err(cannot_write(
                    path,
                    "it is an input of this command; give another name",
                ));
            } else if Handle::stdout().is_ok_and(|stdout| stdout == file) {
                return Ok(Self::Stdout);
            }
        }
        let is_descriptor = ["/dev/stderr", "/dev/fd", "/proc"]
            .iter()
            .any(|it| path.starts_with(it));
        match path.metadata() {
            Ok(found) if found.is_dir() => Err(cannot_write(path, "it is a folder")),
            Ok(_) if path == Path::new("/dev/stdout") => Ok(Self::Stdout),
            Ok(found) if is_descriptor || !found.is_file() => Ok(Self::Stream(path.into())),
            _ => real_name(path)
                .map(Self::File)
                .map_err(|error| cannot_write(path, error)),
        }
    }

    /// After an error, a crash or a power cut, a file holds either all of `contents` or what it
    /// held before.
    pub fn write(&self, contents: &[u8], stdout: &mut impl Write) -> Result<()> {
        let (path, written) = match self {
            Self::Stdout => return Ok(stdout.write_all(contents)?),
            Self::Stream(path) => {
                let stream = File::options().append(true).open(path);
                (
                    path,
                    stream.and_then(|mut stream| stream.write_all(contents)),
                )
            }
            Self::File(path) => (path, replace(path, contents)),
        };
        written.map_err(|error| cannot_write(path, error))
    }
}

fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(contents)?;
    file.commit()
}

/// The identity of the ordinary file at `path`, or behind standard input for `-`.
fn ordinary_file(path: &Path) -> Option<Handle> {
    if path == Path::new("-") {
        return Handle::stdin().ok();
    }
    // Opening a named pipe would wait for its other end.
    path.is_file().then(|| Handle::from_path(path).ok())?
}

/// The path without links, of a file that may not exist yet.
fn real_name(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize().or_else(|error| {
        let path = std::path::absolute(path)?;
        let (folder, name) = path.parent().zip(path.file_name()).ok_or(error)?;
        Ok(folder.canonicalize()?.join(name))
    })
}

pub fn cannot_write(path: &Path, why: impl std::fmt::Display) -> Failure {
    Failure::new(format_args!("cannot write {}: {why}", path.display()))
}
