//! Finds the questions in an AI agent's markdown, and writes the answers back.
//!
//! ```
//! use askmark::{ReplyOptions, Saw, format_reply, parse, read_answers};
//!
//! let questions = parse("**Which database?**\n\nA. Postgres\nB. SQLite").into_questions();
//! let answers = read_answers(&questions, "go with B", Saw::Markers).answers;
//! let reply = format_reply(&questions, &answers, &ReplyOptions::default())?;
//! assert_eq!(reply, "1. **Which database?**\n   - SQLite");
//! # Ok::<(), askmark::Error>(())
//! ```
//!
//! A frontend draws a [`Draft`] between the first step and the last. The features `tools`, `check`
//! and `transcripts` add a module each. The default, `cli`, has them all.

mod answering;
mod bytes;
mod cues;
mod error;
mod keys;
mod marker;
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
pub use error::Error;
pub use parse::{Found, ParseOptions, Parsed, Pattern, check_size, might_ask, parse, parse_with};
pub use question::{Answer, Kind, Question, QuestionOption};
pub use reply::*;
pub use text::{Span, plain_text, spans};

/// Tests the Rust examples of the manual.
#[cfg(all(doctest, feature = "tools"))]
#[doc = include_str!("../docs/answering.md")]
#[doc = include_str!("../docs/tools.md")]
struct Manual;
