//! Options inside a sentence: `(a) … (b) …`, `[A] … [B] …`.

use super::asks::Form;
use super::blocks::BlockKind;
use super::cascade::{Answers, Claims};
use super::marker::{self, Marker, Scheme};
use super::message::Message;
use super::sentences::{Spans, sentences};
use super::{Pattern, join, offset};
use crate::bytes;
use crate::cues::{Cue, Cues};

pub(super) struct InlineOption<'a> {
    pub marker: Marker<'a>,
    /// From its marker to the next.
    pub text: &'a str,
}

/// The options may be in the ask's own block, or else in the block below or above it.
pub(super) fn link<'a>(message: &Message<'a>, claims: &mut Claims<'a>) {
    let mut floor = 0;
    for (index, ask) in message.asks.iter().enumerate() {
        let wants_pick = ask.wants_pick();
        let above = ask.blocks.start.checked_sub(1).filter(|&above| wants_pick && above >= floor);
        floor = ask.blocks.end + 1;
        if !claims.is_free(index) || ask.cues.has(Cue::InfoRequest) {
            continue;
        }
        let is_plain_prose = |&other: &usize| {
            let is_prose = message
                .blocks
                .get(other)
                .is_some_and(|block| block.kind == BlockKind::Prose && !block.literal);
            is_prose
                && message.asks_in(other..other + 1).is_empty()
                && message.holder(other) == message.holder(ask.blocks.start)
        };
        let nearby = [Some(ask.blocks.end), above].into_iter().flatten().filter(is_plain_prose);
        let found = [ask.blocks.start].into_iter().chain(nearby).find_map(|at| {
            let block = &message.blocks[at];
            let is_own = at == ask.blocks.start;
            let found = options(if is_own { block.body() } else { block.text })?;
            // Options before the ask may be those of an earlier question in its paragraph.
            let later = (is_own && !ask.before.is_empty())
                .then(|| options(&block.body()[offset(block.body(), ask.prompt)..]))
                .flatten();
            let options = later
                .filter(|later| {
                    offset(message.text, later[0].text) > offset(message.text, found[found.len() - 1].text)
                })
                .unwrap_or(found);
            let is_asked = wants_pick
                || ask.form != Form::Question
                || !ask.cues.has(Cue::Polar)
                || ask.cues.has(Cue::Or);
            let (first, last) = (options[0].text, options[options.len() - 1].text);
            let ends_with_or = Cues::of(join(message.text, first, last)).has(Cue::Or);
            let is_lettered = options[0].marker.is_letter();
            let stands_before = offset(message.text, last) < offset(message.text, ask.prompt);
            let is_choice = if stands_before {
                wants_pick || (is_asked && ends_with_or)
            } else {
                ends_with_or || wants_pick || (is_asked && is_lettered)
            };
            // "Choose 1-5, [r] to reshuffle" adds letters to a numbered list, and is no menu by itself.
            let adds_to_list = is_own
                && ask.cues.has(Cue::PickRequest)
                && block.body()[..offset(block.body(), first)].contains(|c: char| c.is_ascii_digit());
            (is_choice && !adds_to_list).then_some((at, options))
        });
        if let Some((at, options)) = found {
            claims.take(message, index, Answers::Inline(options), Pattern::Inline, at..at + 1);
        }
    }
}

impl<'a> InlineOption<'a> {
    /// The text after the marker, without the comma and the "or" that lead to the next option.
    pub fn body(&self) -> &'a str {
        let trim = |text: &'a str| {
            text.trim_end_matches(|c: char| c.is_whitespace() || ",;/|·.?—，；、。？".contains(c))
        };
        let body = trim(&self.text[self.marker.length.min(self.text.len())..]);
        let conjunction = body.char_indices().rev().take(8).map(|(at, _)| at).filter(|&at| {
            let starts_word = !body[..at].ends_with(marker::is_word_character);
            let is_or = |tail: Cues| tail.is(Cue::Or) || tail.is(Cue::OrInside);
            starts_word && is_or(Cues::of(&body[at..]))
        });
        conjunction.last().map_or(body, |at| trim(&body[..at]))
    }
}

/// Inside a sentence, only a bracket tells a marker from a mention of an option.
fn is_bracketed(text: &str, marker: &Marker) -> bool {
    !marker.named
        && text[offset(text, marker.symbol) + marker.symbol.len()..]
            .trim_start_matches('*')
            .starts_with([')', ']', '）'])
}

/// Two or more markers that count up from the start of their scheme.
fn options(text: &str) -> Option<Vec<InlineOption<'_>>> {
    let mut options: Vec<InlineOption> = Vec::new();
    // Every such marker has a closing bracket. The full-width one ends in this byte.
    bytes::positions!(text, b")]\x89").nth(1)?;
    let (mut spans, mut skip_to) = (Spans::default(), 0);
    for at in bytes::positions!(text, b"([*`)\xEF") {
        let c = text[at..].chars().next()?;
        if at < skip_to || !(c.is_ascii() || matches!(c, '（' | '）')) {
            continue;
        }
        if c == '`' {
            skip_to = at + spans.length(&text[at..]).unwrap_or(0);
            continue;
        }
        // A bare `a)` starts one character before its bracket.
        let start =
            if matches!(c, ')' | '）') { text.floor_char_boundary(at.saturating_sub(1)) } else { at };
        let stands_free =
            start >= skip_to && !text[..start].ends_with(|c| marker::is_word_character(c) || c == '*');
        let Some(marker) = stands_free
            .then(|| marker::read(&text[start..]))
            .flatten()
            .filter(|marker| is_bracketed(&text[start..], marker))
        else {
            continue;
        };
        let continues = options.last().map(|last| last.marker).is_some_and(|last| {
            last.scheme == marker.scheme
                && (last.ordinal + 1 == marker.ordinal
                    || (last.scheme == Scheme::Bracket && last.symbol != marker.symbol))
        });
        let starts = options.len() < 2
            && (marker.ordinal == 1 || marker.symbol == "i" || marker.scheme == Scheme::Bracket)
            && marker.scheme != Scheme::Question;
        match options.last_mut() {
            Some(last) if continues => last.text = &text[offset(text, last.text)..start],
            _ if starts => options.clear(),
            _ => continue,
        }
        options.push(InlineOption { marker, text: &text[start..] });
        skip_to = start + marker.length.max(3);
    }
    let count = options.len();
    let last = options.last_mut().filter(|_| count >= 2)?;
    let sentence = sentences(&last.text[last.marker.length..]).next()?;
    last.text = join(text, last.text, sentence.text);
    options
        .iter()
        .all(|option| {
            option.body().contains(char::is_alphanumeric)
                && option.body().matches('(').count() <= option.body().matches(')').count()
        })
        .then_some(options)
}
