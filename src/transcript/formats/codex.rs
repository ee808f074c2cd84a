//! Codex CLI's rollouts. Messages are read from `response_item` records: the events repeat them.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::{Format, Probe};
use crate::tools::Tool;
use crate::transcript::content::{Content, Text, opens_with_any};
use crate::transcript::event::{Event, Header, Outcome, Sink, Stamp};

pub(super) const FORMAT: Format = Format {
    name: "codex",
    knows: |probe| {
        (probe.has("payload") && probe.has("type")) || probe.has("record_type") || is_prompt_history(probe)
    },
    read,
};

/// How the blocks start that Codex itself puts into user messages.
const NOT_TYPED: [&str; 19] = [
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
    "<codex_internal_context",
    "<goal_context>",
    "Warning: apply_patch was requested via ",
    "Warning: The maximum number of unified exec processes",
    "Warning: Your account was flagged for ",
    "<image>",
    "<image ",
    "</image>",
];
/// How the raw output of a call starts that Codex never showed.
const FAILURES: [&str; 2] = ["\"request_user_input ", "\"failed to parse function arguments"];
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
    forked_from_id: Option<Text<'a>>,
    num_turns: Option<usize>,
    role: Option<Text<'a>>,
    content: Option<&'a RawValue>,
    name: Option<Text<'a>>,
    call_id: Option<Text<'a>>,
    arguments: Option<&'a RawValue>,
    output: Option<&'a RawValue>,
}

/// `~/.codex/history.jsonl` looks like plain records, and holds only what the person typed.
fn is_prompt_history(probe: &Probe) -> bool {
    probe.fields.len() == 3 && ["session_id", "ts", "text"].iter().all(|field| probe.has(field))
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
        ("session_meta", ..) => open_session(stamp, &item, sink),
        ("event_msg", "thread_rolled_back", ..) => sink.events.extend(item.num_turns.map(Event::Undo)),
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
        ("response_item", "function_call_output", _, Some(output))
            if opens_with_any(output.get(), &FAILURES) =>
        {
            sink.tool_ended(call_id, Outcome::Failed)
        }
        _ => {}
    }
    Ok(())
}

fn open_session(stamp: Stamp, meta: &Item, sink: &mut Sink) {
    sink.events.push(Event::Header(Header {
        id: stamp.id.unwrap_or("").into(),
        time: stamp.time.unwrap_or("").to_owned(),
        forked_from: meta.forked_from_id.as_deref().map(Into::into),
    }));
    sink.events
        .extend(meta.source.filter(|source| source.get().contains("\"subagent\"")).map(|_| Event::Unseen));
}

fn message(role: Option<&str>, content: &RawValue, stamp: Stamp, sink: &mut Sink) -> serde_json::Result<()> {
    let content = || serde_json::from_str::<Content>(content.get());
    match role {
        Some("assistant") => content()?.prose().for_each(|text| sink.agent(stamp, text)),
        Some("user") => {
            let content = content()?;
            let typed = content.prose().filter(|text| !opens_with_any(text, &NOT_TYPED));
            let typed: Vec<_> = typed
                .map(|text| text.split_once(REQUEST_FROM_IDE).map_or(text, |(_, request)| request))
                .collect();
            sink.events.extend((!typed.is_empty() || content.has_picture()).then_some(Event::Turn));
            // A picture alone is no reply here, since Codex sends those that its tools look at in the same way.
            sink.person(stamp, &typed.join("\n\n"));
        }
        _ => {}
    }
    Ok(())
}
