//! Source text to a question's fields: wrapping bold, labels and details.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::recommended_mark;
use super::sentences::SpanSkipper;
use crate::text::{Trim, is_file_name, with_line_feeds};
use crate::{QuestionOption, bytes};

const DASHES: [&str; 5] = [" — ", " – ", " - ", " -- ", "——"];

/// `text` on one line, with its bold balanced and without any that wraps it whole.
pub(super) fn inline(text: &str, starts_in_bold: bool) -> Cow<'_, str> {
    let mut line = Cow::from(text.quick_trim());
    if bytes::positions!(text, b"\n\r\t\xC2").next().is_some() {
        let lines = text.split(['\n', '\r']).map(|part| part.quick_trim().skip(b"> "));
        let parts: Vec<_> = lines.filter(|part| !part.is_empty()).collect();
        line = parts.join(" ").replace(['\t', '\u{A0}'], " ").into();
    }
    if starts_in_bold {
        let mut bold = ["**", &line].concat();
        if bold_marks(&bold).count() % 2 == 1 {
            bold.push_str("**");
        }
        line = bold.into();
    }
    match line {
        Cow::Borrowed(line) => unwrapped(line).into(),
        Cow::Owned(line) if unwrapped(&line).len() == line.len() => line.into(),
        Cow::Owned(line) => unwrapped(&line).to_owned().into(),
    }
}

/// `line` without the emphasis that wraps it whole.
fn unwrapped(mut line: &str) -> &str {
    if !line.ends_with(['*', '_']) || is_file_name(line) {
        return line;
    }
    for wrapper in ["**", "__", "*", "_"] {
        let inside = line.strip_prefix(wrapper).and_then(|rest| rest.strip_suffix(wrapper));
        let is_one_span = |inside: &&str| {
            if wrapper == "**" { bold_marks(inside).next().is_none() } else { !inside.contains(wrapper) }
        };
        line = inside.filter(is_one_span).map_or(line, str::trim);
    }
    line
}

/// The offset of each `**` outside code.
pub(super) fn bold_marks(text: &str) -> impl Iterator<Item = usize> {
    let (mut spans, mut skip_to) = (SpanSkipper::default(), 0);
    bytes::positions!(text, b"*`").filter(move |&at| {
        let is_bold = at >= skip_to && text[at..].starts_with("**");
        if at >= skip_to {
            skip_to = at + if is_bold { 2 } else { spans.length(&text[at..]).unwrap_or(1) };
        }
        is_bold
    })
}

/// An option from the text after its marker.
pub(super) fn option(text: &str, starts_in_bold: bool) -> QuestionOption {
    let line = inline(text, starts_in_bold);
    // An option may be called "default" or "Recommended".
    let unmarked = recommended_mark::without(&line)
        .filter(|_| !line.skip(b"-").bytes().all(|byte| byte.is_ascii_alphabetic()));
    let unmarked = unmarked.as_deref().map(|line| inline(line, false));
    let (label, description) = split(unmarked.as_deref().unwrap_or(&line));
    let (label, description) = (inline(label, false), inline(description, false));
    // Where only marks stand before the description, it is the label.
    let parts = [label.trim_end_matches([':', '：']), &description];
    let mut parts = parts.into_iter().filter(|part| !part.is_empty()).map(str::to_owned);
    let label = parts.next().unwrap_or_default();
    QuestionOption {
        description: parts.next(),
        recommended: unmarked.is_some(),
        ..QuestionOption::new(label)
    }
}

/// Blocks as markdown of their own: without the indent and the quote marks that they share.
pub(super) fn details(source: &str) -> String {
    let source = match bytes::positions!(source, b"\r\xC2").next() {
        Some(_) => &with_line_feeds(source).replace('\u{A0}', " "),
        None => source,
    };
    let lines: SmallVec<[&str; 8]> = source.lines().collect();
    let is_quoted = lines.iter().all(|line| line.quick_trim_start().starts_with('>'));
    let margin =
        |line: &str| line.len() - if is_quoted { line.skip(b" \t>") } else { line.skip(b" \t") }.len();
    let shared =
        lines.iter().filter(|line| margin(line) < line.len()).map(|line| margin(line)).min().unwrap_or(0);
    let mut details = String::with_capacity(source.len() + 1);
    details.extend(lines.iter().flat_map(|line| [line.get(shared..).unwrap_or("").quick_trim_end(), "\n"]));
    details.truncate(details.trim_end().len());
    details
}

/// A label and its description, where the agent set them apart.
fn split(line: &str) -> (&str, &str) {
    let mut marks = bold_marks(line);
    let opens_line = |&at: &usize| !line[..at].contains(char::is_alphanumeric);
    if let Some(close) = marks.next().filter(opens_line).and(marks.next()) {
        let (head, rest) = line.split_at(close + 2);
        let rest = rest.quick_trim_start();
        let description = rest.trim_start_matches(['—', '–', '-', ':', '：', '→', '.', '。']);
        let is_closed = head.skip_back(b"*").ends_with([':', '：', '.', '。', '?']);
        let runs_on = rest.starts_with(|c: char| c.is_lowercase() || matches!(c, ',' | '`' | '+' | '/'))
            || !line[close + 2..].starts_with([' ', '（']);
        // A key such as `**[MH]**` needs the words after it.
        let is_key = head.starts_with("**[") && head.ends_with("]**");
        if description.len() < rest.len() || is_closed || !(runs_on || is_key) {
            return (head, description);
        }
    }
    let mut spans = SpanSkipper::default();
    // The first bytes of the dashes, and of the spans that hide them.
    let mut stops = bytes::positions!(line, b"-`\"(<[\xC2\xE2\xE3\xEF");
    while let Some(stop) = stops.next() {
        let dash_at = |at: usize| {
            let rest = line.get(at..).filter(|_| at > 0)?;
            DASHES
                .iter()
                .find(|dash| rest.starts_with(**dash))
                .map(|dash| (&line[..at], *dash, &rest[dash.len()..]))
        };
        if let Some((label, dash, description)) = dash_at(stop.saturating_sub(1)).or_else(|| dash_at(stop)) {
            let is_inside_bold = bold_marks(label).count() % 2 == 1;
            let is_one_phrase = is_inside_bold || is_joined_by(dash, label, description);
            return if is_one_phrase { (line, "") } else { (label, description) };
        }
        stops.skip_to(stop + spans.length(&line[stop..]).unwrap_or(0));
    }
    (line, "")
}

/// Whether a dash is part of a range, a sum or a command: "$5 - $10", "Mon - Fri", "n - 1", "git checkout -- .".
fn is_joined_by(dash: &str, before: &str, after: &str) -> bool {
    let is_amount = |text: &str| {
        let mut words = text.split(' ');
        words.next().is_some_and(|word| word.contains(|c: char| c.is_ascii_digit())) && words.nth(1).is_none()
    };
    let is_day = |text: &str| {
        !text.contains(' ')
            && ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"].iter().any(|day| text.starts_with(day))
    };
    let is_digit = |c: char| c.is_ascii_digit();
    match dash {
        " -- " => {
            let is_command =
                before.starts_with(char::is_lowercase) && before.contains(' ') && !after.contains(' ');
            is_command || after.starts_with(['-', '.'])
        }
        " - " | " – " => {
            ((before.ends_with(is_digit) || before.len() == 1) && after.starts_with(is_digit))
                || (is_amount(before) && is_amount(after))
                || (is_day(before) && is_day(after))
        }
        _ => false,
    }
}
