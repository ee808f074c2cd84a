//! Files to batches of records.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use super::batch::{Batch, mend_surrogates};
use super::event::Event;
use super::formats::{self, Format};
use super::layout::Layout;
use super::records::Records;
use super::sources::{self, Source};
use super::{MAX_RECORD_BYTES, Problem, ScanOptions};

/// Large enough to pay for its trip to another thread, and small enough to stay in the cache.
const BATCH_BYTES: usize = 96 << 10;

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
        let stream = source.open(&self.options).map_err(|cause| unreadable(&source.name, "", &cause))?;
        let records = Records::new(stream, source.is_markdown);
        Ok(OpenFile { source, records, format: None, records_read: 0, has_unknown_start: false })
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
                    let extent = if self.records_read + batch.records.len() > 0 { " to its end" } else { "" };
                    batch.closing.extend(
                        end.err().map(|cause| Event::Problem(unreadable(&batch.file, extent, &cause))),
                    );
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

fn unreadable(file: &Arc<str>, extent: &str, cause: &io::Error) -> Problem {
    Problem { file: Arc::clone(file), line: None, cause: format!("cannot be read{extent}: {cause}") }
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
