//! Events to rows: each question with the reply that retires it.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use super::copies::Copies;
use super::event::{Event, Key, hash};
use super::live::Live;
use super::replay::Replay;
use super::{Problem, Row, Totals};
use crate::Turn;
use crate::tools::Call;

#[derive(Default)]
pub(super) struct Pairing {
    pub ready: VecDeque<Result<Row, Problem>>,
    pub totals: Totals,
    copies: Copies,
    live: Live,
    conversation: Conversation,
}

#[derive(Default)]
struct Conversation {
    id: Option<Arc<str>>,
    is_unseen: bool,
    /// The conversation that it was forked from, until its first message.
    forked_from: Option<Arc<str>>,
    replay: Option<Replay>,
    /// The last streamed message and its text so far, and whether the next prose replaces that text.
    streamed: Option<(u64, String)>,
    replaces: bool,
    last_prose_asked: bool,
    rows: usize,
    /// Each text that waits to be sent, with the number of rows when it was typed.
    queued: HashMap<u64, usize>,
}

impl Pairing {
    pub fn take(&mut self, event: Event) {
        match event {
            Event::Bytes(size) => self.totals.bytes += size as u64,
            Event::Problem(problem) => {
                self.totals.problems += 1;
                self.ready.push_back(Err(problem));
            }
            Event::EndOfFile => {
                self.end_conversation();
                self.totals.files += 1;
            }
            Event::Conversation { id, follows } => self.enter(id, follows),
            Event::ForkedFrom(id) => self.conversation.forked_from = Some(id),
            Event::KnownByOrder(seed) => self.copies.trail = Some(seed),
            Event::EndOfConversation => self.end_conversation(),
            Event::Unseen => self.conversation.is_unseen = true,
            Event::Agent { .. } | Event::Person { .. } if self.conversation.is_unseen => {
                self.conversation.forked_from = None
            }
            _ if self.conversation.is_unseen => {}
            Event::Replay(edit) => self.conversation.replay.get_or_insert_default().apply(edit),
            Event::Node { id, parent, may_rewind } => {
                let place =
                    parent.filter(|_| may_rewind).and_then(|parent| self.live.branches.place_of(parent));
                place.into_iter().for_each(|place| self.live.rewind(place));
                self.live.branches.add(id, parent);
            }
            Event::Undo(count) => {
                self.live.branches.undo(count).into_iter().for_each(|place| self.live.rewind(place))
            }
            Event::Streamed { message, text } => {
                let Conversation { streamed, replaces, .. } = &mut self.conversation;
                *replaces = streamed
                    .as_ref()
                    .is_some_and(|(last, so_far)| *last == message && text.starts_with(so_far));
                *streamed = Some((message, text));
            }
            Event::Agent { key, row } => self.prose(key, row),
            Event::Queued(text) => _ = self.conversation.queued.insert(text, self.conversation.rows),
            Event::Unqueued => self.conversation.queued.clear(),
            Event::Person { key, text } => self.reply(key, text),
            Event::Picture => self.live.retire(Turn::Person),
            Event::ToolCall { key, id, call, row } => {
                let copy = self.meet(key);
                self.totals.tool_calls += usize::from(!copy.1);
                self.ask(row, copy, Some((id, call)));
            }
            Event::ToolResult { id, result } => self.live.end_call(&id, result.as_ref()),
        }
        while let Some(row) = self.live.next_settled() {
            self.ready.push_back(Ok(row));
        }
    }

    fn enter(&mut self, id: Arc<str>, follows: Option<u64>) {
        // A fork opens with a copy of the older conversation, header and all.
        if [&self.conversation.id, &self.conversation.forked_from].iter().any(|own| own.as_ref() == Some(&id))
        {
            return;
        }
        // A resumed session goes on under a new id.
        if follows.and_then(|node| self.live.branches.place_of(node)).is_none() {
            self.end_conversation();
        }
        self.conversation.id = Some(id);
    }

    fn prose(&mut self, key: Option<Key>, row: Option<Box<Row>>) {
        let ((key, mut duplicate), replaces) =
            (self.meet(key), std::mem::take(&mut self.conversation.replaces));
        self.totals.agent_texts += usize::from(!duplicate && !replaces);
        if std::mem::replace(&mut self.conversation.last_prose_asked, row.is_some()) && replaces {
            // A record that was written twice is no copy of the row that it replaces.
            duplicate &= self.live.take_prose().is_none_or(|shorter| shorter.duplicate);
        }
        if let Some(row) = row {
            self.ask(row, (key, duplicate), None);
        }
    }

    fn ask(&mut self, mut row: Box<Row>, copy: (Option<u64>, bool), call: Option<(String, Box<Call>)>) {
        ((row.key, row.duplicate), row.conversation) = (copy, self.conversation.id.clone());
        self.conversation.rows += 1;
        self.live.ask(row, call);
    }

    fn reply(&mut self, key: Option<Key>, text: String) {
        self.totals.typed += usize::from(!self.meet(key).1);
        let Conversation { queued, rows, .. } = &mut self.conversation;
        let was_typed_first =
            !queued.is_empty() && queued.remove(&hash(&text)).is_some_and(|then| then < *rows);
        if was_typed_first { self.live.retire(Turn::Question) } else { self.live.reply(text) }
    }

    fn end_conversation(&mut self) {
        let replay = self.conversation.replay.take();
        replay.into_iter().flat_map(Replay::into_events).for_each(|event| self.take(event));
        self.ready.extend(self.live.end().map(Ok));
        (self.conversation, self.copies.trail) = Default::default();
    }

    /// What the copies of the next message share, and whether it is a duplicate.
    fn meet(&mut self, key: Option<Key>) -> (Option<u64>, bool) {
        self.conversation.forked_from = None;
        let (key, duplicate) = key.map(|key| self.copies.meet(key)).unzip();
        self.totals.duplicates += usize::from(duplicate == Some(true));
        (key, duplicate == Some(true))
    }
}
