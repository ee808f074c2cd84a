//! Batches to events on several threads, in the order of the batches.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, mpsc};

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

use super::ScanOptions;
use super::batches::Batches;
use super::event::Event;

/// The input that may be read ahead for each thread. It bounds the memory.
const BYTES_AHEAD: usize = 512 << 10;
/// The input that keeps a helper busy while the caller's thread decodes a batch.
const BYTES_QUEUED: usize = 256 << 10;
/// What a batch counts for beyond its bytes, so that tiny files are bounded too.
const BATCH_OVERHEAD: usize = 8 << 10;

/// The caller's thread is one of those that decode, so no core is shared by two.
pub(super) struct Decoding {
    batches: Batches,
    options: Arc<ScanOptions>,
    helpers: Option<ThreadPool>,
    /// The bytes that the helpers have yet to decode.
    queued: Arc<AtomicUsize>,
    /// The batches that were read, oldest first, and their sizes together.
    ahead: VecDeque<Ahead>,
    bytes_ahead: usize,
}

struct Ahead {
    size: usize,
    events: mpsc::Receiver<Vec<Event>>,
}

impl Decoding {
    pub fn new(batches: Batches, options: Arc<ScanOptions>) -> Result<Self, ThreadPoolBuildError> {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let helpers = if options.threads == 0 { cores() } else { options.threads } - 1;
        let helpers =
            (helpers > 0).then(|| ThreadPoolBuilder::new().num_threads(helpers).build()).transpose()?;
        Ok(Self { batches, options, helpers, queued: Arc::default(), ahead: VecDeque::new(), bytes_ahead: 0 })
    }

    fn helper_count(&self) -> usize {
        self.helpers.as_ref().map_or(0, ThreadPool::current_num_threads)
    }

    fn helpers_want_work(&self) -> bool {
        self.queued.load(Relaxed) < BYTES_QUEUED * self.helper_count()
    }

    /// Starts on one more batch, unless there is none or no room for it.
    fn read_ahead(&mut self) -> bool {
        let has_room = self.bytes_ahead < BYTES_AHEAD * (self.helper_count() + 1);
        let Some(batch) = has_room.then(|| self.batches.next()).flatten() else { return false };
        let (size, (sender, events)) = (batch.size() + BATCH_OVERHEAD, mpsc::sync_channel(1));
        let (options, queued) = (Arc::clone(&self.options), Arc::clone(&self.queued));
        let helpers = self.helpers.as_ref().filter(|_| self.helpers_want_work());
        queued.fetch_add(size, Relaxed);
        let decode = move || {
            drop(sender.send(batch.decode(&options)));
            queued.fetch_sub(size, Relaxed);
        };
        match helpers {
            Some(helpers) => helpers.spawn_fifo(decode),
            None => decode(),
        }
        self.bytes_ahead += size;
        self.ahead.push_back(Ahead { size, events });
        true
    }
}

impl Iterator for Decoding {
    type Item = Vec<Event>;

    fn next(&mut self) -> Option<Vec<Event>> {
        let events = loop {
            while self.helpers_want_work() && self.read_ahead() {}
            if let Some(events) = self.ahead.front().and_then(|oldest| oldest.events.try_recv().ok()) {
                break events;
            }
            if !self.read_ahead() {
                break self.ahead.front()?.events.recv().ok()?;
            }
        };
        self.bytes_ahead -= self.ahead.pop_front()?.size;
        Some(events)
    }
}
