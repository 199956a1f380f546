//! `--watch`: the search, a try at a time.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use console::Term;
use puzzles::tiles::{Board, Picture, Piece, Puzzle, Step, Steps};
use puzzles::{Search, Stopped};

use crate::session::Session;

/// The second screen, with no cursor and no wrapping of long lines; and back again.
const ENTER: &str = "\x1b[?1049h\x1b[?25l\x1b[?7l";
const LEAVE: &str = "\x1b[?7h\x1b[?25h\x1b[?1049l";
/// How often a pause looks for Ctrl-C, and how often a terminal is redrawn at most.
const MOMENT: Duration = Duration::from_millis(15);
/// A solution stays on the screen for this many tries.
const ADMIRE: u32 = 10;

/// Shows the search until it has `limit` solutions, and returns those. JSON keeps standard output
/// to itself, so the search is then shown on standard error.
pub fn watch(
    session: &mut Session,
    puzzle: &Puzzle,
    pause: Duration,
    limit: u64,
    cx: &Search,
) -> io::Result<Vec<Board>> {
    let on_stdout = session.wants_json().is_ok_and(|json| !json);
    let mut picture = Picture::empty(puzzle).colour(on_stdout && session.colour());
    let mut stderr = io::stderr();
    let mut screen = match on_stdout {
        true => Screen::open(session, io::stdout().is_terminal().then(Term::stdout))?,
        false => Screen::open(&mut stderr, io::stderr().is_terminal().then(Term::stderr))?,
    };
    let (mut found, mut tries, mut memory) = (Vec::new(), 0u64, cx.reservation());
    for step in Steps::new(puzzle) {
        let (status, pause) = match step {
            Step::Place {
                row,
                column,
                tile,
                turns,
            } => {
                tries += 1;
                picture.set(
                    row * puzzle.size().columns + column,
                    Some(Piece::new(tile, turns)),
                );
                (
                    format!(
                        "tile {} goes in row {}, column {}",
                        tile + 1,
                        row + 1,
                        column + 1
                    ),
                    pause,
                )
            }
            Step::TakeBack { row, column } => {
                picture.set(row * puzzle.size().columns + column, None);
                (
                    format!("taken back from row {}, column {}", row + 1, column + 1),
                    pause / 2,
                )
            }
            Step::Solved(board) => {
                // After a refusal the next pause ends the search.
                let _ = memory.grow(size_of_val(board.pieces()) + 2 * size_of::<Board>());
                found.push(board);
                if found.len() as u64 == limit {
                    break;
                }
                (format!("solution {}", found.len()), pause * ADMIRE)
            }
        };
        screen.show(&format!("Try {tries}: {status}"), &picture, pause)?;
        if wait(pause, cx).is_err() {
            break;
        }
    }
    Ok(found)
}

fn wait(pause: Duration, cx: &Search) -> Result<(), Stopped> {
    let started = Instant::now();
    cx.step(1)?;
    while let Some(left) = pause.checked_sub(started.elapsed()) {
        std::thread::sleep(left.min(MOMENT));
        cx.step(0)?;
    }
    Ok(())
}

/// A terminal that is drawn over, and restored when this is dropped; or a pipe that gets every
/// picture in turn.
struct Screen<'a> {
    out: &'a mut dyn Write,
    terminal: Option<Term>,
    drawn: Instant,
}

impl<'a> Screen<'a> {
    fn open(out: &'a mut dyn Write, terminal: Option<Term>) -> io::Result<Self> {
        if terminal.is_some() {
            write!(out, "{ENTER}")?;
        }
        Ok(Self {
            out,
            terminal,
            drawn: Instant::now(),
        })
    }

    fn show(&mut self, status: &str, picture: &Picture, pause: Duration) -> io::Result<()> {
        let frame = match &self.terminal {
            None => format!("{status}\n{picture}"),
            Some(_) if pause < MOMENT && self.drawn.elapsed() < MOMENT => return Ok(()),
            Some(terminal) => {
                let (picture, rows) = (picture.to_string(), usize::from(terminal.size().0));
                let lines: Vec<_> = picture.lines().take(rows.saturating_sub(1)).collect();
                format!("\x1b[H{status}\x1b[K\n{}", lines.join("\n"))
            }
        };
        self.drawn = Instant::now();
        self.out.write_all(frame.as_bytes())?;
        self.out.flush()
    }
}

impl Drop for Screen<'_> {
    fn drop(&mut self) {
        if self.terminal.is_some() {
            // A terminal that cannot be written to cannot be restored.
            let _ = write!(self.out, "{LEAVE}").and_then(|()| self.out.flush());
        }
    }
}
