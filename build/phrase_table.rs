//! Fills the phrase table, whose layout is in `tables`.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::tables::{BUCKETS, PHRASE_SLOTS, bucket, phrase_slot};

/// The seeds and the slots for some phrases, each a hash and its row. `None` if they do not fit.
pub fn build(phrases: impl Iterator<Item = (u64, u32)>) -> Option<(Vec<u8>, Vec<u32>)> {
    let mut buckets = vec![Vec::new(); BUCKETS];
    phrases.for_each(|(hash, row)| buckets[bucket(hash)].push((hash, row)));
    // Large buckets fit only while there is much room.
    let mut buckets: Vec<_> = buckets.into_iter().enumerate().collect();
    buckets.sort_by_key(|(_, phrases)| Reverse(phrases.len()));

    let (mut seeds, mut slots) = (vec![0; BUCKETS], vec![0; PHRASE_SLOTS]);
    for (index, phrases) in buckets {
        let (seed, entries) = (0..=u8::MAX).find_map(|seed| {
            let entry = |&(hash, row): &(u64, u32)| {
                let (slot, fingerprint) = phrase_slot(hash, seed);
                (slots[slot] == 0).then_some((slot, fingerprint | row))
            };
            let entries: BTreeMap<_, _> = phrases.iter().filter_map(entry).collect();
            (entries.len() == phrases.len()).then_some((seed, entries))
        })?;
        seeds[index] = seed;
        entries.into_iter().for_each(|(slot, entry)| slots[slot] = entry);
    }
    Some((seeds, slots))
}
