//! Finding the tables' phrases in text.

use std::cell::RefCell;

use super::Cue;
use super::tables::{
    FINGERPRINT_MASK, GOES_ON, GRAM_BYTES, GRAM_SLOTS, OPENING_BYTES, PHRASE_SLOTS, ROW_MASK, gram_slot,
    opening_bit, phrase_slot,
};
use super::words::{self, BREAK, Word};

static PHRASES: [u32; PHRASE_SLOTS] = include!(concat!(env!("OUT_DIR"), "/phrases.rs"));
#[allow(clippy::identity_op)]
static MEANINGS: &[Meaning] = include!(concat!(env!("OUT_DIR"), "/meanings.rs"));
static OPENINGS: &[u8; OPENING_BYTES] = include_bytes!(concat!(env!("OUT_DIR"), "/openings.bin"));
static REQUEST_GRAMS: [u32; GRAM_SLOTS] = include!(concat!(env!("OUT_DIR"), "/grams.rs"));

/// What a phrase signals, and a bit for each language that has it.
pub(super) struct Meaning {
    pub cues: u64,
    pub in_english: u64,
    pub languages: u16,
}

/// A phrase in the text.
pub(super) struct Hit {
    pub meaning: &'static Meaning,
    /// The index of its first word, and the bytes of its words.
    pub start: usize,
    pub size: usize,

    /// Whether it reaches the start of the text, and its end.
    pub opens: bool,
    pub closes: bool,
}

/// Calls `read` with the phrases of `text`, by their starts. It allocates only the first time.
pub(super) fn with_hits<T>(text: &str, read: impl FnOnce(&[Hit]) -> T) -> T {
    thread_local!(static SCRATCH: RefCell<(Vec<Word>, Vec<Hit>)> = const { RefCell::new((Vec::new(), Vec::new())) });
    SCRATCH.with_borrow_mut(|(words, hits)| {
        words.clear();
        hits.clear();
        words.push(BREAK);
        words::read(text, words);
        words::end_clause(words);
        for (start, pair) in words.windows(2).enumerate() {
            let first = words::extend(0, pair[0].hash);
            if may_open(first) | may_open(words::extend(first, pair[1].hash)) {
                add_hits(words, start, hits);
            }
        }
        // The common words, which were passed over, tell the language once it is in doubt.
        if hits.iter().any(|hit| hit.meaning.languages & super::ENGLISH == 0) {
            hits.clear();
            (0..words.len() - 1).for_each(|start| add_hits(words, start, hits));
        }
        read(hits)
    })
}

fn may_open(hash: u64) -> bool {
    let (slot, bit) = opening_bit(hash);
    OPENINGS[slot] & bit != 0
}

fn add_hits(words: &[Word], start: usize, hits: &mut Vec<Hit>) {
    let (mut hash, mut size) = (0, 0);
    for (word, end) in words[start..].iter().zip(start + 1..) {
        hash = words::extend(hash, word.hash);
        let entry = look_up(hash);
        size += word.size;

        if entry & ROW_MASK != 0 {
            let meaning = &MEANINGS[(entry & ROW_MASK) as usize];
            hits.push(Hit { meaning, start, size, opens: start <= 1, closes: end + 1 >= words.len() });
        }
        if entry & GOES_ON == 0 {
            break;
        }
    }
}

/// A phrase's slot, or 0.
fn look_up(hash: u64) -> u32 {
    let (mut slot, fingerprint) = phrase_slot(hash);
    while PHRASES[slot] != 0 && PHRASES[slot] & FINGERPRINT_MASK != fingerprint {
        slot = (slot + 1) % PHRASE_SLOTS;
    }
    PHRASES[slot]
}

/// The offsets in `text` that may lie in a request. It is several times faster than reading the words.
pub(crate) fn request_candidates(text: &str) -> impl Iterator<Item = usize> {
    let bytes = text.as_bytes();
    let is_hit = |window: [u8; 8], length: usize| {
        let (slot, bits) = gram_slot(window, length);
        REQUEST_GRAMS[slot] & bits == bits
    };
    let window = move |at: usize| {
        let padded =
            || bytes[at..].iter().rev().fold(0, |window, &byte| window << 8 | u64::from(byte)).to_le_bytes();
        bytes[at..].first_chunk().map_or_else(padded, |&window| window)
    };
    let mut from = 0;
    std::iter::from_fn(move || {
        while from + GRAM_BYTES - 1 <= bytes.len() {
            let mut at = from;
            while bytes
                .get(at..at + 8)
                .and_then(<[u8]>::first_chunk)
                .is_some_and(|&window| !is_hit(window, GRAM_BYTES - 1))
            {
                at += 2;
            }
            from = at + 2;
            if is_hit(window(at), GRAM_BYTES) || is_hit(window(at.saturating_sub(1)), GRAM_BYTES) {
                return Some(at);
            }
        }
        None
    })
}
