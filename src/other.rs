//! The "Other" filter.

pub(crate) fn hide(_question: &mut crate::Question) {}
