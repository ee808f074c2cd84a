//! A log whose later records replace or delete earlier messages, held until it ends.

use std::cmp::Reverse;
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
    /// Whether it sums up the messages that a rewrite removes.
    pub is_summary: bool,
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
            Edit::Put(message) if self.repeats.contains(&message.id) => {}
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

    fn remove(&mut self, ids: &[String]) {
        let removed: Vec<_> = ids.iter().filter_map(|id| self.places.remove(id)).collect();
        if self.is_rewrite(&removed) {
            self.drop_repeats(removed);
        } else {
            removed.into_iter().for_each(|place| self.messages[place].events.clear());
        }
    }

    /// To shorten the model's context, a log removes every message and repeats the last under new ids.
    fn is_rewrite(&self, removed: &[usize]) -> bool {
        if removed.len() < self.places.len() {
            return false;
        }
        let texts: HashSet<_> = removed.iter().filter_map(|&place| self.messages[place].text).collect();
        let stands_for_old =
            |new: &Message| new.is_summary || new.text.is_some_and(|text| texts.contains(&text));
        self.places.values().any(|&place| stands_for_old(&self.messages[place]))
    }

    /// The person saw the `old` messages, so those stay. A rewind will name a prompt by its new id.
    fn drop_repeats(&mut self, old: Vec<usize>) {
        let new: Vec<_> = self.places.values().copied().collect();
        let last_prompts_first = |mut places: Vec<usize>| {
            places.retain(|&place| matches!(self.messages[place].events[..], [Event::Person { .. }]));
            places.sort_unstable_by_key(|&place| Reverse(place));
            places
        };
        let prompts = last_prompts_first(new.clone()).into_iter().zip(last_prompts_first(old));
        for place in new {
            let repeat = &mut self.messages[place];
            self.repeats.insert(repeat.id.clone());
            (repeat.is_summary, repeat.events) = (false, Vec::new());
        }
        for (new, old) in prompts {
            let id = std::mem::take(&mut self.messages[new].id);
            self.places.insert(id.clone(), old);
            self.messages[old].id = id;
        }
    }

    pub fn into_events(self) -> impl Iterator<Item = Event> {
        self.messages.into_iter().flat_map(|message| message.events)
    }
}
