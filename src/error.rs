//! The one error type.

use std::fmt;

/// Why a call was refused. It prints as one line that names the cause and suggests the fix.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// Which input was at fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A message that is too large.
    Message,
    /// Answers that do not fit the questions.
    Answer,
    /// A saved draft, or an action that the draft does not allow.
    Draft,
    /// A question tool's call or result.
    Format,
    /// A limits file.
    Limits,
    /// A transcript, or one record of it.
    Transcript,
}

impl Error {
    /// Which input was at fault.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Messages quote their input and end up on terminals, so they are made safe here.
    pub(crate) fn new(kind: ErrorKind, message: impl AsRef<str>) -> Self {
        let message = crate::text::safe_line(message.as_ref()).into_owned();
        Self { kind, message }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
