//! Markdown in, questions out. docs/architecture.md describes the stages.

mod ask_after;
mod ask_first;
mod asks;
mod blocks;
mod build;
mod cascade;
mod containers;
mod control;
mod evidence;
#[cfg(feature = "cli")]
pub(crate) mod explain;
mod fields;
mod first_scan;
mod groups;
mod inline;
pub(crate) mod mention;
mod message;
mod no_options;
mod not_asked;
mod options_above;
mod parsed;
mod recommend;
pub(crate) mod recommended_mark;
mod restated;
mod samples;
mod sentences;
mod several;
mod table;
mod topics;
mod yes_no;

use first_scan::FirstScan;
use message::Message;
pub use parsed::{Found, Parsed, Pattern};

use crate::Error;

pub(crate) const MAX_MESSAGE_BYTES: usize = 16 << 20;

/// How to parse.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ParseOptions {
    /// Keep the options that only mean "I'll type my own".
    pub keep_other: bool,
}

/// Finds the questions in a message. It cannot fail: no question is an ordinary result.
///
/// ```
/// let parsed = askmark::parse("**Which database?**\n\nA. Postgres\nB. SQLite\nC. Other");
/// let question = &parsed.questions[0].question;
/// assert_eq!(question.options[1].label, "SQLite");
/// assert_eq!(question.hidden[0].label, "Other");
/// ```
pub fn parse(markdown: &str) -> Parsed {
    parse_with(markdown, ParseOptions::default())
}

/// [`parse`], with options.
pub fn parse_with(markdown: &str, options: ParseOptions) -> Parsed {
    let Some(message) = Message::read(markdown) else { return Parsed::default() };
    let links = cascade::run(&message).links;
    let mut questions = build::questions(&message, &links);
    if !options.keep_other {
        questions.iter_mut().for_each(|found| found.question.hide_other());
    }
    Parsed { questions, control: control::range(&message, &links) }
}

/// The cheap check for a "Question" badge. It is never false where [`parse`] finds a question.
///
/// ```
/// assert!(askmark::might_ask("Pick one:\n- red\n- blue"));
/// assert!(!askmark::might_ask("All tests pass."));
/// ```
pub fn might_ask(markdown: &str) -> bool {
    FirstScan::of(markdown).is_some()
}

/// Refuses a message over 16 MiB, as the command line and the bindings do before they parse it.
///
/// ```
/// assert!(askmark::check_size("Shall I go on?").is_ok());
/// assert!(askmark::check_size("?".repeat(17 << 20)).is_err());
/// ```
pub fn check_size(markdown: impl AsRef<[u8]>) -> Result<(), Error> {
    if markdown.as_ref().len() <= MAX_MESSAGE_BYTES {
        return Ok(());
    }
    let limit = MAX_MESSAGE_BYTES >> 20;
    Err(Error::new(format!("the text is over the limit of {limit} MiB")))
}
