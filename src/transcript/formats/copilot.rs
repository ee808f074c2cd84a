//! Copilot CLI's event logs.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::Format;
use crate::tools::Tool;
use crate::transcript::content::Text;
use crate::transcript::event::{Sink, Stamp};

pub(super) const FORMAT: Format = Format {
    name: "copilot-cli",
    knows: |probe| {
        probe.has("data") && matches!(probe.kind(), "session.start" | "user.message" | "assistant.message")
    },
    read,
};

/// How far into a result `ask_user`'s own words stand.
const RESULT_OPENING: usize = 32;

#[derive(Deserialize)]
struct Record<'a> {
    #[serde(rename = "type", borrow)]
    kind: Text<'a>,
    id: Option<Text<'a>>,
    timestamp: Option<Text<'a>>,
    #[serde(default)]
    data: Data<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Data<'a> {
    #[serde(borrow)]
    session_id: Text<'a>,
    content: Option<&'a RawValue>,
    /// Set on what a sub-agent writes.
    parent_tool_call_id: Option<Text<'a>>,
    tool_name: Text<'a>,
    tool_call_id: Text<'a>,
    arguments: Option<&'a RawValue>,
    result: Option<&'a RawValue>,
}

fn read(record: &str, sink: &mut Sink) -> serde_json::Result<()> {
    let Record { kind, id, timestamp, data } = serde_json::from_str(record)?;
    let stamp = Stamp { id: id.as_deref(), time: timestamp.as_deref() };
    let is_answer = |result: &str| result[..result.floor_char_boundary(RESULT_OPENING)].contains("\"User ");
    match (&*kind, data.content.or(data.arguments).or(data.result).map(RawValue::get)) {
        _ if data.parent_tool_call_id.is_some() => {}
        ("session.start", _) => sink.conversation(&data.session_id),
        ("assistant.message", Some(content)) => {
            _ = sink.agent(stamp, &serde_json::from_str::<Text>(content)?)
        }
        ("user.message", Some(content)) => sink.person(stamp, &serde_json::from_str::<Text>(content)?),
        ("tool.execution_start", Some(input)) if &*data.tool_name == "ask_user" => {
            sink.tool_call(stamp, Tool::Copilot, &data.tool_call_id, serde_json::from_str(input)?);
        }
        ("tool.execution_complete", Some(result)) if is_answer(result) => {
            sink.tool_result(&data.tool_call_id, serde_json::from_str(result)?)
        }
        _ => {}
    }
    Ok(())
}
