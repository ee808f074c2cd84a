//! Compiles the cue tables, so that a process pays nothing for them when it starts.

#[path = "src/cues/tables.rs"]
mod tables;
#[path = "src/cues/words.rs"]
mod words;

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::path::Path;
use std::{env, fs};

use tables::{FINGERPRINT_MASK, GOES_ON, GRAM_BYTES, GRAM_SLOTS, OPENING_BYTES, PHRASE_SLOTS, ROW_MASK};

/// English is first, because the first language wins a tie.
const LANGUAGES: [&str; 10] = ["en", "zh", "ja", "ko", "es", "pt", "fr", "de", "ru", "uk"];

/// The sections whose phrases ask without a question mark. The first scan looks for these.
const REQUESTS: [&str; 4] = ["pick_request", "lead_in", "info_request", "sign"];

/// Each cue of a phrase by name, with a bit for each language that gives it.
type Meanings = BTreeMap<String, u16>;

/// A phrase, or the start of a longer one.
#[derive(Default)]
struct Phrase {
    meanings: Meanings,
    goes_on: bool,
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut phrases: BTreeMap<u64, Phrase> = BTreeMap::new();
    let mut grams = vec![0_u32; GRAM_SLOTS];
    let mut openings = vec![0_u8; OPENING_BYTES];
    for (language, name) in LANGUAGES.iter().enumerate() {
        let path = format!("src/cues/{name}.txt");
        println!("cargo::rerun-if-changed={path}");
        let table = fs::read_to_string(path)?;
        let mut section = "";
        for line in table.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#')) {
            if let Some(name) = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
                section = name;
                continue;
            }
            for text in line.split(" | ").flat_map(expand) {
                let hashes = prefix_hashes(&text);
                if section != "common" {
                    let (slot, bit) = tables::opening_bit(hashes[1.min(hashes.len() - 1)]);
                    openings[slot] |= bit;
                }
                *add(&mut phrases, &hashes).meanings.entry(camel_case(section)).or_default() |= 1 << language;
                if REQUESTS.contains(&section) {
                    let gram = gram(&text).ok_or(format!("{name}: the request `{text}` is too short"))?;
                    for part in [&gram[..], &gram[1..], &gram[..GRAM_BYTES - 1]] {
                        let (slot, bits) = tables::gram_slot(
                            std::array::from_fn(|index| part.get(index).copied().unwrap_or(0)),
                            part.len(),
                        );
                        grams[slot] |= bits;
                    }
                }
            }
        }
    }

    let rows: Vec<_> =
        phrases.values().map(|phrase| &phrase.meanings).collect::<BTreeSet<_>>().into_iter().collect();
    assert!(rows.len() <= ROW_MASK as usize && phrases.len() <= PHRASE_SLOTS / 2, "the phrase table is full");
    let out = env::var("OUT_DIR")?;
    let out = Path::new(&out);
    fs::write(out.join("phrases.rs"), format!("{:?}", slots(&phrases, &rows)))?;
    fs::write(out.join("grams.rs"), format!("{grams:?}"))?;
    fs::write(out.join("openings.bin"), openings)?;
    fs::write(
        out.join("meanings.rs"),
        format!("&[{}]", rows.iter().map(|row| source(row)).collect::<String>()),
    )?;
    Ok(())
}

/// Every phrase that a pattern with `{a/b}` stands for.
fn expand(pattern: &str) -> Vec<String> {
    let Some((head, (choices, tail))) =
        pattern.split_once('{').and_then(|(head, rest)| Some((head, rest.split_once('}')?)))
    else {
        return vec![pattern.to_owned()];
    };
    choices.split('/').flat_map(|choice| expand(&format!("{head}{choice}{tail}"))).collect()
}

/// The hash of a phrase's first word, of its first two, and so on.
fn prefix_hashes(text: &str) -> Vec<u64> {
    let mut words = Vec::new();
    words::read(&text.replace(['^', '$'], ","), &mut words);
    if text.trim_end().ends_with('$') {
        words::end_clause(&mut words);
    }
    let extend = |hash: &mut u64, word: &words::Word| {
        *hash = words::extend(*hash, word.hash);
        Some(*hash)
    };
    words.iter().scan(0, extend).collect()
}

fn add<'a>(phrases: &'a mut BTreeMap<u64, Phrase>, hashes: &[u64]) -> &'a mut Phrase {
    hashes[..hashes.len() - 1].iter().for_each(|&prefix| phrases.entry(prefix).or_default().goes_on = true);
    phrases.entry(hashes[hashes.len() - 1]).or_default()
}

fn slots(phrases: &BTreeMap<u64, Phrase>, rows: &[&Meanings]) -> Vec<u32> {
    let mut slots = vec![0; PHRASE_SLOTS];
    for (&hash, phrase) in phrases {
        let (mut slot, fingerprint) = tables::phrase_slot(hash);
        while slots[slot] != 0 {
            assert!(slots[slot] & FINGERPRINT_MASK != fingerprint, "two phrases share a fingerprint");
            slot = (slot + 1) % PHRASE_SLOTS;
        }
        let row = rows.binary_search(&&phrase.meanings).unwrap_or_default() as u32;
        slots[slot] = fingerprint | if phrase.goes_on { GOES_ON } else { 0 } | row;
    }
    slots
}

/// A phrase's rarest bytes, as agents type them.
fn gram(phrase: &str) -> Option<Vec<u8>> {
    let words: Vec<_> = phrase.split([' ', '^', '$']).filter(|word| !word.is_empty()).collect();
    let mut typed = words.join(" ").replace(" ,", ",");
    if typed.len() < GRAM_BYTES || (words.len() == 1 && phrase.is_ascii() && phrase.ends_with('$')) {
        typed.push(if phrase.ends_with('$') { ':' } else { ' ' });
    }
    // After a single letter a space stands for an apostrophe, and a capital outside ASCII has other bytes.
    let typed = [" m ", " d ", " j "].iter().fold(typed, |typed, elision| typed.replace(elision, "\0\0\0"));
    let capital = typed
        .chars()
        .next()
        .filter(|c| c.len_utf8() == 2 && typed.len() >= GRAM_BYTES + 2)
        .map_or(0, char::len_utf8);
    let rarity = |window: &&[u8]| {
        let letters: usize = window
            .iter()
            .map(|byte| b"etaoinsrhldcumwyfpgbvk".iter().position(|own| own == byte).unwrap_or(8))
            .sum();
        letters + if window[1..GRAM_BYTES - 1].contains(&b' ') { 16 } else { 0 }
    };
    let rarest = typed.as_bytes()[capital..]
        .windows(GRAM_BYTES)
        .filter(|window| !window.contains(&0))
        .max_by_key(rarity)?;
    Some(rarest.to_vec())
}

fn camel_case(section: &str) -> String {
    section.split('_').map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}

/// A row of meanings, in Rust.
fn source(meanings: &Meanings) -> String {
    let cues = |languages: u16| {
        meanings
            .iter()
            .filter(move |(_, own)| *own & languages != 0)
            .map(|(cue, _)| format!(" | Cue::{cue}.bit()"))
    };
    let languages = meanings.values().fold(0, |all, own| all | own);
    let (all, english): (String, String) = (cues(!0).collect(), cues(1).collect());
    format!("Meaning {{ cues: 0{all}, in_english: 0{english}, languages: {languages} }},\n")
}
