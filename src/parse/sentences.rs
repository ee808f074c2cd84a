//! Sentences, and which of them end in a question mark of their own.
//! A mark in code, a link, a comment, a quotation or brackets ends nothing.

use crate::bytes;
use crate::cues::is_unspaced;
use crate::text::{QUESTION_MARKS, Trim};

/// The bytes that hold any phrase which opens or closes a line, such as a recommendation mark.
pub(super) const PHRASE: usize = 40;
/// The spans that are skipped whole. Code spans are too.
const SPANS: [(&str, &str); 10] = [
    ("\"", "\""),
    ("“", "”"),
    ("„", "“"),
    ("«", "»"),
    ("「", "」"),
    ("『", "』"),
    ("(", ")"),
    ("（", "）"),
    ("<!--", "-->"),
    ("[", "]("),
];

/// How far back a word is read. Without a bound, one endless word would be read again at each dot.
const LONGEST_WORD: usize = 200;

#[derive(Clone, Copy, Debug)]
pub(super) struct Sentence<'a> {
    pub text: &'a str,
    pub is_question: bool,
}

/// The sentences of one block's text.
pub(super) fn sentences(text: &str) -> Sentences<'_> {
    Sentences { rest: text.quick_trim_start(), spans: SpanSkipper::default() }
}

pub(super) struct Sentences<'a> {
    rest: &'a str,
    spans: SpanSkipper,
}

/// Finds the ends of spans. It remembers which never close, so that no text is searched twice.
#[derive(Default)]
pub(super) struct SpanSkipper {
    unclosed: u64,
}

impl SpanSkipper {
    /// The length of the code span, quotation, bracket or link text at the start of `text`.
    pub fn length(&mut self, text: &str) -> Option<usize> {
        let ticks = text.bytes().take_while(|&byte| byte == b'`').count();
        let (kind, opener, closer) = match ticks {
            0 => SPANS
                .iter()
                .enumerate()
                .find(|(_, span)| text.starts_with(span.0))
                .map(|(kind, span)| (kind, span.0, span.1))?,
            _ => ((SPANS.len() + ticks).min(63), &text[..ticks], &text[..ticks]),
        };
        let inside = &text[opener.len()..];
        let found = match opener {
            _ if self.unclosed & (1 << kind) != 0 => None,
            "[" => return link_text_length(inside).map(|length| length + 2),
            _ if closer.len() == 1 => memchr::memchr(closer.as_bytes()[0], inside.as_bytes()),
            _ => inside.find(closer),
        };
        self.unclosed |= u64::from(found.is_none()) << kind;
        found.map(|at| opener.len() + at + closer.len()).or((ticks > 0).then_some(ticks))
    }
}

impl<'a> Iterator for Sentences<'a> {
    type Item = Sentence<'a>;

    fn next(&mut self) -> Option<Sentence<'a>> {
        let text = self.rest;
        let mut is_question = false;
        // The first bytes of the characters that end a sentence or open a span.
        let mut stops = bytes::positions!(text, b".!?`\"(<[\xC2\xD8\xE2\xE3\xEF");
        while let Some(stop) = stops.next() {
            let mut at = stop;
            let c = text[at..].chars().next()?;
            if let '.' | '!' | '?' | '。' | '！' | '？' | '؟' = c {
                let tail = text[at..].trim_start_matches(['.', '!', '?', '。', '！', '？', '؟']);
                let after = tail.skip(b"*_~");
                let (before, marks) = (&text[..at], &text[at..text.len() - tail.len()]);
                at = text.len() - after.len();
                if ends_sentence(before, marks, after, after.len() < tail.len()) {
                    // Japanese asks with a particle, and needs no mark.
                    is_question = marks.contains(QUESTION_MARKS)
                        || ["すか", "うか"].iter().any(|end| before.ends_with(end));
                    self.rest = after.quick_trim_start();
                    return Some(Sentence { text: &text[..at], is_question });
                }
            } else {
                let span = self.spans.length(&text[at..]);
                at += span.unwrap_or(c.len_utf8());
                if span.is_some() && closes_sentence(&text[..at], &text[at..]) {
                    self.rest = text[at..].quick_trim_start();
                    return Some(Sentence { text: &text[..at], is_question });
                }
            }
            stops.skip_to(at);
        }
        self.rest = "";
        (!text.is_empty()).then_some(Sentence { text, is_question })
    }
}

fn link_text_length(inside: &str) -> Option<usize> {
    inside.find(['[', ']']).filter(|&at| inside[at..].starts_with("]("))
}

fn ends_sentence(before: &str, marks: &str, after: &str, closes_emphasis: bool) -> bool {
    if !marks.is_ascii() {
        return true;
    }
    let is_set_off = after.chars().next().is_none_or(|c| c.is_whitespace() || is_unspaced(c) || c == '（');
    let runs_on = after.quick_trim_start().starts_with(char::is_lowercase);
    let parts_words = |c: char| c.is_whitespace() || c == '(';
    let starts_word = |at: usize| at == 0 || before[..at].ends_with(parts_words);
    let last_word = || {
        let nearby = &before[before.ceil_char_boundary(before.len().saturating_sub(LONGEST_WORD))..];
        nearby.rsplit(parts_words).next().unwrap_or("")
    };
    if marks.contains('?') {
        // "a ? b : c" and "foo.bar?" are code without backticks.
        let is_operator = starts_word(before.len()) && (runs_on || before.is_empty() || marks.len() > 1);
        let is_in_url =
            || !after.is_empty() && !after.starts_with(char::is_whitespace) && last_word().contains("://");
        return (is_set_off || closes_emphasis) && !is_operator && !is_in_url();
    }
    let is_last_word = |word: &&str| before.strip_suffix(word).is_some_and(|rest| starts_word(rest.len()));
    // The dot of "find . -name" follows no word.
    let is_abbreviation = || {
        marks == "."
            && ["e.g", "i.e", "vs", "cf", "ex", "z.B", "т.е", "Dr", "Mr", "Mrs", "Ms", ""]
                .iter()
                .any(is_last_word)
    };
    is_set_off && !is_abbreviation() && !(runs_on && (marks.len() > 1 || last_word().len() <= 4))
}

/// Whether a span that holds its own full stop, such as `"Done."`, ends the sentence around it.
fn closes_sentence(span: &str, after: &str) -> bool {
    let inside = span.strip_suffix(['"', '”', ')']).unwrap_or("");
    inside.ends_with(['.', '!', '?'])
        && after.starts_with(char::is_whitespace)
        && after.quick_trim_start().starts_with(char::is_uppercase)
}

/// Enough of the start of `text` to see how it opens.
pub(super) fn opening(text: &str) -> &str {
    &text[..text.floor_char_boundary(PHRASE)]
}
