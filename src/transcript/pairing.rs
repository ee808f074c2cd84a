//! Events to rows: each question with the reply that retires it.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;

use serde_json::Value;

use super::event::Event;
use super::replay::Replay;
use super::{Problem, Row, Totals};
use crate::tools::Call;
use crate::{Liveness, Reading, Saw, Turn, read_answers};

/// How many records back a rewind is noticed.
const NODES_KEPT: usize = 4096;
/// The tool calls that can wait for their results at once.
const OPEN_CALLS: usize = 16;

#[derive(Default)]
pub(super) struct Pairing {
    pub ready: VecDeque<Result<Row, Problem>>,
    pub totals: Totals,
    seen: HashSet<u64>,
    conversation: Option<Arc<str>>,
    is_unseen: bool,
    replay: Option<Replay>,
    /// One question in prose, or tool calls that were made together.
    live: Vec<Live>,
    nodes: VecDeque<u64>,
    nodes_since_question: usize,
    /// The last streamed message and its text so far, and whether the next prose replaces that text.
    streamed: Option<(u64, String)>,
    replaces: bool,
    last_prose_asked: bool,
}

struct Live {
    row: Box<Row>,
    call: Option<(String, Box<Call>)>,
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
            Event::Conversation(id) if self.conversation.as_ref() != Some(&id) => {
                self.end_conversation();
                self.conversation = Some(id);
            }
            Event::Conversation(_) => {}
            Event::EndOfConversation => self.end_conversation(),
            Event::Unseen => self.is_unseen = true,
            _ if self.is_unseen => {}
            Event::Replay(edit) => self.replay.get_or_insert_default().apply(edit),
            Event::Node(node) => {
                self.nodes.truncate(NODES_KEPT);
                self.nodes.push_front(node);
                self.nodes_since_question += 1;
            }
            Event::Streamed { message, text } => {
                self.replaces = self
                    .streamed
                    .as_ref()
                    .is_some_and(|(last, so_far)| *last == message && text.starts_with(so_far));
                self.streamed = Some((message, text));
            }
            Event::Agent { key, row } => self.prose(key, row),
            Event::Person { key, text, parent } => self.reply(key, text, parent),
            Event::ToolCall { id, call, mut row } => {
                row.duplicate = self.is_duplicate(row.key);
                self.totals.tool_calls += usize::from(!row.duplicate);
                if self.live.len() >= OPEN_CALLS || self.live.iter().any(|live| live.call.is_none()) {
                    self.retire(Turn::Question);
                }
                self.open(row, Some((id, call)));
            }
            Event::ToolResult { id, result } => self.result(&id, &result),
        }
    }

    fn prose(&mut self, key: Option<u64>, row: Option<Box<Row>>) {
        let (duplicate, replaces) = (self.is_duplicate(key), std::mem::take(&mut self.replaces));
        self.totals.agent_texts += usize::from(!duplicate && !replaces);
        if std::mem::replace(&mut self.last_prose_asked, row.is_some()) && replaces {
            self.live.retain(|live| live.call.is_some());
        }
        if let Some(mut row) = row {
            row.duplicate = duplicate;
            self.retire(Turn::Question);
            self.open(row, None);
        }
    }

    fn reply(&mut self, key: Option<u64>, text: String, parent: Option<u64>) {
        self.totals.typed += usize::from(!self.is_duplicate(key));
        // After a rewind the person continues from before the question, so this is no reply to it.
        let mut before_question = self.nodes.iter().skip(self.nodes_since_question + 1);
        if !self.live.is_empty() && parent.is_some_and(|parent| before_question.any(|&node| node == parent)) {
            return self.retire(Turn::Question);
        }
        if let Some(Live { row, call }) =
            self.live.iter_mut().rfind(|live| live.row.state == Liveness::Waiting)
        {
            let questions: Vec<_> = row.questions.iter().map(|asked| asked.question.clone()).collect();
            row.set_answers(read_answers(
                &questions,
                &text,
                if call.is_some() { Saw::Keys } else { Saw::Markers },
            ));
            row.reply = Some(text);
        }
        self.retire(Turn::Person);
    }

    fn result(&mut self, id: &str, result: &Value) {
        let waiting = self.live.iter_mut().rev().filter(|live| live.row.state == Liveness::Waiting);
        let mut calls = waiting
            .filter_map(|Live { row, call }| Some((row, &call.as_ref().filter(|(own, _)| own == id)?.1)));
        // A refusal has no answers, and leaves the question to the person's next message.
        if let Some((row, Ok(reading))) = calls.next().map(|(row, call)| (row, call.read_result(result))) {
            row.set_answers(reading);
            if self.live.iter().all(|live| live.row.state != Liveness::Waiting) {
                self.retire(Turn::Person);
            }
        }
    }

    fn open(&mut self, mut row: Box<Row>, call: Option<(String, Box<Call>)>) {
        row.conversation = self.conversation.clone();
        self.nodes_since_question = 0;
        self.live.push(Live { row, call });
    }

    /// Hands the live rows on, as `turn` leaves them.
    fn retire(&mut self, turn: Turn) {
        for Live { mut row, .. } in self.live.drain(..) {
            if row.state == Liveness::Waiting {
                row.state = turn.retires_as().unwrap_or(row.state);
            }
            self.ready.push_back(Ok(*row));
        }
    }

    fn end_conversation(&mut self) {
        self.replay.take().into_iter().flat_map(Replay::into_events).for_each(|event| self.take(event));
        self.retire(Turn::Other);
        self.nodes.clear();
        (self.conversation, self.is_unseen, self.streamed) = (None, false, None);
    }

    fn is_duplicate(&mut self, key: Option<u64>) -> bool {
        let is_duplicate = key.is_some_and(|key| !self.seen.insert(key));
        self.totals.duplicates += usize::from(is_duplicate);
        is_duplicate
    }
}

impl Row {
    fn set_answers(&mut self, reading: Reading) {
        (self.state, self.answers, self.unassigned) =
            (Liveness::Answered, reading.answers, reading.unassigned);
    }
}
