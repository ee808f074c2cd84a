//! Tests on data that is not part of the project. `.ci/run` runs them where it is at hand.

use std::{env, fs};

use askmark::check::{Limits, Severity, check};
use askmark::tools::{Call, Tool};
use askmark::transcript::{ScanOptions, scan};
use askmark::{Answer, Kind, Question, ReplyOptions, Saw};
use serde_json::Value;

use crate::invariants::{assert_parse, assert_reply, assert_typed};
use crate::support::questions;

fn corpus(name: &str) -> String {
    format!("{}/{name}", env::var("ASKMARK_CORPUS").expect("ASKMARK_CORPUS names the folder"))
}

fn records(name: &str) -> Vec<Value> {
    fs::read_to_string(corpus(name))
        .unwrap()
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn tool_calls() -> impl Iterator<Item = (Call, Value)> {
    records("tool-calls.jsonl").into_iter().map(|record| {
        let tool =
            if record["tool"] == "question" { Tool::Opencode } else { Tool::of(&record["input"]).unwrap() };
        (Call::import(tool, record["input"].clone()).unwrap(), record["result"].clone())
    })
}

#[test]
#[ignore = "needs the CommonMark examples"]
fn commonmark_examples_keep_the_invariants() {
    let examples: Vec<String> =
        serde_json::from_slice(&fs::read(env::var("COMMONMARK_EXAMPLES").unwrap()).unwrap()).unwrap();
    assert!(examples.len() > 600);
    let menu = "**Which one?**\n\nA. Red\nB. Blue\n";
    for example in examples {
        for text in [
            format!("{example}\n{menu}"),
            format!("{example}{menu}"),
            format!("{menu}\n{example}"),
            example.replace("foo", "foo?"),
        ] {
            assert_parse(&text);
        }
        assert_reply(
            &[Question::open(&example)],
            &[Answer { picks: Vec::new(), custom: Some(example) }],
            &ReplyOptions::default(),
        );
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_messages_keep_the_invariants() {
    for record in records("history.jsonl") {
        let text = record["text"].as_str().unwrap();
        assert_parse(text);
        let (questions, reply) = (questions(text), record["reply"].as_str().unwrap_or(""));
        if !questions.is_empty() {
            assert_typed(&questions, reply, Saw::Markers);
            let most_picks = |question: &Question| if question.kind == Kind::YesNo { 1 } else { usize::MAX };
            let everything = |question: &Question| Answer {
                picks: question
                    .options
                    .iter()
                    .take(most_picks(question))
                    .map(|option| option.key.clone())
                    .collect(),
                custom: Some(reply.into()),
            };
            assert_reply(
                &questions,
                &questions.iter().map(everything).collect::<Vec<_>>(),
                &ReplyOptions::default(),
            );
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_tool_calls_import_with_their_answers() {
    let mut hidden = Vec::new();
    for (mut call, result) in tool_calls() {
        if !result.is_null() && result["is_error"] != true {
            call.read_result(result.get("toolUseResult").unwrap_or(&result)).unwrap();
        }
        call.questions.iter_mut().for_each(Question::hide_other);
        hidden.extend(
            call.questions
                .into_iter()
                .flat_map(|question| question.hidden)
                .map(|option| option.label.to_lowercase()),
        );
    }
    assert!(
        hidden
            .iter()
            .all(|label| ["other", "something else", "custom"].iter().any(|name| label.starts_with(name))),
        "{hidden:?}"
    );
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_questions_pass_the_chat_limits_nine_times_in_ten() {
    let from_prose = records("history.jsonl")
        .iter()
        .map(|record| questions(record["text"].as_str().unwrap()))
        .collect::<Vec<_>>();
    let with_choice = from_prose
        .into_iter()
        .filter(|questions| questions.iter().any(|question| question.kind == askmark::Kind::Choice));
    for calls in [with_choice.collect::<Vec<_>>(), tool_calls().map(|(call, _)| call.questions).collect()] {
        let passing = calls
            .iter()
            .filter(|call| {
                check(call, &Limits::chat()).iter().all(|finding| finding.severity != Severity::Error)
            })
            .count();
        println!("{passing} of {} pass", calls.len());
        assert!(passing * 10 >= calls.len() * 9);
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_transcripts_have_the_counts_of_their_readme() {
    let readme = fs::read_to_string(corpus("transcripts/README.md")).unwrap();
    let rows: Vec<Vec<_>> = readme
        .lines()
        .filter(|line| line.starts_with("| "))
        .skip(1)
        .map(|line| line.split('|').map(str::trim).collect())
        .collect();
    assert!(!rows.is_empty());
    for row in rows {
        let mut scan = scan([corpus(&format!("transcripts/{}", row[1]))], ScanOptions::default()).unwrap();
        scan.by_ref().for_each(|row| _ = row.unwrap());
        // The README counts the SpecStory file's closing caveat, which Claude Code wrote, as typed.
        let caveats = usize::from(row[1].starts_with("specstory"));
        assert_eq!(
            (scan.totals().agent_texts, scan.totals().typed + caveats),
            (row[3].parse().unwrap(), row[4].parse().unwrap()),
            "{}",
            row[1]
        );
    }
}
