//! Inline markdown as the text that a reader sees.

use pulldown_cmark::{Event, Options, Parser};

/// Inline markdown without its marks, on one line. HTML stays as text.
///
/// ```
/// assert_eq!(askmark::plain_text("Run `make` **first**"), "Run make first");
/// ```
pub fn plain_text(inline: &str) -> String {
    if !inline.contains(['*', '_', '`', '[', '<', '\\', '&', '~', '\n', '\r']) {
        return inline.trim().to_owned();
    }
    // A leading word keeps "1." or "#" from being read as a block.
    let paragraph = format!("x {}", inline.replace("\r\n", " ").replace(['\n', '\r'], " "));
    let mut plain = String::with_capacity(paragraph.len());
    for event in Parser::new_ext(&paragraph, Options::ENABLE_STRIKETHROUGH) {
        if let Event::Text(text) | Event::Code(text) | Event::InlineHtml(text) = event {
            plain.push_str(&text);
        }
    }
    plain[1..].trim().to_owned()
}
