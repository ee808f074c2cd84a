//! Source text to a question's fields: wrapping bold, recommendation marks, labels and details.

use super::marker::is_ornament;
use super::sentences::Spans;
use crate::cues::{Cue, Cues};
use crate::{QuestionOption, bytes};

/// The bytes that hold any phrase which opens or closes a line, such as a recommendation mark.
const PHRASE: usize = 40;
const DASHES: [&str; 5] = [" — ", " – ", " - ", " -- ", "——"];

/// Enough of the start of `text` to see how it opens.
pub(super) fn opening(text: &str) -> &str {
    &text[..text.floor_char_boundary(PHRASE)]
}

/// `text` on one line, with its bold balanced and without any that wraps it whole.
pub(super) fn inline(text: &str, starts_in_bold: bool) -> String {
    let mut line = String::with_capacity(text.len() + 4);
    line.push_str(if starts_in_bold { "**" } else { "" });
    if text.bytes().any(|byte| matches!(byte, b'\n' | b'\r' | b'\t' | 0xC2)) {
        let lines = text.split(['\n', '\r']).map(|part| part.trim().trim_start_matches(['>', ' ']));
        line += &lines
            .filter(|part| !part.is_empty())
            .collect::<Vec<_>>()
            .join(" ")
            .replace(['\t', '\u{A0}'], " ");
    } else {
        line.push_str(text.trim());
    }
    if starts_in_bold && bold_marks(&line).count() % 2 == 1 {
        line.push_str("**");
    }
    for wrapper in ["**", "__", "*", "_"] {
        let inside = line.strip_prefix(wrapper).and_then(|rest| rest.strip_suffix(wrapper));
        let is_one_span = |inside: &&str| {
            if wrapper == "**" { bold_marks(inside).next().is_none() } else { !inside.contains(wrapper) }
        };
        if let Some(inside) = inside.filter(is_one_span) {
            line = inside.trim().to_owned();
        }
    }
    line
}

/// The offset of each `**` outside code.
pub(super) fn bold_marks(text: &str) -> impl Iterator<Item = usize> {
    let (mut spans, mut skip_to) = (Spans::default(), 0);
    bytes::positions(text, b"*`").filter(move |&at| {
        let is_bold = at >= skip_to && text[at..].starts_with("**");
        if at >= skip_to {
            skip_to = at + if is_bold { 2 } else { spans.length(&text[at..]).unwrap_or(1) };
        }
        is_bold
    })
}

/// An option from the text after its marker.
pub(super) fn option(text: &str, starts_in_bold: bool) -> QuestionOption {
    let mut line = inline(text, starts_in_bold);
    let recommended = take_recommended_mark(&mut line);
    if recommended {
        line = inline(&line, false);
    }
    let (label, description) = split(&line);
    let label = inline(label, false);
    // Where only marks stand before the description, it is the label.
    let mut parts = [label.trim_end_matches([':', '：']).to_owned(), inline(description, false)]
        .into_iter()
        .filter(|part| !part.is_empty());
    let label = parts.next().unwrap_or_default();
    QuestionOption { description: parts.next(), recommended, ..QuestionOption::new(label) }
}

/// Blocks as markdown of their own: without the indent and the quote marks that they share.
pub(super) fn details(source: &str) -> String {
    let source = source.replace("\r\n", "\n").replace('\r', "\n").replace('\u{A0}', " ");
    let is_quoted = source.lines().all(|line| line.trim_start().starts_with('>'));
    let margin = |line: &str| {
        line.len() - line.trim_start_matches(|c| c == ' ' || c == '\t' || (is_quoted && c == '>')).len()
    };
    let shared = source.lines().filter(|line| margin(line) < line.len()).map(margin).min().unwrap_or(0);
    source
        .lines()
        .map(|line| line.get(shared..).unwrap_or(""))
        .map(str::trim_end)
        .collect::<Vec<_>>()
        .join("\n")
        .trim_end()
        .to_owned()
}

/// Whether an option's line says in brackets, or at its end, that it is recommended.
pub(super) fn is_marked_recommended(line: &str) -> bool {
    let bytes = line.as_bytes();
    let may_hold_one = bytes::positions(line, b"([").next().is_some()
        || !bytes[bytes.len().saturating_sub(PHRASE)..].is_ascii();
    may_hold_one && asides(line).any(marks_recommended)
}

