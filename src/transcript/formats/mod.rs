//! The readers, one a format. Each says how it knows its records, and puts their events in a sink.

mod chatgpt;
mod claude_ai;
mod claude_code;
mod claude_typed;
mod codex;
mod copilot;
mod gemini;
mod markdown;
mod openai;
mod opencode;
mod pi;
mod plain;
mod role;
mod sharegpt;
mod specstory;
mod turns;

use std::collections::HashMap;
use std::sync::LazyLock;

use serde_json::value::RawValue;

use super::ScanOptions;
use super::event::Sink;

pub(super) struct Format {
    pub name: &'static str,
    knows: fn(&Probe) -> bool,
    pub read: fn(&str, &mut Sink) -> serde_json::Result<()>,
}

/// Gemini CLI and opencode have `messages` too, so they come before OpenAI.
static JSON_FORMATS: [&Format; 11] = [
    &claude_code::FORMAT,
    &codex::FORMAT,
    &gemini::FORMAT,
    &opencode::FORMAT,
    &pi::FORMAT,
    &copilot::FORMAT,
    &chatgpt::FORMAT,
    &claude_ai::FORMAT,
    &openai::FORMAT,
    &sharegpt::FORMAT,
    &plain::FORMAT,
];

/// What a format is known by: a record's top-level fields, or a file's text.
#[derive(Default)]
struct Probe<'a> {
    fields: HashMap<String, &'a RawValue>,
    text_field: &'a str,
    text: &'a str,
}

impl Probe<'_> {
    fn has(&self, field: &str) -> bool {
        self.fields.contains_key(field)
    }

    fn has_list(&self, field: &str) -> bool {
        self.fields.get(field).is_some_and(|value| value.get().starts_with('['))
    }

    fn kind(&self) -> &str {
        self.fields.get("type").map_or("", |kind| kind.get().trim_matches('"'))
    }
}

pub(super) fn of_record(record: &str, options: &ScanOptions) -> Option<&'static Format> {
    let probe = Probe { fields: serde_json::from_str(record).ok()?, text_field: field(options), text: "" };
    // Naming a field says what the records are.
    let named = options.field.is_some().then_some(&plain::FORMAT);
    named.into_iter().chain(JSON_FORMATS).find(|format| (format.knows)(&probe))
}

pub(super) fn of_text(text: &str, may_be_message: bool) -> Option<&'static Format> {
    let probe = Probe { text, ..Probe::default() };
    [&specstory::FORMAT]
        .into_iter()
        .chain(may_be_message.then_some(&markdown::FORMAT))
        .find(|format| (format.knows)(&probe))
}

pub(super) fn field(options: &ScanOptions) -> &str {
    options.field.as_deref().unwrap_or("text")
}

/// Whether a tool's result, as raw JSON, may be a question tool's. Other results are large, and are not built.
fn has_answers(result: &str) -> bool {
    static ANSWERS: LazyLock<memchr::memmem::Finder> =
        LazyLock::new(|| memchr::memmem::Finder::new("\"answers"));
    ANSWERS.find(result.as_bytes()).is_some()
}
