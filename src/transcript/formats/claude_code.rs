//! Claude Code's session logs.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::Format;
use crate::tools::Tool;
use crate::transcript::content::{Content, Text, inside_tag, without_tags};
use crate::transcript::event::{Event, Sink, Stamp, hash};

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
const NOT_TYPED: [&str; 11] = [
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
];
const INJECTED: [&str; 4] = ["system-reminder", "ide_opened_file", "ide_selection", "system_instruction"];

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Record<'a> {
    #[serde(rename = "type", borrow)]
    kind: Text<'a>,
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
    if let Some(session) = record.session_id.as_deref().filter(|_| record.message.is_some()) {
        sink.conversation(session);
    }
    sink.events.extend(stamp.id.map(|id| Event::Node(hash(id))));
    match (&*record.kind, &record.message, &record.attachment) {
        ("assistant", Some(message), _) if message.model.as_deref() != Some("<synthetic>") => {
            assistant(message, stamp, sink)?
        }
        ("user", Some(message), _) => user(&record, message, stamp, sink)?,
        ("attachment", _, Some(queued)) if &*queued.kind == "queued_command" => {
            sink.person(stamp, &typed(&queued.prompt), None)
        }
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

fn user(record: &Record, message: &Message, stamp: Stamp, sink: &mut Sink) -> serde_json::Result<()> {
    if let Some(part) = message.content.0.iter().find(|part| &*part.kind == "tool_result") {
        if let Some(result) =
            record.tool_use_result.map(RawValue::get).filter(|result| super::has_answers(result))
        {
            sink.tool_result(part.id.as_deref().unwrap_or(""), serde_json::from_str(result)?);
        }
        return Ok(());
    }
    let is_notification = record.origin.as_ref().is_some_and(|origin| &*origin.kind == "task-notification");
    if record.is_meta != Some(true) && record.is_compact_summary != Some(true) && !is_notification {
        sink.person(stamp, &typed(&message.content), record.parent_uuid.as_deref());
    }
    Ok(())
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
    (!start.is_empty() && !NOT_TYPED.iter().any(|opening| start.starts_with(opening))).then_some(text)
}
