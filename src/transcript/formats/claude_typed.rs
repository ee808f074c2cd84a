//! What a person typed, apart from what Claude Code itself writes into user messages.

use std::borrow::Cow;

use crate::transcript::content::{Content, inside_tag, opens_with_any, without_tags};

/// How user records start that no person typed, and that carry no flag to say so.
const NOT_TYPED: [&str; 12] = [
    "<task-notification>",
    "<local-command-",
    "<bash-input>",
    "<bash-stdout>",
    "<bash-stderr>",
    "<command-name>",
    "[Request interrupted by user",
    "Tool loaded.",
    "Operation stopped by hook",
    "Implement the following plan:",
    "<teammate-message",
    "This session is being continued from a previous conversation",
];
const INJECTED: [&str; 4] = ["system-reminder", "ide_opened_file", "ide_selection", "system_instruction"];
/// How the records of a command such as /model start.
const LOCAL_COMMAND: [&str; 3] = ["<local-command-", "<command-name>", "<bash-input>"];
/// What stands around the words that a person types to refuse a tool.
const WORDS_START: &str = "To tell you how to proceed, the user said:";
const WORDS_END: &str = "\n\nNote: The user's next message";
/// Claude Code's own words in that place, after "Chat about this".
const NO_WORDS: &str = "The user wants to clarify these questions.";

pub(super) fn in_message(content: &Content) -> String {
    content.prose().filter_map(in_block).collect::<Vec<_>>().join("\n\n")
}

pub(super) fn in_block(text: &str) -> Option<Cow<'_, str>> {
    let text = without_tags(text, &INJECTED);
    let start = text.trim_start();
    if start.starts_with("<command-message>") {
        let (name, arguments) = (inside_tag(start, "command-name")?, inside_tag(start, "command-args"));
        return Some(format!("{name} {}", arguments.unwrap_or("")).into());
    }
    (!start.is_empty() && !opens_with_any(start, &NOT_TYPED)).then_some(text)
}

pub(super) fn in_refusal(refusal: &str) -> Option<String> {
    let words = refusal.split_once(WORDS_START)?.1.split(WORDS_END).next()?.trim();
    (!words.starts_with(NO_WORDS)).then(|| words.to_owned())
}

pub(super) fn is_local_command(content: &Content) -> bool {
    content.prose().any(|text| opens_with_any(text, &LOCAL_COMMAND))
}
