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
            // Some chat templates send a tool's output as the user.
            Some(Role::Person) if content.prose().any(|text| opens_with_any(text, &["<tool_response>"])) => {}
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

fn without_reasoning(text: &str) -> Cow<'_, str> {
    let is_shown = |before: &str| before.contains("<think") || before.contains("```");
    match text.split_once("</think>\n") {
        // Some chat templates put the opening tag into the prompt.
        Some((reasoning, rest)) if !is_shown(reasoning) => rest.into(),
        // Reasoning that reached the token limit never closes.
        _ if opens_with_any(text, &["<think>\n"]) && !text.contains("</think>") => Cow::default(),
        _ if opens_with_any(text, &["<thinking>"]) => without_tags(text, &["thinking"]),
        _ => without_tags(text, &["think"]),
    }
}
