//! Finding the tables' phrases in text.

use std::cell::RefCell;
use std::hint::select_unpredictable;

use super::cue::{Bits, Cue};
use super::tables::{
    BUCKETS, GOES_ON, PAIR, PHRASE_SLOTS, REQUEST, ROW_MASK, SIEVE_SLOTS, WORD, bucket, phrase_slot,
    sieve_slot,
};
use super::words::{self, BREAK, Word};

static SEEDS: &[u8; BUCKETS] = include_bytes!(concat!(env!("OUT_DIR"), "/seeds.bin"));
static PHRASES: [u32; PHRASE_SLOTS] = include!(concat!(env!("OUT_DIR"), "/phrases.rs"));
#[allow(clippy::identity_op)]
static MEANINGS: &[Meaning] = include!(concat!(env!("OUT_DIR"), "/meanings.rs"));
pub(super) static SIEVE: &[u8; SIEVE_SLOTS] = include_bytes!(concat!(env!("OUT_DIR"), "/sieve.bin"));

/// What a phrase signals, and a bit for each language that has it.
pub(super) struct Meaning {
    pub cues: Bits,
    pub in_english: Bits,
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

/// The words of some text, between two breaks.
#[derive(Clone, Copy)]
pub(super) struct Words<'a>(&'a [Word]);

/// Calls `read` with the words of `text`. It allocates only the first time.
pub(super) fn with_words<T>(text: &str, read: impl FnOnce(Words) -> T) -> T {
    thread_local!(static SCRATCH: RefCell<Vec<Word>> = const { RefCell::new(Vec::new()) });
    SCRATCH.with_borrow_mut(|words| {
        fill(words, text);
        read(Words(words))
    })
}

#[inline(never)]
fn fill(words: &mut Vec<Word>, text: &str) {
    words.clear();
    words.push(BREAK);
    words::read(text, |word| {
        words.push(word);
        true
    });
}

/// Every cue that a phrase at the start of `text` has in any language. It reads only a word or two.
pub(super) fn opening_cues(text: &str) -> Bits {
    let (mut cues, mut hashes) = (0, [0, words::extend(0, BREAK.hash)]);
    words::read(text, |word| {
        hashes = hashes.map(|hash| words::extend(hash, word.hash));
        cues = hashes.iter().fold(cues, |cues, &hash| cues | MEANINGS[row(hash)].cues);
        goes_on(hashes[0]) | goes_on(hashes[1])
    });
    cues
}

impl Words<'_> {
    /// Calls `found` with each phrase, by their starts. It may pass over the common words.
    #[inline(always)]
    pub fn cues(self, found: impl FnMut(Hit)) {
        self.sieved([WORD, PAIR], found);
    }

    /// The cues of the requests and lead-ins, with any others that happen to be seen.
    pub fn request_cues(self) -> Bits {
        let mut cues = 0;
        self.sieved([REQUEST; 2], |hit| cues |= hit.meaning.cues);
        cues
    }

    #[inline(always)]
    fn sieved(self, [word_bit, pair_bit]: [u8; 2], mut found: impl FnMut(Hit)) {
        for (start, pair) in self.0.windows(2).enumerate() {
            let first = words::extend(0, pair[0].hash);
            let both = words::extend(first, pair[1].hash);
            if SIEVE[sieve_slot(first)] & word_bit | SIEVE[sieve_slot(both)] & pair_bit != 0 {
                self.phrases_from(start, &mut found);
            }
        }
    }

    /// Like [`Self::cues`], with the common words, which tell the language.
    pub fn phrases(self, mut found: impl FnMut(Hit)) {
        (0..self.0.len() - 1).for_each(|start| self.phrases_from(start, &mut found));
    }

    #[inline(always)]
    fn phrases_from(self, start: usize, found: &mut impl FnMut(Hit)) {
        let (mut hash, mut size) = (0, 0);
        for (word, end) in self.0[start..].iter().zip(start + 1..) {
            hash = words::extend(hash, word.hash);
            let (row, goes_on) = (row(hash), goes_on(hash));
            size += word.size;
            if row != 0 {
                let meaning = &MEANINGS[row];
                found(Hit { meaning, start, size, opens: start <= 1, closes: end + 1 >= self.0.len() });
            }
            if !goes_on {
                break;
            }
        }
    }
}

/// A phrase's row of meanings, or else the first, which is empty.
fn row(hash: u64) -> usize {
    let (slot, fingerprint) = phrase_slot(hash, SEEDS[bucket(hash)]);
    let row = PHRASES[slot] ^ fingerprint;
    select_unpredictable(row <= ROW_MASK, row, 0) as usize
}

fn goes_on(hash: u64) -> bool {
    SIEVE[sieve_slot(hash)] & GOES_ON != 0
}
