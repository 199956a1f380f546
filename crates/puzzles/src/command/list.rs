//! Writing a list of results while it is still being found.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::Serialize;

/// Writes a JSON document whose first field is a list, one item at a time, so that a long listing
/// takes no memory. The fields that only the end of the search tells come after the list.
///
/// ```
/// use puzzles::End;
/// use puzzles::command::JsonList;
///
/// let (mut out, mut list) = (Vec::new(), JsonList::new("inputs"));
/// list.push(&mut out, &"59")?;
/// list.finish(&mut out, &End::Exhaustive)?;
/// assert_eq!(out, b"{\"inputs\":[\"59\"],\"search\":\"exhaustive\"}\n");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct JsonList {
    field: &'static str,
    is_open: bool,
}

impl JsonList {
    /// A list under the name `field`. Nothing is written until the first item or the end, so
    /// input that is refused leaves no half of a document.
    pub fn new(field: &'static str) -> Self {
        Self {
            field,
            is_open: false,
        }
    }

    /// Writes the next item.
    pub fn push(&mut self, out: &mut impl Write, item: &impl Serialize) -> io::Result<()> {
        if self.is_open {
            out.write_all(b",")?;
        } else {
            self.open(out)?;
        }
        Ok(serde_json::to_writer(out, item)?)
    }

    /// Ends the list, and the document with the fields of the object `rest`.
    pub fn finish(mut self, out: &mut impl Write, rest: &impl Serialize) -> io::Result<()> {
        if !self.is_open {
            self.open(out)?;
        }
        match serde_json::to_string(rest)?.strip_prefix('{') {
            Some("}") => writeln!(out, "]}}"),
            Some(fields) => writeln!(out, "],{fields}"),
            None => Err(io::Error::other("the rest of a document must be an object")),
        }
    }

    fn open(&mut self, out: &mut impl Write) -> io::Result<()> {
        self.is_open = true;
        write!(out, "{{\"{}\":[", self.field)
    }
}

/// `text` for a cell of CSV. A spreadsheet would run a cell that starts like a formula, so such
/// text gets an apostrophe in front.
pub(crate) fn csv_text(text: &str) -> Cow<'_, str> {
    if text.starts_with(['=', '+', '-', '@', '\t', '\r']) {
        Cow::Owned(format!("'{text}"))
    } else {
        Cow::Borrowed(text)
    }
}
