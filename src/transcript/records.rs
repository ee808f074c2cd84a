//! A stream cut into records, with no more than one in memory.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek, Write};

use memchr::{memchr, memchr_iter, memchr3};

use super::MAX_RECORD_BYTES;
use super::framing::Framing;
use super::sources::Stream;

/// A longer record waits in a temporary file until its size is known, so that one over the limit is never held.
const SPILL_BYTES: usize = 16 << 20;
/// The start of a file, by which its framing is told.
const HEAD_BYTES: u64 = 16 << 10;
const BUFFER_BYTES: usize = 64 << 10;

pub(super) struct Records {
    stream: io::Chain<Cursor<Vec<u8>>, BufReader<Stream>>,
    pub framing: Framing,
    /// A line feed, or a carriage return in a file that has only those.
    line_end: u8,
    line: usize,
    /// Whether an array has opened and not yet closed.
    in_array: bool,
    /// A fault that is reported after the last record, so that it costs none.
    fault: Option<io::Error>,
}

/// Where a record started, and whether it was within the limit and so was kept.
pub(super) struct Record {
    pub line: usize,
    pub fits: bool,
}

impl Records {
    pub fn new(mut stream: Stream, is_markdown: bool) -> Self {
        let mut head = Vec::with_capacity(HEAD_BYTES as usize);
        let fault = stream.by_ref().take(HEAD_BYTES).read_to_end(&mut head).err();
        let line_end = if !head.contains(&b'\n') && head.contains(&b'\r') { b'\r' } else { b'\n' };
        let framing = Framing::of(&head, line_end, is_markdown);
        // A small file has ended already, and needs no buffer and no further read.
        let rest = if fault.is_none() && (head.len() as u64) < HEAD_BYTES {
            BufReader::with_capacity(0, Box::new(io::empty()) as Stream)
        } else {
            BufReader::with_capacity(BUFFER_BYTES, stream)
        };
        Self { framing, stream: Cursor::new(head).chain(rest), line_end, line: 1, in_array: false, fault }
    }

    /// Appends the next record to `bytes`.
    pub fn read(&mut self, bytes: &mut Vec<u8>) -> io::Result<Option<Record>> {
        if !self.skip_separators()? {
            let unclosed = || self.in_array.then(|| io::Error::other("the array is never closed"));
            return self.fault.take().or_else(unclosed).map_or(Ok(None), Err);
        }
        let (start, line) = (bytes.len(), self.line);
        let (mut size, mut spill, mut nesting) = (0, None::<File>, Nesting::default());
        loop {
            let buffer = self.stream.fill_buf()?;
            let end = match self.framing {
                Framing::Lines => memchr(self.line_end, buffer),
                Framing::Values => nesting.end(buffer, self.line_end),
                Framing::Text => None,
            };
            let part = &buffer[..end.unwrap_or(buffer.len())];
            size += part.len();
            match &mut spill {
                _ if size > MAX_RECORD_BYTES => spill = None,
                Some(file) => file.write_all(part)?,
                None if size <= SPILL_BYTES => bytes.extend_from_slice(part),
                None => spill.insert(tempfile::tempfile()?).write_all(part)?,
            }
            self.line +=
                if self.framing == Framing::Values { memchr_iter(self.line_end, part).count() } else { 0 };
            let length = part.len();
            self.stream.consume(length);
            if length == 0 && nesting.depth > 0 {
                let cause = format!("the record that opens on line {line} is never closed");
                self.fault.get_or_insert(io::Error::other(cause));
            }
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
        // Files that were joined have a byte order mark at each joint.
        let separators: &[u8] = match self.framing {
            Framing::Lines => b" \t\r\n\xEF\xBB\xBF",
            Framing::Values => b" \t\r\n\xEF\xBB\xBF[],",
            Framing::Text => b"",
        };
        loop {
            let buffer = self.stream.fill_buf()?;
            let count = buffer.iter().take_while(|byte| separators.contains(byte)).count();
            let (has_more, is_done) = (!buffer.is_empty(), count < buffer.len() || buffer.is_empty());
            self.line += buffer[..count].iter().filter(|&&byte| byte == self.line_end).count();
            let bracket = buffer[..count].iter().rfind(|byte| b"[]".contains(byte));
            self.in_array = bracket.map_or(self.in_array, |&bracket| bracket == b'[');
            self.stream.consume(count);
            if is_done {
                return Ok(has_more);
            }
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
    fn end(&mut self, bytes: &[u8], line_end: u8) -> Option<usize> {
        let mut at = 0;
        while at < bytes.len() {
            if std::mem::take(&mut self.escaped) {
                // Whatever is escaped means nothing here.
            } else if self.in_string {
                at += memchr3(b'"', b'\\', line_end, &bytes[at..])?;
                // No string holds a line break, so a stray quote costs only its own record.
                if bytes[at] == line_end {
                    return Some(at);
                }
                (self.in_string, self.escaped) = (bytes[at] == b'\\', bytes[at] == b'\\');
            } else {
                match bytes[at] {
                    b'"' => self.in_string = true,
                    b'{' | b'[' => self.depth += 1,
                    b'}' | b']' if self.depth > 1 => self.depth -= 1,
                    b'}' | b']' => return Some(at + usize::from(self.depth == 1 || bytes[at] == b'}')),
                    byte if self.depth == 0 && (byte == b',' || byte == line_end) => return Some(at),
                    _ => {}
                }
            }
            at += 1;
        }
        None
    }
}
