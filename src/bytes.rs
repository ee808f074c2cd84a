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

/// The offsets of the bits that `pick` sets. It sees one window at a time.
#[inline(always)]
pub fn find(text: &str, pick: impl Fn(&Window) -> u64) -> impl Iterator<Item = usize> {
    let (mut end, mut bits) = (0, 0_u64);
    std::iter::from_fn(
        #[inline(always)]
        move || {
            while bits == 0 {
                if end >= text.len() {
                    return None;
                }
                bits = pick(&Window::at(text, end));
                end += WIDTH;
            }
            let at = end - WIDTH + bits.trailing_zeros() as usize;
            bits &= bits - 1;
            Some(at)
        },
    )
}

/// The offsets of the bytes that are in `set`.
#[inline(always)]
pub fn positions<const N: usize>(text: &str, set: &[u8; N]) -> impl Iterator<Item = usize> {
    find(
        text,
        #[inline(always)]
        move |window| window.any_of(set),
    )
}

impl Window {
    /// `start` is inside `text`.
    #[inline(always)]
    pub fn at(text: &str, start: usize) -> Self {
        let mut padded = [0; LANES];
        let mut bytes = text.as_bytes();
        if bytes.len() < LANES {
            padded[..bytes.len()].copy_from_slice(bytes);
            bytes = &padded;
        }
        let last = bytes.len() - LANES;
        let first = start.min(last);
        let chunks = std::array::from_fn(|index| {
            let at = (first + index * LANES).min(last);
            (u8x16::from_array(bytes[at..].first_chunk().copied().unwrap_or_default()), (at - first) as u32)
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
