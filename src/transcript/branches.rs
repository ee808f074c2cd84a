//! The recent records of a conversation that can be rewound.

use std::collections::VecDeque;

/// How many records back a rewind is noticed.
const KEPT: usize = 4096;

/// A record's place counts up in the order of the file, from 1.
#[derive(Default)]
pub(super) struct Branches {
    /// Each record's id and place, the newest first.
    nodes: VecDeque<(u64, usize)>,
    /// The place of the newest record.
    pub now: usize,
}

impl Branches {
    pub fn add(&mut self, id: u64, parent: Option<u64>) {
        // The first record's parent is not in the file, and a rewind to the start names it again.
        self.nodes.extend(parent.filter(|_| self.now == 0).map(|root| (root, 0)));
        self.now += 1;
        self.nodes.truncate(KEPT);
        self.nodes.push_front((id, self.now));
    }

    pub fn place_of(&self, id: u64) -> Option<usize> {
        self.nodes.iter().find(|(own, _)| *own == id).map(|&(_, place)| place)
    }

    /// Forgets the newest `count` records, and gives the place before them.
    pub fn undo(&mut self, count: usize) -> Option<usize> {
        self.nodes.drain(..count.min(self.nodes.len())).next_back().map(|(_, place)| place.saturating_sub(1))
    }

    /// Whether a rewind to before `place` could still be noticed.
    pub fn can_reach(&self, place: usize) -> bool {
        place > 0 && self.now - place < KEPT
    }
}