/// Like [`is_marked_recommended`]. A mark that says nothing more is taken out.
pub(crate) fn take_recommended_mark(line: &mut String) -> bool {
    if !Cues::if_advising(line).has_any(&[Cue::Recommend, Cue::RecommendedMark]) {
        return false;
    }
    let Some(aside) = asides(line).find(|aside| marks_recommended(aside)) else {
        return marks_recommended(line);
    };
    if Cues::of(aside).is(Cue::RecommendedMark) {
        let start = super::offset(line, aside);
        let (mut before, mut after) = (&line[..start], &line[start + aside.len()..]);
        for wrapper in ["**", "*", "_"] {
            let opens = |rest: &&str| rest.is_empty() || rest.ends_with(' ');
            if let Some(unwrapped) =
                before.strip_suffix(wrapper).filter(opens).zip(after.strip_prefix(wrapper))
            {
                (before, after) = unwrapped;
            }
        }
        let before = before.trim_end_matches(|c: char| {
            c == ' ' || is_ornament(c) || (after.is_empty() && "—–-<".contains(c))
        });
        let after = if before.is_empty() || before == "**" {
            after.trim_start_matches([' ', ':', '—', '-'])
        } else {
            after
        };
        *line = format!("{before}{after}");
    }
    true
}

fn marks_recommended(aside: &str) -> bool {
    let cues = Cues::if_advising(aside);
    // "(default)" is a mark, and "(default: 30)" is not.
    cues.is(Cue::RecommendedMark)
        || (cues.has(Cue::RecommendedMark) && cues.has(Cue::Recommend) && !cues.has(Cue::Negation))
}

/// The bracketed parts of a line, and the short parts after a dash, an arrow or an emoji.
fn asides(line: &str) -> impl Iterator<Item = &str> {
    bytes::positions(line, b"([-\xE2\xE3\xEF\xF0").filter_map(|at| {
        let (before, rest) = line.split_at(at);
        let opener = rest.chars().next()?;
        if matches!(opener, '(' | '（' | '[' | '【') {
            let is_call =
                opener.is_ascii() && before.ends_with(|c: char| c == '`' || c.is_ascii_alphanumeric());
            return opening(rest).split_inclusive([')', '）', ']', '】']).next().filter(|_| !is_call);
        }
        let tail = &rest[opener.len_utf8()..];
        let tail = match opener {
            '—' | '–' | '-' if tail.len() <= PHRASE && (opener != '-' || tail.starts_with(' ')) => tail,
            _ if is_ornament(opener) => opening(tail).split('—').next()?,
            _ => return None,
        };
        Some(tail.trim_matches([' ', '*', '_']))
    })
}

/// A label and its description, where the agent set them apart.
fn split(line: &str) -> (&str, &str) {
    let mut marks = bold_marks(line);
    let opens_line = |&at: &usize| !line[..at].contains(char::is_alphanumeric);
    if let Some(close) = marks.next().filter(opens_line).and(marks.next()) {
        let (head, rest) = line.split_at(close + 2);
        let rest = rest.trim_start();
        let description = rest.trim_start_matches(['—', '–', '-', ':', '：', '→', '.', '。']);
        let is_closed = head.trim_end_matches('*').ends_with([':', '：', '.', '。', '?']);
        let runs_on = rest.starts_with(|c: char| c.is_lowercase() || matches!(c, ',' | '`' | '+' | '/'))
            || !line[close + 2..].starts_with([' ', '（']);
        if description.len() < rest.len() || is_closed || !runs_on {
            return (head, description);
        }
    }
    let (mut spans, mut at) = (Spans::default(), 0);
    while let Some(c) = line[at..].chars().next() {
        if let Some(dash) =
            DASHES.iter().find(|dash| at > 0 && matches!(c, ' ' | '—') && line[at..].starts_with(**dash))
        {
            let is_inside_bold = bold_marks(&line[..at]).count() % 2 == 1;
            let is_range = line[..at].ends_with(|c: char| c.is_ascii_digit())
                && line[at + dash.len()..].starts_with(|c: char| c.is_ascii_digit())
                && !dash.contains('—');
            return if is_inside_bold || is_range {
                (line, "")
            } else {
                (&line[..at], &line[at + dash.len()..])
            };
        }
        at += if c.is_alphanumeric() || c == ' ' { None } else { spans.length(&line[at..]) }
            .unwrap_or(c.len_utf8());
    }
    (line, "")
}
