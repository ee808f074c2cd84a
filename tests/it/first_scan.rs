use askmark::might_ask;

use crate::support::questions;

#[test]
fn a_mark_that_ends_no_sentence_raises_no_badge() {
    for text in [
        "It calls `user?.name` once.",
        "It is now `ready ? start : wait`.",
        "It is now `name ?? fallback`.",
        "The pattern is now `(https?|ftp)`.",
        "See /search?q=term for the rest.",
    ] {
        assert!(!might_ask(text), "{text}");
    }
}

#[test]
fn a_mark_that_ends_a_sentence_is_found_whatever_follows_it() {
    for text in [
        "Shall I merge it??",
        "Shall I merge it?!",
        "Shall I merge it?...",
        "**Shall I merge it?**",
        "_Shall I merge it?_",
        "Shall I merge it? it is ready.",
        "Dois-je le fusionner ? Il est prêt.",
        "Dois-je le fusionner ?\nil est prêt.",
    ] {
        assert_eq!(questions(text).len(), 1, "{text}");
    }
}

#[test]
fn several_picks_are_allowed_wherever_the_note_is_stressed() {
    for note in
        ["You can pick several.", "You can pick **several**.", "One *or more* is fine.", "Multi-select."]
    {
        let found = questions(&format!("Which checks should run?\n\nA. Lint\nB. Tests\n\n{note}"));
        assert!(found[0].multi, "{note}");
    }
}
