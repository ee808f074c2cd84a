//! pi's sessions.

use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::Format;
use crate::transcript::content::{Content, Text, without_tags};
use crate::transcript::event::{Event, Rewinds, Sink, Stamp, hash};

pub(super) const FORMAT: Format = Format {
    name: "pi",
    knows: |probe| {
        (probe.kind() == "session" && probe.has("cwd"))
            || (probe.kind() == "message" && probe.has("parentId") && probe.has("message"))
    },
    read,
};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry<'a> {
    #[serde(rename = "type", borrow)]
    kind: Text<'a>,
    id: Option<Text<'a>>,
    /// Only the entries of a tree have this field, though its root's is null.
    #[serde(default, deserialize_with = "present")]
    parent_id: Option<Option<Text<'a>>>,
    timestamp: Option<Text<'a>>,
    message: Option<Message<'a>>,
}

#[derive(Deserialize)]
struct Message<'a> {
    #[serde(borrow)]
    role: Text<'a>,
    /// Most content is a tool's output, so it is built only when the role calls for it.
    content: Option<&'a RawValue>,
}

fn read(record: &str, sink: &mut Sink) -> serde_json::Result<()> {
    let entry: Entry = serde_json::from_str(record)?;
    let stamp = Stamp { id: entry.id.as_deref(), time: entry.timestamp.as_deref() };
    if &*entry.kind == "session" {
        sink.conversation(stamp.id.unwrap_or(""));
    }
    if let Some((id, parent)) = stamp.id.zip(entry.parent_id) {
        let parent = Some(hash(parent.as_deref().unwrap_or("")));
        sink.events.push(Event::Node { id: hash(id), parent, rewinds: Rewinds::Always });
    }
    let Some(Message { role, content: Some(content) }) = entry.message.filter(|_| &*entry.kind == "message")
    else {
        return Ok(());
    };
    let content = || serde_json::from_str::<Content>(content.get());
    match &*role {
        "assistant" => content()?.prose().for_each(|text| sink.agent(stamp, text)),
        "user" => {
            let content = content()?;
            sink.person_with(stamp, &without_tags(&content.joined(), &["skill"]), content.has_picture());
        }
        _ => {}
    }
    Ok(())
}

fn present<'de, D: Deserializer<'de>, T: Deserialize<'de>>(field: D) -> Result<Option<T>, D::Error> {
    T::deserialize(field).map(Some)
}
