//! Cue words: what a phrase says about the text around it, in every supported language.

mod cue;
mod search;
mod tables;
mod words;

pub(crate) use cue::Cue;
use search::Hit;
pub(crate) use search::request_candidates;
pub(crate) use words::is_unspaced;

/// Languages are bits, in the order that the build script gives them.
const ENGLISH: u16 = 1;
const LATIN_SCRIPT: u16 = 0b1111_0001;
/// The bytes of a short word.
const SHORT: usize = 4;

/// The cues in a stretch of text.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cues {
    anywhere: u64,
    opening: u64,
    whole: u64,
}

impl Cues {
    pub fn of(text: &str) -> Self {
        search::with_hits(text, |hits| {
            let is_english = |hit: &Hit| hit.meaning.languages & ENGLISH != 0;
            let language = if hits.iter().all(is_english) { ENGLISH } else { main_language(hits) };
            let mut cues = Self::default();
            let mut wh_at = None;
            hits.iter().for_each(|hit| cues.add(hit, language, &mut wh_at));
            cues
        })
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

    fn add(&mut self, hit: &Hit, language: u16, wh_at: &mut Option<usize>) {
        let is_whole = hit.opens && hit.closes;
        // A short word means different things in different languages: "o", "was", "do".
        let mut found = match language {
            _ if hit.size > SHORT || is_whole || hit.meaning.languages & LATIN_SCRIPT == 0 => {
                hit.meaning.cues
            }
            ENGLISH => hit.meaning.in_english,
            _ if hit.meaning.languages & language != 0 => hit.meaning.cues,
            _ => 0,
        };
        let has = |found: u64, cue: Cue| found & cue.bit() != 0;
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

/// The bit of the language whose phrases cover the most text.
fn main_language(hits: &[Hit]) -> u16 {
    let mut covered = [0; 16];
    for hit in hits {
        let mut languages = hit.meaning.languages;
        while languages != 0 {
            covered[languages.trailing_zeros() as usize] += hit.size + 1;
            languages &= languages - 1;
        }
    }
    1 << (0..covered.len()).rev().max_by_key(|&language| covered[language]).unwrap_or(0)
}
