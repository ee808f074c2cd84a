//! Inputs at the edges, which the generated cases seldom reach.

use askmark::tools::{Call, Tool};
use askmark::{Answer, Question, QuestionOption, ReplyOptions, Saw, read_answers};
use serde_json::{Map, json};

use crate::invariants::{assert_parse, assert_reply, assert_typed};
use crate::support::questions;

/// At this size, time that grows with the square of a message is minutes.
#[test]
fn awkward_messages_end() {
    let long = " b".repeat(200_000);
    let messages = [
        format!("Which {}?", "a.b?c".repeat(200_000)),
        format!("Which one?\nA. a{long}\nB. b\n\n{}", "I recommend it. ".repeat(30_000)),
        format!("Which one?\nA. a{long}\nB. b\n\n{}", "Want me to?\n\n".repeat(30_000)),
        format!("Which one? (a) x, (b) y{}", ", I recommend".repeat(50_000)),
        format!("Which one?\nA. a\nB. {} recommended", ". [] ".repeat(100_000)),
    ];
    messages.iter().for_each(|text| assert!(!questions(text).is_empty()));
}

#[test]
fn deeply_nested_underscores_end() {
    let marks = "_".repeat(400_000);
    assert!(askmark::plain_text(&format!("{marks}a{marks}")).contains('a'));
}

#[test]
fn typed_text_full_of_numbers_ends() {
    let questions = questions("1. Which color?\n   A. Red\n   B. Blue\n2. Shall I go on?");
    let text = format!("1. {}", "it has 2 parts ".repeat(50_000));
    assert_eq!(
        read_answers(&questions, &text, Saw::Markers).answers[0].custom.as_deref(),
        Some(text[3..].trim())
    );
}

#[test]
fn a_label_made_unique_never_spells_another_label() {
    for labels in [["", "A", "x"], ["x", "x — C", "x"]] {
        let questions = [Question::choice("Which?", labels.map(QuestionOption::new).into())];
        for key in ["A", "B", "C"] {
            let answer = Answer { picks: vec![key.into()], custom: None };
            assert_reply(&questions, &[answer], &ReplyOptions::default());
        }
    }
}

#[test]
fn a_list_right_under_a_table_is_not_cut() {
    for list in ["3. \n\n1. more", "3. one\n\n4. two", "-\n\n- two"] {
        assert_parse(&format!("Which one?\n\n| # | Name |\n|---|---|\n| 1 | Red |\n| 2 | Blue |\n{list}"));
    }
}

#[test]
fn words_that_pick_nothing_stay_text() {
    for typed in ["all", "both", "all of them"] {
        assert_typed(&[Question::choice("Which?", Vec::new())], typed, Saw::Markers);
    }
}

#[test]
fn a_line_of_form_feeds_cuts_no_list() {
    for blank in ["\u{B}", "\u{C}", " \u{C}\t"] {
        assert_parse(&format!("[A#]:?\n{blank}\n0. \n\n0."));
        assert_parse(&format!("Which?\n- ~~~\n\n{blank}\n\n- ~~~\n\n ~~~"));
        for rest in ["- two", "  more"] {
            assert_parse(&format!("Which?\n\n- one\n- other\n\n{blank}\n\n{rest}"));
        }
    }
}

#[test]
fn any_white_space_ends_the_name_of_a_raw_element() {
    for space in [" ", "\t", "\u{B}", "\u{C}"] {
        assert!(questions(&format!("<pre{space}id=a>\n\nShall I go on?\n</pre>")).is_empty(), "{space:?}");
        assert_parse(&format!("Shall I go on?\n\n<pre{space}Ready?\n\nmore"));
    }
}

#[test]
fn a_line_of_quote_marks_cuts_no_list() {
    let lines = ["", "  ", "\t", ">", "  >", "    >", "      >", "\t\t>>", "more", "\u{C}"];
    for (first, second) in lines.iter().flat_map(|first| lines.iter().map(move |second| (first, second))) {
        for (start, third) in
            ["", "- ", "> - ", "> ", "> a\n"].iter().flat_map(|start| lines.map(|third| (start, third)))
        {
            assert_parse(&format!("{start}Shall I go on?\n{first}\n{second}\n{third}\n"));
        }
    }
}

#[test]
fn a_tab_may_follow_a_closing_fence() {
    let message = "~~~\n~~~\t\n\nShall I go on?";
    assert_eq!(questions(message).len(), 1);
    assert_parse(message);
}

#[test]
fn a_form_of_many_required_fields_ends() {
    let names = (0..50_000).flat_map(|number| [format!("f{number}"), format!("f{number}_custom")]);
    let fields: Map<_, _> =
        names.zip(["boolean", "string"].map(|kind| json!({"type": kind})).into_iter().cycle()).collect();
    let required: Vec<_> = fields.keys().collect();
    let form = json!({"requestedSchema": {"properties": fields, "required": required}});
    assert_eq!(Call::import(Tool::Mcp, form).unwrap().questions.len(), 100_000);
}

#[test]
fn a_reply_of_many_bare_numbers_ends() {
    assert_typed(&questions("1. Push?\n2. Tag?\n3. Ship?"), &"2\n".repeat(100_000), Saw::Markers);
}
