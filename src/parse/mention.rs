//! Mentions of an option in a sentence: "option 2", "(b)", "B", "the first one", or its label.

use super::asks::Ask;
use super::groups::Layout;
use super::marker::{self, Marker, Scheme, is_word_character};
use super::message::Message;
use super::offset;
use super::sentences::{Spans, sentences};
use crate::QuestionOption;
use crate::cues::{Cue, Cues};

/// Menus longer than this are not searched for labels, which keeps the work linear.
const MAX_LABELS: usize = 26;
/// Nor is more of a sentence or a label than this compared.
const MAX_BYTES: usize = 300;
/// Words are compared by their first bytes, so that "filter" echoes "filtering". Shorter ones are passed over.
const STEM: usize = 5;
/// The words of an item that are taken as its name.
const LABEL_WORDS: usize = 4;
/// The bytes of shared words that make an echo: one long word, or two short ones.
const ECHO: usize = 9;

/// Whether the ask, or the sentence that it follows up, holds anything that could be a marker.
pub(super) fn names_markers(ask: &Ask) -> bool {
    markers(ask.prompt).chain(markers(followed_up(ask))).next().is_some()
}

/// Whether the ask, or the sentence that it follows up, names an item of `group` by its marker.
pub(super) fn names_item(message: &Message, ask: &Ask, group: usize) -> bool {
    let items = &message.groups[group].items;
    let is_item = |marker: &Marker| {
        let item = (marker.ordinal as usize).checked_sub(1).and_then(|index| items.get(index));
        let own = item.and_then(|item| message.blocks[item.start].marker);
        let is_table = message.groups[group].layout == Layout::Table;
        own.map_or(item.is_some() && (marker.named || is_table), |own| {
            own.symbol.eq_ignore_ascii_case(marker.symbol)
        })
    };
    // A bare number could be a count. Two of them, as in "1 or 2", are not.
    let weight = |marker: Marker| if marker.named || marker.is_letter() { 2 } else { 1 };
    markers(ask.prompt).chain(markers(followed_up(ask))).filter(is_item).map(weight).sum::<usize>() >= 2
}

/// The number of items of `group` whose words the ask, or the sentence that it follows up, repeats.
pub(super) fn echoed_items(message: &Message, ask: &Ask, group: usize) -> usize {
    let said: Vec<_> = content_words(ask.prompt).chain(content_words(followed_up(ask))).collect();
    message.groups[group]
        .items
        .iter()
        .take(MAX_LABELS)
        .filter(|item| echo(&said, message.blocks[item.start].body()) >= ECHO)
        .count()
}

/// Whether `text` repeats the opening words of `label`.
pub(super) fn echoes(text: &str, label: &str) -> bool {
    echo(&content_words(text).collect::<Vec<_>>(), label) >= ECHO
}

/// The options that `text` names by their markers, in its order.
pub(crate) fn by_marker(text: &str, options: &[QuestionOption]) -> Vec<usize> {
    let options = &options[..options.len().min(MAX_LABELS)];
    let index = |marker: Marker| {
        let is_same = |own: &str| own.to_lowercase() == marker.symbol.to_lowercase();
        let by_place =
            (marker.ordinal as usize).checked_sub(1).filter(|&index| marker.named && index < options.len());
        options.iter().position(|option| option.marker.as_deref().is_some_and(is_same)).or(by_place)
    };
    markers(text).filter_map(index).collect()
}

/// The option that `text` names by its label, by its place, or by sharing most words with it.
pub(super) fn by_words(text: &str, options: &[QuestionOption]) -> Option<usize> {
    let options = &options[..options.len().min(MAX_LABELS)];
    let by_place = || {
        let cues = Cues::of(text);
        [Cue::First, Cue::Second, Cue::Third].into_iter().take(options.len()).position(|cue| cues.has(cue))
    };
    let by_echo = || {
        let said: Vec<_> = content_words(text).collect();
        let mut echoes: Vec<_> = options.iter().map(|option| echo(&said, &option.label)).zip(0..).collect();
        echoes.sort_unstable();
        let [.., (second, _), (best, index)] = echoes[..] else { return None };
        (best >= ECHO && best >= second + ECHO).then_some(index)
    };
    by_label(text, options).or_else(by_place).or_else(by_echo)
}

/// The sentence before the ask, to which "Want me to do that?" refers.
fn followed_up<'a>(ask: &Ask<'a>) -> &'a str {
    let refers_back = ask.cues.has_any(&[Cue::GoAhead, Cue::Direction, Cue::Pick]);
    sentences(ask.before).last().filter(|_| refers_back).map_or("", |sentence| sentence.text)
}

