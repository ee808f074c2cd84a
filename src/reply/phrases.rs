//! Passing over a cue phrase at the start of typed text.

use crate::cues::{Cue, is_unspaced};

/// The words that a phrase such as "let's go with" can have.
const PHRASE_WORDS: usize = 5;
/// The bytes in which those are looked for, so that text with no letters is not read to its end.
const PHRASE_BYTES: usize = 100;

/// The text after the longest phrase of one of `cues` at its start.
pub(super) fn skip_phrase<'a>(text: &'a str, cues: &[Cue]) -> Option<&'a str> {
    let ends = text[..text.floor_char_boundary(PHRASE_BYTES)]
        .char_indices()
        .zip(text.char_indices().skip(1))
        .filter(|&((_, c), (_, next))| is_unspaced(c) || (c.is_alphabetic() && !next.is_alphabetic()));
    let is_phrase = |&end: &usize| cues.iter().any(|&cue| cue.is_all_of(&text[..end]));
    let end = ends.map(|(_, (end, _))| end).take(PHRASE_WORDS).filter(is_phrase).last()?;
    Some(text[end..].trim_start())
}
