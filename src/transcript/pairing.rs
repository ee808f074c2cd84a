//! Events to rows: each question with the reply that retires it.

use std::collections::VecDeque;
use std::sync::Arc;

use super::copies::{Copies, Identity};
use super::event::{Event, Key};
use super::live::Live;
use super::queue::Queue;
use super::replay::Replay;
use super::{Problem, Row, Totals};
use crate::Liveness;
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
    has_messages: bool,
    forked_from: Option<Arc<str>>,
    replay: Option<Replay>,
    /// The last streamed message and its text so far, and whether the next prose replaces that text.
    streamed: Option<(u64, String)>,
    replaces: bool,
    last_prose_asked: bool,
    queue: Queue,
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
            Event::KnownByOrder(_) if self.conversation.has_messages => {}
            Event::KnownByOrder(seed) => self.copies.trail = Some(seed),
            Event::EndOfConversation => self.end_conversation(),
            Event::Unseen => self.conversation.is_unseen = true,
            // Were the older conversation to follow in this stream, it would be taken for the sub-agent's.
            Event::Agent { .. } | Event::Person { .. } if self.conversation.is_unseen => {
                self.conversation.forked_from = None
            }
            _ if self.conversation.is_unseen => {}
            Event::Replay(edit) => self.conversation.replay.get_or_insert_default().apply(edit),
            Event::Node { id, parent, may_rewind } => self.live.add_node(Some(id), parent, may_rewind),
            Event::Turn => self.live.add_node(None, None, false),
            Event::Undo(turns) => self.live.undo(turns),
            Event::Streamed { message, text } => {
                let Conversation { streamed, replaces, .. } = &mut self.conversation;
                *replaces = streamed
                    .as_ref()
                    .is_some_and(|(last, so_far)| *last == message && text.starts_with(so_far));
                *streamed = Some((message, text));
            }
            Event::Agent { key, row } => self.prose(key, row),
            Event::Queue(change) => self.conversation.queue.apply(change),
            Event::Person { key, text } => self.reply(key, text),
            Event::Retire(state) => self.live.retire(state),
            Event::ToolCall { key, id, call, row } => {
                let identity = self.meet(key);
                self.totals.tool_calls += usize::from(!identity.is_duplicate);
                self.ask(row, identity, Some((id, call)));
            }
            Event::ToolResult { id, outcome } => self.live.end_call(&id, outcome),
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
        let is_resumed = follows.is_some_and(|node| self.live.has_node(node));
        if self.conversation.id.is_some() && !is_resumed {
            self.end_conversation();
        }
        self.conversation.id = Some(id);
    }

    fn prose(&mut self, key: Option<Key>, row: Option<Box<Row>>) {
        let (mut identity, replaces) = (self.meet(key), std::mem::take(&mut self.conversation.replaces));
        self.totals.agent_texts += usize::from(!identity.is_duplicate && !replaces);
        if std::mem::replace(&mut self.conversation.last_prose_asked, row.is_some()) && replaces {
            // A record that was written twice is no copy of the row that it replaces.
            identity.is_duplicate &= self.live.take_prose().is_none_or(|shorter| shorter.duplicate);
        }
        if let Some(row) = row {
            self.ask(row, identity, None);
        }
    }

    fn ask(&mut self, mut row: Box<Row>, identity: Identity, call: Option<(String, Box<Call>)>) {
        (row.key, row.duplicate) = (identity.key, identity.is_duplicate);
        row.conversation = self.conversation.id.clone();
        self.conversation.queue.count_question();
        self.live.ask(row, call);
    }

    fn reply(&mut self, key: Option<Key>, text: String) {
        self.totals.typed += usize::from(!self.meet(key).is_duplicate);
        if self.conversation.queue.is_early(&text) {
            self.live.retire(Liveness::Superseded)
        } else {
            self.live.reply(text)
        }
    }

    fn end_conversation(&mut self) {
        let replay = self.conversation.replay.take();
        replay.into_iter().flat_map(Replay::into_events).for_each(|event| self.take(event));
        self.ready.extend(self.live.end().map(Ok));
        (self.conversation, self.copies.trail) = Default::default();
    }

    fn meet(&mut self, key: Option<Key>) -> Identity {
        self.conversation.has_messages = true;
        let identity = key.map(|key| self.copies.meet(key)).unwrap_or_default();
        self.totals.duplicates += usize::from(identity.is_duplicate);
        identity
    }
}