/// The bytes of the opening words of `label` that are also `said`. Its first word counts twice.
fn echo(said: &[&str], label: &str) -> usize {
    let is_said = |word: &str| {
        said.iter().any(|other| other.as_bytes()[..STEM].eq_ignore_ascii_case(&word.as_bytes()[..STEM]))
    };
    let weight = |word: &str| word.len() * if offset(label, word) <= "**".len() { 2 } else { 1 };
    content_words(label).take(LABEL_WORDS).filter(|word| is_said(word)).map(weight).sum()
}

fn content_words(text: &str) -> impl Iterator<Item = &str> {
    start_of(text).split(|c: char| !c.is_alphanumeric()).filter(|word| word.len() >= STEM)
}

fn start_of(text: &str) -> &str {
    &text[..text.floor_char_boundary(MAX_BYTES)]
}

fn by_label(text: &str, options: &[QuestionOption]) -> Option<usize> {
    let bare = |text: &str| start_of(text).replace(['*', '`'], "").to_lowercase();
    let text = bare(text);
    let place = |option: &QuestionOption| {
        let label = bare(&option.label);
        let name = label.split(['(', '（', ':']).next()?.trim_end_matches([' ', '.', '?']);
        let is_whole = |&at: &usize| {
            !text[..at].ends_with(is_word_character)
                && !text[at + name.len()..].starts_with(is_word_character)
        };
        let at = text.find(name).filter(|_| name.len() >= 3).filter(is_whole)?;
        Some((at, std::cmp::Reverse(name.len())))
    };
    options
        .iter()
        .enumerate()
        .filter_map(|(index, option)| Some((place(option)?, index)))
        .min()
        .map(|(_, index)| index)
}

/// The letters and numbers in `text` that read as references. `named` says that one is set off as such.
fn markers(text: &str) -> impl Iterator<Item = Marker<'_>> {
    let (mut spans, mut code_end, mut previous) = (Spans::default(), 0, ' ');
    text.char_indices().filter_map(move |(at, c)| {
        let before = std::mem::replace(&mut previous, c);
        let opens_longer_word = c.is_ascii_alphabetic()
            && c != 'i'
            && text.as_bytes().get(at + 1).is_some_and(u8::is_ascii_alphabetic);
        if c == ' ' || opens_longer_word || (before.is_ascii_alphanumeric() && c != '`') {
            return None;
        }
        let starts_word = !is_word_character(before);
        if c == '`' && at >= code_end {
            code_end = at + spans.length(&text[at..]).unwrap_or(0);
        }
        let marker = (starts_word && at >= code_end).then(|| marker::symbol(&text[at..])).flatten()?;
        reference(&text[..at], marker, &text[at + marker.length..])
    })
}

fn reference<'a>(before: &str, marker: Marker<'a>, after: &str) -> Option<Marker<'a>> {
    let is_glued = before.ends_with(['\'', '’', '"', '“', '-', '.', '_', ':'])
        || (after.starts_with(['\'', '’', '-', '.', '_', '%'])
            && after.chars().nth(1).is_some_and(char::is_alphanumeric));
    let is_enclosed = (before.ends_with(['(', '[', '（']) && after.starts_with([')', ']', '）']))
        || (before.ends_with("**") && after.starts_with("**"));
    if is_glued {
        return None;
    }
    if is_enclosed || before.ends_with('#') || follows_option_word(before) {
        return Some(Marker { named: true, ..marker });
    }
    // The article in "A cache would help", and the count in "3 files", come before a longer word.
    let next_word =
        after.trim_start().chars().take_while(|&c| is_word_character(c) && c.is_lowercase()).count();
    let opens_sentence = !before.contains(char::is_alphanumeric);
    let is_reference = match marker.scheme {
        Scheme::Upper => marker.symbol != "I" && !(marker.symbol == "A" && opens_sentence && next_word > 2),
        Scheme::Cyrillic => marker.symbol.starts_with(char::is_uppercase) && !opens_sentence,
        Scheme::Number => marker.symbol.is_ascii() && next_word <= 3,
        _ => marker.symbol.len() > 1,
    };
    is_reference.then_some(marker)
}

fn follows_option_word(before: &str) -> bool {
    let before = before.trim_end_matches([' ', '\u{A0}', '*']);
    let word = before.rsplit(|c| !is_word_character(c)).next().unwrap_or("");
    // Chinese, Japanese and Korean names for an option take two characters.
    let last_two = before.char_indices().nth_back(1).map_or("", |(at, _)| &before[at..]);
    let name = if word.is_empty() { last_two } else { word };
    name.len() > 3 && Cues::of(name).is(Cue::OptionWord)
}
