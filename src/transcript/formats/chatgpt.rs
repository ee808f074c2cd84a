//! ChatGPT's export: a tree of messages, of which the person saw one path.

use std::collections::HashMap;

use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde::Deserialize;

use super::Format;
use crate::transcript::content::{Content, Text, time_of};
use crate::transcript::event::{Event, Sink, Stamp};

pub(super) const FORMAT: Format =
    Format { name: "chatgpt", knows: |probe| probe.has("mapping") && probe.has("current_node"), read };

/// A citation, a widget, or the name of a thing with its details.
static MARKUP: LazyLock<Regex> =
    LazyLock::new(|| Regex::new("\u{E200}[^\u{E200}\u{E201}]*\u{E201}").expect("the pattern is valid"));

#[derive(Deserialize)]
struct Conversation<'a> {
    conversation_id: Option<String>,
    id: Option<String>,
    title: Option<String>,
    current_node: Option<String>,
    #[serde(borrow)]
    mapping: HashMap<String, Node<'a>>,
}

#[derive(Deserialize)]
struct Node<'a> {
    parent: Option<String>,
    #[serde(borrow)]
    message: Option<Message<'a>>,
}

#[derive(Deserialize)]
struct Message<'a> {
    #[serde(borrow)]
    id: Option<Text<'a>>,
    author: Author<'a>,
    create_time: Option<f64>,
    content: Body<'a>,
    recipient: Option<Text<'a>>,
    metadata: Option<Metadata>,
}

#[derive(Deserialize)]
struct Author<'a> {
    #[serde(borrow)]
    role: Text<'a>,
}

#[derive(Deserialize)]
struct Body<'a> {
    #[serde(borrow)]
    content_type: Text<'a>,
    #[serde(default)]
    parts: Content<'a>,
}

#[derive(Deserialize)]
struct Metadata {
    is_visually_hidden_from_conversation: Option<bool>,
}

fn read(record: &str, sink: &mut Sink) -> serde_json::Result<()> {
    let Conversation { conversation_id, id, title, current_node, mut mapping } =
        serde_json::from_str(record)?;
    sink.conversation(&conversation_id.or(id).or(title).unwrap_or_default());
    // Each node is taken out as it is met, so that a cycle ends the walk.
    let last = current_node.and_then(|id| mapping.remove(&id));
    let path: Vec<_> = std::iter::successors(last, |node| mapping.remove(node.parent.as_ref()?)).collect();
    for message in
        path.iter().rev().filter_map(|node| node.message.as_ref()).filter(|message| message.was_shown())
    {
        let (time, text) = (message.create_time.and_then(time_of), message.content.parts.joined());
        let stamp = Stamp { id: message.id.as_deref(), time: time.as_deref() };
        match &*message.author.role {
            "assistant" => sink.agent(stamp, &MARKUP.replace_all(&text, shown)),
            "user" => sink.person_with(stamp, &text, true),
            _ => {}
        }
    }
    sink.events.push(Event::EndOfConversation);
    Ok(())
}

/// Of all markup, only an entity's name is a part of its sentence.
fn shown(markup: &Captures) -> String {
    let entity =
        markup[0].strip_prefix("\u{E200}entity\u{E202}").map(|rest| rest.trim_end_matches('\u{E201}'));
    let fields = entity.and_then(|fields| serde_json::from_str::<serde_json::Value>(fields).ok());
    fields.and_then(|fields| Some(fields[1].as_str()?.to_owned())).unwrap_or_default()
}

impl Message<'_> {
    fn was_shown(&self) -> bool {
        matches!(&*self.content.content_type, "text" | "multimodal_text")
            && self.recipient.as_deref().is_none_or(|recipient| recipient == "all")
            && self
                .metadata
                .as_ref()
                .is_none_or(|metadata| metadata.is_visually_hidden_from_conversation != Some(true))
    }
}
