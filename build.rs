//! Compiles the cue tables, so that a process pays nothing for them when it starts.

#[path = "src/cues/tables.rs"]
mod tables;
#[path = "src/cues/words.rs"]
mod words;

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::path::Path;
use std::{env, fs};

use tables::{FINGERPRINT_MASK, GOES_ON, GRAM_BYTES, GRAM_SLOTS, PHRASE_SLOTS, ROW_MASK};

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
    let mut grams = vec![0_u8; GRAM_SLOTS];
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
                *add(&mut phrases, &text).meanings.entry(camel_case(section)).or_default() |= 1 << language;
                if REQUESTS.contains(&section) {
                    let (slot, fingerprint) =
                        gram(&text).ok_or(format!("{name}: the request `{text}` is too short"))?;
                    grams[slot] |= fingerprint;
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
    fs::write(out.join("grams.bin"), grams)?;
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

fn add<'a>(phrases: &'a mut BTreeMap<u64, Phrase>, text: &str) -> &'a mut Phrase {
    let mut words = Vec::new();
    words::read(&text.replace(['^', '$'], ","), &mut words);
    if text.trim_end().ends_with('$') {
        words::end_clause(&mut words);
    }
    let mut hash = words::extend(0, words[0].hash);
    for word in &words[1..] {
        phrases.entry(hash).or_default().goes_on = true;
        hash = words::extend(hash, word.hash);
    }
    phrases.entry(hash).or_default()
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

/// The slot of a phrase's most telling bytes as agents type them: those around its last space.
fn gram(phrase: &str) -> Option<(usize, u8)> {
    let words: Vec<_> = phrase.split([' ', '^', '$']).filter(|word| !word.is_empty()).collect();
    let mut typed = words.join(" ").replace(" ,", ",");
    if typed.len() < GRAM_BYTES {
        typed.push(if phrase.ends_with('$') { ':' } else { ' ' });
    }
    let last_start = typed.len().checked_sub(GRAM_BYTES)?;
    // A capital outside ASCII has other bytes, so the gram keeps clear of the first letter.
    let first_start = typed.chars().next().filter(|c| c.len_utf8() == 2).map_or(0, char::len_utf8);
    // After a single letter, the space stands for an apostrophe.
    let follows_word =
        |&space: &usize| typed[..space].rsplit(' ').next().is_some_and(|word| word.len() > 1 || word == "i");
    let around_space = typed
        .rfind(' ')
        .filter(follows_word)
        .map_or(last_start, |space| space.saturating_sub(GRAM_BYTES / 2));
    let start = around_space.max(first_start).min(last_start);
    let mut window = [0; 8];
    window[..GRAM_BYTES].copy_from_slice(&typed.as_bytes()[start..start + GRAM_BYTES]);
    Some(tables::gram_slot(window))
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
