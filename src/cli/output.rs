//! Standard output, and the styles of what is drawn on a terminal.

use std::io::{self, BufWriter, Write};

use anstyle::{AnsiColor, Style};
use anyhow::Result;
use serde::Serialize;

use crate::text::{is_unsafe, safe_block, safe_line, width};

pub(super) const BOLD: Style = Style::new().bold();
pub(super) const DIM: Style = Style::new().dimmed();
pub(super) const KEY: Style = AnsiColor::Cyan.on_default().bold();
pub(super) const GOOD: Style = AnsiColor::Green.on_default();
pub(super) const WARNING: Style = AnsiColor::Yellow.on_default();

const BUFFER_BYTES: usize = 64 << 10;
/// Longer lines are hard to read, however wide the terminal is.
const WIDEST: usize = 100;

/// Standard output for data.
pub(super) fn data() -> impl Write {
    BufWriter::with_capacity(BUFFER_BYTES, io::stdout().lock())
}

/// Writes text with styles, which are dropped where they would not be drawn.
pub(super) fn print_styled(text: &str) -> Result<()> {
    // Left to drop them itself, the stream would make a system call for each line.
    let is_plain = anstream::AutoStream::choice(&io::stdout()) == anstream::ColorChoice::Never;
    let text = if is_plain { &anstream::adapter::strip_str(text).to_string() } else { text };
    Ok(anstream::stdout().lock().write_all(text.as_bytes())?)
}

/// Prints a message's words: as they are to a program, and as safe text to a terminal.
pub(super) fn print_text(text: &str) -> Result<()> {
    let text = if io::IsTerminal::is_terminal(&io::stdout()) { safe_block(text) } else { text.into() };
    Ok(writeln!(io::stdout(), "{text}")?)
}

/// Writes one line of JSON. It escapes what JSON allows raw and a terminal would obey.
pub(super) fn write_json(out: &mut impl Write, value: &impl Serialize, line: &mut Vec<u8>) -> Result<()> {
    line.clear();
    serde_json::to_writer(&mut *line, value)?;
    line.push(b'\n');
    let mut written = 0;
    for at in memchr::memchr3_iter(0x7F, 0xC2, 0xE2, line) {
        let opening = line[at..line.len().min(at + 3)].utf8_chunks().next();
        if let Some(c) = opening.and_then(|chunk| chunk.valid().chars().next()).filter(|&c| is_unsafe(c)) {
            out.write_all(&line[written..at])?;
            write!(out, "\\u{:04x}", u32::from(c))?;
            written = at + c.len_utf8();
        }
    }
    Ok(out.write_all(&line[written..])?)
}

pub(super) fn print_json(value: &impl Serialize) -> Result<()> {
    write_json(&mut io::stdout().lock(), value, &mut Vec::new())
}

pub(super) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.chain().any(|cause| {
        cause.downcast_ref::<io::Error>().is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
    })
}

/// The columns to wrap at.
pub(super) fn columns() -> usize {
    let is_terminal = io::IsTerminal::is_terminal(&io::stdout());
    is_terminal
        .then(crossterm::terminal::size)
        .and_then(Result::ok)
        .filter(|size| size.0 > 0)
        .map_or(WIDEST, |size| WIDEST.min(size.0.into()))
}

/// One line of a message as safe rows that fit `columns`, with `lead` before the first.
pub(super) fn styled_rows(lead: &str, style: Style, line: &str, columns: usize) -> Vec<String> {
    let (lead, margin) = (safe_line(lead), " ".repeat(width(lead)));
    let options = textwrap::Options::new(columns.saturating_sub(margin.len()).max(2));
    let line = safe_line(line);
    let rows = textwrap::wrap(&line, options.wrap_algorithm(textwrap::WrapAlgorithm::FirstFit))
        .into_iter()
        .enumerate();
    rows.map(|(index, row)| {
        format!("{KEY}{}{KEY:#}{style}{row}{style:#}", if index == 0 { &*lead } else { &margin })
    })
    .collect()
}
