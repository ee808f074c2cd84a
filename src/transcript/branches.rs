//! The recent records of a conversation that can be rewound.

use std::collections::VecDeque;

/// How many records back a rewind is noticed.
pub(super) const KEPT: usize = 4096;

#[derive(Default)]
pub(super) struct Branches {
    /// The newest first.
    nodes: VecDeque<Node>,
    /// The records so far.
    pub count: usize,
}

struct Node {
    id: Option<u64>,
    /// The number of the row that waited for a reply after it.
    waiting: Option<usize>,
}

impl Branches {
    /// Closes the newest record, after which this row waits.
    pub fn close(&mut self, waiting: Option<usize>) {
        if let Some(newest) = self.nodes.front_mut() {
            newest.waiting = waiting;
        }
    }

    pub fn add(&mut self, id: Option<u64>) {
        self.count += 1;
        self.nodes.truncate(KEPT);
        self.nodes.push_front(Node { id, waiting: None });
    }

    pub fn has(&self, id: u64) -> bool {
        self.waiting_after(id).is_some()
    }

    /// The row that waited after the record `id`, if that record is known.
    pub fn waiting_after(&self, id: u64) -> Option<Option<usize>> {
        self.nodes.iter().find(|node| node.id == Some(id)).map(|node| node.waiting)
    }

    /// Forgets the newest `count` records, and gives the row that waited before them.
    pub fn undo(&mut self, count: usize) -> Option<usize> {
        self.nodes.drain(..count.min(self.nodes.len()));
        self.nodes.front()?.waiting
    }

    /// Whether a rewind to one of the first `count` records could still be noticed.
    pub fn can_reach(&self, count: usize) -> bool {
        count > 0 && self.count - count < KEPT
    }
}
