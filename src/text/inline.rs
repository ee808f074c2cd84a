//! Inline markdown as the text that a reader sees.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use serde::Serialize;

/// A run of text in one style. HTML is text like any other.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct Span {
    /// What the reader sees.
    pub text: String,
    /// Whether it is bold.
    pub strong: bool,
    /// Whether it is code.
    pub code: bool,
    /// Where it links to. It is the message's own, so check its scheme before following it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub link: Option<String>,
}

/// Inline markdown without its marks, on one line. HTML stays as text.
///
/// ```
/// assert_eq!(askmark::plain_text("Run `make` **first**"), "Run make first");
/// ```
pub fn plain_text(inline: &str) -> String {
    if is_plain(inline) {
        return inline.trim().to_owned();
    }
    spans(inline).into_iter().map(|span| span.text).collect::<String>().trim().to_owned()
}

/// Inline markdown as runs of text, for a frontend that draws prompts and labels without making HTML.
///
/// ```
/// let spans = askmark::spans("Run `make`");
/// assert_eq!((spans[1].text.as_str(), spans[1].code), ("make", true));
/// ```
pub fn spans(inline: &str) -> Vec<Span> {
    if is_plain(inline) {
        return vec![Span { text: inline.trim().to_owned(), ..Span::default() }];
    }
    // A leading word keeps "1." or "#" from being read as a block.
    let paragraph = format!("x {}", inline.replace("\r\n", " ").replace(['\n', '\r'], " ").trim());
    let mut spans: Vec<Span> = Vec::new();
    let (mut strong_depth, mut link) = (0, None);
    for (event, range) in Parser::new_ext(&paragraph, Options::empty()).into_offset_iter() {
        let event = as_written(event, &paragraph, range);
        let code = matches!(event, Event::Code(_));
        match event {
            Event::Start(Tag::Strong) => strong_depth += 1,
            Event::End(TagEnd::Strong) => strong_depth -= 1,
            Event::Start(Tag::Link { dest_url, .. }) => link = Some(dest_url.to_string()),
            Event::End(TagEnd::Link) => link = None,
            Event::Text(text) | Event::Code(text) | Event::InlineHtml(text) => match spans.last_mut() {
                Some(last)
                    if (last.strong, last.code, &last.link) == (strong_depth > 0, false, &link) && !code =>
                {
                    last.text.push_str(&text);
                }
                _ => spans.push(Span {
                    text: text.to_string(),
                    strong: strong_depth > 0,
                    code,
                    link: link.clone(),
                }),
            },
            _ => {}
        }
    }
    spans[0].text = spans[0].text[1..].trim_start().to_owned();
    spans.retain(|span| !span.text.is_empty());
    spans
}

/// Agents write `__init__.py`, `**/*.test.*` and `C:\me\.config` without backticks. Their marks are text.
fn as_written<'a>(event: Event<'a>, paragraph: &'a str, range: Range<usize>) -> Event<'a> {
    let source = &paragraph[range.clone()];
    let marks = match event {
        Event::Start(Tag::Strong) | Event::End(TagEnd::Strong) => 2,
        Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) => 1,
        Event::Text(_) if is_backslash_meant(paragraph.split_at(range.start)) => {
            return Event::Text(paragraph[range.start - 1..range.end].into());
        }
        _ => return event,
    };
    if is_file_name(source) || is_inside_words(paragraph, range, marks) {
        Event::Text(source[..marks].into())
    } else {
        event
    }
}

/// Whether what looks like emphasis is a name such as `__init__`, or a glob.
pub(crate) fn is_file_name(emphasis: &str) -> bool {
    let name = emphasis.strip_prefix("__").filter(|name| !name.starts_with('_'));
    name.is_some_and(|name| name.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_'))
        || (emphasis.starts_with("**/") && emphasis.ends_with("/**"))
        || (emphasis.starts_with("*.") && emphasis.ends_with(".*"))
        || emphasis.ends_with("/*")
}

/// Whether the stars around `range` are parts of words, as in `test_*.py or spec_*.js` and `2*3*4`.
fn is_inside_words(paragraph: &str, range: Range<usize>, marks: usize) -> bool {
    // Nested underscores would each read the whole run around them.
    if !paragraph[range.start..].starts_with('*') {
        return false;
    }
    let is_word = |c: char| c.is_ascii_alphanumeric();
    let starts_inside = paragraph[..range.start].trim_end_matches(['/', '_', '.', ')']).ends_with(is_word);
    let ends_inside = paragraph[range.end..].trim_start_matches(['/', '_', '.']).starts_with(is_word);
    // Bold is often only a part of a word: "**B**rief".
    if marks == 1 { starts_inside || ends_inside } else { starts_inside && ends_inside }
}

/// Whether an escape between two texts is part of a path or a pattern: `C:\src\_build`, `^a\.b$`.
fn is_backslash_meant((before, after): (&str, &str)) -> bool {
    let Some(before) = before.strip_suffix('\\').filter(|before| !before.ends_with('\\')) else {
        return false;
    };
    let follows_folder = || {
        let parent = before.trim_end_matches(char::is_alphanumeric);
        parent.len() < before.len() && parent.ends_with('\\')
    };
    match after.as_bytes() {
        [b'.', next, ..] => !next.is_ascii_whitespace(),
        [b'_', next, ..] => next.is_ascii_alphanumeric() && follows_folder(),
        [b'\\', ..] => !before.ends_with(|c: char| !c.is_whitespace()) && names_share(&after[1..]),
        _ => false,
    }
}

/// Whether `path` is the rest of `\\server\share`. Had the agent escaped its backslashes, it would double each.
fn names_share(path: &str) -> bool {
    let share = path.trim_start_matches(|c: char| c.is_alphanumeric() || "-.$".contains(c));
    share.len() < path.len() && share.starts_with('\\') && !share.starts_with("\\\\")
}

fn is_plain(inline: &str) -> bool {
    !inline
        .bytes()
        .any(|byte| matches!(byte, b'*' | b'_' | b'`' | b'[' | b'<' | b'\\' | b'&' | b'\n' | b'\r'))
}
