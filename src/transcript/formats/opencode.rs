//! The output of `opencode export`.

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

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

#[derive(Deserialize)]
struct Message<'a> {
    #[serde(borrow)]
    info: Info<'a>,
    #[serde(default)]
    parts: Vec<Part<'a>>,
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
    tool: Text<'a>,
    #[serde(rename = "callID")]
    call: Text<'a>,
    state: Option<&'a RawValue>,
}

fn read(record: &str, sink: &mut Sink) -> serde_json::Result<()> {
    let session: Session = serde_json::from_str(record)?;
    sink.conversation(&session.info.id);
    sink.events.extend(session.info.parent.map(|_| Event::Unseen));
    let is_compaction =
        |message: &Message| message.info.summary.is_some_and(|summary| summary.get() == "true");
    for Message { info, parts } in session.messages.iter().filter(|message| !is_compaction(message)) {
        let time = info.time.created.and_then(|milliseconds| time_of(milliseconds / 1000.0));
        let stamp = Stamp { id: Some(&info.id), time: time.as_deref() };
        if &*info.role == "user" {
            sink.person(stamp, &parts.iter().filter_map(Part::prose).collect::<Vec<_>>().join("\n\n"));
            continue;
        }
        for part in parts {
            if let Some(text) = part.prose() {
                sink.agent(stamp, text);
            } else if let Some(state) = part.state.filter(|_| &*part.tool == "question") {
                let state: Value = serde_json::from_str(state.get())?;
                sink.tool_call(stamp, Tool::Opencode, &part.call, state["input"].clone());
                sink.tool_result(&part.call, state);
            }
        }
    }
    sink.events.push(Event::EndOfConversation);
    Ok(())
}

impl Part<'_> {
    fn prose(&self) -> Option<&str> {
        (&*self.kind == "text" && !self.synthetic && !self.ignored).then_some(&self.text)
    }
}
