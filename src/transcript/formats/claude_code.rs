//! Claude Code's session logs.

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::{Format, claude_typed};
use crate::tools::Tool;
use crate::transcript::content::{Content, Text, opens_with_any, without_tags};
use crate::transcript::event::{Event, Outcome, Rewinds, Sink, Stamp, hash};
use crate::transcript::queue::Change;

pub(super) const FORMAT: Format = Format {
    name: "claude-code",
    knows: |probe| {
        probe.has("parentUuid")
            || probe.has("leafUuid")
            || matches!(probe.kind(), "file-history-snapshot" | "queue-operation")
    },
    read,
};

/// How the raw result of a call starts that Claude Code never showed.
const FAILURES: [&str; 2] = ["\"InputValidationError", "\"Error: No such tool"];
const REFUSAL: &str = "\"Error: The user doesn't want to proceed with this tool use.";

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Record<'a> {
    #[serde(rename = "type", borrow)]
    kind: Text<'a>,
    subtype: Option<Text<'a>>,
    uuid: Option<Text<'a>>,
    parent_uuid: Option<Text<'a>>,
    session_id: Option<Text<'a>>,
    timestamp: Option<Text<'a>>,
    is_sidechain: Option<bool>,
    is_meta: Option<bool>,
    is_compact_summary: Option<bool>,
    origin: Option<Origin<'a>>,
    message: Option<Message<'a>>,
    attachment: Option<Attachment<'a>>,
    tool_use_result: Option<&'a RawValue>,
    operation: Option<Text<'a>>,
    content: Option<&'a RawValue>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Message<'a> {
    #[serde(borrow)]
    id: Option<Text<'a>>,
    model: Option<Text<'a>>,
    content: Content<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Attachment<'a> {
    #[serde(rename = "type", borrow)]
    kind: Text<'a>,
    prompt: Content<'a>,
}

#[derive(Deserialize)]
struct Origin<'a> {
    #[serde(default, borrow)]
    kind: Text<'a>,
}

fn read(record: &str, sink: &mut Sink) -> serde_json::Result<()> {
    let record: Record = serde_json::from_str(record)?;
    if record.is_sidechain == Some(true) {
        return Ok(());
    }
    if let Some(session) = record.session_id.as_deref().filter(|_| record.message.is_some()) {
        let follows = record.parent_uuid.as_deref().map(hash);
        sink.events.push(Event::Conversation { id: session.into(), follows });
    }
    if let ("user", Some(message)) = (&*record.kind, &record.message) {
        return user(&record, &message.content, sink);
    }
    sink.events.extend(record.node(record.subtype.as_deref() == Some("local_command")));
    match (&*record.kind, &record.message, &record.attachment) {
        ("assistant", Some(message), _) if message.model.as_deref() != Some("<synthetic>") => {
            assistant(message, record.stamp(), sink)?
        }
        ("attachment", _, Some(queued)) if &*queued.kind == "queued_command" => {
            sink.person(record.stamp(), &claude_typed::in_message(&queued.prompt))
        }
        ("queue-operation", ..) => sink.events.push(Event::Queue(record.queue_change()?)),
        _ => {}
    }
    Ok(())
}

/// A user record holds a tool's result, what the person typed, or something that Claude Code injected.
fn user(record: &Record, content: &Content, sink: &mut Sink) -> serde_json::Result<()> {
    let result = content.0.iter().find(|part| &*part.kind == "tool_result");
    let typed = (result.is_none() && !record.is_injected()).then(|| claude_typed::in_message(content));
    let has_words = typed.as_ref().is_some_and(|text| !text.is_empty());
    sink.events.extend(record.node(has_words || claude_typed::is_local_command(content)));
    if let Some(text) = typed {
        sink.person_with(record.stamp(), &text, content.has_picture());
    } else if let Some((part, result)) = result.zip(record.tool_use_result)
        && let Some(outcome) = outcome(result.get())?
    {
        sink.tool_ended(part.id.as_deref().unwrap_or(""), outcome);
    }
    Ok(())
}

fn assistant(message: &Message, stamp: Stamp, sink: &mut Sink) -> serde_json::Result<()> {
    for part in &message.content.0 {
        if let Some(text) = part.prose() {
            sink.streamed_agent(stamp, message.id.as_deref(), &without_tags(text, &["thinking"]));
        } else if let (Some("AskUserQuestion"), Some(input)) = (part.name.as_deref(), part.input) {
            sink.tool_call(
                stamp,
                Tool::Claude,
                part.id.as_deref().unwrap_or(""),
                serde_json::from_str(input.get())?,
            );
        }
    }
    Ok(())
}

impl Record<'_> {
    fn stamp(&self) -> Stamp<'_> {
        Stamp { id: self.uuid.as_deref(), time: self.timestamp.as_deref() }
    }

    /// Only what the person does, such as typing or running /model, can be the first record after a rewind.
    fn node(&self, is_by_person: bool) -> Option<Event> {
        let parent = Some(hash(self.parent_uuid.as_deref().unwrap_or("")));
        let rewinds = match &*self.kind {
            _ if is_by_person => Rewinds::Always,
            "assistant" => Rewinds::AfterFork,
            _ => Rewinds::Never,
        };
        Some(Event::Node { id: hash(self.uuid.as_deref()?), parent, rewinds })
    }

    fn queue_change(&self) -> serde_json::Result<Change> {
        Ok(match self.operation.as_deref() {
            Some("enqueue") => {
                let content = serde_json::from_str(self.content.map_or("null", RawValue::get))?;
                Change::Add(claude_typed::in_message(&content).trim().to_owned())
            }
            Some("dequeue" | "remove") => Change::Pop,
            _ => Change::Clear,
        })
    }

    fn is_injected(&self) -> bool {
        let is_notification = self.origin.as_ref().is_some_and(|origin| &*origin.kind == "task-notification");
        self.is_meta == Some(true) || self.is_compact_summary == Some(true) || is_notification
    }
}

/// How a call ended, if it may be a question's. `result` is raw JSON, and a string where the call went wrong.
fn outcome(result: &str) -> serde_json::Result<Option<Outcome>> {
    let shown = |result, words| Some(Outcome::Shown { result, words });
    Ok(match result {
        _ if opens_with_any(result, &FAILURES) => Some(Outcome::Failed),
        _ if result.starts_with(REFUSAL) => {
            shown(Value::Null, claude_typed::in_refusal(&serde_json::from_str::<Text>(result)?))
        }
        _ if result.starts_with('"') => shown(Value::Null, None),
        _ if super::has_answers(result) => shown(serde_json::from_str(result)?, None),
        _ => None,
    })
}
