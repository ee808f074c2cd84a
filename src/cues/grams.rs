//! Finding where a few cues may be by the rarest bytes of their phrases, which is ten times faster than reading words.

use super::tables::{GRAM_BYTES, GRAM_SLOTS, gram_slot};
use crate::bytes;

/// The phrases that ask without a question mark.
pub(crate) static REQUESTS: Grams = Grams(include!(concat!(env!("OUT_DIR"), "/requests.rs")));
/// The phrases that recommend.
pub(crate) static ADVICE: Grams = Grams(include!(concat!(env!("OUT_DIR"), "/advice.rs")));

pub(crate) struct Grams([u32; GRAM_SLOTS]);

impl Grams {
    /// The offsets in `text` that may lie in one of the phrases.
    pub fn candidates(&self, text: &str) -> impl Iterator<Item = usize> {
        let (bytes, mut from) = (text.as_bytes(), 0);
        let grams = std::iter::from_fn(move || {
            let at = self.next_candidate(bytes, from)?;
            from = at + 2;
            Some(at)
        });
        // A no-break space inside a phrase hides it from the hash.
        grams.chain(bytes::positions(text, &[0xC2]).filter(|&at| bytes[at + 1] == 0xA0))
    }

    fn next_candidate(&self, bytes: &[u8], mut at: usize) -> Option<usize> {
        let window = |at: usize| {
            let padded = || bytes[at..].iter().rev().fold(0, |window, &byte| window << 8 | u64::from(byte));
            bytes[at..].first_chunk().map_or_else(padded, |&window| u64::from_le_bytes(window))
        };
        loop {
            // Eight bytes hold two of the shortened grams.
            while let Some(&eight) = bytes.get(at..).and_then(<[u8]>::first_chunk) {
                let eight = u64::from_le_bytes(eight);
                if self.holds(eight, GRAM_BYTES - 1) || self.holds(eight >> 16, GRAM_BYTES - 1) {
                    break;
                }
                at += 4;
            }
            if at + GRAM_BYTES - 1 > bytes.len() {
                return None;
            }
            if self.holds(window(at), GRAM_BYTES) || self.holds(window(at.saturating_sub(1)), GRAM_BYTES) {
                return Some(at);
            }
            at += 2;
        }
    }

    fn holds(&self, window: u64, length: usize) -> bool {
        let (slot, bits) = gram_slot(window, length);
        self.0[slot] & bits == bits
    }
}
