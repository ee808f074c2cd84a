//! Files to batches of records, which any thread can turn into events.

use std::io;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use once_cell::sync::Lazy;
use regex::{Captures, Regex};

use super::event::{Event, Sink};
use super::formats::{self, Format};
use super::records::{Layout, Records};
use super::sources::{self, Source};
use super::{MAX_RECORD_BYTES, Problem, ScanOptions};

/// Large enough to pay for its trip to another thread, and small enough to stay in the cache.
const BATCH_BYTES: usize = 96 << 10;

/// Some records of one file.
pub(super) struct Batch {
    file: Arc<str>,
    format: Option<&'static Format>,
    bytes: Vec<u8>,
    /// Each record's line and bytes.
    records: Vec<(usize, Range<usize>)>,
    records_before: usize,
    /// What follows the records: faults that end the batch, and the end of the file.
    closing: Vec<Event>,
}

pub(super) struct Batches {
    sources: Box<dyn Iterator<Item = Result<Source, Problem>> + Send>,
    options: Arc<ScanOptions>,
    open: Option<OpenFile>,
}

struct OpenFile {
    source: Source,
    records: Records,
    format: Option<&'static Format>,
    records_read: usize,
    /// Whether whole batches have passed with no record that tells the format.
    has_unknown_start: bool,
}

impl Batches {
    pub fn new(paths: Vec<PathBuf>, options: Arc<ScanOptions>) -> Self {
        Self { sources: Box::new(sources::walk(paths)), options, open: None }
    }

    fn open(&self, source: Source) -> Result<OpenFile, Problem> {
        match source.open(&self.options).and_then(Records::new) {
            Ok(records) => {
                Ok(OpenFile { source, records, format: None, records_read: 0, has_unknown_start: false })
            }
            Err(cause) => Err(unreadable(&source.name, &cause)),
        }
    }
}

impl Iterator for Batches {
    type Item = Batch;

    fn next(&mut self) -> Option<Batch> {
        let file = match self.open.take() {
            Some(file) => Ok(file),
            None => self.sources.next()?.and_then(|source| self.open(source)),
        };
        Some(match file {
            Ok(mut file) => {
                let (batch, has_more) = file.read(&self.options);
                self.open = has_more.then_some(file);
                batch
            }
            Err(problem) => {
                Batch { closing: vec![Event::Problem(problem.clone())], ..Batch::new(problem.file) }
            }
        })
    }
}

impl OpenFile {
    fn read(&mut self, options: &ScanOptions) -> (Batch, bool) {
        let mut batch = Batch::new(Arc::clone(&self.source.name));
        let problem =
            |line, cause| Event::Problem(Problem { file: Arc::clone(&self.source.name), line, cause });
        let mut has_more = true;
        while has_more && batch.bytes.len() < BATCH_BYTES && batch.closing.is_empty() {
            let start = batch.bytes.len();
            match self.records.read(&mut batch.bytes) {
                Ok(Some(record)) if record.fits => {
                    batch.records.push((record.line, start..batch.bytes.len()))
                }
                Ok(Some(record)) => batch.closing.push(problem(
                    Some(record.line),
                    format!("the record is over the limit of {} MiB", MAX_RECORD_BYTES >> 20),
                )),
                end => {
                    batch
                        .closing
                        .extend(end.err().map(|cause| Event::Problem(unreadable(&batch.file, &cause))));
                    has_more = false;
                }
            }
        }
        if self.format.is_none() {
            let mut texts = batch
                .records
                .iter()
                .filter_map(|(_, range)| str::from_utf8(&batch.bytes[range.clone()]).ok());
            self.format = match self.records.layout {
                Layout::Text => texts.find_map(|text| formats::of_text(text, self.source.may_be_message)),
                _ => texts.find_map(|text| {
                    formats::of_record(text, options)
                        .or_else(|| formats::of_record(&mend_surrogates(text), options))
                }),
            };
            if let Some((line, _)) =
                batch.records.first().filter(|_| self.format.is_some() && self.has_unknown_start)
            {
                batch
                    .closing
                    .push(problem(Some(1), format!("the lines before line {line} are in no known format")));
            }
            if self.format.is_none() && !has_more && (self.has_unknown_start || !batch.records.is_empty()) {
                batch.closing.push(problem(None, why_unknown(&batch, self.records.layout, options)));
            }
            self.has_unknown_start |= !batch.records.is_empty();
        }
        (batch.format, batch.records_before) = (self.format, self.records_read);
        self.records_read += batch.records.len();
        batch.closing.extend((!has_more && self.format.is_some()).then_some(Event::EndOfFile));
        (batch, has_more)
    }
}

impl Batch {
    fn new(file: Arc<str>) -> Self {
        Self {
            file,
            format: None,
            bytes: Vec::new(),
            records: Vec::new(),
            records_before: 0,
            closing: Vec::new(),
        }
    }

    pub fn size(&self) -> usize {
        self.bytes.len()
    }

    pub fn decode(self, options: &ScanOptions) -> Vec<Event> {
        let Some(format) = self.format else { return self.closing };
        let mut sink = Sink {
            file: &self.file,
            format: format.name,
            line: 0,
            place: self.records_before,
            options,
            events: vec![Event::Bytes(self.bytes.len())],
        };
        for (line, range) in self.records {
            (sink.line, sink.place) = (line, sink.place + 1);
            match simdutf8::basic::from_utf8(&self.bytes[range]) {
                Ok(record) => read_record(format, record, &mut sink),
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

/// JavaScript cuts strings in the middle of an emoji, and writes the half that is left as an escape.
fn mend_surrogates(json: &str) -> std::borrow::Cow<'_, str> {
    static ESCAPE: Lazy<Regex> = Lazy::new(|| {
        let (high, low) = (r"\\u[dD][89abAB][[:xdigit:]]{2}", r"\\u[dD][c-fC-F][[:xdigit:]]{2}");
        Regex::new(&format!(r"\\\\|{high}{low}|({high}|{low})")).expect("the pattern is valid")
    });
    ESCAPE.replace_all(json, |escape: &Captures| escape.get(1).map_or(&escape[0], |_| "\\ufffd").to_owned())
}

fn unreadable(file: &Arc<str>, cause: &io::Error) -> Problem {
    Problem { file: Arc::clone(file), line: None, cause: format!("cannot be read: {cause}") }
}

fn why_unknown(batch: &Batch, layout: Layout, options: &ScanOptions) -> String {
    let first =
        batch.records.first().map_or(Ok(""), |(_, range)| str::from_utf8(&batch.bytes[range.clone()]));
    let hint = match first
        .map(|record| (record.contains('\0'), serde_json::from_str::<serde::de::IgnoredAny>(record)))
    {
        Err(_) | Ok((true, _)) => "it is not text in UTF-8, or in UTF-16 with a byte order mark".to_owned(),
        _ if layout == Layout::Text => {
            "it is not JSON, and a single message needs a name that ends in .md".to_owned()
        }
        Ok((_, Err(cause))) if !batch.records.is_empty() => format!("its JSON is broken: {cause}"),
        _ => format!(
            "no record has the field {:?}; name the message's field if it is another",
            formats::field(options)
        ),
    };
    format!("not in a known transcript format: {hint}")
}
