use askmark::{Answer, Question, QuestionOption, ReplyOptions, Saw};
use proptest::prelude::*;
use proptest::sample::select;

use crate::invariants::{assert_parse, assert_reply, assert_typed};
use crate::support::{cases, questions, seeded};

const LINE_STARTS: &[&str] = &[
    "",
    "",
    "",
    "",
    "- ",
    "* ",
    "1. ",
    "2. ",
    "3) ",
    "A. ",
    "B. ",
    "**C)** ",
    "> ",
    "  ",
    "    ",
    "\t",
    "## ",
    "**Option 1:** ",
    "**Option 2: ",
    "Q1: ",
    "[Y]",
    "| ",
    "- [ ] ",
];
const LINE_BODIES: &[&str] = &[
    "",
    "",
    "**Which one?**",
    "Which do you prefer?",
    "Want me to go on?",
    "Pick one:",
    "Red (recommended)",
    "Blue — dark",
    "Other",
    "Or wait?",
    "哪个？",
    "```",
    "~~~",
    "---",
    "<!--",
    "-->",
    "<div>",
    "<!X",
    "<?php",
    "<PRE>",
    "a | b |",
    "---|---|",
    "`code",
    "(a) x or (b) y?",
    "plain words",
    "**open",
    "[x]: y",
];
const PIECES: &[&str] = &[
    "a",
    "word",
    " ",
    " ",
    "\n",
    "\n",
    "\r\n",
    "\r",
    "\t",
    "    ",
    "*",
    "**",
    "_",
    "`",
    "```",
    "~~~",
    "\\",
    "- ",
    "-",
    "+ ",
    "1. ",
    "2) ",
    "#",
    "> ",
    "<b>",
    "<!--",
    "&amp;",
    "[",
    "]",
    "(u)",
    ": ",
    "=",
    "_skipped_",
    "é",
    "\x01",
    "中",
    "\u{A0}",
    "!",
];
const TYPED: &[&str] = &[
    "A",
    "b",
    "C",
    "1",
    "2",
    "3",
    " ",
    " ",
    ", ",
    ".",
    ")",
    "-",
    "\n",
    "and",
    "yes",
    "no",
    "not",
    "all",
    "option",
    "go with",
    "keep logs",
    "?",
    "Red",
];

fn joined(parts: &'static [&'static str], most: usize) -> impl Strategy<Value = String> {
    prop::collection::vec(select(parts), 0..most).prop_map(|parts| parts.concat())
}

fn message() -> impl Strategy<Value = String> {
    let line = (joined(LINE_STARTS, 3), select(LINE_BODIES)).prop_map(|(start, body)| start + body);
    prop::collection::vec(line, 0..12).prop_map(|lines| lines.join("\n"))
}

fn answered_question() -> impl Strategy<Value = (Question, Answer)> {
    let options = prop::collection::vec((joined(PIECES, 5), any::<bool>()), 0..4);
    (joined(PIECES, 8), options, prop::option::of(joined(PIECES, 12))).prop_map(
        |(prompt, options, custom)| {
            let question = Question::choice(
                prompt,
                options.iter().map(|(label, _)| QuestionOption::new(label)).collect(),
            );
            let picks = question
                .options
                .iter()
                .zip(&options)
                .filter(|(_, (_, is_picked))| *is_picked)
                .map(|(option, _)| option.key.clone());
            let answer = Answer { picks: picks.collect(), custom };
            (question, answer)
        },
    )
}

#[test]
fn every_prefix_of_every_case_parses_soundly() {
    for text in cases() {
        text.char_indices().for_each(|(end, _)| assert_parse(&text[..end]));
    }
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn any_message_parses_soundly(text in message()) {
        assert_parse(&text);
    }

    #[test]
    fn any_reply_is_one_list_and_reads_back(rows in prop::collection::vec(answered_question(), 1..12), paraphrased: bool) {
        let (questions, answers): (Vec<_>, Vec<_>) = rows.into_iter().unzip();
        assert_reply(&questions, &answers, &ReplyOptions { paraphrased, ..ReplyOptions::default() });
    }

    #[test]
    fn typed_text_is_never_dropped(text in joined(TYPED, 8), count in 1..=3_usize) {
        let questions = questions("1. Which color?\n   A. Red\n   B. Blue\n2. Shall I go on?\n3. What is its name?");
        assert_typed(&questions[..count], &text, Saw::Markers);
    }
}

/// Each of these once took time that grew with its square, which at this size is minutes.
#[test]
fn awkward_messages_end() {
    let long = " b".repeat(200_000);
    let messages = [
        format!("Which {}?", "a.b?c".repeat(200_000)),
        format!("Which one?\nA. a{long}\nB. b\n\n{}", "I recommend it. ".repeat(30_000)),
        format!("Which one?\nA. a{long}\nB. b\n\n{}", "Want me to?\n\n".repeat(30_000)),
    ];
    messages.iter().for_each(|text| assert!(!questions(text).is_empty()));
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
        for rest in ["- two", "  more"] {
            assert_parse(&format!("Which?\n\n- one\n- other\n\n{blank}\n\n{rest}"));
        }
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
    for (request, shift) in requests.iter().flat_map(|request| (0..16).map(move |shift| (request, shift))) {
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
    for (advice, shift) in advice.iter().flat_map(|advice| (0..16).map(move |shift| (advice, shift))) {
        let text = format!("Which one?\n\nA. Postgres\nB. SQLite\n\n{}. {advice}", "X".repeat(shift + 2));
        assert!(questions(&text)[0].options[1].recommended, "{text}");
    }
}
