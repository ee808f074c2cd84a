//! What the tools' formats share: their list of questions and their labels.

use std::collections::HashSet;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::parse::recommended_mark;
use crate::reply::sent_labels;
use crate::{Kind, Question, QuestionOption, spans};

/// The line by which a question says that it takes typed text beside its options.
pub(crate) const TYPED_PART: &str = "Or type in the row below:";
/// The option that makes up the count for such a question. It answers nothing itself.
pub(super) const FILLER: &str = "Type my own answer";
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

/// The `questions` list that Claude Code, Codex, Gemini CLI and opencode have in common.
pub(super) fn import(input: &Value) -> Result<Vec<Question>, String> {
    let list = input["questions"].as_array().ok_or("`questions` is not a list")?;
    let read = |(value, number): (&Value, usize)| {
        let wire = WireQuestion::deserialize(value).map_err(|cause| format!("question {number}: {cause}"))?;
        let listed = wire.options.unwrap_or_default();
        check_options_read(value, listed.len(), "options")
            .map_err(|cause| format!("question {number}: {cause}"))?;
        let labelled = import_options(listed.iter().map(|option| option.label.clone()).collect());
        let options = listed.into_iter().zip(labelled).map(|(option, labelled)| QuestionOption {
            description: option.description.filter(|text| !text.is_empty()),
            preview: option.preview,
            ..labelled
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

/// Refuses a question that has no options in its tool's `field`, and a list in another.
pub(super) fn check_options_read(question: &Value, count: usize, field: &str) -> Result<(), String> {
    let is_list = |value: &Value| value.as_array().is_some_and(|list| !list.is_empty());
    match question.as_object().into_iter().flatten().find(|(_, value)| count == 0 && is_list(value)) {
        Some((name, _)) => Err(format!("its options belong in `{field}`, not in {name:.40?}")),
        None => Ok(()),
    }
}

/// Beside a label that ends in "(Recommended)", a "(default)" is only a part of its label.
pub(super) fn import_options(labels: Vec<String>) -> Vec<QuestionOption> {
    let lowered: Vec<_> = labels.iter().map(|label| label.to_lowercase()).collect();
    let is_explicit = |lowered: &String| lowered.contains("(recommended");
    let has_explicit = lowered.iter().any(is_explicit);
    let has_twins = lowered.iter().collect::<HashSet<_>>().len() < lowered.len();
    let option = |(spelled, lowered): (String, &String)| {
        let option = import_option(spelled.clone());
        let label = if has_explicit && !is_explicit(lowered) { spelled.clone() } else { option.label };
        QuestionOption {
            recommended: option.recommended && (!has_explicit || is_explicit(lowered)),
            value: option.value.or(has_twins.then_some(spelled)),
            ..QuestionOption::new(label)
        }
    };
    labels.into_iter().zip(&lowered).map(option).collect()
}

/// An option that remembers its label as the tool spells it.
pub(super) fn import_option(spelled: String) -> QuestionOption {
    let mut label = spelled.clone();
    let recommended = recommended_mark::take(&mut label);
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
        let is_marked =
            !option.recommended || question.kind == Kind::YesNo || recommended_mark::take(&mut label.clone());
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
