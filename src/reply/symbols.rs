//! The option that a typed letter or number names, by what the person saw.

use super::Saw;
use crate::Question;
use crate::marker::{self, is_word_character};
use crate::text::Trim;

/// What a typed letter or number names.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Target {
    Shown(usize),
    Other,
}

impl Target {
    pub fn index(&self) -> Option<usize> {
        if let Self::Shown(index) = *self { Some(index) } else { None }
    }
}

/// What the symbol at the start of `text` names, and the text after it.
pub(super) fn target<'a>(question: &Question, text: &'a str, saw: Saw) -> Option<(Target, &'a str)> {
    let text = text.trim_start_matches(['(', '[', '（', '#', '*']);
    let length = text.find(|c| !is_word_character(c)).unwrap_or(text.len());
    let length = marker::symbol(text).map_or(length, |symbol| symbol.length.max(length));
    let (symbol, rest) = (comparable(&text[..length]), text[length..].trim_start_matches([']', '*']));
    // "1.5", "2:30", "C:/data".
    let goes_on = |c| is_word_character(c) || matches!(c, '/' | '\\');
    if symbol.is_empty() || rest.strip_prefix(['.', ':']).is_some_and(|after| after.starts_with(goes_on)) {
        return None;
    }
    let is_other = match saw {
        Saw::Markers => question
            .hidden
            .iter()
            .any(|option| option.marker.as_ref().is_some_and(|marker| comparable(marker) == symbol)),
        Saw::Keys => question.custom_key.as_ref() == Some(&symbol),
    };
    let mut named = shown(question, saw).enumerate().filter(|(_, shown)| *shown == symbol);
    match named.next() {
        Some((index, _)) => named.next().is_none().then_some((Target::Shown(index), rest)),
        None if is_other => Some((Target::Other, rest)),
        None => {
            let place = marker::symbol(text).filter(|symbol| !symbol.is_letter())?.ordinal;
            Some((Target::Shown(by_place(question, place, rest, saw)?), rest))
        }
    }
}

/// The option that a number names among those that have letters or nothing, where it can mean nothing else.
fn by_place(question: &Question, place: u32, rest: &str, saw: Saw) -> Option<usize> {
    let is_marked = sees_markers(question, saw);
    let is_number = |text: &str| text.skip(b"*`").starts_with(|c: char| c.is_ascii_digit());
    let may_be_value = question.options.iter().any(|option| is_number(&option.label))
        || shown(question, saw).any(|shown| is_number(&shown));
    let opens_answer = rest.starts_with(['.', ')', ':']) && rest.contains(char::is_alphanumeric);
    let may_number_question = (opens_answer && place == question.number.unwrap_or(1))
        || (!is_marked && question.number.is_some_and(|own| place <= own));
    let may_count_hidden = !is_marked && saw == Saw::Markers && !question.hidden.is_empty();
    let is_in_place = |place: u32| {
        let symbol = (place as usize).checked_sub(1).and_then(|index| shown(question, saw).nth(index));
        symbol.is_some_and(|symbol| marker::symbol(&symbol).is_some_and(|own| own.ordinal == place))
    };
    let is_sure = !may_be_value && !may_number_question && !may_count_hidden;
    (is_sure && is_in_place(1) && is_in_place(place)).then(|| place as usize - 1)
}

fn sees_markers(question: &Question, saw: Saw) -> bool {
    saw == Saw::Markers && question.options.iter().any(|option| option.marker.is_some())
}

/// The letter or number that the person saw beside each option, in capitals.
fn shown(question: &Question, saw: Saw) -> impl Iterator<Item = String> {
    let is_marked = sees_markers(question, saw);
    question.options.iter().map(move |option| {
        comparable(if is_marked { option.marker.as_deref().unwrap_or("") } else { &option.key })
    })
}

/// A symbol in capitals, and without the full width that a Chinese or Japanese keyboard gives it.
pub(super) fn comparable(symbol: &str) -> String {
    let narrow = |c| match c {
        '！'..='～' => char::from((u32::from(c) - u32::from('！')) as u8 + b'!'),
        _ => c,
    };
    symbol.chars().map(narrow).flat_map(char::to_uppercase).collect()
}
