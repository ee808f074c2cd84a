//! The terminal itself, apart from standard input and output, which may be pipes.

use std::fs::File;
use std::io::{self, BufWriter, Write};

use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::event::{DisableBracketedPaste, EnableBracketedPaste};
use crossterm::style::Print;
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{execute, queue};

const DEVICE: &str = if cfg!(windows) { "CONOUT$" } else { "/dev/tty" };
/// For a terminal that does not know its size.
const USUAL_SIZE: (usize, usize) = (80, 24);

/// The terminal in raw mode on its alternate screen. Dropping it restores both.
pub(super) struct Terminal(BufWriter<File>);

impl Terminal {
    pub fn open() -> io::Result<Self> {
        let mut device = Self(BufWriter::new(File::options().write(true).open(DEVICE)?));
        terminal::enable_raw_mode()?;
        // The first poll starts listening, so that a resize during the first drawing is not missed.
        crossterm::event::poll(std::time::Duration::ZERO)?;
        execute!(device.0, EnterAlternateScreen, EnableBracketedPaste, Hide)?;
        Ok(device)
    }

    pub fn size(&self) -> io::Result<(usize, usize)> {
        Ok(match terminal::size()? {
            (0, _) | (_, 0) => USUAL_SIZE,
            (columns, rows) => (columns.into(), rows.into()),
        })
    }

    pub fn draw(&mut self, lines: &[String]) -> io::Result<()> {
        for (line, row) in lines.iter().zip(0..) {
            queue!(self.0, MoveTo(0, row), Clear(ClearType::CurrentLine), Print(line))?;
        }
        self.0.flush()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = execute!(self.0, Show, DisableBracketedPaste, LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}
