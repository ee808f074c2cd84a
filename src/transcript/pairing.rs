//! Events to rows: each question with the reply that retires it.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;

use super::copies::{Copies, Identity};
use super::event::{Event, Header, Key, Rewinds, Streamed, hash};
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
    /// When its header was written, and the conversations of which it may hold a copy.
    started: String,
    ancestors: HashSet<Arc<str>>,
    replay: Option<Replay>,
    streamed: Option<Box<Streamed>>,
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
            Event::Header(header) => self.read_header(header),
            Event::EndOfConversation => self.end_conversation(),
            Event::Unseen => self.conversation.is_unseen = true,
            Event::Agent { .. } | Event::Person { .. } if self.conversation.is_unseen => {
                self.conversation.has_messages = true
            }
            _ if self.conversation.is_unseen => {}
            Event::Replay(edit) => self.conversation.replay.get_or_insert_default().apply(edit),
            Event::Node { id, parent, rewinds } => self.live.add_node(Some(id), parent, rewinds),
            Event::Turn => self.live.add_node(None, None, Rewinds::Never),
            Event::Undo(turns) => self.live.undo(turns),
            Event::Agent { key, row, streamed } => self.prose(key, row, streamed),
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
        if self.conversation.id.as_ref() == Some(&id) {
            return;
        }
        // A resumed session goes on under a new id.
        let is_resumed = follows.is_some_and(|node| self.live.has_node(node));
        if self.conversation.id.is_some() && !is_resumed {
            self.end_conversation();
        }
        self.conversation.id = Some(id);
    }

    fn read_header(&mut self, Header { id, time, forked_from }: Header) {
        let Conversation { started, ancestors, has_messages, .. } = &self.conversation;
        // In a stream, an ancestor's own file may follow. Unlike a copy, it is older than the fork.
        let is_copy = ancestors.contains(&id) && (!has_messages || time >= *started);
        if !is_copy {
            self.enter(Arc::clone(&id), None);
            self.conversation.started = time;
        }
        self.conversation.ancestors.extend(forked_from);
        // Copies have new times, so messages are known by their order since the oldest header.
        if !self.conversation.has_messages && !id.is_empty() {
            self.copies.trail = Some(hash(id));
        }
    }

    fn prose(&mut self, key: Option<Key>, row: Option<Box<Row>>, streamed: Option<Box<Streamed>>) {
        let earlier = self.conversation.streamed.take();
        let replaces = streamed.as_ref().zip(earlier).is_some_and(|(now, earlier)| now.extends(&earlier));
        self.conversation.streamed = streamed;
        let mut identity = self.meet(key);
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
