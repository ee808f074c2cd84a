//! ShareGPT's `conversations`.

use serde::Deserialize;
use serde_json::Value;

use super::{Format, turns};
use crate::transcript::content::{Content, Text};
use crate::transcript::event::Sink;

pub(super) const FORMAT: Format =
    Format { name: "sharegpt", knows: |probe| probe.has_list("conversations"), read };

#[derive(Deserialize)]
struct Conversation<'a> {
    id: Option<Value>,
    #[serde(borrow)]
    conversations: Vec<Turn<'a>>,
}

#[derive(Deserialize)]
struct Turn<'a> {
    #[serde(alias = "role", borrow)]
    from: Text<'a>,
    #[serde(alias = "content")]
    value: Content<'a>,
}

fn read(record: &str, sink: &mut Sink) -> serde_json::Result<()> {
    let Conversation { id, conversations } = serde_json::from_str(record)?;
    turns::read(id, conversations.iter().map(|turn| (&*turn.from, &turn.value)), sink);
    Ok(())
}
