//! Events: what every format's records come down to.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::sync::Arc;

use serde_json::Value;

use super::{Asked, Problem, Row, ScanOptions};
use crate::tools::{Call, Tool};
use crate::{Liveness, check_size, parse_with};

pub(super) enum Event {
    /// The events that follow belong to this conversation. If they follow a known node, only its id is new.
    Conversation {
        id: Arc<str>,
        follows: Option<u64>,
    },
    /// A conversation starts, in a log whose forks open with a copy of the older conversation, under new times.
    Header(Header),
    /// The rest of the conversation is a sub-agent's work, which no person saw.
    Unseen,
    /// A record's place in a conversation that can branch.
    Node {
        id: u64,
        parent: Option<u64>,
        rewinds: Rewinds,
    },
    /// The start of a person's turn, where a rewind counts those.
    Turn,
    /// A rewind by this many turns.
    Undo(usize),
    /// The agent's prose, with its row if it asks.
    Agent {
        key: Option<Key>,
        row: Option<Box<Row>>,
        streamed: Option<Box<Streamed>>,
    },
    Queue(super::queue::Change),
    /// What a person typed.
    Person {
        key: Option<Key>,
        text: String,
    },
    /// Something that is not read, such as a picture, leaves the live questions in this state.
    Retire(Liveness),
    ToolCall {
        key: Option<Key>,
        id: String,
        call: Box<Call>,
        row: Box<Row>,
    },
    ToolResult {
        id: String,
        outcome: Outcome,
    },
    /// An edit to a log that is replayed.
    Replay(super::replay::Edit),
    EndOfConversation,
    EndOfFile,
    Bytes(usize),
    Problem(Problem),
}

/// When a record that follows an old one takes the conversation back there.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rewinds {
    Always,
    /// Only to a branch that was left: an agent may still be writing there, in another window.
    AfterFork,
    /// Tools and hooks branch off old records all the time.
    Never,
}

pub(super) struct Header {
    pub id: Arc<str>,
    pub time: String,
    pub forked_from: Option<Arc<str>>,
}

/// A message's prose so far, which a later record may extend.
pub(super) struct Streamed {
    message: u64,
    text: String,
}

/// How a call of a question tool ended.
pub(super) enum Outcome {
    /// The person's `words` count where the result holds no answer.
    Shown { result: Value, words: Option<String> },
    /// It failed before anyone saw it.
    Failed,
}

/// A message's id and time, as far as they are known.
#[derive(Clone, Copy, Default)]
pub(super) struct Stamp<'a> {
    pub id: Option<&'a str>,
    pub time: Option<&'a str>,
}

/// The hashes by which a message is known again.
#[derive(Clone, Copy)]
pub(super) struct Key {
    /// Of its id, time and text.
    pub exact: u64,
    pub text: u64,
}

/// Where a format's reader puts what it finds. Messages are parsed here, on the reader's thread.
pub(super) struct Sink<'a> {
    pub file: &'a Arc<str>,
    pub format: &'static str,
    pub line: usize,
    /// The record's place in its file, from 1.
    pub place: usize,
    pub options: &'a ScanOptions,
    pub events: Vec<Event>,
}

impl Sink<'_> {
    pub fn conversation(&mut self, id: &str) {
        self.events.push(Event::Conversation { id: id.into(), follows: None });
    }

    pub fn agent(&mut self, stamp: Stamp, text: &str) {
        self.streamed_agent(stamp, None, text);
    }

    /// Like [`Self::agent`], where a later record of the same `message` may hold more of the text.
    pub fn streamed_agent(&mut self, stamp: Stamp, message: Option<&str>, text: &str) {
        if let Err(too_large) = check_size(text) {
            return self.problem(&too_large.to_string());
        }
        if !text.trim_start().is_empty() {
            let asked = parse_with(text, self.options.parse).questions.into_iter().map(Asked::from);
            let row = (asked.len() > 0).then(|| self.row(stamp, asked.collect()));
            let streamed = message.map(|id| Box::new(Streamed { message: hash(id), text: text.to_owned() }));
            self.events.push(Event::Agent { key: stamp.key(text), row, streamed });
        }
    }

    /// Like [`Self::agent`], for a message with no stamp. Returns its row if it asks, for the caller to name.
    pub fn unnamed_agent(&mut self, text: &str) -> Option<&mut Row> {
        let start = self.events.len();
        self.agent(Stamp::default(), text);
        match self.events.get_mut(start)? {
            Event::Agent { row, .. } => row.as_deref_mut(),
            _ => None,
        }
    }

    pub fn person(&mut self, stamp: Stamp, text: &str) {
        if !text.trim().is_empty() {
            self.events.push(Event::Person { key: stamp.key(text), text: text.trim().to_owned() });
        }
    }

    /// Like [`Self::person`], for a turn that may be only a picture or a file, which is a reply too.
    pub fn person_with(&mut self, stamp: Stamp, text: &str, may_have_attachment: bool) {
        self.person(stamp, text);
        self.events.extend(may_have_attachment.then_some(Event::Retire(Liveness::Answered)));
    }

    pub fn tool_call(&mut self, stamp: Stamp, tool: Tool, id: &str, input: Value) {
        let mut call = match Call::import(tool, input) {
            Ok(call) => call,
            Err(cause) => return self.problem(&cause.to_string()),
        };
        if !self.options.parse.keep_other {
            call.questions.iter_mut().for_each(|question| question.hide_other());
        }
        let asked = call.questions.iter().map(|question| Asked {
            question: question.clone(),
            pattern: None,
            span: None,
        });
        let mut row = self.row(stamp, asked.collect());
        row.tool = Some(tool);
        self.events.push(Event::ToolCall {
            key: stamp.key(id),
            id: id.to_owned(),
            call: Box::new(call),
            row,
        });
    }

    pub fn tool_result(&mut self, id: &str, result: Value) {
        self.tool_ended(id, Outcome::Shown { result, words: None });
    }

    pub fn tool_ended(&mut self, id: &str, outcome: Outcome) {
        self.events.push(Event::ToolResult { id: id.to_owned(), outcome });
    }

    pub fn problem(&mut self, cause: &str) {
        self.events.push(Event::Problem(Problem {
            file: Arc::clone(self.file),
            line: Some(self.line),
            cause: cause.to_owned(),
        }));
    }

    fn row(&self, stamp: Stamp, questions: Vec<Asked>) -> Box<Row> {
        Box::new(Row {
            id: stamp.id.map_or_else(|| format!("{}:{}", self.file, self.line), str::to_owned).into(),
            file: Arc::clone(self.file),
            format: self.format,
            conversation: None,
            time: stamp.time.map(str::to_owned),
            tool: None,
            questions,
            state: Liveness::Waiting,
            reply: None,
            answers: Vec::new(),
            unassigned: None,
            duplicate: false,
            key: None,
        })
    }
}

impl Streamed {
    pub fn extends(&self, earlier: &Self) -> bool {
        self.message == earlier.message && self.text.starts_with(&earlier.text)
    }
}

impl Stamp<'_> {
    /// Ids may be redacted or repeated, so only a message with a time can be known again.
    fn key(self, text: &str) -> Option<Key> {
        let (time, text) = (self.time?, hash(text));
        Some(Key { exact: hash((self.id, time, text)), text })
    }
}

pub(super) fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}
