//! The places of slices in the text that they were cut from.

/// Where `part`, a slice of `whole`, starts in it.
pub(crate) fn offset(whole: &str, part: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}

/// The slice of `whole` from the start of `first` to the end of `last`.
pub(crate) fn join<'a>(whole: &'a str, first: &str, last: &str) -> &'a str {
    &whole[offset(whole, first)..offset(whole, last) + last.len()]
}
