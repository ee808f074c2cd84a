//! The quick searches that decide which text is read. They must hide nothing.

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

#[test]
fn a_request_is_found_however_it_is_typed_and_wherever_it_stands() {
    let requests = [
        "Veux-tu :",
        "Dites-moi laquelle.",
        "Merci de m'indiquer la suite :",
        "Merci de m’indiquer la suite :",
        "Let me know how you’d like to go on:",
        "Pick\u{A0}one:",
        "请选择：",
    ];
    for (request, shift) in requests.iter().flat_map(|request| (0..32).map(move |shift| (request, shift))) {
        let text = format!("{}. {request}\n\n- Postgres\n- SQLite", "X".repeat(shift + 2));
        assert_eq!(questions(&text).len(), 1, "{text}");
    }
}

#[test]
fn advice_is_found_however_it_is_typed_and_wherever_it_stands() {
    let advice = [
        "I'd go with B.",
        "I’d go with B.",
        "I’d\u{A0}go with B.",
        "B is the **best**.",
        "SQLite’s the simplest.",
        "推荐 B。",
    ];
    for (advice, shift) in advice.iter().flat_map(|advice| (0..32).map(move |shift| (advice, shift))) {
        let text = format!("Which one?\n\nA. Postgres\nB. SQLite\n\n{}. {advice}", "X".repeat(shift + 2));
        assert!(questions(&text)[0].options[1].recommended, "{text}");
    }
}
