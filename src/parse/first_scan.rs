//! The first scan: where text could hold an ask, without reading its structure.

use memchr::{memchr_iter, memchr2_iter, memrchr2};

use super::{marker, offset};
use crate::cues::{Cues, request_candidates};

/// A request that leads into no list closes the message: it is on a line that reaches into these last bytes.
const CLOSING: usize = 200;
/// The bytes of a long line's end in which a request is looked for.
const LINE_END: usize = 400;
/// The bytes on each side of a candidate that are read to confirm it.
const CONTEXT: usize = 24;

/// The offset of the last byte of each question mark.
pub(super) fn question_marks(text: &str) -> impl Iterator<Item = usize> {
    let bytes = text.as_bytes();
    // The full-width and the Arabic mark end in the same byte.
    let is_mark = |at: &usize| matches!(bytes[..=*at], [.., b'?'] | [.., 0xEF, 0xBC, _] | [.., 0xD8, _]);
    memchr2_iter(b'?', 0x9F, bytes).filter(is_mark)
}

/// Offsets on the lines that may ask without a question mark, such as "Pick one:". They are in no order.
pub(super) fn requests(text: &str) -> impl Iterator<Item = usize> {
    let text = text.trim_end();
    let closing = &text[line_start(text, text.len().saturating_sub(CLOSING))..];
    let closing = phrases(closing).map(move |at| offset(text, closing) + at);
    closing.chain(memchr2_iter(b':', 0x9A, text.as_bytes()).filter(move |&at| leads_in(text, at)))
}

/// Whether a colon ends at `at`, on a line that asks for the list under it.
fn leads_in(text: &str, at: usize) -> bool {
    let bytes = text.as_bytes();
    let gap = bytes[at + 1..].iter().position(|byte| !matches!(byte, b'*' | b'_' | b' ' | 0xC2 | 0xA0));
    let ends_line = gap.is_some_and(|gap| matches!(bytes[at + 1 + gap], b'\n' | b'\r'));
    if !ends_line || !matches!(bytes[..=at], [.., b':'] | [.., 0xEF, 0xBC, _]) {
        return false;
    }
    let below = text[at + 1 + gap.unwrap_or(0)..].trim_start();
    let item = marker::strip_bullet(below).unwrap_or(below);
    // Above a lettered list any sentence may be a lead-in: "Should the limit be:".
    let is_lettered = || item.trim_start_matches(['*', '(', '[']).starts_with(['A', 'a']) && marker::read(item).is_some();
    !below.starts_with("```") && (is_lettered() || phrases(&text[line_start(text, at)..=at]).next().is_some())
}

fn phrases(text: &str) -> impl Iterator<Item = usize> {
    // A no-break space inside a phrase hides it from the hash.
    let no_break_spaces = memchr_iter(0xC2, text.as_bytes()).filter(|&at| text.as_bytes()[at + 1] == 0xA0);
    request_candidates(text).chain(no_break_spaces).filter(|&at| Cues::of(line_around(text, at)).requests())
}

fn line_start(text: &str, at: usize) -> usize {
    let earliest = text.floor_char_boundary(at.saturating_sub(LINE_END));
    memrchr2(b'\n', b'\r', &text.as_bytes()[earliest..at]).map_or(earliest, |line_break| earliest + line_break + 1)
}

fn line_around(text: &str, at: usize) -> &str {
    let (start, end) = (text.floor_char_boundary(at.saturating_sub(CONTEXT)), text.ceil_char_boundary(at + CONTEXT));
    let is_break = |byte: &u8| matches!(byte, b'\n' | b'\r');
    let line_start = text.as_bytes()[start..at].iter().rposition(is_break).map_or(start, |line_break| start + line_break + 1);
    &text[line_start..text.as_bytes()[at..end].iter().position(is_break).map_or(end, |line_break| at + line_break)]
}
