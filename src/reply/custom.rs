//! Custom text goes as typed, and is escaped only where it would forge a row, a bullet or a skip.

use pulldown_cmark::{Event, Parser, Tag};

use crate::text::offset;
use crate::text::with_line_feeds;

pub(super) const SKIPPED: &str = "_skipped_";

/// The lines to send for `text`. [`unescape`] undoes it.
pub(super) fn escape(text: &str) -> String {
    let text = with_line_feeds(text);
    let text = text.trim();
    let has_own_escape =
        || text.split('\n').any(|line| mark(line).is_some_and(|at| line[at..].starts_with('\\')));
    // Marks inside a code fence forge nothing, and code has to arrive as it was typed.
    let is_fenced_off = || text.contains('\n') && !has_own_escape() && forges_nothing(text);
    if text.split('\n').all(|line| mark(line).is_none()) || is_fenced_off() {
        return text.to_owned();
    }
    map_lines(text, |line, at| format!("{}\\{}", &line[..at], &line[at..]))
}

pub(super) fn unescape(text: &str) -> String {
    map_lines(text, |line, at| {
        format!("{}{}", &line[..at], line[at..].strip_prefix('\\').unwrap_or(&line[at..]))
    })
}

fn map_lines(text: &str, change: impl Fn(&str, usize) -> String) -> String {
    text.split('\n')
        .map(|line| mark(line).map_or_else(|| line.to_owned(), |at| change(line, at)))
        .collect::<Vec<_>>()
        .join("\n")
}

/// Where a backslash goes to disarm a line that is, but for any backslashes there, a forgery.
fn mark(line: &str) -> Option<usize> {
    let start = line.trim_start_matches(|c: char| c.is_whitespace() || c == '>');
    let rest = start.trim_start_matches(|c: char| c.is_ascii_digit());
    let bare = rest.trim_start_matches('\\');
    let is_marker = |marks: &[char]| {
        bare.strip_prefix(marks)
            .is_some_and(|after| after.is_empty() || after.starts_with(char::is_whitespace))
    };
    let forges = if rest.len() < start.len() {
        is_marker(&['.', ')'])
    } else {
        // After the bullet's own dash, a line of dashes is a rule. A link definition would vanish.
        is_marker(&['-', '+', '*'])
            || (bare.starts_with('-') && bare.chars().all(|c| c == '-' || c.is_whitespace()))
            || (bare.starts_with('[') && bare.split_once(']').is_none_or(|(_, after)| after.starts_with(':')))
            || [SKIPPED, "*skipped*"].contains(&bare.trim_end())
    };
    forges.then_some(line.len() - rest.len())
}

/// Whether every line that looks like a forgery lies in fenced code.
fn forges_nothing(text: &str) -> bool {
    let is_fence = |event: &Event| matches!(event, Event::Start(Tag::CodeBlock(kind)) if kind.is_fenced());
    let mut fences = Parser::new(text)
        .into_offset_iter()
        .filter(|(event, _)| is_fence(event))
        .map(|(_, range)| range)
        .peekable();
    // A tab counts other columns once the text is indented, which could move a fence.
    let has_tabbed_fence =
        text.split('\n').any(|line| line.contains('\t') && (line.contains("```") || line.contains("~~~")));
    !has_tabbed_fence
        && text.split('\n').filter(|line| mark(line).is_some()).all(|line| {
            let at = offset(text, line);
            while fences.next_if(|fence| fence.end <= at).is_some() {}
            fences.peek().is_some_and(|fence| fence.start < at)
        })
}
