//! Mentions of an option in a sentence: "option 2", "(b)", "B", "the first one", or its label.

use std::cell::OnceCell;

use super::asks::Ask;
use super::groups::{Group, Layout};
use super::message::Message;
use super::sentences::{SpanSkipper, sentences};
use crate::cues::{Cue, Cues};
use crate::marker::{self, Marker, Scheme, capital, is_word_character};
use crate::text::offset;
use crate::{QuestionOption, bytes};

/// Menus longer than this are not searched for labels, which keeps the work linear.
pub(super) const MAX_LABELS: usize = 26;
/// Nor is more of a sentence or a label than this compared.
const MAX_BYTES: usize = 300;
/// Words are compared by their first bytes, so that "filter" echoes "filtering". Shorter ones are passed over.
const STEM: usize = 5;
/// The words of an item that are taken as its name.
const LABEL_WORDS: usize = 4;
/// The bytes of shared words that make an echo: one long word, or two short ones.
const ECHO: usize = 9;
/// The markers that are weighed in one ask. A menu is named in a few.
const MAX_MARKERS: usize = 64;

/// What an ask, with the sentence that it follows up, says of options. Each part is read when first wanted.
pub(super) struct Mentions<'a> {
    ask: &'a Ask<'a>,
    markers: OnceCell<Vec<Marker<'a>>>,
    words: OnceCell<Vec<&'a str>>,
}

impl<'a> Mentions<'a> {
    pub fn of(ask: &'a Ask<'a>) -> Self {
        Self { ask, markers: OnceCell::new(), words: OnceCell::new() }
    }

    /// Whether they name an item of `group` by its marker.
    pub fn name_item(&self, message: &Message, group: &Group) -> bool {
        let is_item = |marker: &&Marker| {
            let item = (marker.ordinal as usize).checked_sub(1).and_then(|index| group.items.get(index));
            let own = item.and_then(|item| message.blocks[item.start].marker);
            own.map_or(item.is_some() && (marker.named || group.layout == Layout::Table), |own| {
                own.symbol.eq_ignore_ascii_case(marker.symbol)
            })
        };
        // A bare number could be a count. Two of them, as in "1 or 2", are not.
        let weight = |marker: &Marker| if marker.named || marker.is_letter() { 2 } else { 1 };
        let named =
            self.markers.get_or_init(|| self.sentences().flat_map(markers).take(MAX_MARKERS).collect());
        named.iter().filter(is_item).map(weight).sum::<usize>() >= 2
    }

    /// The number of items of `group` whose words they repeat.
    pub fn echoed_items(&self, message: &Message, group: &Group) -> usize {
        let said = self.words.get_or_init(|| self.sentences().flat_map(content_words).collect());
        group
            .items
            .iter()
            .take(MAX_LABELS)
            .filter(|item| echo(said, message.blocks[item.start].body()) >= ECHO)
            .count()
    }

    /// Whether the ask has a word of an item.
    pub fn share_word(&self, message: &Message, group: &Group) -> bool {
        let mut items = group.items.iter().take(MAX_LABELS);
        items.any(|item| may_share_word(self.ask.prompt, message.blocks[item.start].body()))
    }

    /// The ask, and the sentence before it to which "Want me to do that?" refers.
    fn sentences(&self) -> impl Iterator<Item = &'a str> {
        let refers_back = self.ask.cues.has_any(&[Cue::GoAhead, Cue::Direction, Cue::Pick]);
        let followed_up = refers_back.then(|| sentences(self.ask.before).last()).flatten();
        [self.ask.prompt].into_iter().chain(followed_up.map(|sentence| sentence.text))
    }
}

/// Whether `text` repeats the opening words of `label`.
pub(super) fn echoes(text: &str, label: &str) -> bool {
    echo(&content_words(text).collect::<Vec<_>>(), label) >= ECHO
}

/// Whether `text` has a word of `other`, not counting short ones such as "the".
pub(crate) fn may_share_word(text: &str, other: &str) -> bool {
    let words = |text| words(text).filter(|word| word.len() > 3 || word.contains(char::is_uppercase));
    // Words in other scripts are inflected or unspaced, so they get the benefit of the doubt.
    words(other).any(|word| words(text).any(|said| said.eq_ignore_ascii_case(word) || !said.is_ascii()))
}

