//! Knowing a message again, in a resumed or forked session.

use std::collections::{HashMap, HashSet};

use super::event::{Key, hash};

#[derive(Default)]
pub(super) struct Copies {
    seen: HashSet<u64>,
    /// Where a copy may have a new time: a hash of the conversation so far.
    pub trail: Option<u64>,
    /// The trail at each such message, so that a copy with a damaged line finds it again.
    trails: HashMap<u64, u64>,
}

/// What is known of a message's copies.
#[derive(Clone, Copy, Default)]
pub(super) struct Identity {
    /// What they all share.
    pub key: Option<u64>,
    pub is_duplicate: bool,
}

impl Copies {
    pub fn meet(&mut self, Key { exact, text }: Key) -> Identity {
        self.trail = self.trail.map(|trail| *self.trails.entry(exact).or_insert_with(|| hash((trail, text))));
        let key = self.trail.unwrap_or(exact);
        Identity { key: Some(key), is_duplicate: !self.seen.insert(key) }
    }
}
