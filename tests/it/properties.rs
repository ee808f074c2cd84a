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
    "Y",
    "N",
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
        for saw in [Saw::Markers, Saw::Keys] {
            assert_typed(&questions[..count], &text, saw);
            assert_typed(&questions[count - 1..], &text, saw);
        }
    }
}
