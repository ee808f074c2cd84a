//! The marker parser: the `A.`, `(b)`, `**Option 3:**` or `Q4` at the start of some text.

use crate::bytes;
use crate::cues::{Cue, Cues, is_unspaced};
use crate::text::{Trim, offset};

/// Cyrillic lists skip the letters that cannot open a word.
pub(crate) const CYRILLIC: &str = "АБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЭЮЯ";
/// The bytes that a word such as "Option" may take before its number.
const LONGEST_NAME: usize = 28;
const OPENERS: [char; 5] = ['(', '[', '（', '【', '`'];
const CJK_NUMERALS: &str = "一二三四五六七八九十";

#[derive(Clone, Copy, Debug)]
pub(crate) struct Marker<'a> {
    pub scheme: Scheme,
    /// Its place in the scheme: 1 for `A`.
    pub ordinal: u32,
    /// The letter or number, as written.
    pub symbol: &'a str,
    /// Whether a word such as "Option" comes with it.
    pub named: bool,
    /// Whether it stands in bold.
    pub bold: bool,
    /// Whether that bold runs on into the text after it, as in `**A) Label**`.
    pub open_bold: bool,
    /// The bytes that it takes, with the space after it. `[B]rief` takes none.
    pub length: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scheme {
    Number,
    Upper,
    Lower,
    Cyrillic,
    /// `[B]`: letters that need not run in order.
    Bracket,
    /// `Q1`, `Question 2`: it numbers a question and never an option.
    Question,
}

impl Marker<'_> {
    pub fn is_letter(&self) -> bool {
        !matches!(self.scheme, Scheme::Number | Scheme::Question)
    }

    /// Whether `next` may come right after it in one list.
    pub fn is_followed_by(&self, next: &Self) -> bool {
        let is_mnemonic = self.scheme == Scheme::Bracket && self.symbol != next.symbol;
        self.scheme == next.scheme && (self.ordinal.checked_add(1) == Some(next.ordinal) || is_mnemonic)
    }
}

/// What follows a bullet and its checkbox, if `text` starts with either.
#[inline(always)]
pub(crate) fn strip_bullet(text: &str) -> Option<&str> {
    let bulleted = match text.as_bytes() {
        [b'-' | b'*' | b'+', ..] => after_space(&text[1..]),
        [0xE2 | 0xE3, ..] => text
            .strip_prefix(['•', '◦', '‣', '○', '☐', '□', '–'])
            .and_then(after_space)
            .or_else(|| text.strip_prefix('・')),
        _ => None,
    };
    strip_checkbox(bulleted.unwrap_or(text)).or(bulleted)
}

/// A capital `[X]` is left, since a menu of commands has it for "Exit".
#[inline(always)]
pub(crate) fn strip_checkbox(text: &str) -> Option<&str> {
    after_space(text.strip_prefix('[')?.strip_prefix([' ', '\u{A0}', 'x'])?.strip_prefix(']')?)
}

/// The marker at the start of `text`.
#[inline]
pub(crate) fn read(text: &str) -> Option<Marker<'_>> {
    let outer = read_one(text)?;
    // In "1. **Option A:** …" the list's number orders the options, and the inner marker names them.
    let inner = (outer.scheme == Scheme::Number && !outer.named && !outer.open_bold)
        .then(|| read_one(&text[outer.length..]))
        .flatten()
        .filter(|inner| inner.named || (inner.scheme == Scheme::Upper && inner.ordinal == outer.ordinal));
    Some(inner.map_or(outer, |inner| Marker {
        scheme: outer.scheme,
        ordinal: outer.ordinal,
        bold: outer.bold,
        length: outer.length + inner.length,
        ..inner
    }))
}

