//! Transcripts in, a row for each message that asks out.
//!
//! ```
//! use askmark::transcript::{ScanOptions, scan};
//!
//! let mut rows = scan(["examples/transcripts"], ScanOptions::default())?;
//! let first = rows.next().expect("an example asks something")?;
//! println!("{}: {}", first.file, first.questions[0].question.prompt);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod batch;
mod batches;
mod branches;
mod content;
mod copies;
mod decoding;
mod detection;
mod event;
mod formats;
mod framing;
mod live;
mod pairing;
mod queue;
mod records;
mod replay;
mod row;
mod sources;

use std::path::PathBuf;
use std::sync::Arc;

use crate::{Error, ParseOptions};
use batches::Batches;
use decoding::Decoding;
use pairing::Pairing;
pub use row::{Asked, Problem, Row, Totals};
#[cfg(feature = "cli")]
pub(crate) use sources::total_size;

/// The largest record: a line of JSON Lines, an element of an array, or a whole document.
const MAX_RECORD_BYTES: usize = 256 << 20;

/// How to scan.
#[derive(Clone, Default)]
pub struct ScanOptions {
    /// How to parse each message.
    pub parse: ParseOptions,
    /// The field that holds the message in lines or arrays of plain records. The default is `text`.
    pub field: Option<String>,
    /// The threads to use. The default, 0, is one for each core.
    pub threads: usize,
    /// Called with the size of each piece that is read from a file.
    pub progress: Option<Arc<dyn Fn(usize) + Send + Sync>>,
}

/// The rows of some transcripts, read as they are needed, in the same order with any number of threads.
/// A [`Problem`] costs only its own line or file, and the rows go on after it.
pub struct Scan {
    decoding: Decoding,
    pairing: Pairing,
}

/// Scans files and folders. `-` is standard input.
///
/// # Errors
///
/// If a path does not exist.
pub fn scan(
    paths: impl IntoIterator<Item = impl Into<PathBuf>>,
    options: ScanOptions,
) -> Result<Scan, Error> {
    let paths: Vec<PathBuf> = paths.into_iter().map(Into::into).collect();
    for path in paths.iter().filter(|path| !sources::is_stdin(path)) {
        path.metadata().map_err(|cause| Error::new(format!("cannot read {}: {cause}", path.display())))?;
    }
    let options = Arc::new(options);
    let decoding = Decoding::new(Batches::new(paths, Arc::clone(&options)), options)
        .map_err(|cause| Error::new(format!("cannot start threads: {cause}")))?;
    Ok(Scan { decoding, pairing: Pairing::default() })
}

impl Scan {
    /// What has been read so far.
    pub fn totals(&self) -> &Totals {
        &self.pairing.totals
    }
}

impl Iterator for Scan {
    type Item = Result<Row, Problem>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.pairing.ready.is_empty() {
            self.decoding.next()?.into_iter().for_each(|event| self.pairing.take(event));
        }
        self.pairing.ready.pop_front()
    }
}
