//! A stream cut into records, with no more than one in memory.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek, Write};

use memchr::{memchr, memchr_iter, memchr2};

use super::MAX_RECORD_BYTES;
use super::sources::Stream;

/// A longer record waits in a temporary file until its size is known, so that one over the limit is never held.
const SPILL_BYTES: usize = 16 << 20;
/// The start of a file, by which its layout is told.
const HEAD_BYTES: u64 = 16 << 10;

pub(super) struct Records {
    stream: io::Chain<Cursor<Vec<u8>>, BufReader<Box<dyn Read + Send>>>,
    pub layout: Layout,
    line: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    /// JSON Lines.
    Lines,
    /// The elements of an array, or documents that span lines.
    Values,
    /// Not JSON.
    Text,
}

/// Where a record started, and whether it was within the limit and so was kept.
pub(super) struct Record {
    pub line: usize,
    pub fits: bool,
}

impl Records {
    pub fn new(mut stream: Stream) -> io::Result<Self> {
        let mut head = Vec::with_capacity(HEAD_BYTES as usize);
        stream.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
        Ok(Self { layout: Layout::of(&head), stream: Cursor::new(head).chain(stream), line: 1 })
    }

    /// Appends the next record to `bytes`.
    pub fn read(&mut self, bytes: &mut Vec<u8>) -> io::Result<Option<Record>> {
        if !self.skip_separators()? {
            return Ok(None);
        }
        let (start, line) = (bytes.len(), self.line);
        let (mut size, mut spill, mut nesting) = (0, None::<File>, Nesting::default());
        loop {
            let buffer = self.stream.fill_buf()?;
            let end = match self.layout {
                Layout::Lines => memchr(b'\n', buffer),
                Layout::Values => nesting.end(buffer),
                Layout::Text => None,
            };
            let part = &buffer[..end.unwrap_or(buffer.len())];
            size += part.len();
            match &mut spill {
                _ if size > MAX_RECORD_BYTES => spill = None,
                Some(file) => file.write_all(part)?,
                None if size <= SPILL_BYTES => bytes.extend_from_slice(part),
                None => spill.insert(tempfile::tempfile()?).write_all(part)?,
            }
            self.line += if self.layout == Layout::Values { memchr_iter(b'\n', part).count() } else { 0 };
            let length = part.len();
            self.stream.consume(length);
            if end.is_some() || length == 0 {
                break;
            }
        }
        if let Some(mut file) = spill {
            file.rewind()?;
            file.read_to_end(bytes)?;
        }
        let fits = size <= MAX_RECORD_BYTES;
        bytes.truncate(if fits { bytes.len() } else { start });
        Ok(Some(Record { line, fits }))
    }

    /// Returns whether anything follows them.
    fn skip_separators(&mut self) -> io::Result<bool> {
        let separators: &[u8] = match self.layout {
            Layout::Lines => b" \t\r\n",
            Layout::Values => b" \t\r\n[],",
            Layout::Text => b"",
        };
        loop {
            let buffer = self.stream.fill_buf()?;
            let count = buffer.iter().take_while(|byte| separators.contains(byte)).count();
            let (has_more, is_done) = (!buffer.is_empty(), count < buffer.len() || buffer.is_empty());
            self.line += buffer[..count].iter().filter(|&&byte| byte == b'\n').count();
            self.stream.consume(count);
            if is_done {
                return Ok(has_more);
            }
        }
    }
}

impl Layout {
    fn of(head: &[u8]) -> Self {
        let mut lines = head
            .trim_ascii_start()
            .split(|&byte| byte == b'\n')
            .filter(|line| !line.starts_with(b"//") && !line.trim_ascii().is_empty());
        let (first, second) = (lines.next().unwrap_or(b"").trim_ascii_end(), lines.next().unwrap_or(b""));
        let is_object = |line: &[u8]| line.starts_with(b"{\"");
        match first {
            [] => Self::Lines,
            [b'[', rest @ ..]
                if matches!(rest.trim_ascii_start(), [] | [b'{' | b']', ..]) && !is_object(second) =>
            {
                Self::Values
            }
            [b'[', b'{', ..] | [b'['] => Self::Values,
            [b'{', ..]
                if !first.ends_with(b"}")
                    && (first == b"{" || second.starts_with(b" ") || second.starts_with(b"\t")) =>
            {
                Self::Values
            }
            [b'{', ..] => Self::Lines,
            // The first line may have lost its start. A code fence is the start of a message.
            _ if is_object(second) && !first.starts_with(b"```") && !first.ends_with(b":") => Self::Lines,
            _ => Self::Text,
        }
    }
}

/// How deep into one JSON value the reader is.
#[derive(Default)]
struct Nesting {
    depth: usize,
    in_string: bool,
    escaped: bool,
}

impl Nesting {
    /// Where the value ends in this next piece of it.
    fn end(&mut self, bytes: &[u8]) -> Option<usize> {
        let mut at = 0;
        while at < bytes.len() {
            if std::mem::take(&mut self.escaped) {
                // Whatever is escaped means nothing here.
            } else if self.in_string {
                at += memchr2(b'"', b'\\', &bytes[at..])?;
                (self.in_string, self.escaped) = (bytes[at] == b'\\', bytes[at] == b'\\');
            } else {
                match bytes[at] {
                    b'"' => self.in_string = true,
                    b'{' | b'[' => self.depth += 1,
                    b'}' | b']' if self.depth > 1 => self.depth -= 1,
                    b'}' | b']' => return Some(at + usize::from(self.depth == 1 || bytes[at] == b'}')),
                    b',' | b'\n' if self.depth == 0 => return Some(at),
                    _ => {}
                }
            }
            at += 1;
        }
        None
    }
}
