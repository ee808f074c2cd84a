//! Claude.ai's export.

use serde::Deserialize;
use serde_json::{Value, json};

use super::Format;
use crate::tools::Tool;
use crate::transcript::content::{Content, Text, without_tags};
use crate::transcript::event::{Event, Rewinds, Sink, Stamp, hash};

pub(super) const FORMAT: Format =
    Format { name: "claude-ai", knows: |probe| probe.has_list("chat_messages"), read };

const WIDGET: &str = "ask_user_input_v0";
const MULTI_SUFFIX: &str = " (Select all that apply)";
const SKIPPED: &str = "[No preference]";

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
        sink.events.extend(stamp.id.map(|id| Event::Node { id: hash(id), parent, rewinds: Rewinds::Always }));
        match &*message.sender {
            "assistant" => assistant(content, stamp, sink)?,
            "human" => {
                let text = content.joined();
                if let Some(result) = widget_result(&text) {
                    sink.tool_result(WIDGET, result);
                }
                sink.person_with(stamp, &text, true);
            }
            _ => {}
        }
    }
    sink.events.push(Event::EndOfConversation);
    Ok(())
}

fn assistant(content: &Content, stamp: Stamp, sink: &mut Sink) -> serde_json::Result<()> {
    content.prose().for_each(|text| sink.agent(stamp, &without_tags(text, &["antArtifact", "antThinking"])));
    // The widget is drawn under all of the prose.
    for input in
        content.0.iter().filter(|part| part.name.as_deref() == Some(WIDGET)).filter_map(|part| part.input)
    {
        sink.tool_call(stamp, Tool::Claude, WIDGET, as_tool_input(&serde_json::from_str(input.get())?));
    }
    Ok(())
}

/// The widget's input in the form of Claude Code's tool.
fn as_tool_input(input: &Value) -> Value {
    let question = |question: &Value| {
        let options =
            question["options"].as_array().into_iter().flatten().map(|label| json!({"label": label}));
        let is_multi = question["type"] == "multi_select";
        json!({"question": question["question"], "options": options.collect::<Value>(), "multiSelect": is_multi})
    };
    json!({"questions": input["questions"].as_array().into_iter().flatten().map(question).collect::<Value>()})
}

/// The widget sends its answers as the person's message, in lines of "Q:" and "A:".
fn widget_result(text: &str) -> Option<Value> {
    let pairs = text.strip_prefix("Q: ")?.split("\n\nQ: ").map(|pair| pair.split_once("\nA: "));
    let answered = pairs.collect::<Option<Vec<_>>>()?.into_iter().filter(|(_, answer)| *answer != SKIPPED);
    let answered = answered.map(|(question, answer)| (question.trim_end_matches(MULTI_SUFFIX), answer));
    Some(json!({"answers": answered.collect::<Value>()}))
}
