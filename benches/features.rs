//! Times each feature on the inputs in the folder `ASKMARK_INPUTS`, for the table of `scripts/bench`.
#![allow(missing_docs)]

use std::collections::BTreeMap;
use std::hint::black_box;
use std::time::{Duration, Instant};
use std::{env, fs};

use askmark::check::{Limits, check_input};
use askmark::{Answer, ReplyOptions, Saw, format_reply, might_ask, parse, read_answers};
use serde_json::json;

const ROUNDS: usize = 8;
const TURN: Duration = Duration::from_millis(50);

type Pass<'a> = Box<dyn Fn() + 'a>;

fn pass<'a, T, R>(items: &'a [T], work: impl Fn(&T) -> R + 'a) -> Pass<'a> {
    Box::new(move || items.iter().for_each(|item| drop(black_box(work(black_box(item))))))
}

/// The seconds of each feature's fastest pass. They take turns, so that a busy spell slows them all.
fn fastest<'a>(features: &[(&'a str, Pass)]) -> BTreeMap<&'a str, f64> {
    let mut best = BTreeMap::new();
    for (name, pass) in features.iter().cycle().take(ROUNDS * features.len()) {
        let (turn, best) = (Instant::now(), best.entry(*name).or_insert(f64::MAX));
        while turn.elapsed() < TURN {
            let started = Instant::now();
            pass();
            *best = best.min(started.elapsed().as_secs_f64());
        }
    }
    best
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
        let times = fastest(&[
            (
                "baseline",
                pass(&messages, |text| pulldown_cmark::Parser::new(text).into_offset_iter().count()),
            ),
            ("parse", pass(&messages, |text| parse(text))),
            ("might_ask", pass(&messages, |text| might_ask(text))),
            (
                "reply",
                pass(&asked, |(answers, questions)| {
                    format_reply(questions, answers, &ReplyOptions::default())
                }),
            ),
            ("read_answers", pass(&asked, |(_, questions)| read_answers(questions, "1A 2B", Saw::Markers))),
            ("check", pass(&messages, |text| check_input(text, &limits))),
        ]);
        println!("{}", json!(["Rust", input, times]));
    }
}
