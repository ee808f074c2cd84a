//! The first scan: where text could hold an ask, without reading its structure.

use memchr::{memchr2_iter, memrchr2};

use crate::cues::{Cues, Family};
use crate::marker;
use crate::text::Trim;

/// A request that leads into no list closes the message: it is on a line that reaches into these last bytes.
const CLOSING: usize = 200;
/// The bytes of a long line's end in which a request is looked for.
const LINE_END: usize = 240;
/// The bytes before its colon in which a lead-in starts.
const LEAD_IN: usize = 120;
/// Where the answer goes in a file of questions.
const ANSWER_SLOT: &[u8] = b"[Answer]:";
/// The bytes on each side of a candidate that are read to confirm it.
const CONTEXT: usize = 24;

/// What the first scan saw in a message that might ask, which need not be looked for again.
#[derive(Clone, Copy)]
pub(super) enum FirstScan {
    /// The offset of the first question mark that may ask.
    Mark(usize),
    ClosingRequest,
    LeadIn,
}

impl FirstScan {
    pub fn of(text: &str) -> Option<Self> {
        (asking_marks(text, 0).next().map(Self::Mark))
            .or_else(|| closing_requests(text).next().map(|_| Self::ClosingRequest))
            .or_else(|| has_lead_in(text).then_some(Self::LeadIn))
    }

    /// The offsets of the question marks that may ask.
    pub fn marks(self, text: &str) -> impl Iterator<Item = usize> {
        asking_marks(text, if let Self::Mark(at) = self { text.floor_char_boundary(at) } else { text.len() })
    }

    /// The offsets of the closing requests. A message that ends on a question needs none.
    pub fn requests(self, text: &str) -> impl Iterator<Item = usize> {
        let has_none = matches!(self, Self::LeadIn) || text.quick_trim_end().ends_with('?');
        closing_requests(if has_none { "" } else { text })
    }
}

/// The offset of the last byte of each question mark.
pub(super) fn question_marks(text: &str) -> impl Iterator<Item = usize> {
    let bytes = text.as_bytes();
    // The full-width and the Arabic mark end in the same byte.
    let is_mark = |at: &usize| matches!(bytes[..=*at], [.., b'?'] | [.., 0xEF, 0xBC, _] | [.., 0xD8, _]);
    memchr2_iter(b'?', 0x9F, bytes).filter(is_mark)
}

/// The question marks that may end a sentence, unlike those in `a?.b`, `run()?;` and `a ? b : c`.
fn asking_marks(text: &str, from: usize) -> impl Iterator<Item = usize> {
    let may_ask = move |&at: &usize| match text.as_bytes().split_at(at) {
        ([.., b' '] | [.., b' ', b'?'], [b'?', b' ', b'a'..=b'z', ..]) => false,
        // A quoted question asks nothing, but it may end the title of a menu.
        (_, [b'?', b'.' | b'"' | b'\'' | b')', next, ..] | [b'?', next, ..]) => {
            !next.is_ascii_graphic() || b"*_~.!".contains(next)
        }
        _ => true,
    };
    question_marks(&text[from..]).map(move |at| from + at).filter(may_ask)
}

/// The offsets of the requests that close the message, such as "Tell me which you prefer."
fn closing_requests(text: &str) -> impl Iterator<Item = usize> {
    let text = text.quick_trim_end();
    let start = text.len().checked_sub(CLOSING).map_or(0, |at| line_start(text, at));
    requests(&text[start..], Family::Requests).map(move |at| start + at)
}

/// Whether some line asks for the list under it, or holds a place for an answer.
fn has_lead_in(text: &str) -> bool {
    memchr2_iter(b':', 0x9A, text.as_bytes()).any(|at| {
        let (line, after) = text.as_bytes().split_at(at + 1);
        let gap = after.iter().position(|byte| !matches!(byte, b'*' | b'_' | b' ' | 0xC2 | 0xA0));
        let below = gap.filter(|&gap| {
            matches!(after[gap], b'\n' | b'\r') && matches!(line, [.., b':'] | [.., 0xEF, 0xBC, _])
        });
        line.ends_with(ANSWER_SLOT)
            || below.is_some_and(|gap| {
                leads_in(&text[line_start(text, at)..=at], text[at + 1 + gap..].quick_trim_start())
            })
    })
}

fn leads_in(line: &str, below: &str) -> bool {
    let item = marker::strip_bullet(below).unwrap_or(below);
    // Above a lettered list any sentence may be a lead-in: "Should the limit be:".
    let is_lettered = || item.skip(b"*([").starts_with(['A', 'a']) && marker::read(item).is_some();
    !below.is_empty() && !below.starts_with("```") && (is_lettered() || holds_request(line))
}

/// Whether the end of a line holds a phrase that asks without a question mark, such as "Pick one:".
pub(super) fn holds_request(line: &str) -> bool {
    requests(&line[line.floor_char_boundary(line.len().saturating_sub(LEAD_IN))..], Family::LeadIns)
        .next()
        .is_some()
}

fn requests(text: &str, family: Family) -> impl Iterator<Item = usize> {
    family.candidates(text).filter(move |&at| Cues::may_request(line_around(text, at)))
}

fn line_start(text: &str, at: usize) -> usize {
    let earliest = text.floor_char_boundary(at.saturating_sub(LINE_END));
    memrchr2(b'\n', b'\r', &text.as_bytes()[earliest..at])
        .map_or(earliest, |line_break| earliest + line_break + 1)
}

fn line_around(text: &str, at: usize) -> &str {
    let (start, end) =
        (text.floor_char_boundary(at.saturating_sub(CONTEXT)), text.ceil_char_boundary(at + CONTEXT));
    let is_break = |byte: &u8| matches!(byte, b'\n' | b'\r');
    let line_start = text.as_bytes()[start..at]
        .iter()
        .rposition(is_break)
        .map_or(start, |line_break| start + line_break + 1);
    &text[line_start
        ..text.as_bytes()[at..end].iter().position(is_break).map_or(end, |line_break| at + line_break)]
}
