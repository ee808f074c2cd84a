//! Finding where a few cues may be by the rarest bytes of their phrases, which is far faster than reading words.

use super::search::SIEVE;
use super::tables::{Family, GRAM_BYTES, gram_slot};
use super::words::{each, eight_bytes};

/// The offsets that the search passes over with one branch.
const STEP: usize = 8;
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

    fn find(self, bytes: &[u8], mut at: usize) -> Option<usize> {
        let last = bytes.len().checked_sub(GRAM_BYTES - 1)?;
        let is_candidate = |&at: &usize| {
            SIEVE[gram_slot(eight_bytes(bytes, at), GRAM_BYTES)] & self as u8 != 0
                || bytes[at + 1..].starts_with(&NO_BREAK_SPACE)
        };
        while at <= last {
            let mut rest = &bytes[at..];
            // With the size known, this loop checks no bounds.
            while rest.first_chunk::<{ STEP + 5 }>().is_some_and(|chunk| !self.may_start_in(chunk, 0)) {
                rest = &rest[STEP..];
            }
            at = bytes.len() - rest.len();
            if self.may_start_in(bytes, at)
                && let Some(start) = (at..last + 1).take(STEP).find(is_candidate)
            {
                return Some(start);
            }
            at += STEP;
        }
        None
    }

    /// Whether the step from `at` may hold a candidate. It tests the short grams at the odd offsets.
    #[inline(always)]
    fn may_start_in(self, bytes: &[u8], at: usize) -> bool {
        let (low, high) = (eight_bytes(bytes, at + 1), eight_bytes(bytes, at + 5));
        let probe = |window: u64| SIEVE[gram_slot(window, GRAM_BYTES - 1)];
        let grams = (probe(low) | probe(low >> 16) | probe(high) | probe(high >> 16)) & self as u8;
        // Subtracting sets the top bit of a byte that is zero.
        let differences = low ^ each(NO_BREAK_SPACE[0]);
        u64::from(grams) | differences.wrapping_sub(each(1)) & !differences & each(0x80) != 0
    }
}
