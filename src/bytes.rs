//! Testing 64 bytes of text at once.
//!
//! memchr is faster over a whole message. This is for lines and sentences, where a search costs what its
//! branches cost, and for tests that look at a byte's neighbours.

use std::ops::RangeInclusive;

use wide::u8x16;

/// The bytes of a [`Window`].
pub const WIDTH: usize = 64;
const LANES: usize = 16;

/// A stretch of text. Each test gives a bit for each byte, lowest first, and none past the end of the text.
pub struct Window {
    /// Near the end of the text they overlap, so each has its own place.
    chunks: [(u8x16, u32); WIDTH / LANES],
    /// The bytes of the first chunk that lie before the window.
    lead: u32,
}

/// The offsets in a text of the bits that a test sets.
pub struct Positions<'a, Test> {
    text: &'a str,
    test: Test,
    /// The end of the last window, and its bits that are still to come.
    end: usize,
    bits: u64,
}

/// The offsets of the bits that `test` sets. It sees one window at a time.
pub fn find<Test: Fn(&Window) -> u64>(text: &str, test: Test) -> Positions<'_, Test> {
    Positions { text, test, end: 0, bits: 0 }
}

/// The offsets of the bytes that are in a set. As a macro, it makes the set a constant of the test.
macro_rules! positions {
    ($text:expr, $set:literal) => {
        $crate::bytes::find(
            $text,
            #[inline(always)]
            |window| window.any_of($set),
        )
    };
}
pub(crate) use positions;

/// The number of ASCII letters with which `text` starts, up to sixteen.
#[inline(always)]
pub fn leading_letters(text: &[u8]) -> usize {
    let short = || std::array::from_fn(|at| text.get(at).copied().unwrap_or(0));
    letters(u8x16::from_array(text.first_chunk().copied().unwrap_or_else(short))).to_bitmask().trailing_ones()
        as usize
}

impl<Test: Fn(&Window) -> u64> Positions<'_, Test> {
    /// One copy of it for each test keeps the code small.
    #[inline(never)]
    fn test_window(&self) -> u64 {
        (self.test)(&Window::at(self.text, self.end))
    }

    /// Passes over the offsets before `at`.
    pub fn skip_to(&mut self, at: usize) {
        self.bits &= u64::MAX.unbounded_shl((at + WIDTH).saturating_sub(self.end).min(WIDTH) as u32);
        self.end = self.end.max(at);
    }
}

impl<Test: Fn(&Window) -> u64> Iterator for Positions<'_, Test> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while self.bits == 0 {
            if self.end >= self.text.len() {
                return None;
            }
            self.bits = self.test_window();
            self.end += WIDTH;
        }
        let at = self.end - WIDTH + self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        Some(at)
    }
}

impl Window {
    /// `start` is inside `text`.
    #[inline(always)]
    pub fn at(text: &str, start: usize) -> Self {
        let bytes = text.as_bytes();
        let Some(last) = bytes.len().checked_sub(LANES) else {
            let mut padded = [0; LANES];
            padded[..bytes.len()].copy_from_slice(bytes);
            return Self { chunks: [(u8x16::from_array(padded), 0); _], lead: start as u32 };
        };
        let first = start.min(last);
        let chunks = std::array::from_fn(|index| {
            let at = (first + index * LANES).min(last);
            (bytemuck::pod_read_unaligned(&bytes[at..at + LANES]), (at - first) as u32)
        });
        Self { chunks, lead: (start - first) as u32 }
    }

    #[inline(always)]
    pub fn any_of<const N: usize>(&self, set: &[u8; N]) -> u64 {
        self.bits(|chunk| {
            set.iter().fold(u8x16::ZERO, |found, &byte| found | chunk.simd_eq(u8x16::splat(byte)))
        })
    }

    /// The ASCII letters and digits.
    #[inline(always)]
    pub fn alphanumeric(&self) -> u64 {
        self.bits(|chunk| letters(chunk) | within(chunk, b'0'..=b'9'))
    }

    /// The ASCII letters.
    #[inline(always)]
    pub fn letters(&self) -> u64 {
        self.bits(letters)
    }

    /// The first byte of each character outside ASCII.
    #[inline(always)]
    pub fn non_ascii(&self) -> u64 {
        self.bits(|chunk| chunk & (chunk + chunk))
    }

    /// The top bit of each byte that `test` returns.
    #[inline(always)]
    fn bits(&self, test: impl Fn(u8x16) -> u8x16) -> u64 {
        let placed = |&(chunk, place): &(u8x16, u32)| u64::from(test(chunk).to_bitmask()) << place;
        self.chunks.iter().map(placed).fold(0, |all, bits| all | bits) >> self.lead
    }
}

#[inline(always)]
fn letters(chunk: u8x16) -> u8x16 {
    within(chunk | u8x16::splat(0x20), b'a'..=b'z')
}

#[inline(always)]
fn within(chunk: u8x16, range: RangeInclusive<u8>) -> u8x16 {
    (chunk - u8x16::splat(*range.start())).simd_lt(u8x16::splat(range.end() - range.start() + 1))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(Config { cases: 2_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn every_test_agrees_with_a_loop(text in "[aZz09 ?@`{/:é中🙂]{0,150}", skip in 0..200_usize) {
            let looped = |test: fn(u8) -> bool| (0..text.len()).filter(|&at| test(text.as_bytes()[at])).collect::<Vec<_>>();
            let found = |test: fn(&Window) -> u64| find(&text, test).collect::<Vec<_>>();
            prop_assert_eq!(found(Window::letters), looped(|byte| byte.is_ascii_alphabetic()));
            prop_assert_eq!(found(Window::alphanumeric), looped(|byte| byte.is_ascii_alphanumeric()));
            prop_assert_eq!(found(Window::non_ascii), looped(|byte| byte >= 0xC0));
            prop_assert_eq!(leading_letters(text.as_bytes()), text.bytes().take(16).take_while(u8::is_ascii_alphabetic).count());

            let mut marks = positions!(&text, b"? ");
            let first = marks.next();
            marks.skip_to(skip);
            let later = looped(|byte| byte == b'?' || byte == b' ').into_iter().filter(|&at| Some(at) > first && at >= skip);
            prop_assert_eq!(marks.collect::<Vec<_>>(), later.collect::<Vec<_>>());
        }
    }
}
