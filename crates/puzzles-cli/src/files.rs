//! Reading users' files, pointing into them, and writing files so that none is left half done.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use puzzles::text::{Located, printable};

use crate::exit::{Failure, Result};

/// The largest file that is read whole, in bytes.
const MAX_FILE: u64 = 256_000_000;

/// The most bytes that a message shows of a place, and of its line on either side.
const SHOWN: usize = 1000;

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
    pub fn read(path: &Path) -> Result<Self> {
        let (name, file) = open(path)?;
        let mut bytes = Vec::new();
        let length = file.take(MAX_FILE + 1).read_to_end(&mut bytes);
        if length.map_err(|error| cannot_read(&name, error))? as u64 > MAX_FILE {
            let why = format!(
                "it is past the limit of {} MB for a file",
                MAX_FILE / 1_000_000
            );
            return Err(cannot_read(&name, why));
        }
        let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
        let source = Self {
            name,
            text: text.into_owned(),
        };
        // Two labels that differ only in bytes that were replaced would become one.
        match malformed
            .then(|| source.text.find(char::REPLACEMENT_CHARACTER))
            .flatten()
        {
            Some(at) => {
                let cause = "this is not UTF-8 text; save the file as UTF-8";
                Err(source.blame(&Located::at(cause, &source.text, at..at + 1)))
            }
            None => Ok(source),
        }
    }

    /// The failure for an error in this text, which shows the line.
    pub fn blame(&self, error: &Located<impl Display>) -> Failure {
        let name = printable(&self.name);
        let (Some(span), Some(line)) = (error.span(), error.line()) else {
            return Failure::new(format_args!("{name}: {}", error.kind()));
        };
        let start = self.text[..span.start].rfind('\n').map_or(0, |end| end + 1);
        let whole = self.text[start..].lines().next().unwrap_or_default();
        let from = (span.start - start).min(whole.len());
        let to = (span.end - start).clamp(from, whole.len());
        // A line may be as long as the file, and only its part around the place is shown.
        let to = whole.floor_char_boundary(to.min(from + SHOWN));
        let first = whole.ceil_char_boundary(from.saturating_sub(SHOWN));
        let last = whole.floor_char_boundary(to + SHOWN);
        let [before, marked, after] = [&whole[first..from], &whole[from..to], &whole[to..last]]
            .map(|part| printable(&part.replace('\t', " ")).into_owned());
        let mark = AnnotationKind::Primary.span(before.len()..before.len() + marked.len());
        let snippet = Snippet::source(before + &marked + &after)
            .line_start(line)
            .path(name);
        let title = error.kind().to_string();
        let title: Vec<_> = title.lines().map(printable).collect();
        let report = Level::ERROR
            .primary_title(title.join("\n"))
            .element(snippet.annotation(mark));
        Failure::Input(Renderer::plain().render(&[report]))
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

/// Replaces the file at `path`. After an error, a crash or a power cut it holds either all of
/// `contents` or what it held before.
pub fn write_atomically(path: &Path, contents: &[u8]) -> Result<()> {
    replace(path, contents)
        .map_err(|error| Failure::new(format_args!("cannot write {}: {error}", path.display())))
}

fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    // Renaming over a device or a pipe, such as /dev/stdout, would remove it.
    if path.metadata().is_ok_and(|found| !found.is_file()) {
        return std::fs::write(path, contents);
    }
    // A link is kept, and the file that it names is replaced.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    let mut draft = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    if let Ok(old) = path.metadata() {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.write_all(contents)?;
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    Ok(())
}
