//! The one spelling in which text and cue phrases are compared. The build script uses it too.

/// Stands between clauses, and at both ends of the text.
pub const BREAK: &[u8] = b", ";

/// Appends `text` in lower case, with a space after each word and [`BREAK`] for punctuation.
/// Chinese, Japanese and Korean characters are a word each, and a code span is the word `` ` ``.
pub fn fold(text: &str, out: &mut Vec<u8>) {
    let bytes = text.as_bytes();
    let mut at = 0;
    while let Some(&byte) = bytes.get(at) {
        if byte.is_ascii_alphanumeric() {
            out.push(byte | 0x20);
            at += 1;
            continue;
        }
        let c = text[at..].chars().next().unwrap_or(' ');
        let before = at.checked_sub(1).map(|index| bytes[index]);
        at += c.len_utf8();
        let spaced = || bytes.get(at).is_none_or(|next| !next.is_ascii_alphanumeric());
        match c {
            ' ' => end_word(out),
            '`' => {
                at += text[at..].find('`').map_or(0, |length| length + 1);
                word(c, out);
            }
            '.' if spaced() => end_clause(out),
            '-' if spaced() && before.is_none_or(|byte| !byte.is_ascii_alphanumeric()) => end_clause(out),
            ',' | ';' | ':' | '!' | '?' | '(' | ')' | '|' | '—' | '–' | '→' | '←' | '…' => {
                end_clause(out)
            }
            '，' | '；' | '：' | '！' | '？' | '（' | '）' | '。' | '、' | '؟' | '【' | '】' => {
                end_clause(out)
            }
            '¿' => {
                word(c, out);
                end_clause(out);
            }
            _ if is_unspaced(c) => word(c, out),
            _ if !c.is_ascii() && c.is_alphabetic() => c.to_lowercase().for_each(|lower| push(lower, out)),
            _ => end_word(out),
        }
    }
    end_word(out);
}

/// Appends [`BREAK`], unless one is there.
pub fn end_clause(out: &mut Vec<u8>) {
    end_word(out);
    if !out.ends_with(BREAK) {
        out.extend_from_slice(BREAK);
    }
}

/// Kana, Han and Hangul, whose words are not set off by spaces.
pub fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{3041}'..='\u{30FF}' | '\u{3400}'..='\u{9FFF}' | '\u{AC00}'..='\u{D7A3}')
}

fn word(c: char, out: &mut Vec<u8>) {
    end_word(out);
    push(c, out);
    out.push(b' ');
}

fn end_word(out: &mut Vec<u8>) {
    if out.last().is_some_and(|&last| last != b' ') {
        out.push(b' ');
    }
}

fn push(c: char, out: &mut Vec<u8>) {
    out.extend_from_slice(c.encode_utf8(&mut [0; 4]).as_bytes());
}
