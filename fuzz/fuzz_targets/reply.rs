#![no_main]

use askmark::{Answer, Question, QuestionOption, ReplyOptions, Saw};
use askmark_fuzz::invariants::{assert_reply, assert_typed};

// The input is what the person typed, a prompt and some labels, with "|" between them.
libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut parts = text.split('|');
    let (typed, prompt) = (parts.next().unwrap_or(""), parts.next().unwrap_or(""));
    let choice = Question::choice(prompt, parts.map(QuestionOption::new).collect());
    let picks = choice.options.iter().step_by(2).map(|option| option.key.clone()).collect();
    let answers = [Answer { picks, custom: Some(typed.into()) }, Answer::default()];
    let questions = [choice, Question::yes_no("Go on?")];
    assert_reply(&questions, &answers, &ReplyOptions::default());
    for asked in [&questions[..1], &questions[1..], &questions] {
        assert_typed(asked, typed, Saw::Markers);
        assert_typed(asked, typed, Saw::Keys);
    }
});
