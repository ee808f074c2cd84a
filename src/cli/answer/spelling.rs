//! People spell out "yes" and "no", though the first letter has already picked.

use crate::Draft;

/// A Y or an N has moved on, and the keys since then have spelled more of its word.
pub(super) struct Spelling {
    letters_left: &'static str,
    /// The draft before those keys reached the next question.
    draft: Draft,
}

impl Spelling {
    /// `None` unless `key`, which has just moved on, is a Y or an N.
    pub fn after(key: &str, draft: &Draft) -> Option<Self> {
        let letters_left = letters_left(key).filter(|_| key.len() == 1)?;
        Some(Self { letters_left, draft: draft.clone() })
    }

    pub fn followed_by(self, c: char) -> Option<Self> {
        Some(Self { letters_left: self.letters_left.strip_prefix(c.to_ascii_lowercase())?, ..self })
    }

    /// The draft to go back to, once the word is whole.
    pub fn finished(self) -> Option<Draft> {
        self.letters_left.is_empty().then_some(self.draft)
    }
}

/// The rest of "yes" or "no", if `typed` is the start of either.
pub(super) fn letters_left(typed: &str) -> Option<&'static str> {
    ["yes", "no"].into_iter().find_map(|word| word.strip_prefix(&typed.to_lowercase()))
}