/// Whether `text` refers to anything by a letter.
pub(super) fn names_letter(text: &str) -> bool {
    markers(text).any(|marker| marker.is_letter())
}

/// The options that `text` names by their markers, in its order.
pub(crate) fn by_marker(text: &str, options: &[QuestionOption]) -> Vec<usize> {
    let options = &options[..options.len().min(MAX_LABELS)];
    let index = |marker: Marker| {
        let is_same = |own: &str| own.chars().map(capital).eq(marker.symbol.chars().map(capital));
        let by_place =
            (marker.ordinal as usize).checked_sub(1).filter(|&index| marker.named && index < options.len());
        options.iter().position(|option| option.marker.as_deref().is_some_and(is_same)).or(by_place)
    };
    markers(text).filter_map(index).collect()
}

/// The option that `text` names by its label, by its place, or by sharing most words with it.
pub(super) fn by_words(text: &str, options: &[QuestionOption]) -> Option<usize> {
    let options = &options[..options.len().min(MAX_LABELS)];
    let by_echo = || {
        let said: Vec<_> = content_words(text).collect();
        let echoes: Vec<_> = options.iter().map(|option| echo(&said, &option.label)).zip(0..).collect();
        let &(best, index) = echoes.iter().max()?;
        let second = echoes.iter().filter(|(_, other)| *other != index).max()?.0;
        (best >= second + ECHO).then_some(index)
    };
    by_label(text, options).or_else(|| by_place(Cues::of(text), options)).or_else(by_echo)
}

/// The option that words such as "the second one" name.
pub(crate) fn by_place(cues: Cues, options: &[QuestionOption]) -> Option<usize> {
    [Cue::First, Cue::Second, Cue::Third].into_iter().take(options.len()).position(|cue| cues.has(cue))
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
    words(text).filter(|word| word.len() >= STEM)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    start_of(text).split(|c: char| !c.is_alphanumeric())
}

pub(super) fn start_of(text: &str) -> &str {
    &text[..text.floor_char_boundary(MAX_BYTES)]
}

/// The option whose label comes first in `text`.
pub(crate) fn by_label(text: &str, options: &[QuestionOption]) -> Option<usize> {
    let bare = |text: &str| {
        start_of(text)
            .chars()
            .filter(|c| !matches!(c, '*' | '`'))
            .flat_map(char::to_lowercase)
            .collect::<String>()
    };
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
    let (mut spans, mut code_end) = (SpanSkipper::default(), 0);
    let candidates = bytes::find(text, |window| {
        let (inside, letters) = (window.alphanumeric(), window.letters());
        let opens_longer_word = letters & letters >> 1 & !window.any_of(b"i");
        inside & !(inside << 1) & !opens_longer_word | window.any_of(b"`") | window.non_ascii()
    });
    candidates.filter_map(move |at| {
        let (before, rest) = text.split_at(at);
        if rest.starts_with('`') && at >= code_end {
            code_end = at + spans.length(rest).unwrap_or(0);
        }
        let marker =
            marker::symbol(rest).filter(|_| at >= code_end && !before.ends_with(is_word_character))?;
        reference(before, marker, &rest[marker.length..])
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
    let next_word = || after.trim_start().chars().take_while(|&c| is_word_character(c));
    let opens_sentence = !before.contains(char::is_alphanumeric);
    let is_reference = match marker.scheme {
        Scheme::Upper => {
            marker.symbol != "I" && !(marker.symbol == "A" && opens_sentence && next_word().nth(2).is_some())
        }
        Scheme::Cyrillic => marker.symbol.starts_with(char::is_uppercase) && !opens_sentence,
        Scheme::Number => {
            marker.symbol.is_ascii() && next_word().take_while(|c| c.is_lowercase()).nth(3).is_none()
        }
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
    name.len() > 3 && Cue::OptionWord.is_all_of(name)
}