/// The letter or number at the start of `text`, as a marker that takes only that.
pub(crate) fn symbol(text: &str) -> Option<Marker<'_>> {
    let first = text.chars().next()?;
    let place_in =
        |alphabet: &str, c| alphabet.chars().position(|letter| letter == c).map(|index| index as u32 + 1);
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    let (scheme, ordinal, length) = match (first, text.as_bytes().get(digits)) {
        // "2a" is option a of question 2.
        ('0'..='9', Some(letter @ b'a'..=b'h')) => (Scheme::Lower, u32::from(letter - b'a') + 1, digits + 1),
        ('0'..='9', Some(letter @ b'A'..=b'H')) => (Scheme::Upper, u32::from(letter - b'A') + 1, digits + 1),
        ('0'..='9', _) => (Scheme::Number, text[..digits].parse().ok()?, digits),
        // Roman numerals count on from the letter i, with which they start.
        ('i', _) if text.starts_with("iv") => (Scheme::Lower, 12, 2),
        ('i', _) if text.starts_with("iii") => (Scheme::Lower, 11, 3),
        ('i', _) if text.starts_with("ii") => (Scheme::Lower, 10, 2),
        ('A'..='Z', _) => (Scheme::Upper, first as u32 - 'A' as u32 + 1, 1),
        ('a'..='z', _) => (Scheme::Lower, first as u32 - 'a' as u32 + 1, 1),
        ('Ａ'..='Ｚ', _) => (Scheme::Upper, first as u32 - 'Ａ' as u32 + 1, 3),
        ('０'..='９', _) => (Scheme::Number, first as u32 - '０' as u32, 3),
        ('①'..='⑳', _) => (Scheme::Number, first as u32 - '①' as u32 + 1, 3),
        ('А'..='я', _) => (Scheme::Cyrillic, place_in(CYRILLIC, capital(first))?, 2),
        // By code point, all ten numerals lie between these two.
        ('一'..='四', _) => (Scheme::Number, place_in(CJK_NUMERALS, first)?, 3),
        _ => return None,
    };
    let marker = Marker {
        scheme,
        ordinal,
        symbol: &text[..length],
        named: false,
        bold: false,
        open_bold: false,
        length,
    };
    (!text[length..].starts_with(is_word_character)).then_some(marker)
}

/// The capital of a marker's letter. Unicode's whole table would add to the WebAssembly module.
pub(crate) fn capital(c: char) -> char {
    match c {
        'а'..='я' => char::from_u32(u32::from(c) - u32::from('а') + u32::from('А')).unwrap_or(c),
        _ => c.to_ascii_uppercase(),
    }
}

/// A letter or digit of a script that sets its words off with spaces.
pub(crate) fn is_word_character(c: char) -> bool {
    c.is_alphanumeric() && !is_unspaced(c)
}

/// Whether `c` is an emoji or an arrow, which agents put before anything.
pub(crate) fn is_ornament(c: char) -> bool {
    matches!(c, '\u{2190}'..='\u{23FF}' | '\u{25A0}'..='\u{2BFF}' | '\u{FE0F}' | '\u{200D}' | '\u{1F000}'..='\u{1FAFF}')
}

#[inline(always)]
fn read_one(text: &str) -> Option<Marker<'_>> {
    let start = skip_ornaments(text);
    let inside = start.skip(b"*_");
    let emphasis = &start[..start.len() - inside.len()];
    let inside = skip_ornaments(inside);
    if is_plain_prose(inside.as_bytes()) {
        return None;
    }
    read_inside(text, emphasis, inside)
}

