//! Cue words: what a phrase says about the text around it, in every supported language.

mod cue;
mod fold;
mod gram;

use std::cell::RefCell;

use yada::DoubleArray;

pub(crate) use cue::Cue;
use fold::BREAK;
pub(crate) use fold::is_unspaced;

/// From a phrase to its row of `MEANINGS`.
static PHRASES: DoubleArray<&[u8]> = DoubleArray(include_bytes!(concat!(env!("OUT_DIR"), "/phrases.bin")));
/// A phrase's cues, each with a bit for every language that gives it.
static MEANINGS: &[&[(Cue, u16)]] = include!(concat!(env!("OUT_DIR"), "/meanings.rs"));
static REQUEST_GRAMS: &[u8; gram::SLOTS] = include_bytes!(concat!(env!("OUT_DIR"), "/grams.bin"));

/// Words this short mean different things in different languages ("o", "was", "do").
const SHORT_WORD: usize = 4;

/// The cues in a stretch of text.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cues {
    anywhere: u64,
    opening: u64,
    whole: u64,
}

impl Cues {
    pub fn of(text: &str) -> Self {
        thread_local!(static SCRATCH: RefCell<(Vec<u8>, Vec<Hit>)> = const { RefCell::new((Vec::new(), Vec::new())) });
        SCRATCH.with_borrow_mut(|(folded, hits)| {
            folded.clear();
            folded.extend_from_slice(BREAK);
            fold::fold(text, folded);
            fold::end_clause(folded);
            find_phrases(folded, hits);
            Self::gather(folded, hits)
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

    /// Whether the text asks even without a question mark.
    pub fn requests(self) -> bool {
        self.has_any(&[Cue::PickRequest, Cue::LeadIn, Cue::InfoRequest, Cue::Sign])
    }

    fn gather(folded: &[u8], hits: &[Hit]) -> Self {
        let mut cues = Self::default();
        let mut language = None;
        let mut statement_at = None;
        for hit in hits {
            let words = &folded[hit.start..hit.end];
            let words = words.strip_prefix(BREAK).unwrap_or(words);
            let words = words.strip_suffix(BREAK).unwrap_or(words);
            let is_whole = hit.start <= BREAK.len() && hit.end + BREAK.len() >= folded.len();
            let is_short = words.len() <= SHORT_WORD + 1 && words.is_ascii() && !is_whole;
            for &(cue, languages) in hit.meanings {
                if is_short && languages & *language.get_or_insert_with(|| main_language(hits)) == 0 {
                    continue;
                }
                match cue {
                    // "When you are done" only looks like a question word.
                    Cue::Statement if statement_at == Some(hit.start) => cues.anywhere &= !Cue::Wh.bit(),
                    // The first of the two decides: "What should I do?", "Should I ask, when it fails?"
                    Cue::Wh | Cue::Polar if cues.has(Cue::Wh) => continue,
                    Cue::Wh if cues.has(Cue::Polar) && words.is_ascii() => continue,
                    // Ukrainian opens a yes-or-no question with its word for "or".
                    Cue::Or if hit.start <= BREAK.len() && words == "чи ".as_bytes() => continue,
                    Cue::Wh => statement_at = Some(hit.start),
                    _ => {}
                }
                cues.anywhere |= cue.bit();
                if hit.start <= BREAK.len() {
                    cues.opening |= cue.bit();
                    cues.whole |= if is_whole { cue.bit() } else { 0 };
                }
            }
        }
        cues
    }
}

/// The offsets in `text` that may lie in a request. It is several times faster than [`Cues::of`].
pub(crate) fn request_candidates(text: &str) -> impl Iterator<Item = usize> {
    let bytes = text.as_bytes();
    let is_hit = |window: [u8; 8]| REQUEST_GRAMS[gram::slot(window)] != 0;
    let padded = move |at: usize| std::array::from_fn(|index| bytes.get(at + index).copied().unwrap_or(0));
    let body =
        bytes.array_windows().enumerate().filter(move |(_, window)| is_hit(**window)).map(|(at, _)| at);
    let tail = bytes.len().saturating_sub(7)..(bytes.len() + 1).saturating_sub(gram::LENGTH);
    body.chain(tail.filter(move |&at| is_hit(padded(at))))
}

/// A phrase in folded text.
struct Hit {
    start: usize,
    end: usize,
    meanings: &'static [(Cue, u16)],
}

fn find_phrases(folded: &[u8], hits: &mut Vec<Hit>) {
    hits.clear();
    let mut start = 0;
    for word in folded.split_inclusive(|&byte| byte == b' ') {
        let rest = &folded[start..];
        for (row, length) in PHRASES.common_prefix_search(&rest) {
            hits.push(Hit { start, end: start + length, meanings: MEANINGS[row as usize] });
        }
        start += word.len();
    }
}

/// The bit of the language whose phrases cover the most text.
fn main_language(hits: &[Hit]) -> u16 {
    let mut covered = [0; 16];
    for hit in hits {
        let mut languages = hit.meanings.iter().fold(0, |all, (_, languages)| all | languages);
        while languages != 0 {
            covered[languages.trailing_zeros() as usize] += hit.end - hit.start;
            languages &= languages - 1;
        }
    }
    1 << (0..covered.len()).rev().max_by_key(|&language| covered[language]).unwrap_or(0)
}
