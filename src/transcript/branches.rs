//! The recent records of a conversation that can be rewound.

use std::collections::VecDeque;

/// How many records back a rewind is noticed.
pub(super) const KEPT: usize = 4096;
/// The place before the first record.
const START: usize = 0;

/// A record's place counts up in the order of the file.
#[derive(Default)]
pub(super) struct Branches {
    /// Each record's id and place, the newest first.
    nodes: VecDeque<(Option<u64>, usize)>,
    /// The place of the newest record.
    pub now: usize,
}

impl Branches {
    pub fn add(&mut self, id: Option<u64>, parent: Option<u64>) {
        // The first record's parent is not in the file, and a rewind to the start names it again.
        if self.now == START && parent.is_some() {
            self.nodes.push_front((parent, START));
        }
        self.now += 1;
        self.nodes.truncate(KEPT);
        self.nodes.push_front((id, self.now));
    }

    pub fn place_of(&self, id: u64) -> Option<usize> {
        self.nodes.iter().find(|(own, _)| *own == Some(id)).map(|&(_, place)| place)
    }

    /// Leaves the records after `id`, if there are any, and gives its place.
    pub fn go_back_to(&mut self, id: u64) -> Option<usize> {
        let place = self.place_of(id).filter(|&place| place < self.now)?;
        // Places cannot say what stood open on a branch that was left, so a return to it reopens nothing.
        self.nodes.iter_mut().filter(|(_, own)| *own > place).for_each(|(_, own)| *own = START);
        Some(place)
    }

    /// Forgets the newest `count` records, and gives the place before them.
    pub fn undo(&mut self, count: usize) -> Option<usize> {
        self.nodes.drain(..count.min(self.nodes.len())).next_back().map(|(_, place)| place.saturating_sub(1))
    }

    /// Whether a rewind to before `place` could still be noticed.
    pub fn can_reach(&self, place: usize) -> bool {
        place > START && self.now - place < KEPT
    }
}