/// The marker at `inside`, which is `text` without its ornaments and the `emphasis` that it opens.
#[inline(never)]
fn read_inside<'a>(text: &'a str, emphasis: &str, inside: &'a str) -> Option<Marker<'a>> {
    let (mut marker, delimited) = if inside.starts_with(OPENERS) {
        (enclosed(inside)?, true)
    } else {
        named(inside).map(|marker| (marker, false)).or_else(|| bare(inside))?
    };
    // The letter of `[B]rief` is part of its word.
    if marker.scheme == Scheme::Bracket && inside[marker.length..].starts_with(char::is_lowercase) {
        return Some(Marker { length: 0, bold: emphasis.len() >= 2, ..marker });
    }

    // The emphasis may close on either side of the delimiter: `**A**:` and `**A:**`.
    let mut rest = &inside[marker.length..];
    let mut closed = take(&mut rest, emphasis);
    let delimited = take_delimiter(&mut rest, marker.named || marker.scheme == Scheme::Question) || delimited;
    closed = closed || take(&mut rest, emphasis);

    // After "A.", the dash of "–5%" is a minus.
    let is_minus = delimited
        && rest
            .quick_trim_start()
            .strip_prefix('–')
            .is_some_and(|after| after.starts_with(|c: char| c.is_ascii_digit()));
    let dashed = !is_minus && take_dash(&mut rest);
    // "1 - 5 people" is a range.
    if dashed
        && marker.scheme == Scheme::Number
        && !delimited
        && !closed
        && !marker.named
        && rest.quick_trim_start().starts_with(|c: char| c.is_ascii_digit())
    {
        return None;
    }
    // Without a delimiter it is a marker only if no sentence runs on from it: "Option A is safer".
    let runs_on = || {
        rest.starts_with(|c: char| !c.is_whitespace() && !matches!(c, '*' | '（'))
            || rest.quick_trim_start().starts_with(|c: char| c.is_lowercase() || (is_unspaced(c) && !closed))
    };
    let stands_alone = || (closed || marker.named || marker.scheme == Scheme::Question) && !runs_on();
    let is_marker = delimited || dashed || stands_alone();
    marker.bold = emphasis.len() >= 2;
    marker.open_bold = marker.bold && !closed;
    marker.length = text.len() - rest.quick_trim_start().len();
    is_marker.then_some(marker)
}

#[inline]
fn skip_ornaments(text: &str) -> &str {
    match text.as_bytes().first() {
        Some(byte) if byte.is_ascii_graphic() => text,
        _ => text.trim_start_matches(|c: char| is_ornament(c) || c.is_whitespace()),
    }
}

/// Most lines open with a word and go on in lower case, which no marker does.
#[inline(always)]
fn is_plain_prose(text: &[u8]) -> bool {
    let length = bytes::leading_letters(text);
    let is_code =
        matches!(text, [b'`', first, _, last, ..] if *first != b'[' && text[2] != b'`' && *last != b'`');
    is_code
        || length > 1
            && text[0] != b'i'
            && matches!(
                text[length..],
                [b' ', b'a'..=b'z' | b'`', ..]
                    | [b' ', b'A'..=b'Z', b'A'..=b'z', ..]
                    | [b'*' | b':' | b',' | b'\'' | b'.' | b'_' | b'/', ..]
                    | []
            )
}

/// `(a)` or `[B]`, as code or not.
fn enclosed(text: &str) -> Option<Marker<'_>> {
    let taken = |marker, rest: &str| Some(Marker { length: text.len() - rest.len(), ..marker });
    if text.starts_with("`[") {
        let marker = enclosed(&text[1..])?;
        return taken(marker, text[1 + marker.length..].strip_prefix('`')?);
    }
    let bare = text.strip_prefix(OPENERS)?.skip(b"*");
    // Menus abbreviate with two capitals as well: `[CR] Code review`.
    let capitals = bare.bytes().take(3).take_while(u8::is_ascii_uppercase).count();
    let mut marker = if capitals == 2 && text.starts_with('[') {
        Marker { symbol: &bare[..2], length: 2, ..symbol(&bare[1..])? }
    } else {
        symbol(bare)?
    };
    let closers: &[char] = if text.starts_with('`') { &['`'] } else { &[')', ']', '）', '】'] };
    let rest = bare[marker.length..].skip(b"*").strip_prefix(closers)?;
    if text.starts_with('[') && marker.is_letter() {
        marker.scheme = Scheme::Bracket;
    }
    let is_link = text.starts_with('[') && rest.starts_with('(');
    let is_code = text.starts_with('`') && !take_dash(&mut { rest }) && !rest.starts_with(':');
    if is_link || is_code { None } else { taken(marker, rest) }
}

/// `Option A`, `方案一`, `Q1` or `Question 2 of 5`.
fn named(text: &str) -> Option<Marker<'_>> {
    let (name, mut marker) = name_and_symbol(text)?;
    let cues = Cues::if_opening(name, &[Cue::OptionWord, Cue::QuestionWord]);
    marker.length = offset(text, marker.symbol) + marker.symbol.len();
    if cues.is(Cue::QuestionWord) {
        marker.scheme = Scheme::Question;
        marker.length += total_length(&text[marker.length..]);
    } else {
        marker.named = true;
    }
    (cues.is(Cue::OptionWord) || cues.is(Cue::QuestionWord)).then_some(marker)
}

