//! Markdown in, questions out.

mod parsed;

pub use parsed::{Found, Parsed, Pattern};

/// The largest message that the command line and the bindings accept.
pub const MAX_MESSAGE_BYTES: usize = 16 << 20;

/// How to parse.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ParseOptions {
    /// Keep the options that only mean "I'll type my own".
    pub keep_other: bool,
}

/// Finds the questions in a message.
pub fn parse(markdown: &str) -> Parsed {
    parse_with(markdown, ParseOptions::default())
}

/// [`parse`], with options.
pub fn parse_with(_markdown: &str, _options: ParseOptions) -> Parsed {
    Parsed::default()
}

/// The cheap check for a "Question" badge. It is never false where [`parse`] finds a question.
pub fn might_ask(_markdown: &str) -> bool {
    true
}
