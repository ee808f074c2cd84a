//! The terminal itself, apart from standard input and output, which may be pipes.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::event::{self, DisableBracketedPaste, EnableBracketedPaste, Event};
use crossterm::style::Print;
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{execute, queue};

const DEVICE: &str = if cfg!(windows) { "CONOUT$" } else { "/dev/tty" };
/// For a terminal that does not know its size.
const USUAL_SIZE: (usize, usize) = (80, 24);
const SIGNAL_DELAY: Duration = Duration::from_millis(100);

/// The terminal in raw mode on its alternate screen. Dropping it restores both.
pub(super) struct Terminal {
    device: BufWriter<File>,
    /// Set by a signal that would otherwise end the process with the terminal still raw.
    is_stopped: Arc<AtomicBool>,
}

impl Terminal {
    pub fn open() -> io::Result<Self> {
        let device = BufWriter::new(File::options().write(true).open(DEVICE)?);
        let mut opened = Self { device, is_stopped: Arc::default() };
        for &signal in signal_hook::consts::TERM_SIGNALS {
            signal_hook::flag::register(signal, Arc::clone(&opened.is_stopped))?;
        }
        terminal::enable_raw_mode()?;
        // The first poll starts listening, so that a resize during the first drawing is not missed.
        event::poll(Duration::ZERO)?;
        execute!(opened.device, EnterAlternateScreen, EnableBracketedPaste, Hide)?;
        Ok(opened)
    }

    /// The next event, or `None` once the process is told to stop.
    pub fn event(&self) -> io::Result<Option<Event>> {
        while !self.is_stopped.load(Ordering::Relaxed) {
            if event::poll(SIGNAL_DELAY)? {
                return event::read().map(Some);
            }
        }
        Ok(None)
    }

    pub fn size(&self) -> io::Result<(usize, usize)> {
        Ok(match terminal::size()? {
            (0, _) | (_, 0) => USUAL_SIZE,
            (columns, rows) => (columns.into(), rows.into()),
        })
    }

    pub fn draw(&mut self, lines: &[String]) -> io::Result<()> {
        let has_color = anstream::AutoStream::choice(self.device.get_ref()) != anstream::ColorChoice::Never;
        for (line, row) in lines.iter().zip(0..) {
            let line = if has_color { line } else { &anstream::adapter::strip_str(line).to_string() };
            queue!(self.device, MoveTo(0, row), Clear(ClearType::CurrentLine), Print(line))?;
        }
        self.device.flush()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = execute!(self.device, Show, DisableBracketedPaste, LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}
