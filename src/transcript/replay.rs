//! A log whose later records replace or delete earlier messages, held until it ends.

use std::collections::{HashMap, HashSet};

use super::event::Event;

pub(super) enum Edit {
    /// Adds a message, or replaces the one with its id.
    Put(Message),
    /// Deletes this message and all after it. With no such message, it deletes all.
    RewindTo(String),
    Remove(Vec<String>),
    /// Removes every message but these.
    KeepOnly(HashSet<String>),
}

pub(super) struct Message {
    pub id: String,
    /// The hash of its text, if it has any.
    pub text: Option<u64>,
    pub events: Vec<Event>,
}

#[derive(Default)]
pub(super) struct Replay {
    messages: Vec<Message>,
    /// The places of the messages that the log still holds.
    places: HashMap<String, usize>,
    /// The ids under which a rewrite has repeated older messages.
    repeats: HashSet<String>,
}

impl Replay {
    pub fn apply(&mut self, edit: Edit) {
        match edit {
            Edit::Put(message) => match self.places.get(&message.id) {
                Some(&place) => self.messages[place] = message,
                None => {
                    self.places.insert(message.id.clone(), self.messages.len());
                    self.messages.push(message);
                }
            },
            Edit::RewindTo(id) => {
                let place = self.places.get(&id).copied().unwrap_or(0);
                self.messages.drain(place..).for_each(|message| _ = self.places.remove(&message.id));
            }
            Edit::Remove(ids) => self.remove(&ids),
            Edit::KeepOnly(ids) => {
                self.remove(&self.places.keys().filter(|id| !ids.contains(*id)).cloned().collect::<Vec<_>>())
            }
        }
    }

    /// To shorten the model's context, a log removes every message and repeats the last under new ids.
    /// The person saw the old ones, so those stay.
    fn remove(&mut self, ids: &[String]) {
        let removed: Vec<_> = ids.iter().filter_map(|id| self.places.remove(id)).collect();
        let known = self.repeats.len();
        if removed.len() >= self.places.len() {
            let texts: HashSet<_> = removed.iter().filter_map(|&place| self.messages[place].text).collect();
            let left = self.places.values().map(|&place| &self.messages[place]);
            let repeats = left.filter(|message| message.text.is_some_and(|text| texts.contains(&text)));
            self.repeats.extend(repeats.map(|message| message.id.clone()));
        }
        if self.repeats.len() == known {
            removed.into_iter().for_each(|place| self.messages[place].events.clear());
        }
    }

    pub fn into_events(self) -> impl Iterator<Item = Event> {
        let Self { messages, repeats, .. } = self;
        messages
            .into_iter()
            .filter(move |message| !repeats.contains(&message.id))
            .flat_map(|message| message.events)
    }
}
