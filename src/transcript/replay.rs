//! A log whose later records replace or delete earlier messages, held until it ends.

use std::collections::HashMap;

use super::event::Event;

pub(super) enum Edit {
    /// Adds a message, or replaces the one with this id.
    Put(String, Vec<Event>),
    /// Deletes this message and all after it. With no such message, it deletes all.
    RewindTo(Option<String>),
}

#[derive(Default)]
pub(super) struct Replay {
    messages: Vec<(String, Vec<Event>)>,
    places: HashMap<String, usize>,
}

impl Replay {
    pub fn apply(&mut self, edit: Edit) {
        match edit {
            Edit::Put(id, events) => match self.places.get(&id) {
                Some(&place) => self.messages[place].1 = events,
                None => {
                    self.places.insert(id.clone(), self.messages.len());
                    self.messages.push((id, events));
                }
            },
            Edit::RewindTo(id) => {
                let place = id.and_then(|id| self.places.get(&id).copied()).unwrap_or(0);
                self.messages.drain(place..).for_each(|(id, _)| _ = self.places.remove(&id));
            }
        }
    }

    pub fn into_events(self) -> impl Iterator<Item = Event> {
        self.messages.into_iter().flat_map(|(_, events)| events)
    }
}
