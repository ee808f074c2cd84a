//! Compiles the cue tables, so that a process pays nothing for them when it starts.

#[path = "src/cues/tables.rs"]
mod tables;
#[path = "src/cues/words.rs"]
mod words;

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::path::Path;
use std::{env, fs};

use tables::{GOES_ON, GRAM_BYTES, GRAM_SLOTS, OPENING_BYTES, PHRASE_SLOTS, ROW_MASK};

/// English is first, because the first language wins a tie.
const LANGUAGES: [&str; 10] = ["en", "zh", "ja", "ko", "es", "pt", "fr", "de", "ru", "uk"];

/// The tables of grams, and the sections that each covers.
const GRAM_TABLES: [(&str, &[&str]); 2] = [
    ("requests.rs", &["pick_request", "lead_in", "info_request", "sign"]),
    ("advice.rs", &["recommend", "recommended_mark", "verdict"]),
];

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
    let mut grams = GRAM_TABLES.map(|_| vec![0_u32; GRAM_SLOTS]);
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
                if let Some(table) = GRAM_TABLES.iter().position(|(_, sections)| sections.contains(&section))
                {
                    let is_request = table == 0;
                    // A lone verb asks only with a colon after it: "Choose:".
                    let is_label = is_request
                        && text.is_ascii()
                        && text.ends_with('$')
                        && !text.trim_end_matches([' ', '$']).trim_start_matches(['^', ' ']).contains(' ');
                    for spelling in spellings(&text, is_label) {
                        let gram = gram(&spelling, is_request)
                            .ok_or(format!("{name}: `{text}` is too short to be searched for"))?;
                        add_gram(&mut grams[table], &gram);
                    }
                }
            }
        }
    }

    let rows: Vec<_> =
        phrases.values().map(|phrase| &phrase.meanings).collect::<BTreeSet<_>>().into_iter().collect();
    assert!(rows.len() <= ROW_MASK as usize, "the table of meanings is full");
    let out = env::var("OUT_DIR")?;
    let out = Path::new(&out);
    fs::write(out.join("phrases.rs"), format!("{:?}", slots(&phrases, &rows)))?;
    for ((file, _), table) in GRAM_TABLES.iter().zip(grams) {
        fs::write(out.join(file), format!("{table:?}"))?;
    }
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
    let opening = text.starts_with('^').then_some(words::BREAK);
    let text = text.replace('$', ",");
    let extend = |hash: &mut u64, word: words::Word| {
        *hash = words::extend(*hash, word.hash);
        Some(*hash)
    };
    opening.into_iter().chain(words::read(&text)).scan(0, extend).collect()
}

fn add<'a>(phrases: &'a mut BTreeMap<u64, Phrase>, hashes: &[u64]) -> &'a mut Phrase {
    hashes[..hashes.len() - 1].iter().for_each(|&prefix| phrases.entry(prefix).or_default().goes_on = true);
    phrases.entry(hashes[hashes.len() - 1]).or_default()
}

fn slots(phrases: &BTreeMap<u64, Phrase>, rows: &[&Meanings]) -> Vec<u32> {
    let mut owners = vec![None; PHRASE_SLOTS];
    for &hash in phrases.keys() {
        // A phrase takes its slot, and the one that was there moves to its other slot.
        let (mut slot, mut moving) = (tables::phrase_slots(hash).0[0], hash);
        for moves in 0.. {
            assert!(moves < PHRASE_SLOTS, "the phrase table is too small");
            let Some(evicted) = owners[slot].replace(moving) else { break };
            let ([first, second], _) = tables::phrase_slots(evicted);
            (slot, moving) = (if slot == first { second } else { first }, evicted);
        }
    }
    let entry = |hash: u64| {
        let (slots, fingerprint) = tables::phrase_slots(hash);
        let mut others = slots.into_iter().filter_map(|slot| owners[slot]).filter(|&other| other != hash);
        assert!(
            others.all(|other| tables::phrase_slots(other).1 != fingerprint),
            "two phrases share a fingerprint"
        );
        let phrase = &phrases[&hash];
        let row = rows.binary_search(&&phrase.meanings).unwrap_or_default() as u32;
        fingerprint | if phrase.goes_on { GOES_ON } else { 0 } | row
    };
    owners.iter().map(|owner| owner.map_or(0, entry)).collect()
}

/// A phrase as agents type it. A single letter stands beside an apostrophe.
fn spellings(phrase: &str, is_label: bool) -> Vec<String> {
    let words: Vec<_> = phrase.split([' ', '^', '$']).filter(|word| !word.is_empty()).collect();
    let mut typed = words.join(" ").replace(" ,", ",");
    if typed.len() < GRAM_BYTES || is_label {
        typed.push(if phrase.ends_with('$') { ':' } else { ' ' });
    }
    let elided = |mark: &str| {
        let elisions = [(" m ", "_m "), (" d ", "_d "), (" ll ", "_ll "), (" j ", " j_")];
        elisions
            .iter()
            .fold(typed.clone(), |typed, (spaced, elided)| typed.replace(spaced, &elided.replace('_', mark)))
    };
    vec![elided("'"), elided("’")]
}

/// The rarest bytes of a spelling. Those that span two words are rarer, but bold can come between them.
fn gram(typed: &str, spans_words: bool) -> Option<Vec<u8>> {
    // A capital outside ASCII has other bytes.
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
        letters + if window[1..GRAM_BYTES - 1].contains(&b' ') == spans_words { 16 } else { 0 }
    };
    typed.as_bytes()[capital..].windows(GRAM_BYTES).max_by_key(rarity).map(<[u8]>::to_vec)
}

fn add_gram(table: &mut [u32], gram: &[u8]) {
    for part in [gram, &gram[1..], &gram[..GRAM_BYTES - 1]] {
        let window = part.iter().rev().fold(0, |window, &byte| window << 8 | u64::from(byte));
        let (slot, bits) = tables::gram_slot(window, part.len());
        table[slot] |= bits;
    }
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
