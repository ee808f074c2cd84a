//! A message's text as plain, safe and measurable text.

mod escape;
mod inline;
mod safe;
mod trim;

pub(crate) use escape::{contained, escaped};
pub(crate) use inline::is_file_name;
pub use inline::{Span, plain_text, spans};
pub(crate) use safe::safe_line;
#[cfg(feature = "cli")]
pub(crate) use safe::{is_unsafe, safe_block};
pub(crate) use trim::Trim;

/// The terminal columns that one line takes. CJK and full-width characters count 2.
pub(crate) fn width(line: &str) -> usize {
    unicode_width::UnicodeWidthStr::width(&*safe_line(line))
}

/// `text` with a line feed for each line end.
pub(crate) fn with_line_feeds(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// A title or a label without the dots at its end. One that is nothing but dots keeps them.
pub(crate) fn without_full_stop(text: String) -> String {
    match text.trim_end_matches(['.', '。', '…']) {
        "" => text,
        words => words.to_owned(),
    }
}
