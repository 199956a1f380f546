//! Standard output, which a reader may close early.

use std::io::{self, Write};

use anstream::AutoStream;

/// Standard output, on which a closed pipe is no error: what is written after it is dropped, and
/// the command goes on to the exit code that it earns.
pub struct Stdout {
    stream: Box<dyn Write + Send>,
    pub is_closed: bool,
}

impl Stdout {
    pub fn new(colour: bool) -> Self {
        let stream: Box<dyn Write + Send> = if colour {
            Box::new(AutoStream::always(io::stdout()))
        } else {
            Box::new(io::stdout())
        };
        Self {
            stream,
            is_closed: false,
        }
    }

    fn unless_closed(
        &mut self,
        act: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        if self.is_closed {
            return Ok(());
        }
        match act(&mut self.stream) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                self.is_closed = true;
                Ok(())
            }
            result => result,
        }
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.unless_closed(|stream| stream.write_all(bytes))?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.unless_closed(|stream| stream.flush())
    }
}
