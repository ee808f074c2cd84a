//! The first scan: where text could hold an ask, without reading its structure.

use memchr::{memchr_iter, memchr2_iter};

use super::marker;
use crate::cues::{Cues, request_candidates};

/// The bytes on each side of a candidate that are read to confirm it.
const CONTEXT: usize = 28;

/// The offset of the last byte of each question mark.
pub(super) fn question_marks(text: &str) -> impl Iterator<Item = usize> {
    let bytes = text.as_bytes();
    // The full-width and the Arabic mark end in the same byte.
    let is_mark = |at: &usize| matches!(bytes[..=*at], [.., b'?'] | [.., 0xEF, 0xBC, _] | [.., 0xD8, _]);
    memchr2_iter(b'?', 0x9F, bytes).filter(is_mark)
}

/// Offsets on the lines that ask without a question mark, such as "Pick one:". They are in no order.
pub(super) fn requests(text: &str) -> impl Iterator<Item = usize> {
    // A no-break space inside a phrase hides it from the hash.
    let no_break_spaces = memchr_iter(0xC2, text.as_bytes()).filter(|&at| text.as_bytes()[at + 1] == 0xA0);
    request_candidates(text).chain(no_break_spaces).filter(|&at| Cues::of(line_around(text, at)).requests())
}

/// Whether some line ends in a colon and the next starts a lettered list, as after "Should it be:".
pub(super) fn has_lettered_lead_in(text: &str) -> bool {
    memchr_iter(b':', text.as_bytes()).any(|at| {
        let after = text[at + 1..].trim_start_matches(['*', ' ']);
        let line = after.trim_start();
        let line = marker::strip_bullet(line).unwrap_or(line);
        let starts_with_a = || line.trim_start_matches(['*', '(', '[']).starts_with(['A', 'a']);
        after.starts_with(['\n', '\r'])
            && starts_with_a()
            && marker::read(line).is_some_and(|marker| marker.is_letter())
    })
}

fn line_around(text: &str, at: usize) -> &str {
    let at = text.floor_char_boundary(at);
    let before = &text[text.floor_char_boundary(at.saturating_sub(CONTEXT))..at];
    let after = &text[at..text.ceil_char_boundary(at + CONTEXT)];
    let start = before.rfind(['\n', '\r']).map_or(0, |line_break| line_break + 1);
    &text[at - before.len() + start..at + after.find(['\n', '\r']).unwrap_or(after.len())]
}
