//! Halves of characters in JSON.

use std::sync::LazyLock;

use regex::{Captures, Regex};

/// JavaScript cuts strings in the middle of an emoji, and writes the half that is left as an escape.
pub(crate) fn mend_surrogates(json: &str) -> std::borrow::Cow<'_, str> {
    static ESCAPE: LazyLock<Regex> = LazyLock::new(|| {
        let (high, low) = (r"\\u[dD][89abAB][[:xdigit:]]{2}", r"\\u[dD][c-fC-F][[:xdigit:]]{2}");
        Regex::new(&format!(r"\\\\|{high}{low}|({high}|{low})")).expect("the pattern is valid")
    });
    ESCAPE.replace_all(json, |escape: &Captures| escape.get(1).map_or(&escape[0], |_| "\\ufffd").to_owned())
}
