//! What the formats share: message content as a string or as parts, tags in text, and times.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

/// A string that is borrowed from the record unless it holds escapes.
#[derive(Default, Deserialize)]
pub(super) struct Text<'a>(#[serde(borrow)] pub Cow<'a, str>);

/// A string, one part, a list of parts, or null.
#[derive(Default)]
pub(super) struct Content<'a>(pub Vec<Part<'a>>);

/// A part of a message. Fields that no reader wants are skipped without being built.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Part<'a> {
    #[serde(rename = "type", borrow)]
    pub kind: Text<'a>,
    pub text: Option<Text<'a>>,
    pub thought: Option<serde::de::IgnoredAny>,
    #[serde(alias = "tool_use_id")]
    pub id: Option<Text<'a>>,
    pub name: Option<Text<'a>>,
    pub input: Option<&'a RawValue>,
}

impl std::ops::Deref for Text<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl Part<'_> {
    /// Its text, unless it is reasoning, a tool's traffic or a picture.
    pub fn prose(&self) -> Option<&str> {
        let is_prose =
            matches!(&*self.kind, "" | "text" | "input_text" | "output_text") && self.thought.is_none();
        self.text.as_deref().filter(|_| is_prose)
    }
}

impl Content<'_> {
    pub fn prose(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(Part::prose)
    }

    pub fn has_picture(&self) -> bool {
        self.0.iter().any(|part| part.kind.contains("image"))
    }

    pub fn joined(&self) -> String {
        self.prose().collect::<Vec<_>>().join("\n\n")
    }
}

impl<'de: 'a, 'a> Deserialize<'de> for Content<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ContentVisitor)
    }
}

struct ContentVisitor;

impl<'de> Visitor<'de> for ContentVisitor {
    type Value = Content<'de>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("text or a list of parts")
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(Content::default())
    }

    fn visit_borrowed_str<E>(self, text: &'de str) -> Result<Self::Value, E> {
        Ok(Content(vec![Part { text: Some(Text(text.into())), ..Part::default() }]))
    }

    fn visit_str<E>(self, text: &str) -> Result<Self::Value, E> {
        Ok(Content(vec![Part { text: Some(Text(text.to_owned().into())), ..Part::default() }]))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
        Ok(Content(vec![Part::deserialize(MapAccessDeserializer::new(map))?]))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, parts: A) -> Result<Self::Value, A::Error> {
        let parts = Vec::<Content>::deserialize(SeqAccessDeserializer::new(parts))?;
        Ok(Content(parts.into_iter().flat_map(|content| content.0).collect()))
    }
}

/// `text` without the elements that have one of these `names`. One that never closes is left as text.
pub(super) fn without_tags<'a>(text: &'a str, names: &[&str]) -> Cow<'a, str> {
    if !text.contains("</") {
        return text.into();
    }
    let mut text = Cow::Borrowed(text);
    for name in names {
        let (opener, closer) = (format!("<{name}"), format!("</{name}>"));
        if !text.contains(&closer) {
            continue;
        }
        let outside = |piece: &str| {
            let start = piece.match_indices(&opener).map(|(at, _)| at).find(|&at| {
                piece[at + opener.len()..].starts_with(['>', ' ']) && !piece[..at].ends_with('`')
            });
            piece[..start.filter(|_| piece.ends_with(&closer)).unwrap_or(piece.len())].to_owned()
        };
        text = text.split_inclusive(&closer).map(outside).collect::<String>().into();
    }
    text
}

/// The text inside the first element called `name`.
pub(super) fn inside_tag<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    Some(text.split_once(&format!("<{name}>"))?.1.split_once(&format!("</{name}>"))?.0)
}

/// Seconds since 1970 in RFC 3339.
pub(super) fn time_of(seconds: f64) -> Option<String> {
    jiff::Timestamp::from_millisecond((seconds * 1000.0).round() as i64).ok().map(|time| time.to_string())
}

/// Whether `text` starts with one of `openings`, after any white space.
pub(super) fn opens_with_any(text: &str, openings: &[&str]) -> bool {
    let text = text.trim_start();
    openings.iter().any(|opening| text.starts_with(opening))
}
