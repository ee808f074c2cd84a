//! Counting words, sentences and rows.

use std::sync::LazyLock;

use regex::Regex;

use crate::cues::is_unspaced;
use crate::text::width;

/// Chinese and Japanese have no spaces, and about two characters make a word.
pub(super) fn words(text: &str) -> usize {
    let is_han_or_kana = |c: &char| is_unspaced(*c) && *c < '\u{AC00}';
    let words = text.split_whitespace().filter(|word| word.contains(char::is_alphanumeric));
    words.map(|word| word.chars().filter(is_han_or_kana).count().div_ceil(2).max(1)).sum()
}

pub(super) fn sentences(text: &str) -> usize {
    static END: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?<skip>`[^`]*`|\b(?i-u:e\.g|i\.e|etc|vs)\.)|[.!?]+["')\]*]*(?:\s|$)|[。！？]+"#)
            .expect("the pattern is valid")
    });
    let ends = END.captures_iter(text).filter(|end| end.name("skip").is_none()).filter_map(|end| end.get(0));
    let (count, last_end) = ends.fold((0, 0), |(count, _), end| (count + 1, end.end()));
    count + usize::from(text[last_end..].contains(char::is_alphanumeric))
}

/// The rows that `text` fills when it is wrapped by word. A word wider than a row is broken.
pub(super) fn rows(text: &str, columns: usize) -> usize {
    let columns = columns.max(1);
    let wrap = |line: &str| {
        let (mut rows, mut used) = (1, 0);
        for word in line.split_whitespace().map(width) {
            if used > 0 && used + 1 + word <= columns {
                used += 1 + word;
            } else {
                let full_rows = word.saturating_sub(1) / columns;
                rows += usize::from(used > 0) + full_rows;
                used = word - full_rows * columns;
            }
        }
        rows
    };
    text.lines().map(wrap).sum()
}
