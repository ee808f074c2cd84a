//! Finding where a few cues may be by the rarest bytes of their phrases, which is far faster than reading words.

use wide::{u8x16, u16x8};

use super::search::SIEVE;
use super::tables::{Family, GRAM_BYTES, SHORT_GRAM_SLOTS, STEP, STEP_BYTES, gram_slot, short_grams};
use super::words::eight_bytes;

static SHORT_GRAMS: [u16; SHORT_GRAM_SLOTS] = include!(concat!(env!("OUT_DIR"), "/short_grams.rs"));
/// One inside a phrase hides it from the sieve, so each is a candidate.
const NO_BREAK_SPACE: [u8; 2] = [0xC2, 0xA0];

impl Family {
    /// The offsets in `text` that may lie in one of the phrases. Of several that are close, it gives the first.
    pub(crate) fn candidates(self, text: &str) -> impl Iterator<Item = usize> {
        let mut from = 0;
        std::iter::from_fn(move || self.find(text.as_bytes(), from).inspect(|at| from = at + GRAM_BYTES / 2))
    }

    /// Whether `text` may hold one of the phrases.
    pub(crate) fn is_likely_in(self, text: &str) -> bool {
        self.find(text.as_bytes(), 0).is_some()
    }

    fn find(self, bytes: &[u8], mut from: usize) -> Option<usize> {
        let end = bytes.len().checked_sub(GRAM_BYTES - 2)?;
        let is_candidate = |&at: &usize| {
            SIEVE[gram_slot(eight_bytes(bytes, at))] & self as u8 != 0
                || bytes[at + 1..].starts_with(&NO_BREAK_SPACE)
        };
        let Some(last_step) = bytes.len().checked_sub(STEP_BYTES) else {
            return (from..end).find(is_candidate);
        };
        while from < end {
            // The last step overlaps the one before it.
            let start = from.min(last_step);
            let mut likely = self.likely_starts(bytes[start..].first_chunk()?) >> (from - start);
            while likely != 0 {
                let at = from + likely.trailing_zeros() as usize;
                if is_candidate(&at) {
                    return Some(at);
                }
                likely &= likely - 1;
            }
            from += STEP;
        }
        None
    }

    /// A bit for each offset of a step that may be a candidate. A short gram speaks for two.
    #[inline(always)]
    fn likely_starts(self, step: &[u8; STEP_BYTES]) -> u32 {
        let (slots, bits) = short_grams(step, self);
        let set = u16x8::from_array(slots.to_array().map(|slot| SHORT_GRAMS[usize::from(slot)]));
        let second_bytes: u8x16 = bytemuck::pod_read_unaligned(&step[1..=STEP]);
        let grams: u8x16 = bytemuck::cast((set & bits).simd_eq(bits));
        (grams | second_bytes.simd_eq(u8x16::splat(NO_BREAK_SPACE[0]))).to_bitmask()
    }
}
