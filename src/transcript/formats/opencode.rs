//! The output of `opencode export`.

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::Format;
use crate::tools::Tool;
use crate::transcript::content::{Text, time_of};
use crate::transcript::event::{Event, Sink, Stamp};

pub(super) const FORMAT: Format = Format {
    name: "opencode",
    knows: |probe| {
        probe.has_list("messages")
            && probe.fields.get("info").is_some_and(|info| info.get().contains("\"ses_"))
    },
    read,
};

#[derive(Deserialize)]
struct Session<'a> {
    #[serde(borrow)]
    info: Info<'a>,
    messages: Vec<Message<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Message<'a> {
    #[serde(borrow)]
    info: Option<Info<'a>>,
    #[serde(alias = "content")]
    parts: Vec<Part<'a>>,
    // Version 2 has these in place of `info`, and a person's text in no part.
    id: Text<'a>,
    #[serde(rename = "type")]
    role: Text<'a>,
    time: Time,
    text: Option<Text<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Info<'a> {
    #[serde(borrow)]
    id: Text<'a>,
    #[serde(rename = "parentID")]
    parent: Option<Text<'a>>,
    role: Text<'a>,
    time: Time,
    summary: Option<&'a RawValue>,
}

#[derive(Default, Deserialize)]
struct Time {
    created: Option<f64>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Part<'a> {
    #[serde(rename = "type", borrow)]
    kind: Text<'a>,
    text: Text<'a>,
    synthetic: bool,
    ignored: bool,
    #[serde(alias = "name")]
    tool: Text<'a>,
    id: Text<'a>,
    #[serde(rename = "callID")]
    call: Option<Text<'a>>,
    state: Option<&'a RawValue>,
}

fn read(record: &str, sink: &mut Sink) -> serde_json::Result<()> {
    let session: Session = serde_json::from_str(record)?;
    sink.conversation(&session.info.id);
    sink.events.extend(session.info.parent.map(|_| Event::Unseen));
    for Message { info, parts, id, role, time, text } in session.messages {
        if info.is_none() && role.is_empty() {
            return Err(serde::de::Error::missing_field("info"));
        }
        let info = info.unwrap_or(Info { id, role, time, ..Info::default() });
        let time = info.time.created.and_then(|milliseconds| time_of(milliseconds / 1000.0));
        let stamp = Stamp { id: Some(&info.id), time: time.as_deref() };
        let is_compaction = info.summary.is_some_and(|summary| summary.get() == "true");
        match &*info.role {
            "user" => {
                let texts: Vec<_> = parts.iter().filter_map(Part::prose).chain(text.as_deref()).collect();
                sink.person_with(stamp, &texts.join("\n\n"), parts.iter().any(|part| &*part.kind == "file"));
            }
            "assistant" if !is_compaction => {
                parts.iter().try_for_each(|part| agent_part(part, stamp, sink))?
            }
            _ => {}
        }
    }
    sink.events.push(Event::EndOfConversation);
    Ok(())
}

fn agent_part(part: &Part, stamp: Stamp, sink: &mut Sink) -> serde_json::Result<()> {
    if let Some(text) = part.prose() {
        sink.agent(stamp, text);
    } else if let Some(state) = part.state.filter(|_| &*part.tool == "question") {
        let (id, state): (&str, Value) =
            (part.call.as_ref().unwrap_or(&part.id), serde_json::from_str(state.get())?);
        // A call that was cut off while it was being written has an empty input, or its text so far.
        let is_cut_off = state["input"].is_string() || state["input"].as_object().is_some_and(Map::is_empty);
        if !is_cut_off {
            sink.tool_call(stamp, Tool::Opencode, id, state["input"].clone());
            sink.tool_result(id, state);
        }
    }
    Ok(())
}

impl Part<'_> {
    fn prose(&self) -> Option<&str> {
        (&*self.kind == "text" && !self.synthetic && !self.ignored).then_some(&self.text)
    }
}
