//! Files to batches of records.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use super::batch::Batch;
use super::detection::Detection;
use super::event::Event;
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
    detection: Detection,
    records_read: usize,
}

impl Batches {
    pub fn new(paths: Vec<PathBuf>, options: Arc<ScanOptions>) -> Self {
        Self { sources: Box::new(sources::walk(paths)), options, open: None }
    }

    fn open(&self, source: Source) -> Result<OpenFile, Problem> {
        let stream = source.open(&self.options).map_err(|cause| unreadable(&source.name, "", &cause))?;
        let records = Records::new(stream, source.is_markdown);
        let detection = Detection::new(records.framing, source.may_be_message);
        Ok(OpenFile { source, records, detection, records_read: 0 })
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
        let mut has_more = true;
        while has_more && batch.bytes.len() < BATCH_BYTES && batch.closing.is_empty() {
            let start = batch.bytes.len();
            match self.records.read(&mut batch.bytes) {
                Ok(Some(record)) if record.fits => {
                    batch.records.push((record.line, start..batch.bytes.len()))
                }
                Ok(Some(record)) => batch.report(
                    Some(record.line),
                    format!("the record is over the limit of {} MiB", MAX_RECORD_BYTES >> 20),
                ),
                end => {
                    let extent = if self.records_read + batch.records.len() > 0 { " to its end" } else { "" };
                    batch.closing.extend(
                        end.err().map(|cause| Event::Problem(unreadable(&batch.file, extent, &cause))),
                    );
                    has_more = false;
                }
            }
        }
        batch.records_before = self.records_read;
        self.records_read += batch.records.len();
        if has_more {
            self.detection.settle(&mut batch, options);
        } else {
            batch.last = Some(self.detection);
        }
        (batch, has_more)
    }
}

fn unreadable(file: &Arc<str>, extent: &str, cause: &io::Error) -> Problem {
    Problem { file: Arc::clone(file), line: None, cause: format!("cannot be read{extent}: {cause}") }
}