/// A symbol that no bracket or word comes before, and whether it needs no delimiter: `1️⃣`, `①`.
fn bare(text: &str) -> Option<(Marker<'_>, bool)> {
    let marker = symbol(text)?;
    let rest = &text[marker.length..];
    let up_to = |rest: &str| Marker { length: text.len() - rest.len(), ..marker };
    let is_circled = marker.symbol.starts_with(|c| ('①'..='⑳').contains(&c));
    if let Some(rest) = rest.strip_prefix('\u{FE0F}').unwrap_or(rest).strip_prefix('\u{20E3}') {
        return Some((up_to(rest), true));
    }
    // Japanese and Korean put the name after the symbol: `A案`, `1안`.
    Some((
        rest.strip_prefix(['案', '안']).map_or(marker, |rest| Marker { named: true, ..up_to(rest) }),
        is_circled,
    ))
}

/// A word, and the capital or number after them.
fn name_and_symbol(text: &str) -> Option<(&str, Marker<'_>)> {
    let opening = &text[..text.floor_char_boundary(LONGEST_NAME)];
    opening.starts_with(char::is_alphabetic).then_some(())?;
    let ascii = opening.bytes().take_while(u8::is_ascii_alphabetic).count();
    let ends_name = |&(at, c): &(usize, char)| {
        !c.is_alphabetic() || (at > 0 && ascii == 0 && !c.is_lowercase() && symbol(&text[at..]).is_some())
    };
    let length = ascii + opening[ascii..].char_indices().find(ends_name)?.0;
    let rest = text[length..].trim_start_matches([' ', '\u{A0}', '-', '#', '№']);
    let may_be_symbol = !rest.starts_with(char::is_lowercase);
    Some((&text[..length], may_be_symbol.then(|| symbol(rest))??))
}

/// The length of the " of 5", "/5" or ".1" after a question's number.
fn total_length(text: &str) -> usize {
    let Some(digit) = text.bytes().take(12).position(|byte| byte.is_ascii_digit()) else { return 0 };
    let link = text[..digit].trim_matches([' ', '\u{A0}', '~']);
    let is_link =
        link == "/" || &text[..digit] == "." || (!link.is_empty() && link.chars().all(char::is_lowercase));
    if is_link { digit + text[digit..].bytes().take_while(u8::is_ascii_digit).count() } else { 0 }
}

fn take(rest: &mut &str, prefix: &str) -> bool {
    let after = if prefix.is_empty() { None } else { rest.strip_prefix(prefix) };
    *rest = after.unwrap_or(rest);
    after.is_some()
}

fn take_delimiter(rest: &mut &str, may_be_spaced: bool) -> bool {
    let text = if may_be_spaced { rest.quick_trim_start() } else { *rest };
    let ends_marker =
        |after: &&str| !after.starts_with(|c: char| c.is_ascii() && !matches!(c, ' ' | '\t' | '*' | '_'));
    let after = text.strip_prefix(['.', ':']).filter(ends_marker);
    let after = after.or_else(|| text.strip_prefix([')', '）', '．', '、', '：']));
    *rest = after.unwrap_or(rest);
    after.is_some()
}

fn take_dash(rest: &mut &str) -> bool {
    let text = rest.quick_trim_start();
    let after = text.strip_prefix(['—', '–', '→']).map(|after| after.trim_start_matches('—'));
    let after =
        after.or_else(|| after_space(text.strip_prefix("--").or_else(|| text.strip_prefix(['-', '=']))?));
    let after =
        after.filter(|after| !after.starts_with(|c: char| c.is_ascii_digit()) || text.len() < rest.len());
    *rest = after.unwrap_or(rest);
    after.is_some()
}

#[inline]
fn after_space(text: &str) -> Option<&str> {
    text.starts_with(char::is_whitespace).then(|| text.quick_trim_start())
}
