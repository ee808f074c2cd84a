//! Choosing the bytes of a phrase by which it is searched for.

use crate::tables::{Family, GRAM_BYTES, STEP_BYTES, gram_slot, short_grams};
use crate::words::eight_bytes;

/// English letters, from the most frequent.
const LETTERS: &[u8] = b"etaoinsrhldcumwyfpgbvk";

/// Adds a gram for each way to type `phrase` to the sieve, and its two short grams to the filter.
/// It fails if the phrase is too short to have one.
pub fn add(sieve: &mut [u8], filter: &mut [u16], family: Family, phrase: &str) -> Option<()> {
    let is_request = matches!(family, Family::Requests | Family::LeadIns);
    let words: Vec<_> = phrase.split([' ', '^', '$']).filter(|word| !word.is_empty()).collect();
    let mut typed = words.join(" ").replace(" ,", ",");
    // A lone verb asks only with a colon after it: "Choose:".
    let is_lone_verb =
        is_request && words.len() == 1 && phrase.is_ascii() && phrase.ends_with('$') && !phrase.contains('-');
    if typed.len() < GRAM_BYTES || is_lone_verb {
        typed.push(if phrase.ends_with('$') { ':' } else { ' ' });
    }
    // Advice often stresses its last word: "is the **simplest**".
    let stressed = typed
        .rsplit_once(' ')
        .filter(|_| family == Family::Advice)
        .map(|(start, last)| format!("{start} **{last}"));
    let spellings = [typed.replace('\'', "’"), typed.replace('-', " "), typed];
    for spelling in spellings.into_iter().chain(stressed) {
        let gram = rarest(&spelling, |gram| sieve[slot(gram)] & family as u8 != 0)?;
        sieve[slot(gram)] |= family as u8;
        for start in [0, 1] {
            let mut step = [0; STEP_BYTES];
            step[start..start + GRAM_BYTES].copy_from_slice(gram);
            let (slots, bits) = short_grams(&step, family);
            filter[usize::from(slots.to_array()[0])] |= bits.to_array()[0];
        }
    }
    Some(())
}

fn slot(bytes: &[u8]) -> usize {
    gram_slot(eight_bytes(bytes, 0))
}

/// Bytes that reach well into two words are rarer than any within one.
/// A gram that `is_known` already is preferred, since an emptier sieve lets less through.
fn rarest(typed: &str, is_known: impl Fn(&[u8]) -> bool) -> Option<&[u8]> {
    // A capital outside ASCII has other bytes.
    let has_room = typed.len() >= GRAM_BYTES + 2;
    let capital = typed.chars().next().map(char::len_utf8).filter(|&size| size == 2 && has_room).unwrap_or(0);
    // Short words are frequent, whatever their letters.
    let rarities: Vec<_> = typed
        .split_inclusive(' ')
        .flat_map(|word| {
            word.bytes().map(|byte| {
                let rank = LETTERS.iter().position(|&letter| letter == byte).unwrap_or(8);
                if word.trim_end().len() <= 3 { rank / 4 } else { rank }
            })
        })
        .collect();
    let rarity = |&start: &usize| {
        let gram = &typed.as_bytes()[start..start + GRAM_BYTES];
        let spans_words = gram[2..GRAM_BYTES - 2].contains(&b' ');
        rarities[start..start + GRAM_BYTES].iter().sum::<usize>()
            + 32 * usize::from(spans_words)
            + 8 * usize::from(is_known(gram))
    };
    let start = (capital..=typed.len().checked_sub(GRAM_BYTES)?).max_by_key(rarity)?;
    Some(&typed.as_bytes()[start..start + GRAM_BYTES])
}
