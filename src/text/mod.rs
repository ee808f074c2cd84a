//! A message's text as plain, safe and measurable text.

mod escape;
mod inline;
mod safe;
mod slices;
#[cfg(any(feature = "check", feature = "transcripts"))]
mod surrogates;
mod trim;

pub(crate) use escape::{contained, escaped};
pub(crate) use inline::is_file_name;
pub use inline::{Span, plain_text, spans};
pub(crate) use safe::safe_line;
#[cfg(feature = "cli")]
pub(crate) use safe::{is_unsafe, safe_block};
pub(crate) use slices::{join, offset};
#[cfg(any(feature = "check", feature = "transcripts"))]
pub(crate) use surrogates::mend_surrogates;
pub(crate) use trim::Trim;

pub(crate) const QUESTION_MARKS: [char; 3] = ['?', '？', '؟'];

/// The terminal columns that one line takes. CJK and full-width characters count 2.
pub(crate) fn width(line: &str) -> usize {
    unicode_width::UnicodeWidthStr::width(&*safe_line(line))
}

/// `text` with a line feed for each line end.
pub(crate) fn with_line_feeds(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// Inline markdown as plain text, with each link's target after it, for where a link cannot be followed.
pub(crate) fn with_targets(inline: &str) -> String {
    plain_text(&contained(inline))
}

/// `plain`, which is the text of `inline`, without a sentence's last dots.
pub(crate) fn without_full_stop(inline: &str, plain: String) -> String {
    let words = plain.trim_end_matches(['.', '。', '…']);
    let is_code = || spans(inline).last().is_some_and(|span| span.code);
    if words.is_empty() || ends_in_dotted_path(&plain) || is_code() {
        plain
    } else {
        words.trim_end().to_owned()
    }
}

/// Whether the dots at the end are no full stop, as in `cd ..` and `go test ./...`.
pub(crate) fn ends_in_dotted_path(text: &str) -> bool {
    [" .", " ..", "/..", "/...", "\\.."].iter().any(|end| text.ends_with(end))
}
