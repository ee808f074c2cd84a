//! What the tools' formats share: their list of questions, their labels and their answers as strings.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::parse::take_recommended_mark;
use crate::question::non_blank;
use crate::reply::{check_count, picked, sent_labels};
use crate::{Answer, Error, Question, QuestionOption, Reading, spans};

/// The line by which a question says that it takes typed text beside its options.
pub(crate) const TYPED_PART: &str = "Or type in the row below:";
/// The option that makes up the count for such a question. It answers nothing itself.
const FILLER: &str = "Type my own answer";
const RECOMMENDED: &str = " (Recommended)";

#[derive(Deserialize)]
struct WireQuestion {
    question: String,
    id: Option<String>,
    header: Option<String>,
    #[serde(rename = "type")]
    kind: Option<String>,
    options: Option<Vec<WireOption>>,
    #[serde(rename = "multiSelect", alias = "multiple")]
    multi: Option<bool>,
    placeholder: Option<String>,
}

#[derive(Deserialize)]
struct WireOption {
    label: String,
    description: Option<String>,
    #[serde(alias = "markdown")]
    preview: Option<String>,
}

/// One answer in a tool's words.
pub(super) struct Given {
    pub picks: Vec<String>,
    pub custom: Option<String>,
}

/// The `questions` list that Claude Code, Codex, Gemini CLI and opencode have in common.
pub(super) fn import(input: &Value) -> Result<Vec<Question>, String> {
    let list = input["questions"].as_array().ok_or("`questions` is not a list")?;
    let read = |(value, number): (&Value, usize)| {
        let wire = WireQuestion::deserialize(value).map_err(|cause| format!("question {number}: {cause}"))?;
        let options = wire.options.unwrap_or_default().into_iter().map(|option| QuestionOption {
            description: option.description.filter(|text| !text.is_empty()),
            preview: option.preview,
            ..import_option(option.label)
        });
        let question = match (wire.kind.as_deref(), options.len()) {
            (Some("yesno"), _) => Question::yes_no(wire.question),
            (Some("text"), _) | (None, 0) => Question::open(wire.question),
            (Some("choice") | None, _) => Question {
                multi: wire.multi == Some(true),
                ..Question::choice(wire.question, options.collect())
            },
            (Some(kind), _) => {
                return Err(format!("question {number}: the type {kind:.20?} is not choice, text or yesno"));
            }
        };
        Ok(Question { id: wire.id, header: wire.header, details: wire.placeholder, ..question })
    };
    list.iter().zip(1..).map(read).collect()
}

/// An option that remembers its label as the tool spells it.
pub(super) fn import_option(spelled: String) -> QuestionOption {
    let mut label = spelled.clone();
    let recommended = take_recommended_mark(&mut label);
    let label = if label.is_empty() { spelled.clone() } else { label };
    QuestionOption {
        recommended,
        value: (label != spelled || unstyled(&label) != spelled).then_some(spelled),
        ..QuestionOption::new(label)
    }
}

/// A question's whole text, with the asking sentence last.
pub(crate) fn text(question: &Question) -> String {
    question.details.iter().chain([&question.prompt]).map(String::as_str).collect::<Vec<_>>().join("\n\n")
}

pub(super) fn id(question: &Question, number: usize) -> String {
    question.id.clone().unwrap_or_else(|| format!("question_{number}"))
}

/// `question`, `header` and `options`, which each tool adds to.
pub(super) fn export(question: &Question, number: usize) -> Value {
    let mut options: Vec<_> = question
        .options
        .iter()
        .zip(labels(question))
        .map(|(option, label)| json!({"label": label, "description": description(option)}))
        .collect();
    if needs_filler(question) {
        options.insert(0, json!({"label": FILLER, "description": "Write it in the text row."}));
    }
    let header = question.header.clone().unwrap_or_else(|| format!("Question {number}"));
    json!({"question": text(question), "header": header, "options": options})
}

pub(super) fn description(option: &QuestionOption) -> String {
    [&option.description, &option.details]
        .into_iter()
        .flatten()
        .map(String::as_str)
        .collect::<Vec<_>>()
        .join("\n\n")
}

pub(super) fn needs_filler(question: &Question) -> bool {
    question.options.len() == 1 && text(question).contains(TYPED_PART)
}

/// Each option's label in a call. Tools draw labels as they are, so these have no emphasis.
pub(super) fn labels(question: &Question) -> Vec<String> {
    let label = |(label, option): (String, &QuestionOption)| {
        let is_marked = !option.recommended || label.to_lowercase().contains("recommended");
        unstyled(&label) + if is_marked { "" } else { RECOMMENDED }
    };
    sent_labels(question).into_iter().zip(&question.options).map(label).collect()
}

/// What a tool sends back for each option.
pub(super) fn values(question: &Question) -> Vec<String> {
    question
        .options
        .iter()
        .zip(labels(question))
        .map(|(option, label)| option.value.clone().unwrap_or(label))
        .collect()
}

fn unstyled(label: &str) -> String {
    spans(label)
        .into_iter()
        .map(|span| if span.code { format!("`{}`", span.text) } else { span.text })
        .collect()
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
        for part in parts {
            let mut named = values.iter().zip(&question.options).filter(|(value, _)| **value == part);
            match (named.next(), named.next()) {
                (Some((_, option)), None) => reading.answers[index].picks.push(option.key.clone()),
                _ if part == FILLER => reading.needs_text.push(index),
                _ => reading.answers[index].add_custom(&part),
            }
        }
    }
    reading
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
