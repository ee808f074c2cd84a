//! Compiles the cue tables, so that a process pays nothing for them when it starts.

mod grams;
mod phrase_table;
#[path = "../src/cues/tables.rs"]
mod tables;
#[path = "../src/cues/words.rs"]
mod words;

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::path::Path;
use std::{env, fs};

use tables::{Family, GOES_ON, PAIR, REQUEST, ROW_MASK, SIEVE_SLOTS, WORD};

/// English is first, because the first language wins a tie. `LATIN_SCRIPT` in src/cues/mod.rs follows this order.
const LANGUAGES: [&str; 10] = ["en", "zh", "ja", "ko", "es", "pt", "fr", "de", "ru", "uk"];

/// Each cue of a phrase by name, with a bit for each language that gives it.
type Meanings = BTreeMap<String, u16>;

fn main() -> Result<(), Box<dyn Error>> {
    let mut phrases: BTreeMap<u64, Meanings> = BTreeMap::new();
    let mut sieve = vec![0_u8; SIEVE_SLOTS];
    let mut short_grams = vec![0_u16; tables::SHORT_GRAM_SLOTS];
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
                let opening = tables::sieve_slot(hashes[1.min(hashes.len() - 1)]);
                if section != "common" {
                    sieve[opening] |= if hashes.len() == 1 { WORD } else { PAIR };
                }
                let (&whole, prefixes) = hashes.split_last().ok_or(format!("{name}: a phrase is empty"))?;
                prefixes.iter().for_each(|&prefix| sieve[tables::sieve_slot(prefix)] |= GOES_ON);
                *phrases.entry(whole).or_default().entry(camel_case(section)).or_default() |= 1 << language;
                if families(section).contains(&Family::LeadIns) {
                    sieve[opening] |= REQUEST;
                }
                for &family in families(section) {
                    grams::add(&mut sieve, &mut short_grams, family, &text)
                        .ok_or(format!("{name}: `{text}` is too short"))?;
                }
            }
        }
    }

    let none = Meanings::new();
    let rows: Vec<_> = phrases.values().chain([&none]).collect::<BTreeSet<_>>().into_iter().collect();
    assert!(rows.len() <= ROW_MASK as usize, "the table of meanings is full");
    let out = env::var("OUT_DIR")?;
    let out = Path::new(&out);
    let row_of = |(&hash, meanings)| (hash, rows.binary_search(&meanings).unwrap_or_default() as u32);
    let (seeds, slots) = phrase_table::build(phrases.iter().map(row_of)).ok_or("raise PHRASE_SLOTS")?;
    fs::write(out.join("seeds.bin"), seeds)?;
    fs::write(out.join("phrases.rs"), format!("{slots:?}"))?;
    fs::write(out.join("short_grams.rs"), format!("{short_grams:?}"))?;
    fs::write(out.join("sieve.bin"), sieve)?;
    fs::write(
        out.join("meanings.rs"),
        format!("&[{}]", rows.iter().map(|row| source(row)).collect::<String>()),
    )?;
    Ok(())
}

fn families(section: &str) -> &'static [Family] {
    match section {
        "pick_request" | "info_request" | "sign" => &[Family::Requests, Family::LeadIns],
        "multi" => &[Family::Several],
        "lead_in" => &[Family::LeadIns],
        "recommend" | "recommended_mark" | "verdict" => &[Family::Advice],
        _ => &[],
    }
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
    let mut hashes = Vec::from_iter(text.starts_with('^').then(|| words::extend(0, words::BREAK.hash)));
    words::read(text, |word| {
        hashes.push(words::extend(hashes.last().copied().unwrap_or(0), word.hash));
        true
    });
    if !text.trim_end().ends_with('$') {
        hashes.pop();
    }
    hashes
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
