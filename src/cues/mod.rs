//! Cue words: what a phrase says about the text around it, in every supported language.

mod cue;
mod grams;
mod search;
mod tables;
mod words;

use cue::Bits;
pub(crate) use cue::Cue;
use search::{Hit, Words};
pub(crate) use tables::Family;
pub(crate) use words::is_unspaced;

/// Languages are bits, in the order of `LANGUAGES` in the build script.
const ENGLISH: u16 = 1;
const LATIN_SCRIPT: u16 = 0b1111_0001;
/// The bytes of a short word.
const SHORT: usize = 4;

/// The cues in a stretch of text.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cues {
    anywhere: Bits,
    opening: Bits,
    whole: Bits,
}

impl Cues {
    pub fn of(text: &str) -> Self {
        search::with_words(text, |words| {
            // Most text is English, and most of the rest reads the same whatever its language.
            let (mut cues, mut wh_at) = (Self::default(), None);
            let (mut has_foreign, mut has_ambiguous) = (false, false);
            words.cues(|hit| {
                has_foreign |= hit.meaning.languages & ENGLISH == 0;
                has_ambiguous |= is_ambiguous(&hit);
                cues.add(&hit, ENGLISH, &mut wh_at);
            });
            match (has_foreign && has_ambiguous).then(|| main_language(words)) {
                None | Some(ENGLISH) => cues,
                Some(language) => Self::in_language(words, language),
            }
        })
    }

    /// The cues of `text` if it may open with one of `wanted`, and otherwise none. Finding none is quick.
    pub fn if_opening(text: &str, wanted: &[Cue]) -> Self {
        let opening = search::opening_cues(text);
        if wanted.iter().any(|cue| opening & cue.bit() != 0) { Self::of(text) } else { Self::default() }
    }

    /// The cues of `text` if it may recommend something, and otherwise none. Finding none is quick.
    pub fn if_advising(text: &str) -> Self {
        if Family::Advice.is_likely_in(text) { Self::of(text) } else { Self::default() }
    }

    /// A quick [`Self::requests`], which takes no account of the text's language.
    pub fn may_request(text: &str) -> bool {
        Self { anywhere: search::with_words(text, |words| words.request_cues()), ..Self::default() }
            .requests()
    }

    /// The cues of two stretches, one after the other.
    pub fn followed_by(self, next: Self) -> Self {
        Self { anywhere: self.anywhere | next.anywhere, opening: self.opening, whole: 0 }
    }

    pub fn has(self, cue: Cue) -> bool {
        self.anywhere & cue.bit() != 0
    }

    pub fn has_any(self, cues: &[Cue]) -> bool {
        cues.iter().any(|&cue| self.has(cue))
    }

    pub fn opens_with(self, cue: Cue) -> bool {
        self.opening & cue.bit() != 0
    }

    /// Whether the text is one phrase of `cue` and nothing more.
    pub fn is(self, cue: Cue) -> bool {
        self.whole & cue.bit() != 0
    }

    pub fn allows_several(self) -> bool {
        self.has(Cue::Multi) && !self.has(Cue::Single)
    }

    /// Whether the text asks even without a question mark.
    pub fn requests(self) -> bool {
        self.has_any(&[Cue::PickRequest, Cue::LeadIn, Cue::InfoRequest, Cue::Sign])
    }

    fn in_language(words: Words, language: u16) -> Self {
        let (mut cues, mut wh_at) = (Self::default(), None);
        words.cues(|hit| cues.add(&hit, language, &mut wh_at));
        cues
    }

    #[inline(always)]
    fn add(&mut self, hit: &Hit, language: u16, wh_at: &mut Option<usize>) {
        let is_whole = hit.opens && hit.closes;
        let mut found = match language {
            _ if !is_ambiguous(hit) => hit.meaning.cues,
            ENGLISH => hit.meaning.in_english,
            _ if hit.meaning.languages & language != 0 => hit.meaning.cues,
            _ => 0,
        };
        let has = |found: Bits, cue: Cue| found & cue.bit() != 0;
        if found & (Cue::Wh.bit() | Cue::Polar.bit() | Cue::Statement.bit()) != 0 {
            // "When you are done" only looks like a question word.
            if has(found, Cue::Statement) && *wh_at == Some(hit.start) {
                self.anywhere &= !Cue::Wh.bit();
            }
            // Of "What should I do?" and "Should I ask, when it fails?", the first word decides.
            if self.has(Cue::Wh) {
                found &= !(Cue::Wh.bit() | Cue::Polar.bit());
            } else if self.has(Cue::Polar) && hit.meaning.languages & LATIN_SCRIPT != 0 {
                found &= !Cue::Wh.bit();
            }
            *wh_at = if has(found, Cue::Wh) { Some(hit.start) } else { *wh_at };
        }
        // Ukrainian opens a yes-or-no question with its word for "or".
        if hit.opens && has(found, Cue::OrInside) {
            found &= !Cue::Or.bit();
        }
        self.anywhere |= found;
        self.opening |= if hit.opens { found } else { 0 };
        self.whole |= if is_whole { found } else { 0 };
    }
}

impl Cue {
    /// Whether `text` starts with a phrase of this cue.
    pub fn opens(self, text: &str) -> bool {
        Cues::if_opening(text, &[self]).opens_with(self)
    }

    /// Whether `text` is one phrase of this cue and nothing more.
    pub fn is_all_of(self, text: &str) -> bool {
        Cues::if_opening(text, &[self]).is(self)
    }
}

/// A short word means different things in different languages: "o", "was", "do".
fn is_ambiguous(hit: &Hit) -> bool {
    (hit.size <= SHORT) & !(hit.opens & hit.closes) & (hit.meaning.languages & LATIN_SCRIPT != 0)
}

/// The bit of the language whose phrases cover the most text.
fn main_language(words: Words) -> u16 {
    let mut covered = [0; 16];
    words.phrases(|hit| {
        let mut languages = hit.meaning.languages;
        while languages != 0 {
            covered[languages.trailing_zeros() as usize] += hit.size + 1;
            languages &= languages - 1;
        }
    });
    1 << (0..covered.len()).rev().max_by_key(|&language| covered[language]).unwrap_or(0)
}
