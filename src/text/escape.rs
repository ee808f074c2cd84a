//! Text written back as inline markdown that cannot break out of its place.

use super::inline::{Span, spans};

/// Inline markdown on one line, with its code and links and without emphasis or HTML.
/// It reads the same whatever stands around it, inside bold too.
pub(crate) fn contained(inline: &str) -> String {
    let mut line = String::with_capacity(inline.len());
    let mut spans = spans(inline).into_iter().peekable();
    while let Some(Span { text, code, link, .. }) = spans.next() {
        if code {
            push_code(&text, &mut line);
        } else {
            push_escaped(&text, &mut line);
        }
        let ends_link = spans.peek().is_none_or(|next| next.link != link);
        if let Some(url) = link.filter(|url| ends_link && *url != text) {
            push_escaped(&format!(" ({url})"), &mut line);
        }
    }
    line.trim().to_owned()
}

/// Plain text as inline markdown that shows exactly that text, on one line.
pub(crate) fn escaped(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    push_escaped(text.trim(), &mut line);
    line
}

fn push_escaped(text: &str, line: &mut String) {
    for (at, c) in text.char_indices() {
        let next = text[at + c.len_utf8()..].chars().next();
        let is_mark = match c {
            '*' | '`' => true,
            '_' => !(line.ends_with(char::is_alphanumeric) && next.is_some_and(char::is_alphanumeric)),
            '\\' => next.is_none_or(|next| !next.is_alphanumeric()),
            '<' | '&' => next.is_none_or(|next| !next.is_whitespace()),
            '(' | ':' => line.ends_with(']'),
            // After a bullet these would open a quote, a heading or a fence.
            '>' => line.is_empty(),
            '#' => line.is_empty() && next.is_none_or(|next| next == '#' || next.is_whitespace()),
            '~' => line.is_empty() && next == Some('~'),
            _ => false,
        };
        if is_mark {
            line.push('\\');
        }
        line.push(if c.is_control() { ' ' } else { c });
    }
}

fn push_code(code: &str, line: &mut String) {
    let longest_run = code.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run + 1);
    let padding = if longest_run > 0 { " " } else { "" };
    // Two spans side by side would merge their fences.
    let gap = if line.ends_with('`') { " " } else { "" };
    line.extend([gap, &fence, padding, code, padding, &fence]);
}
