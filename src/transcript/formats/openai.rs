//! OpenAI-style `messages`, one conversation a record.

use serde::Deserialize;
use serde_json::Value;

use super::{Format, turns};
use crate::transcript::content::{Content, Text};
use crate::transcript::event::Sink;

pub(super) const FORMAT: Format = Format {
    name: "openai",
    knows: |probe| probe.has_list("messages") && probe.fields["messages"].get().contains("\"role\""),
    read,
};

#[derive(Deserialize)]
struct Conversation<'a> {
    id: Option<Value>,
    #[serde(borrow)]
    messages: Vec<Message<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Message<'a> {
    #[serde(borrow)]
    role: Option<Text<'a>>,
    /// The Responses API's reasoning and tool traffic have only this.
    #[serde(rename = "type")]
    kind: Value,
    content: Content<'a>,
}

fn read(record: &str, sink: &mut Sink) -> serde_json::Result<()> {
    let Conversation { id, messages } = serde_json::from_str(record)?;
    let turns = messages
        .iter()
        .map(|Message { role, kind, content }| (role.as_deref().or(kind.as_str()).unwrap_or(""), content));
    turns::read(id, turns, sink);
    Ok(())
}
