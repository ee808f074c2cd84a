use askmark::{ParseOptions, parse_with};

use crate::support::questions;

fn is_hidden(option: &str) -> bool {
    !questions(&format!("Which one?\nA. Red\nB. Blue\nC. {option}"))[0].hidden.is_empty()
}

#[test]
fn throwaways_are_hidden() {
    let throwaways = [
        "Other (I'll explain)",
        "Something else",
        "Something else?",
        "Other. Please describe it.",
        "None of the above",
        "Different — I'll describe it",
        "**Other** - tell me",
        "Provide a different short answer (<=5 words)",
        "其他（请说明）",
        "その他",
        "기타",
        "Otro (especifica)",
        "Autre",
        "Другое",
    ];
    throwaways.iter().for_each(|option| assert!(is_hidden(option), "{option}"));
}

#[test]
fn real_options_stay() {
    let real = [
        "Other regions too",
        "Something else entirely: drop the cache",
        "None",
        "Custom",
        "Skip",
        "All of the above",
        "Custom — build a plugin",
        "Other (recommended)",
        "Short — one page",
        "Neither, keep the old parser",
        "Other: the type registry",
        "None of the above — I'll close the PR. Let me know.",
        "Custom — explain mode for every query",
    ];
    real.iter().for_each(|option| assert!(!is_hidden(option), "{option}"));
}

#[test]
fn the_rest_are_lettered_again_and_keep_their_markers() {
    let question = &questions("Which one?\nA. Red\nB. Other\nC. Blue")[0];
    let blue = &question.options[1];
    assert_eq!(
        (&*blue.key, blue.marker.as_deref(), question.custom_key.as_deref()),
        ("B", Some("C"), Some("C"))
    );
}

#[test]
fn nothing_is_hidden_when_all_are_throwaways_or_the_filter_is_off() {
    assert_eq!(questions("Which one?\nA. Other\nB. Something else")[0].options.len(), 2);
    let kept = parse_with("Which one?\nA. Red\nB. Other", ParseOptions { keep_other: true });
    assert_eq!(kept.questions[0].question.options.len(), 2);
}

#[test]
fn keys_go_on_after_z() {
    let bullets: String = (0..27).map(|number| format!("- model {number}\n")).collect();
    let question = &questions(&format!("Which model?\n{bullets}"))[0];
    assert_eq!((&*question.options[26].key, question.custom_key.as_deref()), ("AA", Some("AB")));
}
