//! Compiles the cue tables, so that a process pays nothing for them when it starts.

#[path = "src/cues/fold.rs"]
mod fold;
#[path = "src/cues/gram.rs"]
mod gram;

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::path::Path;
use std::{env, fs};

/// English is first, because the first language wins a tie.
const LANGUAGES: [&str; 10] = ["en", "zh", "ja", "ko", "es", "pt", "fr", "de", "ru", "uk"];

/// The sections whose phrases ask without a question mark. The first scan looks for these.
const REQUESTS: [&str; 4] = ["pick_request", "lead_in", "info_request", "sign"];

/// A language's index and the name of a cue.
type Meaning = (usize, String);

fn main() -> Result<(), Box<dyn Error>> {
    let mut phrases: BTreeMap<Vec<u8>, BTreeSet<Meaning>> = BTreeMap::new();
    let mut grams = vec![0_u8; gram::SLOTS];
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
            for phrase in line.split(" | ").flat_map(expand) {
                phrases.entry(key(&phrase)).or_default().insert((language, camel_case(section)));
                if REQUESTS.contains(&section) {
                    grams[slot(&phrase).ok_or(format!("{name}: the request `{phrase}` is too short"))?] = 1;
                }
            }
        }
    }

    let meanings: Vec<_> = phrases.values().collect::<BTreeSet<_>>().into_iter().collect();
    let index = |set| meanings.binary_search(&set).unwrap_or_default() as u32;
    let keys: Vec<_> = phrases.iter().map(|(key, set)| (key, index(set))).collect();
    let out = env::var("OUT_DIR")?;
    let out = Path::new(&out);
    fs::write(out.join("phrases.bin"), yada::builder::DoubleArrayBuilder::build(&keys)?)?;
    fs::write(out.join("grams.bin"), grams)?;
    let rows: Vec<_> = meanings.iter().map(|set| row(set)).collect();
    fs::write(out.join("meanings.rs"), format!("&[{}]", rows.join(",\n")))?;
    Ok(())
}

/// Every phrase that a pattern with `{a/b}` stands for.
fn expand(pattern: &str) -> Vec<String> {
    let Some((head, (choices, tail))) =
        pattern.split_once('{').and_then(|(h, rest)| Some((h, rest.split_once('}')?)))
    else {
        return vec![pattern.to_owned()];
    };
    choices.split('/').flat_map(|choice| expand(&format!("{head}{choice}{tail}"))).collect()
}

/// A phrase as the matcher sees it. A stem lacks the space that ends a word.
fn key(phrase: &str) -> Vec<u8> {
    let mut key = Vec::new();
    fold::fold(&phrase.replace(['^', '$'], ","), &mut key);
    if phrase.trim_end().ends_with('*') {
        key.pop();
    }
    key
}

/// The slot of a phrase's most telling bytes as agents type them: those around its last space.
fn slot(phrase: &str) -> Option<usize> {
    let words: Vec<_> = phrase.split([' ', '^', '$', '*']).filter(|word| !word.is_empty()).collect();
    let mut typed = words.join(" ").replace(" ,", ",");
    if typed.len() < gram::LENGTH {
        typed.push(if phrase.ends_with('$') { ':' } else { ' ' });
    }
    let last_start = typed.len().checked_sub(gram::LENGTH)?;
    // A capital outside ASCII has other bytes, so the gram keeps clear of the first letter.
    let first_start = typed.chars().next().filter(|c| c.len_utf8() == 2).map_or(0, char::len_utf8);
    // After a single letter, the space stands for an apostrophe.
    let follows_word =
        |&space: &usize| typed[..space].rsplit(' ').next().is_some_and(|word| word.len() > 1 || word == "i");
    let around_space = typed
        .rfind(' ')
        .filter(follows_word)
        .map_or(last_start, |space| space.saturating_sub(gram::LENGTH / 2));
    let start = around_space.max(first_start).min(last_start);
    let mut window = [0; 8];
    window[..gram::LENGTH].copy_from_slice(&typed.as_bytes()[start..start + gram::LENGTH]);
    Some(gram::slot(window))
}

fn camel_case(section: &str) -> String {
    section.split('_').map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}

/// Each cue of a phrase, with a bit for each language that gives it.
fn row(meanings: &BTreeSet<Meaning>) -> String {
    let mut cues: BTreeMap<&str, u16> = BTreeMap::new();
    for (language, cue) in meanings {
        *cues.entry(cue).or_default() |= 1 << language;
    }
    let cells: Vec<_> = cues.iter().map(|(cue, languages)| format!("(Cue::{cue}, {languages})")).collect();
    format!("&[{}]", cells.join(", "))
}
