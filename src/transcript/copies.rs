//! Knowing a message again, in a resumed or forked session.

use std::collections::HashSet;

use super::event::{Key, hash};

#[derive(Default)]
pub(super) struct Copies {
    seen: HashSet<u64>,
    /// Where times do not tell messages apart: a hash of the conversation so far.
    pub trail: Option<u64>,
}

impl Copies {
    /// What all copies of the next message share, and whether one has come before.
    pub fn meet(&mut self, Key { stamp, text }: Key) -> (u64, bool) {
        let key = hash((self.trail.unwrap_or(stamp), text));
        self.trail = self.trail.and(Some(key));
        (key, !self.seen.insert(key))
    }
}
