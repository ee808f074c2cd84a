//! Inline markdown as the text that a reader sees.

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
    for event in Parser::new_ext(&paragraph, Options::empty()) {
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

fn is_plain(inline: &str) -> bool {
    !inline
        .bytes()
        .any(|byte| matches!(byte, b'*' | b'_' | b'`' | b'[' | b'<' | b'\\' | b'&' | b'\n' | b'\r'))
}
