//! The layout of the tables that the build script fills and the matcher reads.

use wide::u16x8;

/// An odd number whose bits look random.
pub const MIXER: u64 = 0x9E37_79B9_7F4A_7C15;

/// The phrase table is a perfect hash: each bucket has a seed that gives its phrases slots of their own.
pub const BUCKETS: usize = 1 << 12;
pub const PHRASE_SLOTS: usize = 10_000;
/// A slot holds a fingerprint, then its row of meanings.
pub const ROW_MASK: u32 = (1 << 10) - 1;

pub fn bucket(hash: u64) -> usize {
    (hash >> (64 - BUCKETS.ilog2())) as usize
}

/// A phrase's slot, and its fingerprint.
pub fn phrase_slot(hash: u64, seed: u8) -> (usize, u32) {
    let mixed = (hash ^ hash >> 32).wrapping_mul(MIXER + 2 * u64::from(seed));
    ((((mixed >> 32) * PHRASE_SLOTS as u64) >> 32) as usize, (mixed >> 12) as u32 & !ROW_MASK)
}

/// The slots of the sieve, whose bits rule out most text with one load each.
pub const SIEVE_SLOTS: usize = 1 << 17;
/// The bits of the phrases of one word, and of the first two words of the others.
pub const WORD: u8 = 1;
pub const PAIR: u8 = 1 << 1;
/// Like those two, for the requests and lead-ins alone.
pub const REQUEST: u8 = 1 << 2;
/// The bit of the words with which a longer phrase starts. Where it is set by chance, it costs one lookup.
pub const GOES_ON: u8 = 1 << 7;
/// The bytes of a gram: the rarest part of a phrase, by which it is found without reading words.
/// They hold two Chinese characters, or three Cyrillic letters.
pub const GRAM_BYTES: usize = 6;

/// Some cues that are looked for in much text. Its bit in the sieve marks each of their grams.
#[derive(Clone, Copy, PartialEq)]
pub enum Family {
    /// The phrases that ask without a question mark: "Pick one".
    Requests = 1 << 3,
    /// Those, and the ones that ask only with a list under them: "Would you like me to:".
    LeadIns = 1 << 4,
    /// The phrases that recommend.
    Advice = 1 << 5,
    /// The phrases that allow several picks.
    Several = 1 << 6,
}

/// The bits of all families.
const FAMILY_BITS: u16 = 0b1111 << 3;

pub fn sieve_slot(hash: u64) -> usize {
    (hash >> (64 - SIEVE_SLOTS.ilog2())) as usize
}

/// The sieve's slot for the gram at the start of `window`, whatever its ASCII case.
pub fn gram_slot(window: u64) -> usize {
    sieve_slot(((window | 0x2020_2020_2020_2020) << (64 - 8 * GRAM_BYTES)).wrapping_mul(MIXER))
}

/// The offsets that the search for grams tests at once, and the bytes that it reads for that.
pub const STEP: usize = 16;
pub const STEP_BYTES: usize = STEP + GRAM_BYTES - 2;
/// The slots of the Bloom filter of short grams. Those are the grams without their first byte and without
/// their last, so the search can pass over every other offset.
pub const SHORT_GRAM_SLOTS: usize = 1 << 14;

/// For the short gram at each odd offset, whatever its ASCII case: its slot, and the bits that it sets there.
#[inline(always)]
pub fn short_grams(step: &[u8; STEP_BYTES], family: Family) -> (u16x8, u16x8) {
    let mixed = |at: usize, mixer: u16| {
        let pairs: [u16; STEP / 2] = bytemuck::pod_read_unaligned(&step[at..at + STEP]);
        (u16x8::from_array(pairs.map(u16::from_le)) | 0x2020) * mixer
    };
    let [start, middle, end] = [mixed(1, 0x9E37), mixed(3, 0x79B9), mixed(4, 0x7F4B)];
    let slots = (start ^ middle ^ end) >> (16 - SHORT_GRAM_SLOTS.ilog2());
    (slots, (start * middle + end) & !FAMILY_BITS | family as u16)
}
