//! What the tools' results share: answers as strings.

use serde_json::Value;

use super::wire::{FILLER, values};
use crate::question::non_blank;
use crate::reply::{check_count, picked};
use crate::{Answer, Error, Question, Reading};

/// One answer in a tool's words.
pub(super) struct Given {
    pub picks: Vec<String>,
    pub custom: Option<String>,
}

pub(super) fn given(questions: &[Question], answers: &[Answer]) -> Result<Vec<Given>, Error> {
    check_count(questions, answers)?;
    let give = |((question, answer), number): ((&Question, &Answer), usize)| {
        let values = values(question);
        let picks =
            picked(question, answer, number)?.into_iter().map(|index| values[index].clone()).collect();
        Ok(Given { picks, custom: non_blank(&answer.custom).map(str::to_owned) })
    };
    questions.iter().zip(answers).zip(1..).map(give).collect()
}

impl Given {
    pub fn list(&self) -> Vec<&str> {
        self.picks.iter().chain(&self.custom).map(String::as_str).collect()
    }

    /// As one string, or `None` for a skip.
    pub fn joined(&self) -> Option<String> {
        Some(self.list().join(", ")).filter(|text| !text.is_empty())
    }
}

/// The answers, from the string or list of strings that `find` gives for each question and its number.
pub(super) fn read<'v>(questions: &[Question], find: impl Fn(&Question, usize) -> &'v Value) -> Reading {
    let mut reading = Reading::blank(questions);
    for (index, question) in questions.iter().enumerate() {
        let values = values(question);
        let as_text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let parts = match find(question, index + 1) {
            Value::Null => Vec::new(),
            Value::Array(parts) => parts.iter().map(as_text).collect(),
            Value::String(text) if question.multi => split(text, &values),
            other => vec![as_text(other)],
        };
        let can_pick = question.can_take(values.iter().filter(|value| parts.contains(value)).count());
        for part in parts {
            let mut named = values.iter().zip(&question.options).filter(|(value, _)| **value == part);
            match (named.next(), named.next()) {
                (Some((_, option)), None) if can_pick => {
                    let picks = &mut reading.answers[index].picks;
                    if !picks.contains(&option.key) {
                        picks.push(option.key.clone());
                    }
                }
                _ if part == FILLER => reading.needs_text.push(index),
                _ => reading.answers[index].add_custom(&part),
            }
        }
    }
    reading
}

/// Like [`read`], for `answers` that are all to be found. One under a wrong key would read as a skip.
pub(super) fn read_all<'v>(
    questions: &[Question],
    answers: &Value,
    find: impl Fn(&Question, usize) -> &'v Value,
) -> Result<Reading, String> {
    let found: usize =
        questions.iter().zip(1..).map(|(question, number)| count_texts(find(question, number))).sum();
    if found < count_texts(answers) {
        return Err("one of its `answers` is under no question's key, or has another tool's shape".to_owned());
    }
    Ok(read(questions, find))
}

fn count_texts(value: &Value) -> usize {
    match value {
        Value::Array(parts) => parts.iter().map(count_texts).sum(),
        Value::Object(fields) => fields.values().map(count_texts).sum(),
        other => usize::from(other.as_str().is_some_and(|text| !text.is_empty())),
    }
}

/// Labels joined by commas, which labels may hold too. From where it is unsure, the rest is one part.
fn split(mut text: &str, labels: &[String]) -> Vec<String> {
    let after = |text: &str, label: &String| {
        let rest = text.strip_prefix(label.as_str()).filter(|_| !label.is_empty())?;
        rest.strip_prefix(", ").or(rest.is_empty().then_some(rest)).map(str::len)
    };
    let mut parts = Vec::new();
    while parts.len() < labels.len() {
        let mut readings: Vec<_> =
            labels.iter().filter_map(|label| Some((after(text, label)?, label))).collect();
        readings.sort_unstable();
        let goes_on = |&(left, _): &(usize, _)| {
            labels.iter().any(|label| after(&text[text.len() - left..], label).is_some())
        };
        match readings[..] {
            [(left, label), ref shorter @ ..] if !shorter.iter().any(goes_on) => {
                parts.push(label.clone());
                text = &text[text.len() - left..];
            }
            // The space keeps it from being read as the longer label.
            [_, ..] => return parts.into_iter().chain([format!("{text} ")]).collect(),
            [] => break,
        }
    }
    parts.into_iter().chain((!text.is_empty()).then(|| text.to_owned())).collect()
}

/// The `answers` of a result.
pub(super) fn answers(result: &Value) -> Result<&Value, String> {
    Some(&result["answers"])
        .filter(|answers| answers.is_object() || answers.is_array())
        .ok_or_else(|| "it has no `answers`".to_owned())
}
