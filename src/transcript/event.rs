//! Events: what every format's records come down to.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::sync::Arc;

use serde_json::Value;

use super::{Asked, Problem, Row, ScanOptions};
use crate::tools::{Call, Tool};
use crate::{Liveness, check_size, parse_with};

pub(super) enum Event {
    /// The events that follow belong to this conversation.
    Conversation(Arc<str>),
    /// The rest of the file is a sub-agent's work, which no person saw.
    Unseen,
    /// A record's place in a conversation that can branch.
    Node(u64),
    /// The agent's prose, with its row if it asks.
    Agent {
        key: Option<u64>,
        row: Option<Box<Row>>,
    },
    /// The message and the text of the next [`Event::Agent`], where a later record may extend it.
    Streamed {
        message: u64,
        text: String,
    },
    /// What a person typed, and the node that it follows.
    Person {
        key: Option<u64>,
        text: String,
        parent: Option<u64>,
    },
    ToolCall {
        id: String,
        call: Box<Call>,
        row: Box<Row>,
    },
    ToolResult {
        id: String,
        result: Value,
    },
    /// An edit to a log that is replayed.
    Replay(super::replay::Edit),
    EndOfConversation,
    EndOfFile,
    Bytes(usize),
    Problem(Problem),
}

/// A message's id and time, as far as they are known.
#[derive(Clone, Copy, Default)]
pub(super) struct Stamp<'a> {
    pub id: Option<&'a str>,
    pub time: Option<&'a str>,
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
        self.events.push(Event::Conversation(id.into()));
    }

    /// Returns the row, if the text asks.
    pub fn agent(&mut self, stamp: Stamp, text: &str) -> Option<&mut Row> {
        if let Err(too_large) = check_size(text) {
            self.problem(&too_large.to_string());
            return None;
        }
        if text.trim_start().is_empty() {
            return None;
        }
        let asked = parse_with(text, self.options.parse).questions.into_iter().map(Asked::from);
        let key = stamp.key(text);
        let row = (asked.len() > 0).then(|| self.row(stamp, key, asked.collect()));
        match self.events.push_mut(Event::Agent { key, row }) {
            Event::Agent { row, .. } => row.as_deref_mut(),
            _ => None,
        }
    }

    pub fn person(&mut self, stamp: Stamp, text: &str, parent: Option<&str>) {
        if !text.trim().is_empty() {
            self.events.push(Event::Person {
                key: stamp.key(text),
                text: text.trim().to_owned(),
                parent: parent.map(hash),
            });
        }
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
        let mut row = self.row(stamp, stamp.key(id), asked.collect());
        row.tool = Some(tool);
        self.events.push(Event::ToolCall { id: id.to_owned(), call: Box::new(call), row });
    }

    pub fn tool_result(&mut self, id: &str, result: Value) {
        self.events.push(Event::ToolResult { id: id.to_owned(), result });
    }

    pub fn problem(&mut self, cause: &str) {
        self.events.push(Event::Problem(Problem {
            file: Arc::clone(self.file),
            line: Some(self.line),
            cause: cause.to_owned(),
        }));
    }

    fn row(&self, stamp: Stamp, key: Option<u64>, questions: Vec<Asked>) -> Box<Row> {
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
            key,
        })
    }
}

impl Stamp<'_> {
    /// Ids may be redacted or repeated, so only a message with a time can be known again.
    fn key(self, text: &str) -> Option<u64> {
        self.time.map(|time| hash((self.id, time, text)))
    }
}

pub(super) fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}
