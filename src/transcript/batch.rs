//! A batch of records, which any thread can turn into events.

use std::ops::Range;
use std::sync::Arc;

use super::detection::Detection;
use super::event::{Event, Sink};
use super::formats::{self, Format};
use super::{Problem, ScanOptions};
use crate::text::mend_surrogates;

/// A log in another format shows in its short records, so a long one is not read twice.
const PROBED_BYTES: usize = 1024;

/// Some records of one file.
pub(super) struct Batch {
    pub file: Arc<str>,
    pub format: Option<&'static Format>,
    pub bytes: Vec<u8>,
    /// Each record's line and bytes.
    pub records: Vec<(usize, Range<usize>)>,
    pub records_before: usize,
    /// What follows the records: faults that end the batch, and the end of the file.
    pub closing: Vec<Event>,
    /// A file's last batch settles its own format, so that small files are told apart on every thread.
    pub last: Option<Detection>,
}

impl Batch {
    pub fn new(file: Arc<str>) -> Self {
        Self {
            file,
            format: None,
            bytes: Vec::new(),
            records: Vec::new(),
            records_before: 0,
            closing: Vec::new(),
            last: None,
        }
    }

    pub fn size(&self) -> usize {
        self.bytes.len()
    }

    /// Adds a problem that follows the records.
    pub fn report(&mut self, line: Option<usize>, cause: String) {
        self.closing.push(Event::Problem(Problem { file: Arc::clone(&self.file), line, cause }));
    }

    pub fn decode(mut self, options: &ScanOptions) -> Vec<Event> {
        if let Some(detection) = self.last {
            detection.finish(&mut self, options);
        }
        let Some(format) = self.format else { return self.closing };
        let mut sink = Sink {
            file: &self.file,
            format: format.name,
            line: 0,
            place: self.records_before,
            options,
            events: vec![Event::Bytes(self.bytes.len())],
        };
        let mut is_mixed = false;
        for (line, range) in self.records {
            (sink.line, sink.place) = (line, sink.place + 1);
            match simdutf8::basic::from_utf8(&self.bytes[range]) {
                Ok(record) => {
                    let known = sink.events.len();
                    read_record(format, record, &mut sink);
                    is_mixed = is_mixed
                        || (sink.events.len() == known && report_stranger(format, record, &mut sink));
                }
                Err(_) => sink.problem("the record is not UTF-8"),
            }
        }
        sink.events.extend(self.closing);
        sink.events
    }
}

fn read_record(format: &Format, record: &str, sink: &mut Sink) {
    let mut attempt = |record: &str| {
        let kept = sink.events.len();
        (format.read)(record, sink).inspect_err(|_| sink.events.truncate(kept))
    };
    match attempt(record).or_else(|_| attempt(&mend_surrogates(record))) {
        Err(_) if record.starts_with("//") => {}
        Err(cause) if cause.is_eof() => sink.problem("the record is cut short"),
        Err(cause) => {
            sink.problem(&format!("the record cannot be read as {}: {:.160}", format.name, cause.to_string()))
        }
        Ok(()) => {}
    }
}

/// Reports a record that meant nothing in its file's `format` and does in another, and returns whether it did.
fn report_stranger(format: &Format, record: &str, sink: &mut Sink) -> bool {
    let own = (record.len() <= PROBED_BYTES).then(|| formats::of_record(record, sink.options)).flatten();
    let Some(own) = own.filter(|own| own.name != format.name) else { return false };
    let (own, files) = (own.name, format.name);
    sink.problem(&format!(
        "{own} records in a {files} file are not read; scan each format as a file of its own"
    ));
    true
}
