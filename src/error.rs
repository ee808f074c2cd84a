//! The one error type.

use std::fmt;

/// Why a call was refused. It prints as one line that names the cause and suggests the fix.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(String);

impl Error {
    /// Messages quote their input and end up on terminals, so they are made safe here.
    pub(crate) fn new(message: impl AsRef<str>) -> Self {
        Self(crate::text::safe_line(message.as_ref()).into_owned())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}
