//! Text as a row of hashed words, in which cue phrases are looked up. The build script uses it too.

use super::tables::MIXER;

/// Stands between clauses.
pub const BREAK: Word = Word { hash: b',' as u64, size: 0 };

/// A word in lower case. A Chinese, Japanese or Korean character is a word, and so is a code span.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Word {
    pub hash: u64,
    /// Its bytes in the text.
    pub size: usize,
}

/// The hash of a phrase with one more word.
pub fn extend(phrase: u64, word: u64) -> u64 {
    (phrase.rotate_left(23) ^ word).wrapping_mul(MIXER)
}

/// Kana, Han and Hangul, whose words are not set off by spaces.
pub fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{3041}'..='\u{30FF}' | '\u{3400}'..='\u{9FFF}' | '\u{AC00}'..='\u{D7A3}')
}

/// Gives `take` the words of `text` until it returns false. Each run of punctuation after a word is a
/// [`BREAK`], and so is the end of the text.
#[inline(always)]
pub fn read(text: &str, mut take: impl FnMut(Word) -> bool) {
    let bytes = text.as_bytes();
    let (mut at, mut in_clause) = (0, false);
    loop {
        let word = match bytes.get(at) {
            Some(byte) if byte.is_ascii_alphanumeric() => {
                let word = spaced_word(text, at);
                at += word.size;
                word
            }
            Some(b' ' | b'*') => {
                at += 1;
                continue;
            }
            // It tells the language, and it starts a clause.
            Some(0xC2) if text[at..].starts_with('¿') => {
                at += '¿'.len_utf8();
                take(Word { hash: !u64::from('¿'), size: '¿'.len_utf8() });
                BREAK
            }
            Some(_) => match other_word(text, &mut at) {
                Some(word) if in_clause || word != BREAK => word,
                _ => continue,
            },
            None if in_clause => BREAK,
            None => return,
        };
        in_clause = word.size > 0;
        at += usize::from(bytes.get(at) == Some(&b' '));
        if !take(word) {
            return;
        }
    }
}

/// Moves past what starts with no ASCII letter or digit.
#[inline(always)]
fn other_word(text: &str, at: &mut usize) -> Option<Word> {
    let (start, bytes) = (*at, text.as_bytes());
    let c = text[start..].chars().next().unwrap_or(' ');
    let alone = Word { hash: !u64::from(c), size: c.len_utf8() };
    *at += alone.size;
    let is_spaced = |index: usize| bytes.get(index).is_none_or(|byte| !byte.is_ascii_alphanumeric());
    match c {
        '`' => {
            *at += bytes[*at..].iter().position(|&byte| byte == b'`').map_or(0, |length| length + 1);
            Some(alone)
        }
        '.' if is_spaced(*at) => Some(BREAK),
        '-' if is_spaced(*at) && is_spaced(start.wrapping_sub(1)) => Some(BREAK),
        // "eslint:recommended" is one name.
        ':' if bytes.get(*at).is_some_and(u8::is_ascii_lowercase) && !is_spaced(start.wrapping_sub(1)) => {
            None
        }
        ',' | ';' | ':' | '!' | '?' | '(' | ')' | '|' => Some(BREAK),
        '\0'..='\x7F' => None,
        _ if is_unspaced(c) => Some(alone),
        '—' | '–' | '→' | '←' | '…' | '؟' => Some(BREAK),
        '，' | '；' | '：' | '！' | '？' | '（' | '）' | '。' | '、' | '【' | '】' => Some(BREAK),
        _ if is_letter(c) => {
            let word = spaced_word(text, start);
            *at = start + word.size;
            Some(word)
        }
        _ => None,
    }
}

/// The word at `start`. Its ASCII opening is read eight bytes at a time.
#[inline(always)]
fn spaced_word(text: &str, start: usize) -> Word {
    let (mut hash, mut at) = (0_u64, start);
    loop {
        let chunk = eight_bytes(text.as_bytes(), at);
        let length = alphanumeric_length(chunk);
        let kept = u64::MAX.unbounded_shr(64 - 8 * length);
        hash = hash.wrapping_mul(MIXER).rotate_left(31) ^ ((chunk | each(0x20)) & kept);
        at += length as usize;
        if length < 8 {
            break;
        }
    }
    let word = Word { hash, size: at - start };
    if text.as_bytes().get(at).is_some_and(|byte| !byte.is_ascii()) {
        with_letters(word, &text[at..])
    } else {
        word
    }
}

#[inline(never)]
fn with_letters(word: Word, rest: &str) -> Word {
    let letters = rest.chars().take_while(|&c| c.is_ascii_alphanumeric() || is_letter(c));
    letters.fold(word, |word, c| Word {
        hash: extend(word.hash, lower_case(c).into()),
        size: word.size + c.len_utf8(),
    })
}

/// The bytes from `at` on, lowest first, with zeros past the end.
#[inline(always)]
pub fn eight_bytes(bytes: &[u8], at: usize) -> u64 {
    match (bytes[at..].first_chunk(), bytes.last_chunk()) {
        (Some(&chunk), _) => u64::from_le_bytes(chunk),
        (_, Some(&last)) => u64::from_le_bytes(last).unbounded_shr(8 * (at + 8 - bytes.len()) as u32),
        _ => bytes[at..].iter().rev().fold(0, |chunk, &byte| chunk << 8 | u64::from(byte)),
    }
}

/// The ASCII letters and digits at the start of eight bytes.
fn alphanumeric_length(chunk: u64) -> u32 {
    // Adding sets a byte's top bit once it reaches the bound.
    let within = |bytes: u64, low: u8, high: u8| (bytes + each(0x80 - low)) & !(bytes + each(0x7F - high));
    let ascii = chunk & each(0x7F);
    let alphanumeric = (within(ascii | each(0x20), b'a', b'z') | within(ascii, b'0', b'9')) & !chunk;
    (!alphanumeric & each(0x80)).trailing_zeros() / 8
}

const fn each(byte: u8) -> u64 {
    u64::from_ne_bytes([byte; 8])
}

/// The letters outside ASCII of the languages that have cues and spaces: Latin and Cyrillic.
fn is_letter(c: char) -> bool {
    matches!(c, 'À'..='ɏ' | 'Ѐ'..='ӿ') && c != '×' && c != '÷'
}

fn lower_case(c: char) -> char {
    match c {
        'а'..='џ' => c,
        _ => c.to_lowercase().next().unwrap_or(c),
    }
}
