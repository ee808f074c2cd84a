//! Safe text: nothing in a message may steer a terminal or hide from its reader.

use std::borrow::Cow;

/// `text` with every control or invisible character, line breaks too, as a visible `?`.
pub(crate) fn safe_line(text: &str) -> Cow<'_, str> {
    safe(text, false)
}

/// Like [`safe_line`], but line breaks are kept, as `\n`.
#[cfg(any(feature = "cli", test))]
pub(crate) fn safe_block(text: &str) -> Cow<'_, str> {
    safe(text, true)
}

fn safe(text: &str, keep_breaks: bool) -> Cow<'_, str> {
    if !text.contains(is_unsafe) {
        return Cow::Borrowed(text);
    }
    let mut safe = String::with_capacity(text.len());
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        let next = chars.peek().copied();
        match c {
            '\t' => safe.push(' '),
            '\r' if next == Some('\n') => {}
            '\n' if keep_breaks => safe.push(c),
            '\u{200C}' | '\u{200D}'
                if [safe.chars().next_back(), next].iter().all(|c| c.is_some_and(joins)) =>
            {
                safe.push(c);
            }
            _ => safe.push(if is_unsafe(c) { '?' } else { c }),
        }
    }
    Cow::Owned(safe)
}

pub(crate) fn is_unsafe(c: char) -> bool {
    c.is_control()
        || matches!(c,
            '\u{061C}' | '\u{180E}' | '\u{FEFF}'
            | '\u{200B}'..='\u{200F}' | '\u{2028}'..='\u{202E}' | '\u{2060}'..='\u{206F}'
            | '\u{E0000}'..='\u{E007F}')
}

/// Emoji, and the Arabic and Indic scripts, need joiners between their characters.
fn joins(c: char) -> bool {
    !is_unsafe(c)
        && matches!(c,
            '\u{0600}'..='\u{0DFF}' | '\u{1000}'..='\u{109F}' | '\u{1780}'..='\u{18AF}'
            | '\u{2190}'..='\u{2BFF}' | '\u{FE0F}' | '\u{1F000}'..='\u{1FAFF}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn controls_and_invisible_characters_become_visible() {
        assert_eq!(safe_line("a\x1b[2J\u{9b}\u{202E}\u{200B}\u{E0041}\u{2028}\tb\nc"), "a?[2J????? b?c");
        assert_eq!(safe_block("a\r\nb\rc\n"), "a\nb?c\n");
    }

    #[test]
    fn joiners_stay_only_where_they_join() {
        assert_eq!(safe_line("👩\u{200D}💻 می\u{200C}روم a\u{200D}b"), "👩\u{200D}💻 می\u{200C}روم a?b");
    }

    #[test]
    fn a_second_pass_changes_nothing() {
        let once = safe_block("👩\u{200D}\u{200D}💻\r\r\n\u{200C}م\u{61C}\u{200D}م");
        assert_eq!(safe_block(&once), once);
    }
}
