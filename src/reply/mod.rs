//! Answers to a reply, and typed text to answers.

mod custom;
mod format;
mod formatted;
mod labels;
mod numbered;
mod phrases;
mod picks;
mod read;
mod remarks;
mod symbols;

pub(crate) use format::check_count;
pub use format::{ReplyOptions, format_reply};
pub(crate) use labels::{key_indexes, picked, sent_labels};
pub use read::{Reading, Saw, read_answers};
