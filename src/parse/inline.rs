//! Options inside a sentence: `(a) … (b) …`, `[A] … [B] …`.

use super::asks::{Ask, Form};
use super::blocks::BlockKind;
use super::cascade::{Answers, Claims};
use super::message::Message;
use super::sentences::{SpanSkipper, sentences};
use super::{Pattern, mention};
use crate::bytes;
use crate::cues::{Cue, Cues};
use crate::marker::{self, Marker, Scheme};
use crate::text::{ends_in_dotted_path, join, offset};

/// The words of a lead such as "Reply with", which only says what to do with the options.
const INSTRUCTION_WORDS: usize = 3;

pub(super) struct InlineOption<'a> {
    pub marker: Marker<'a>,
    /// From its marker to the next.
    pub text: &'a str,
}

/// The options may be in the ask's own block, or else in the block below or above it.
pub(super) fn link<'a>(message: &Message<'a>, claims: &mut Claims<'a>) {
    let mut floor = 0;
    for (index, ask) in message.asks.iter().enumerate() {
        let above = ask.blocks.start.checked_sub(1).filter(|&above| ask.wants_pick() && above >= floor);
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
            let options = options_in(message, ask, at)?;
            (is_choice(message.text, ask, &options) && !is_aside(message, ask, at, &options))
                .then_some((at, options))
        });
        if let Some((at, options)) = found {
            claims.take(message, index, Answers::Inline(options), Pattern::Inline, at..at + 1);
        }
    }
}

fn options_in<'a>(message: &Message<'a>, ask: &Ask, at: usize) -> Option<Vec<InlineOption<'a>>> {
    let block = &message.blocks[at];
    if at != ask.blocks.start {
        return options(block.text);
    }
    let (body, found) = (block.body(), options(block.body())?);
    // Options before the ask may be those of an earlier question in its paragraph.
    let later = (!ask.before.is_empty()).then(|| options(&body[offset(body, ask.prompt)..])).flatten();
    let is_apart =
        |later: &Vec<InlineOption>| offset(body, later[0].text) > offset(body, found[found.len() - 1].text);
    Some(later.filter(is_apart).unwrap_or(found))
}

/// Whether the ask calls for a pick among `options`.
fn is_choice(text: &str, ask: &Ask, options: &[InlineOption]) -> bool {
    let (first, last) = (&options[0], &options[options.len() - 1]);
    let is_asked = ask.form != Form::Question || !ask.cues.has(Cue::Polar) || ask.cues.has(Cue::Or);
    let has_or = Cues::of(join(text, first.text, last.text)).has(Cue::Or);
    let stands_before = offset(text, last.text) < offset(text, ask.prompt);
    if !has_or && is_advice(text, ask, first) {
        return false;
    }
    ask.wants_pick()
        || if stands_before { is_asked && has_or } else { has_or || (is_asked && first.marker.is_letter()) }
}

/// In "Where first? I'd suggest (1) this, (2) that" the items are the parts of one answer.
fn is_advice(text: &str, ask: &Ask, first: &InlineOption) -> bool {
    let lead = text.get(offset(text, ask.prompt) + ask.prompt.len()..offset(text, first.text));
    let cues = Cues::if_advising(lead.unwrap_or(""));
    cues.has(Cue::Recommend) && !cues.has_any(&[Cue::OptionsIntro, Cue::First, Cue::Second, Cue::Third])
}

/// Whether the markers in block `at` count something other than the ask's alternatives.
fn is_aside(message: &Message, ask: &Ask, at: usize, options: &[InlineOption]) -> bool {
    let block = &message.blocks[at];
    let lead = |text: &str| offset(text, options[0].text);
    if at == ask.blocks.start {
        // "Choose 1-5, [r] to reshuffle" adds letters to a numbered list, and is no menu by itself.
        let body = block.body();
        return ask.cues.has(Cue::PickRequest) && body[..lead(body)].contains(|c: char| c.is_ascii_digit());
    }
    // "X, or Y?" brings its own alternatives, so another paragraph has to present its list as options.
    let lead = &block.text[..lead(block.text)];
    ask.offers_alternatives()
        && lead.split_whitespace().nth(INSTRUCTION_WORDS).is_some()
        && !Cues::of(lead).has(Cue::OptionsIntro)
        && !mention::names_letter(ask.prompt)
}

impl<'a> InlineOption<'a> {
    /// The text after the marker, without the comma and the "or" that lead to the next option.
    pub fn body(&self) -> &'a str {
        let trim = |text: &'a str| {
            let text = text.trim_end_matches(|c: char| c.is_whitespace() || ",;|·?—，；、。？؟".contains(c));
            if ends_in_dotted_path(text) { text } else { text.trim_end_matches([' ', '.', '/', ',']) }
        };
        let body = trim(&self.text[self.marker.length.min(self.text.len())..]);
        let conjunction = body.char_indices().rev().take(12).map(|(at, _)| at).filter(|&at| {
            let starts_word = body[at..].starts_with(char::is_alphabetic)
                && !body[..at].ends_with(marker::is_word_character);
            let is_or = |tail: Cues| {
                tail.is(Cue::Or)
                    || tail.is(Cue::OrInside)
                    || (tail.opens_with(Cue::Or) && tail.is(Cue::Multi))
            };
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
    let (mut spans, mut skip_to) = (SpanSkipper::default(), 0);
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
        let continues = options.last().is_some_and(|last| last.marker.is_followed_by(&marker));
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
