//! Copilot CLI's event logs.

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::Format;
use crate::tools::{Tool, responded};
use crate::transcript::content::{Text, opens_with_any};
use crate::transcript::event::{Outcome, Sink, Stamp};

pub(super) const FORMAT: Format = Format {
    name: "copilot-cli",
    knows: |probe| {
        probe.has("data") && matches!(probe.kind(), "session.start" | "user.message" | "assistant.message")
    },
    read,
};

/// How far into a result `ask_user`'s own words stand.
const RESULT_OPENING: usize = 32;
/// What Copilot answers by itself when it runs unattended.
const NOBODY: &str = "The user is not available to respond";

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Record<'a> {
    #[serde(rename = "type", borrow)]
    kind: Text<'a>,
    id: Option<Text<'a>>,
    timestamp: Option<Text<'a>>,
    /// Set on a sub-agent's events.
    agent_id: Option<Text<'a>>,
    #[serde(default)]
    data: Data<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Data<'a> {
    #[serde(borrow)]
    session_id: Text<'a>,
    content: Option<&'a RawValue>,
    /// Who sent a user message, such as a skill.
    source: Option<&'a RawValue>,
    /// Older logs mark a sub-agent's events with this.
    parent_tool_call_id: Option<Text<'a>>,
    tool_name: Text<'a>,
    tool_call_id: Text<'a>,
    arguments: Option<&'a RawValue>,
    result: Option<&'a RawValue>,
    response: Option<&'a RawValue>,
}

fn read(record: &str, sink: &mut Sink) -> serde_json::Result<()> {
    let Record { kind, id, timestamp, agent_id, data } = serde_json::from_str(record)?;
    let stamp = Stamp { id: id.as_deref(), time: timestamp.as_deref() };
    let is_answer = |result: &str| result[..result.floor_char_boundary(RESULT_OPENING)].contains("\"User ");
    let is_typed = data.source.is_none_or(|source| opens_with_any(source.get(), &["\"user", "\"command-"]));
    match (&*kind, data.content.or(data.arguments).or(data.result).or(data.response).map(RawValue::get)) {
        _ if agent_id.is_some() || data.parent_tool_call_id.is_some() => {}
        ("session.start", _) => sink.conversation(&data.session_id),
        ("assistant.message", Some(content)) => sink.agent(stamp, &serde_json::from_str::<Text>(content)?),
        ("user.message", Some(content)) if is_typed => {
            sink.person(stamp, &serde_json::from_str::<Text>(content)?)
        }
        ("tool.execution_start", Some(input)) if &*data.tool_name == "ask_user" => {
            // Newer versions ask with an MCP form.
            let input = serde_json::from_str(input)?;
            let tool = Tool::of(&input).filter(|&tool| tool == Tool::Mcp).unwrap_or(Tool::Copilot);
            sink.tool_call(stamp, tool, &data.tool_call_id, input);
        }
        ("human_response.recorded", Some(response)) => {
            let response: Value = serde_json::from_str(response)?;
            if response["content"].is_object() {
                sink.tool_result(
                    &data.tool_call_id,
                    json!({"action": "accept", "content": response["content"]}),
                );
            }
        }
        ("tool.execution_complete", Some(result)) if is_answer(result) => {
            sink.tool_ended(&data.tool_call_id, outcome(serde_json::from_str(result)?))
        }
        _ => {}
    }
    Ok(())
}

/// Where no response to a form was recorded, the result's sentence is all there is.
fn outcome(result: Value) -> Outcome {
    match responded(&result) {
        Some(words) if words.starts_with(NOBODY) => Outcome::Shown { result: Value::Null, words: None },
        words => Outcome::Shown { words: words.map(str::to_owned), result },
    }
}
