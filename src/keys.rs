//! Keys: what the person presses for each option, in the agent's own scheme.

use std::borrow::Cow;
use std::collections::HashSet;

use crate::marker::{self, CYRILLIC};
use crate::{Question, QuestionOption};

/// Gives each shown option its key, and the question its `custom_key`.
pub(crate) fn assign(question: &mut Question) {
    let scheme = KeyScheme::of(question);
    let own = |option: &QuestionOption| {
        (scheme == KeyScheme::Mnemonic).then(|| own_key(option)).flatten().map(Cow::into_owned)
    };
    let taken: HashSet<Cow<str>> = question.options.iter().filter_map(own).map(Cow::from).collect();
    let mut free = (0..).map(|index| scheme.key(index)).filter(|key| !taken.contains(key.as_str()));
    for option in &mut question.options {
        option.key = own(option).or_else(|| free.next()).unwrap_or_default();
    }
    question.custom_key = free.next();
}

#[derive(Clone, Copy, PartialEq)]
enum KeyScheme {
    Letters,
    Cyrillic,
    Numbers {
        first: usize,
    },
    /// Markers that do not count up, such as `[B]rief` and `[F]ull`. They stay as they are.
    Mnemonic,
}

impl KeyScheme {
    fn of(question: &Question) -> Self {
        let shown: Vec<_> = question.options.iter().filter_map(own_key).collect();
        let hidden: HashSet<_> = question.hidden.iter().filter_map(own_key).collect();
        let first = shown.first().and_then(|key| key.parse::<u32>().ok());
        let lowest = hidden
            .iter()
            .filter_map(|key| key.parse::<u32>().ok())
            .filter(|&number| number > 0)
            .chain(first)
            .min();
        let counting = match lowest {
            Some(first) => Self::Numbers { first: first as usize },
            None if shown.iter().all(|key| key.is_ascii()) => Self::Letters,
            None => Self::Cyrillic,
        };
        // There may be gaps where an option was hidden, and an unmarked last option counts on from the rest.
        let keys = (0..).map(|index| counting.key(index)).filter(|key| !hidden.contains(key.as_str()));
        let counts = question.options[..shown.len()].iter().all(|option| option.marker.is_some())
            && shown.iter().zip(keys).all(|(own, key)| *own == key);
        let is_unique = || shown.iter().cloned().collect::<HashSet<_>>().len() == shown.len();
        if !counts && is_unique() { Self::Mnemonic } else { counting }
    }

    fn key(self, index: usize) -> String {
        match self {
            Self::Numbers { first } => first.saturating_add(index).to_string(),
            Self::Cyrillic => CYRILLIC.chars().nth(index).map_or_else(|| letters(index), String::from),
            Self::Letters | Self::Mnemonic => letters(index),
        }
    }
}

/// A to Z, then AA, AB and so on.
fn letters(index: usize) -> String {
    let last = char::from(b'A' + (index % 26) as u8);
    if index < 26 { last.to_string() } else { format!("{}{last}", letters(index / 26 - 1)) }
}

/// A marker as a person can press it: in capitals, and with 一, ① and Ａ as 1 and A.
fn own_key(option: &QuestionOption) -> Option<Cow<'_, str>> {
    let written = option.marker.as_deref()?;
    Some(match marker::symbol(written).filter(|_| !written.is_ascii()) {
        Some(symbol) if symbol.scheme == marker::Scheme::Number => symbol.ordinal.to_string().into(),
        Some(symbol) if symbol.scheme == marker::Scheme::Upper => letters(symbol.ordinal as usize - 1).into(),
        _ if written.contains(char::is_lowercase) => written.chars().map(marker::capital).collect(),
        _ => written.into(),
    })
}
