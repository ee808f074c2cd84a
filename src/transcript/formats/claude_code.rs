//! Claude Code's session logs.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::Format;
use crate::tools::Tool;
use crate::transcript::content::{Content, Text, inside_tag, opens_with_any, without_tags};
use crate::transcript::event::{Event, Outcome, Sink, Stamp, hash};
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

/// How user records start that no person typed, and that carry no flag to say so.
const NOT_TYPED: [&str; 12] = [
    "<task-notification>",
    "<local-command-",
    "<bash-input>",
    "<bash-stdout>",
    "<bash-stderr>",
    "<command-name>",
    "[Request interrupted by user",
    "Tool loaded.",
    "Operation stopped by hook",
    "Implement the following plan:",
    "<teammate-message",
    "This session is being continued from a previous conversation",
];
const INJECTED: [&str; 4] = ["system-reminder", "ide_opened_file", "ide_selection", "system_instruction"];
/// How the records of a command such as /model start. One may be the first after a rewind.
const LOCAL_COMMAND: [&str; 3] = ["<local-command-", "<command-name>", "<bash-input>"];
/// How the raw result of a call starts that Claude Code never showed.
const FAILURES: [&str; 2] = ["\"InputValidationError", "\"Error: No such tool"];
/// What stands around the words that a person types to refuse a tool.
const REFUSAL: &str = "\"Error: The user doesn't want to proceed with this tool use.";
const WORDS_START: &str = "To tell you how to proceed, the user said:";
const WORDS_END: &str = "\n\nNote: The user's next message";
/// Claude Code's own words in that place, after "Chat about this".
const NO_WORDS: &str = "The user wants to clarify these questions.";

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
    let stamp = Stamp { id: record.uuid.as_deref(), time: record.timestamp.as_deref() };
    let parent = Some(hash(record.parent_uuid.as_deref().unwrap_or("")));
    if let Some(session) = record.session_id.as_deref().filter(|_| record.message.is_some()) {
        let follows = parent.filter(|_| record.parent_uuid.is_some());
        sink.events.push(Event::Conversation { id: session.into(), follows });
    }
    let sent = record.message.as_ref().filter(|_| &*record.kind == "user").map(|message| &message.content);
    let result = sent.and_then(|content| content.0.iter().find(|part| &*part.kind == "tool_result"));
    let typed_text = sent.filter(|_| result.is_none() && !record.is_injected()).map(typed);
    let may_rewind = typed_text.as_ref().is_some_and(|text| !text.is_empty())
        || sent.is_some_and(|content| content.prose().any(|text| opens_with_any(text, &LOCAL_COMMAND)))
        || record.subtype.as_deref() == Some("local_command");
    sink.events.extend(stamp.id.map(|id| Event::Node { id: hash(id), parent, may_rewind }));
    match (&*record.kind, &record.message, &record.attachment) {
        ("assistant", Some(message), _) if message.model.as_deref() != Some("<synthetic>") => {
            assistant(message, stamp, sink)?
        }
        ("user", ..) if let Some((part, result)) = result.zip(record.tool_use_result) => {
            if let Some(outcome) = outcome(result.get())? {
                sink.tool_ended(part.id.as_deref().unwrap_or(""), outcome);
            }
        }
        ("user", Some(message), _) if let Some(text) = typed_text => {
            sink.person_with(stamp, &text, message.content.has_picture())
        }
        ("attachment", _, Some(queued)) if &*queued.kind == "queued_command" => {
            sink.person(stamp, &typed(&queued.prompt))
        }
        ("queue-operation", ..) => sink.events.push(Event::Queue(record.queue_change()?)),
        _ => {}
    }
    Ok(())
}

fn assistant(message: &Message, stamp: Stamp, sink: &mut Sink) -> serde_json::Result<()> {
    for part in &message.content.0 {
        if let Some(text) =
            part.prose().map(|text| without_tags(text, &["thinking"])).filter(|text| !text.trim().is_empty())
        {
            sink.events.extend(
                message.id.as_deref().map(|id| Event::Streamed { message: hash(id), text: text.to_string() }),
            );
            sink.agent(stamp, &text);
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
    fn queue_change(&self) -> serde_json::Result<Change> {
        Ok(match self.operation.as_deref() {
            Some("enqueue") => {
                let content = serde_json::from_str(self.content.map_or("null", RawValue::get))?;
                Change::Add(typed(&content).trim().to_owned())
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
            shown(Value::Null, words_of(&serde_json::from_str::<Text>(result)?))
        }
        _ if result.starts_with('"') => shown(Value::Null, None),
        _ if super::has_answers(result) => shown(serde_json::from_str(result)?, None),
        _ => None,
    })
}

fn words_of(refusal: &str) -> Option<String> {
    let words = refusal.split_once(WORDS_START)?.1.split(WORDS_END).next()?.trim();
    (!words.starts_with(NO_WORDS)).then(|| words.to_owned())
}

fn typed(content: &Content) -> String {
    content.prose().filter_map(typed_part).collect::<Vec<_>>().join("\n\n")
}

/// What the person typed of one block of a user message.
pub(super) fn typed_part(text: &str) -> Option<Cow<'_, str>> {
    let text = without_tags(text, &INJECTED);
    let start = text.trim_start();
    if start.starts_with("<command-message>") {
        let (name, arguments) = (inside_tag(start, "command-name")?, inside_tag(start, "command-args"));
        return Some(format!("{name} {}", arguments.unwrap_or("")).into());
    }
    (!start.is_empty() && !opens_with_any(start, &NOT_TYPED)).then_some(text)
}
