//! `--watch`: the search, a try at a time.

use std::cell::RefCell;
use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use console::Term;
use puzzles::Search;
use puzzles::tiles::commands::Frame;

use crate::options::Format;
use crate::session::Session;

/// The second screen, with no cursor and no wrapping of long lines; and back again.
const ENTER: &str = "\x1b[?1049h\x1b[?25l\x1b[?7l";
const LEAVE: &str = "\x1b[?7h\x1b[?25h\x1b[?1049l";
/// How often a pause looks for Ctrl-C, and how often a terminal is redrawn at most.
const MOMENT: Duration = Duration::from_millis(15);

/// A terminal that is drawn over, and restored when this is dropped; or a pipe that gets every
/// picture in turn. Formats other than text keep standard output to themselves, so with those it
/// is standard error.
pub struct Screen<'a, 's> {
    session: Option<&'a RefCell<&'s mut Session>>,
    terminal: Option<Term>,
    pause: Duration,
    drawn: Instant,
}

impl<'a, 's> Screen<'a, 's> {
    pub fn open(session: &'a RefCell<&'s mut Session>, pause: Duration) -> io::Result<Self> {
        let session = Some(session).filter(|it| it.borrow().options.format == Format::Text);
        let terminal = match session {
            Some(_) => io::stdout().is_terminal().then(Term::stdout),
            None => io::stderr().is_terminal().then(Term::stderr),
        };
        let screen = Self {
            session,
            terminal,
            pause,
            drawn: Instant::now(),
        };
        if screen.terminal.is_some() {
            screen.write(ENTER)?;
        }
        Ok(screen)
    }

    /// Draws a frame and waits. It breaks once nobody can see the frames.
    pub fn show(&mut self, frame: &Frame, cx: &Search) -> ControlFlow<()> {
        let pause = self.pause.mul_f64(frame.duration);
        if self.terminal.is_some() && pause < MOMENT && self.drawn.elapsed() < MOMENT {
            std::thread::sleep(pause);
            return ControlFlow::Continue(());
        }
        let colour = self.session.is_some_and(|it| it.borrow().colour());
        let picture = frame.picture.clone().colour(colour).to_string();
        let text = match &self.terminal {
            None => format!("{}\n{picture}", frame.caption),
            Some(terminal) => {
                let rows = usize::from(terminal.size().0).saturating_sub(1);
                let lines: Vec<_> = picture.lines().take(rows).collect();
                format!(
                    "\x1b[H{}\x1b[K\n{}\x1b[K",
                    frame.caption,
                    lines.join("\x1b[K\n")
                )
            }
        };
        if self.write(&text).is_err() || self.session.is_some_and(|it| it.borrow().is_closed()) {
            return ControlFlow::Break(());
        }
        self.drawn = Instant::now();
        while let Some(left) = pause.checked_sub(self.drawn.elapsed())
            && cx.step(0).is_ok()
        {
            std::thread::sleep(left.min(MOMENT));
        }
        ControlFlow::Continue(())
    }

    fn write(&self, text: &str) -> io::Result<()> {
        let Some(session) = self.session else {
            return io::stderr().write_all(text.as_bytes());
        };
        let mut session = session.borrow_mut();
        session.write_all(text.as_bytes())?;
        session.flush()
    }
}

impl Drop for Screen<'_, '_> {
    fn drop(&mut self) {
        if self.terminal.is_some() {
            // A terminal that cannot be written to cannot be restored.
            let _ = self.write(LEAVE);
        }
    }
}
