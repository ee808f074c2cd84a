//! OpenAI-style `messages`, one conversation a record.

use serde::Deserialize;
use serde_json::Value;

use super::Format;
use super::role::Role;
use crate::transcript::content::{Content, Text, without_tags};
use crate::transcript::event::{Event, Sink, Stamp};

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

#[derive(Deserialize)]
struct Message<'a> {
    #[serde(borrow)]
    role: Text<'a>,
    #[serde(default)]
    content: Content<'a>,
}

fn read(record: &str, sink: &mut Sink) -> serde_json::Result<()> {
    let Conversation { id, messages } = serde_json::from_str(record)?;
    read_turns(id, messages.iter().map(|message| (&*message.role, &message.content)), sink);
    Ok(())
}

/// A conversation whose turns have only a role and content. They are named by their place in it.
pub(super) fn read_turns<'a>(
    id: Option<Value>,
    turns: impl Iterator<Item = (&'a str, &'a Content<'a>)>,
    sink: &mut Sink,
) {
    let id = match id {
        Some(Value::String(id)) => id,
        Some(id) => id.to_string(),
        None => format!("{}:{}", sink.file, sink.place),
    };
    sink.conversation(&id);
    for (index, (role, content)) in turns.enumerate() {
        match Role::named(role) {
            Some(Role::Agent) => {
                if let Some(row) = sink.agent(Stamp::default(), &without_tags(&content.joined(), &["think"]))
                {
                    row.id = format!("{id}#{index}").into();
                }
            }
            Some(Role::Person) => {
                sink.person_with(Stamp::default(), &content.joined(), content.has_picture())
            }
            Some(Role::Unseen) => {}
            None => {
                sink.problem(&format!("message {index} has the unknown role {role:.40?}, and is not read"))
            }
        }
    }
    sink.events.push(Event::EndOfConversation);
}
