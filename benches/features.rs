//! Times each feature on the inputs in the folder `ASKMARK_INPUTS`, for the table of `scripts/bench`.
#![allow(missing_docs)]

use std::hint::black_box;
use std::time::{Duration, Instant};
use std::{env, fs};

use askmark::check::{Limits, check_input};
use askmark::{Answer, ReplyOptions, Saw, format_reply, might_ask, parse, read_answers};
use serde_json::json;

const TIME_EACH: Duration = Duration::from_millis(400);

/// The fastest of many passes.
fn seconds<T, R>(items: &[T], work: impl Fn(&T) -> R) -> f64 {
    let start = Instant::now();
    let pass = || {
        let started = Instant::now();
        items.iter().for_each(|item| drop(black_box(work(black_box(item)))));
        started.elapsed().as_secs_f64()
    };
    (0..)
        .take_while(|&round| round < 3 || start.elapsed() < TIME_EACH)
        .map(|_| pass())
        .fold(f64::MAX, f64::min)
}

fn main() {
    let Ok(folder) = env::var("ASKMARK_INPUTS") else { return };
    let inputs: serde_json::Map<_, _> =
        serde_json::from_slice(&fs::read(format!("{folder}/inputs.json")).unwrap()).unwrap();
    for (input, messages) in inputs {
        let messages: Vec<String> = serde_json::from_value(messages).unwrap();
        let asked = messages
            .iter()
            .map(|text| parse(text).into_questions())
            .filter(|questions| !questions.is_empty());
        let typed = Answer { picks: Vec::new(), custom: Some("later".into()) };
        let asked: Vec<_> =
            asked.map(|questions| (vec![typed.clone(); questions.len()], questions)).collect();
        let limits = Limits::chat();
        let times = json!({
            "baseline": seconds(&messages, |text| pulldown_cmark::Parser::new(text).into_offset_iter().count()),
            "parse": seconds(&messages, |text| parse(text)),
            "might_ask": seconds(&messages, |text| might_ask(text)),
            "reply": seconds(&asked, |(answers, questions)| format_reply(questions, answers, &ReplyOptions::default())),
            "read_answers": seconds(&asked, |(_, questions)| read_answers(questions, "1A 2B", Saw::Markers)),
            "check": seconds(&messages, |text| check_input(text, &limits)),
        });
        println!("{}", json!(["Rust", input, times]));
    }
}
