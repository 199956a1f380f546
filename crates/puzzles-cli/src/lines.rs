//! A file of any length, or a pipe, read a few lines at a time.

use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use puzzles::numbers::Vocabulary;

use crate::exit::Result;
use crate::files::{cannot_read, open};

/// The most bytes that one call reads.
const MOST_BYTES: usize = 1 << 20;

/// A line that is neither blank nor a comment.
pub struct Line {
    /// Counted from 1, with those that were left out.
    pub number: usize,
    pub text: String,
}

pub struct Lines {
    name: String,
    reader: BufReader<Box<dyn Read>>,
    read: usize,
}

impl Lines {
    /// Opens a file, or standard input for `-`: UTF-8, or UTF-16 with a byte-order mark.
    pub fn open(path: &Path) -> Result<Self> {
        let (name, bytes) = open(path)?;
        let text = DecodeReaderBytesBuilder::new().strip_bom(true).build(bytes);
        Ok(Self {
            name,
            reader: BufReader::with_capacity(
                MOST_BYTES,
                Box::new(LineFeeds {
                    text,
                    after_return: false,
                }),
            ),
            read: 0,
        })
    }

    /// Up to `count` lines. It waits only for the first, and gives none only at the end.
    pub fn take(&mut self, count: usize) -> Result<Vec<Line>> {
        let (mut lines, mut bytes, mut total) = (Vec::new(), Vec::new(), 0);
        while lines.is_empty()
            || lines.len() < count && total < MOST_BYTES && self.reader.buffer().contains(&b'\n')
        {
            bytes.clear();
            let mut bounded = self.reader.by_ref().take(8 * Vocabulary::MAX_LENGTH as u64);
            let length = bounded
                .read_until(b'\n', &mut bytes)
                .map_err(|error| cannot_read(&self.name, error))?;
            self.read += 1;
            if bounded.limit() == 0 {
                let why = format!(
                    "line {} is past the limit of {} bytes",
                    self.read,
                    Vocabulary::MAX_LENGTH
                );
                return Err(cannot_read(&self.name, why));
            }
            if length == 0 {
                break;
            }
            total += length;
            let text = String::from_utf8_lossy(&bytes);
            let text = text.split('#').next().unwrap_or_default().trim_end();
            if !text.is_empty() {
                let (number, text) = (self.read, text.to_owned());
                lines.push(Line { number, text });
            }
        }
        Ok(lines)
    }
}

/// Text with each line ending made a line feed. A lone carriage return must end a line too, or the
/// numbers of several hands would be read as one hand.
struct LineFeeds<R> {
    text: R,
    after_return: bool,
}

impl<R: Read> Read for LineFeeds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let (length, mut kept) = (self.text.read(buffer)?, 0);
            for at in 0..length {
                let byte = buffer[at];
                buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                kept += usize::from(!(self.after_return && byte == b'\n'));
                self.after_return = byte == b'\r';
            }
            if kept > 0 || length == 0 {
                return Ok(kept);
            }
        }
    }
}
