//! The hash behind the first scan for requests. The build script fills its table.

/// The bytes of a phrase that are hashed: two Chinese characters, or three Cyrillic letters.
pub const LENGTH: usize = 6;

/// The size of the table. It is sparse, so that few other byte strings share a request's slot.
pub const SLOTS: usize = 1 << 16;

/// The slot of the first [`LENGTH`] bytes of `window`, whatever their ASCII case.
pub fn slot(window: [u8; 8]) -> usize {
    let gram = (u64::from_le_bytes(window) | 0x2020_2020_2020_2020) << (64 - 8 * LENGTH);
    (gram.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - SLOTS.ilog2())) as usize
}
