//! The recent records of a conversation that can be rewound.

use std::collections::VecDeque;

use super::event::Rewinds;

/// How many records back a rewind is noticed.
pub(super) const KEPT: usize = 4096;

#[derive(Default)]
pub(super) struct Branches {
    /// The newest first.
    nodes: VecDeque<Node>,
    /// The records so far.
    pub count: usize,
    /// The records since one last went back to an older one.
    since_fork: usize,
}

struct Node {
    id: Option<u64>,
    /// The number of the row that waited for a reply after it. The next record sets it.
    waiting: Option<usize>,
}

impl Branches {
    /// Adds a record. Takes the row that is waiting, and gives the one that waits where the record goes on.
    pub fn add(
        &mut self,
        id: Option<u64>,
        parent: Option<u64>,
        rewinds: Rewinds,
        waiting: Option<usize>,
    ) -> Option<usize> {
        match self.nodes.front_mut() {
            Some(newest) => newest.waiting = waiting,
            // The first record's parent is not in the file, and a rewind to the start names it again.
            None => self.nodes.push_front(Node { id: parent, waiting }),
        }
        let is_left = |&age: &usize| match rewinds {
            Rewinds::AfterFork => age > self.since_fork,
            _ => age > 0,
        };
        let older =
            parent.filter(|_| rewinds != Rewinds::Never).and_then(|id| self.age_of(id)).filter(is_left);
        let waiting = older.map_or(waiting, |age| self.nodes[age].waiting);
        self.since_fork = if older.is_some() { 0 } else { self.since_fork + 1 };
        self.count += 1;
        self.nodes.truncate(KEPT);
        self.nodes.push_front(Node { id, waiting: None });
        waiting
    }

    /// The number of records that have come after `id`.
    pub fn age_of(&self, id: u64) -> Option<usize> {
        self.nodes.iter().position(|node| node.id == Some(id))
    }

    /// Like [`Self::add`], for forgetting the newest `count` records.
    pub fn undo(&mut self, count: usize, waiting: Option<usize>) -> Option<usize> {
        self.nodes.drain(..count.min(self.nodes.len()));
        if count == 0 { waiting } else { self.nodes.front()?.waiting }
    }

    /// Whether a rewind to one of the first `count` records could still be noticed.
    pub fn can_reach(&self, count: usize) -> bool {
        count > 0 && self.count - count < KEPT
    }
}
