//! The conversations of chat datasets, whose turns have only a role and content.

use std::borrow::Cow;

use serde_json::Value;

use super::role::Role;
use crate::transcript::content::{Content, opens_with_any, without_tags};
use crate::transcript::event::{Event, Sink, Stamp};

/// Turns are named by their place in the conversation.
pub(super) fn read<'a>(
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
                if let Some(row) = sink.unnamed_agent(&without_reasoning(&content.joined())) {
                    row.id = format!("{id}#{index}").into();
                }
            }
            Some(Role::Person) => {
                let text = content.joined();
                sink.person_with(
                    Stamp::default(),
                    &without_tags(&text, &["tool_response"]),
                    content.has_picture(),
                )
            }
            Some(Role::Unseen) => {}
            None => {
                sink.problem(&format!("message {index} has the unknown role {role:.40?}, and is not read"))
            }
        }
    }
    sink.events.push(Event::EndOfConversation);
}

fn without_reasoning(text: &str) -> Cow<'_, str> {
    // Some chat templates put the opening tag into the prompt.
    let unopened = text.split_once("</think>\n").filter(|(reasoning, _)| !reasoning.contains("<think"));
    let text = without_tags(unopened.map_or(text, |(_, rest)| rest), &["think", "thinking", "tool_call"]);
    // Reasoning that reached the token limit never closes.
    if opens_with_any(&text, &["<think>", "<thinking>"]) { Cow::default() } else { text }
}
