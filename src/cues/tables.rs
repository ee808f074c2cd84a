//! The layout of the tables that the build script fills and the matcher reads.

/// The slots of the phrase table. It is a cuckoo table, so a lookup reads two slots and takes no branch.
pub const PHRASE_SLOTS: usize = 1 << 15;
/// A slot holds a fingerprint, then whether a longer phrase starts so, then its row of meanings.
pub const ROW_MASK: u32 = (1 << 10) - 1;
pub const GOES_ON: u32 = 1 << 10;
pub const FINGERPRINT_MASK: u32 = !(ROW_MASK | GOES_ON);

/// The two slots in which a phrase may be, and its fingerprint, which is never 0.
pub fn phrase_slots(hash: u64) -> ([usize; 2], u32) {
    let slots = [hash, hash >> PHRASE_SLOTS.ilog2()].map(|part| part as usize % PHRASE_SLOTS);
    (slots, ((hash >> 32) as u32 & FINGERPRINT_MASK).max(GOES_ON << 1))
}

/// The bytes of a request that the first scan looks for: two Chinese characters, or three Cyrillic letters.
pub const GRAM_BYTES: usize = 6;
/// The table also holds each gram without its first and without its last byte, so every other offset is enough.
pub const GRAM_SLOTS: usize = 1 << 13;

/// The slot and the bits of the first `length` bytes of `window`, whatever their ASCII case.
pub fn gram_slot(window: u64, length: usize) -> (usize, u32) {
    let gram = (window | 0x2020_2020_2020_2020) << (64 - 8 * length);
    let hash = gram.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    ((hash >> (64 - GRAM_SLOTS.ilog2())) as usize, (hash >> 19) as u32 | 1)
}

/// A table of bits that marks the words, and the pairs of words, with which a phrase starts.
pub const OPENING_BYTES: usize = 1 << 13;

pub fn opening_bit(hash: u64) -> (usize, u8) {
    ((hash >> 3) as usize % OPENING_BYTES, 1 << (hash % 8))
}
