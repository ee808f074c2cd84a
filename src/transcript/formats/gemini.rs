//! Gemini CLI's sessions: one document, or a log of lines to replay.

use std::collections::HashSet;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;
use serde_json::value::RawValue;

use super::Format;
use crate::tools::Tool;
use crate::transcript::content::{Content, Text, opens_with_any};
use crate::transcript::event::{Event, Sink, Stamp, hash};
use crate::transcript::replay::{Edit, Message};

pub(super) const FORMAT: Format =
    Format { name: "gemini-cli", knows: |probe| probe.has("sessionId") && probe.has("projectHash"), read };

/// How the parts of user messages start that Gemini CLI itself writes or ignores.
const NOT_TYPED: [&str; 7] = [
    "?",
    "<session_context>",
    "<hook_context>",
    "Here is the user's editor context",
    "Here is a summary of changes in the user's editor context",
    "I ran the following shell command:",
    "User has manually exited Plan Mode.",
];
/// A compression's summary holds this, perhaps after the model's notes.
const SUMMARY: &str = "<state_snapshot>";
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
    #[serde(rename = "$patch")]
    patch: Option<Patch>,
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

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Patch {
    remove_ids: Vec<String>,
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
    let messages = all.map_or(std::slice::from_ref(&record), Vec::as_slice).iter().enumerate();
    let mut listed = all.map(|_| HashSet::new());
    for (index, message) in messages.filter(|(_, message)| AUTHORS.contains(&&*message.author)) {
        let id = message.id.as_deref().map_or_else(|| format!("{}:{index}", sink.line), str::to_owned);
        let (start, text) = (sink.events.len(), message.text());
        let is_summary = &*message.author == "user" && text.contains(SUMMARY);
        read_message(message, if is_summary { "" } else { &text }, sink)?;
        if let Some(ids) = &mut listed {
            ids.insert(id.clone());
        }
        let (text, events) = ((!text.is_empty()).then(|| hash(text.trim())), sink.events.split_off(start));
        sink.events.push(Event::Replay(Edit::Put(Message { id, text, is_summary, events })));
    }
    let edits = [
        listed.map(Edit::KeepOnly),
        record.patch.map(|patch| Edit::Remove(patch.remove_ids)),
        record.rewind_to.map(Edit::RewindTo),
    ];
    sink.events.extend(edits.into_iter().flatten().map(Event::Replay));
    Ok(())
}

fn read_message(message: &Record, text: &str, sink: &mut Sink) -> serde_json::Result<()> {
    let stamp = Stamp { id: message.id.as_deref(), time: message.timestamp.as_deref() };
    match &*message.author {
        "user" if !is_command(text) => sink.person(stamp, text),
        "gemini" => sink.agent(stamp, text),
        _ => {}
    }
    for call in message.tool_calls.iter().filter(|call| &*call.name == "ask_user") {
        let json = |raw: Option<&RawValue>| serde_json::from_str::<Value>(raw.map_or("null", RawValue::get));
        sink.tool_call(stamp, Tool::Gemini, &call.id, json(call.args)?);
        // A call's result may hold those of its whole turn.
        let result = json(call.result)?;
        let mut responses = result.as_array().into_iter().flatten().map(|part| &part["functionResponse"]);
        let own = responses.find(|response| response["id"].as_str().is_none_or(|id| id == &*call.id));
        sink.tool_result(&call.id, own.map_or(Value::Null, |own| own["response"]["output"].clone()));
    }
    Ok(())
}

impl Record<'_> {
    fn text(&self) -> String {
        let parts = self.display_content.as_ref().unwrap_or(&self.content).prose();
        let is_own = |part: &&str| &*self.author != "user" || !opens_with_any(part, &NOT_TYPED);
        parts.filter(is_own).collect::<Vec<_>>().join("\n\n")
    }
}

/// A path opens with a slash too.
fn is_command(text: &str) -> bool {
    let name = text.split_whitespace().next().and_then(|word| word.strip_prefix('/'));
    name.is_some_and(|name| !name.contains('/'))
}
