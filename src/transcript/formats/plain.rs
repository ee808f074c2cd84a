//! Plain records: `{"id", "text"}`, each a message of its own, with the person's `reply` if it is known.

use std::fmt;

use serde::Deserializer as _;
use serde::de::{Error as _, IgnoredAny, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::Format;
use super::role::Role;
use crate::transcript::content::Text;
use crate::transcript::event::{Event, Sink, Stamp};

pub(super) const FORMAT: Format = Format {
    name: "plain",
    knows: |probe| probe.fields.get(probe.text_field).is_some_and(|text| text.get().starts_with('"')),
    read,
};

#[derive(Default)]
struct Record<'a> {
    id: Option<&'a RawValue>,
    text: Option<Text<'a>>,
    reply: Option<&'a RawValue>,
    role: Option<&'a RawValue>,
}

fn read(line: &str, sink: &mut Sink) -> serde_json::Result<()> {
    let mut json = serde_json::Deserializer::from_str(line);
    let record = json.deserialize_map(WithField(super::field(sink.options)))?;
    json.end()?;
    let place = sink.place;
    let role = record.role.and_then(|role| Role::named(role.get().trim_matches('"')));
    let text = record.text.as_deref().filter(|_| role.is_none_or(|role| role == Role::Agent));
    if let Some(row) = sink.unnamed_agent(text.unwrap_or("")) {
        row.id = record.id.map_or(Ok(place.into()), |id| serde_json::from_str(id.get()))?;
    }
    let reply = record.reply.map_or("", RawValue::get);
    match reply.as_bytes() {
        [] => {}
        [b'"', ..] => sink.person(Stamp::default(), &serde_json::from_str::<Text>(reply)?),
        // A spreadsheet saves the reply "2" as a number, and pandas as 2.0.
        [b'0'..=b'9' | b'-', ..] => sink.person(Stamp::default(), reply.trim_end_matches(".0")),
        _ => sink.problem("the record's reply is not text, so its message counts as waiting"),
    }
    sink.events.push(Event::EndOfConversation);
    Ok(())
}

/// Reads a record whose text is in the field of this name.
struct WithField<'f>(&'f str);

impl<'de> Visitor<'de> for WithField<'_> {
    type Value = Record<'de>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Self::Value, A::Error> {
        let (mut record, mut has_text) = (Record::default(), false);
        while let Some(name) = fields.next_key::<Text>()? {
            match &*name {
                name if name == self.0 => (record.text, has_text) = (fields.next_value()?, true),
                "id" => record.id = fields.next_value()?,
                "role" => record.role = fields.next_value()?,
                "reply" => record.reply = fields.next_value()?,
                _ => _ = fields.next_value::<IgnoredAny>()?,
            }
        }
        if has_text { Ok(record) } else { Err(A::Error::custom(format_args!("missing field `{}`", self.0))) }
    }
}
