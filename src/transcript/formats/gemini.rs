//! Gemini CLI's sessions: one document, or a log of lines to replay.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;
use serde_json::value::RawValue;

use super::Format;
use crate::tools::Tool;
use crate::transcript::content::{Content, Text, opens_with_any};
use crate::transcript::event::{Event, Sink, Stamp};
use crate::transcript::replay::Edit;

pub(super) const FORMAT: Format =
    Format { name: "gemini-cli", knows: |probe| probe.has("sessionId") && probe.has("projectHash"), read };

/// Gemini CLI itself ignores user text that starts so.
const NOT_TYPED: [&str; 3] = ["?", "<session_context>", "<hook_context>"];
/// A rewind may name a notice, so those are kept too.
const AUTHORS: [&str; 5] = ["user", "gemini", "info", "warning", "error"];

/// A session, an edit to it, or one message.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Record<'a> {
    #[serde(borrow)]
    session_id: Option<Text<'a>>,
    project_hash: Option<IgnoredAny>,
    kind: Text<'a>,
    messages: Option<Vec<Record<'a>>>,
    #[serde(rename = "$set")]
    set: Option<Box<Record<'a>>>,
    #[serde(rename = "$rewindTo")]
    rewind_to: Option<String>,
    id: Option<Text<'a>>,
    timestamp: Option<Text<'a>>,
    #[serde(rename = "type")]
    author: Text<'a>,
    content: Content<'a>,
    display_content: Option<Content<'a>>,
    tool_calls: Vec<ToolCall<'a>>,
}

#[derive(Deserialize)]
struct ToolCall<'a> {
    #[serde(default, borrow)]
    id: Text<'a>,
    name: Text<'a>,
    args: Option<&'a RawValue>,
    result: Option<&'a RawValue>,
}

fn read(record: &str, sink: &mut Sink) -> serde_json::Result<()> {
    let record: Record = serde_json::from_str(record)?;
    if let (Some(session), Some(_)) = (&record.session_id, record.project_hash) {
        sink.conversation(session);
        sink.events.extend((&*record.kind == "subagent").then_some(Event::Unseen));
    }
    let all = record.messages.as_ref().or(record.set.as_ref().and_then(|set| set.messages.as_ref()));
    if all.is_some() || record.rewind_to.is_some() {
        sink.events.push(Event::Replay(Edit::RewindTo(record.rewind_to.clone())));
    }
    for (index, message) in all
        .map_or(std::slice::from_ref(&record), Vec::as_slice)
        .iter()
        .enumerate()
        .filter(|(_, message)| AUTHORS.contains(&&*message.author))
    {
        let start = sink.events.len();
        read_message(message, sink)?;
        let id = message.id.as_deref().map_or_else(|| format!("{}:{index}", sink.line), str::to_owned);
        let events = sink.events.split_off(start);
        sink.events.push(Event::Replay(Edit::Put(id, events)));
    }
    Ok(())
}

fn read_message(message: &Record, sink: &mut Sink) -> serde_json::Result<()> {
    let stamp = Stamp { id: message.id.as_deref(), time: message.timestamp.as_deref() };
    let text = message.display_content.as_ref().unwrap_or(&message.content).joined();
    match &*message.author {
        "user" if !opens_with_any(&text, &NOT_TYPED) && !is_command(&text) => sink.person(stamp, &text),
        "gemini" => _ = sink.agent(stamp, &text),
        _ => {}
    }
    for call in message.tool_calls.iter().filter(|call| &*call.name == "ask_user") {
        let json = |raw: Option<&RawValue>| serde_json::from_str::<Value>(raw.map_or("null", RawValue::get));
        sink.tool_call(stamp, Tool::Gemini, &call.id, json(call.args)?);
        sink.tool_result(&call.id, json(call.result)?[0]["functionResponse"]["response"]["output"].clone());
    }
    Ok(())
}

/// A path opens with a slash too.
fn is_command(text: &str) -> bool {
    let name = text.split_whitespace().next().and_then(|word| word.strip_prefix('/'));
    name.is_some_and(|name| !name.contains('/'))
}
