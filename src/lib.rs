//! Finds the questions in an AI agent's markdown, and writes the answers back.

mod answering;
mod cues;
mod error;
mod keys;
mod other;
mod parse;
mod question;
mod reply;
mod text;

#[cfg(feature = "check")]
pub mod check;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "tools")]
pub mod tools;
#[cfg(feature = "transcripts")]
pub mod transcript;

pub use answering::*;
pub use error::{Error, ErrorKind};
pub use parse::{Found, MAX_MESSAGE_BYTES, ParseOptions, Parsed, Pattern, might_ask, parse, parse_with};
pub use question::{Answer, Kind, Question, QuestionOption};
pub use reply::*;
pub use text::{Span, plain_text, spans};
