//! Claude.ai's export.

use serde::Deserialize;

use super::Format;
use crate::transcript::content::{Content, Text, without_tags};
use crate::transcript::event::{Event, Sink, Stamp, hash};

pub(super) const FORMAT: Format =
    Format { name: "claude-ai", knows: |probe| probe.has_list("chat_messages"), read };

#[derive(Deserialize)]
struct Conversation<'a> {
    #[serde(default, borrow)]
    uuid: Text<'a>,
    chat_messages: Vec<Message<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Message<'a> {
    #[serde(borrow)]
    uuid: Option<Text<'a>>,
    parent_message_uuid: Option<Text<'a>>,
    created_at: Option<Text<'a>>,
    sender: Text<'a>,
    /// Only a fallback: it can hold thinking, and placeholders for tools.
    text: Content<'a>,
    content: Content<'a>,
}

fn read(record: &str, sink: &mut Sink) -> serde_json::Result<()> {
    let conversation: Conversation = serde_json::from_str(record)?;
    sink.conversation(&conversation.uuid);
    for message in &conversation.chat_messages {
        let stamp = Stamp { id: message.uuid.as_deref(), time: message.created_at.as_deref() };
        let content = if message.content.0.is_empty() { &message.text } else { &message.content };
        let parent = message.parent_message_uuid.as_deref().map(hash);
        sink.events.extend(stamp.id.map(|id| Event::Node { id: hash(id), parent, may_rewind: true }));
        match &*message.sender {
            "assistant" => content
                .prose()
                .for_each(|text| _ = sink.agent(stamp, &without_tags(text, &["antArtifact", "antThinking"]))),
            "human" => sink.person(stamp, &content.joined()),
            _ => {}
        }
    }
    sink.events.push(Event::EndOfConversation);
    Ok(())
}
