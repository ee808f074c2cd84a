//! Keys: what the person presses for each option, in the agent's own scheme.

use std::collections::HashSet;

use crate::{Question, QuestionOption};

/// Cyrillic lists skip the letters that cannot open a word.
pub(crate) const CYRILLIC: &str = "АБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЭЮЯ";

/// Gives each shown option its key, and the question its `custom_key`.
pub(crate) fn assign(question: &mut Question) {
    let scheme = Scheme::of(question);
    let own = |option: &QuestionOption| {
        option.marker.as_deref().filter(|_| scheme == Scheme::Mnemonic).map(str::to_uppercase)
    };
    let taken: HashSet<String> = question.options.iter().filter_map(own).collect();
    let mut free = (0..).map(|index| scheme.key(index)).filter(|key| !taken.contains(key));
    for option in &mut question.options {
        option.key = own(option).or_else(|| free.next()).unwrap_or_default();
    }
    question.custom_key = free.next();
}

#[derive(Clone, Copy, PartialEq)]
enum Scheme {
    Letters,
    Cyrillic,
    Numbers {
        first: usize,
    },
    /// Markers that do not count up, such as `[B]rief` and `[F]ull`. They stay as they are.
    Mnemonic,
}

impl Scheme {
    fn of(question: &Question) -> Self {
        let shown: Vec<_> = question.options.iter().filter_map(|option| option.marker.as_deref()).collect();

        let first = shown.first().and_then(|marker| marker.parse::<u32>().ok());
        let hidden = || question.hidden.iter().filter_map(|option| option.marker.as_deref());
        let lowest =
            hidden().filter_map(|marker| marker.parse::<u32>().ok()).filter(|&n| n > 0).chain(first).min();
        let counting = match lowest {
            Some(first) => Self::Numbers { first: first as usize },
            None if shown.iter().all(|marker| marker.is_ascii()) => Self::Letters,
            None => Self::Cyrillic,
        };
        // An unmarked last option, such as a kept "Other", counts on from the rest.
        let is_in_order = question.options[..shown.len()].iter().all(|option| option.marker.is_some());
        if is_in_order && counting.counts(&shown, &hidden().collect()) {
            return counting;
        }
        let mut seen = HashSet::new();
        if shown.iter().all(|marker| seen.insert(marker.to_uppercase())) {
            Self::Mnemonic
        } else {
            Self::Letters
        }
    }

    /// Whether the markers run in this scheme's order, with gaps only where an option was hidden.
    fn counts(self, shown: &[&str], hidden: &HashSet<&str>) -> bool {
        let is_hidden = |key: &String| hidden.contains(&**key) || hidden.contains(&*key.to_lowercase());
        let keys = (0..).map(|index| self.key(index)).filter(|key| hidden.is_empty() || !is_hidden(key));
        shown.iter().zip(keys).all(|(marker, key)| *marker == key || marker.to_uppercase() == key)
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
    let mut key = if index < 26 { String::new() } else { letters(index / 26 - 1) };
    key.push(char::from(b'A' + (index % 26) as u8));
    key
}
