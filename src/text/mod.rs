//! A message's text as plain, safe and measurable text.

mod plain;
mod safe;

pub use plain::plain_text;
pub(crate) use safe::{safe_block, safe_line};

/// The terminal columns that one line takes. CJK and full-width characters count 2.
pub(crate) fn width(line: &str) -> usize {
    unicode_width::UnicodeWidthStr::width(&*safe_line(line))
}
