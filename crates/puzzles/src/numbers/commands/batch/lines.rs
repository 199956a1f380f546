//! A file of any length, or a pipe, read a line at a time.

use std::io::{self, BufRead, BufReader, ErrorKind, Read};

use memchr::memchr2;

/// The most bytes of a line that are read. The rest of a longer one is passed over.
pub(super) const MAX_LINE: usize = 64_000_000;

const BUFFER: usize = 1 << 20;

/// Lines that end with a line feed, a carriage return or both. A lone carriage return must end a
/// line too, or the numbers of several hands would be read as one hand.
pub(super) struct Lines<R> {
    input: BufReader<R>,
    /// How many lines have been read.
    count: usize,
    /// The last line ended with a carriage return, which a line feed may yet follow.
    is_after_return: bool,
    /// The last line was cut at [`MAX_LINE`].
    is_cut: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(input: R) -> Self {
        Self {
            input: BufReader::with_capacity(BUFFER, input),
            count: 0,
            is_after_return: false,
            is_cut: false,
        }
    }

    /// The number of the last line that was read, from 1.
    pub fn number(&self) -> usize {
        self.count
    }

    /// What can be read without waiting.
    pub fn arrived(&self) -> &[u8] {
        match self.input.buffer() {
            [b'\n', rest @ ..] if self.is_after_return => rest,
            all => all,
        }
    }

    /// Whether a whole line can be read without waiting.
    pub fn has_line(&self) -> bool {
        !self.is_cut && memchr2(b'\n', b'\r', self.arrived()).is_some()
    }

    /// The next line without its ending. It is longer than [`MAX_LINE`] if it was cut.
    pub fn next(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        loop {
            let bytes = match self.input.fill_buf() {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Ok([]) if line.is_empty() => return Ok(None),
                Ok([]) => break,
                filled => filled?,
            };
            if std::mem::take(&mut self.is_after_return) && bytes[0] == b'\n' {
                self.input.consume(1);
                continue;
            }
            let end = memchr2(b'\n', b'\r', bytes);
            if !self.is_cut {
                line.extend_from_slice(&bytes[..end.unwrap_or(bytes.len())]);
            }
            self.is_after_return = end.is_some_and(|end| bytes[end] == b'\r');
            let length = end.map_or(bytes.len(), |end| end + 1);
            self.input.consume(length);
            if end.is_some() && !std::mem::take(&mut self.is_cut) {
                break;
            }
            if line.len() > MAX_LINE {
                self.is_cut = true;
                break;
            }
        }
        self.count += 1;
        Ok(Some(line))
    }
}
