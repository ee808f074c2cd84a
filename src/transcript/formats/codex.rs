//! Codex CLI's rollouts. Only `response_item` records are read: the events repeat them.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::Format;
use crate::tools::Tool;
use crate::transcript::content::{Content, Text};
use crate::transcript::event::{Event, Sink, Stamp};

pub(super) const FORMAT: Format = Format {
    name: "codex",
    knows: |probe| (probe.has("payload") && probe.has("type")) || probe.has("record_type"),
    read,
};

/// How the blocks start that Codex itself puts into user messages.
const NOT_TYPED: [&str; 14] = [
    "# AGENTS.md instructions",
    "<environment_context>",
    "<user_instructions>",
    "<skill>",
    "<turn_aborted>",
    "<user_shell_command>",
    "<subagent_notification>",
    "<hook_prompt",
    "<user_action>",
    "<recommended_plugins>",
    "<codex_delegation>",
    "<image>",
    "<image ",
    "</image>",
];
const REQUEST_FROM_IDE: &str = "## My request for Codex:";

#[derive(Deserialize)]
struct Record<'a> {
    #[serde(rename = "type", default, borrow)]
    kind: Text<'a>,
    timestamp: Option<Text<'a>>,
    payload: Option<Item<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Item<'a> {
    #[serde(rename = "type", borrow)]
    kind: Text<'a>,
    id: Option<&'a RawValue>,
    source: Option<&'a RawValue>,
    role: Option<Text<'a>>,
    content: Option<&'a RawValue>,
    name: Option<Text<'a>>,
    call_id: Option<Text<'a>>,
    arguments: Option<&'a RawValue>,
    output: Option<&'a RawValue>,
}

fn read(line: &str, sink: &mut Sink) -> serde_json::Result<()> {
    let record: Record = serde_json::from_str(line)?;
    // The oldest rollouts have bare items, with no envelope.
    let (kind, item) = match record.payload {
        Some(item) => (&*record.kind, item),
        None => ("response_item", serde_json::from_str(line)?),
    };
    let stamp = Stamp {
        id: item.id.and_then(|id| serde_json::from_str(id.get()).ok()),
        time: record.timestamp.as_deref(),
    };
    let call_id = item.call_id.as_deref().unwrap_or("");
    match (kind, &*item.kind, item.content, item.arguments.or(item.output)) {
        ("session_meta", ..) if item.source.is_some_and(|source| source.get().contains("\"subagent\"")) => {
            sink.conversation(stamp.id.unwrap_or(""));
            sink.events.push(Event::Unseen);
        }
        ("session_meta", ..) => sink.conversation(stamp.id.unwrap_or("")),
        ("response_item", "message", Some(content), _) => {
            message(item.role.as_deref(), content, stamp, sink)?
        }
        ("response_item", "function_call", _, Some(arguments))
            if item.name.as_deref() == Some("request_user_input") =>
        {
            let arguments: Text = serde_json::from_str(arguments.get())?;
            sink.tool_call(stamp, Tool::Codex, call_id, serde_json::from_str(&arguments)?);
        }
        ("response_item", "function_call_output", _, Some(output)) if super::has_answers(output.get()) => {
            sink.tool_result(call_id, serde_json::from_str(output.get())?);
        }
        _ => {}
    }
    Ok(())
}

fn message(role: Option<&str>, content: &RawValue, stamp: Stamp, sink: &mut Sink) -> serde_json::Result<()> {
    let content = || serde_json::from_str::<Content>(content.get());
    match role {
        Some("assistant") => content()?.prose().for_each(|text| _ = sink.agent(stamp, text)),
        Some("user") => {
            let content = content()?;
            let typed = content
                .prose()
                .filter(|text| !NOT_TYPED.iter().any(|opening| text.trim_start().starts_with(opening)));
            let typed: Vec<_> = typed
                .map(|text| text.split_once(REQUEST_FROM_IDE).map_or(text, |(_, request)| request))
                .collect();
            sink.person(stamp, &typed.join("\n\n"), None);
        }
        _ => {}
    }
    Ok(())
}
