//! Questions and answers: the plain data that every other part meets in.

use serde::{Deserialize, Deserializer, Serialize};

use crate::text::{plain_text, with_targets, without_full_stop};

/// One question, whether it was parsed from prose or came from a tool call.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct Question {
    /// The name by which a question tool expects the answer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// A short title, from a question tool.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub header: Option<String>,
    /// The agent's own number for it, as in "Question 3".
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub number: Option<u32>,
    /// The asking sentence or sentences, as inline markdown.
    pub prompt: String,
    /// Further blocks under the question, as markdown.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub details: Option<String>,
    /// What sort of answer it wants.
    pub kind: Kind,
    /// Whether several options may be picked.
    #[serde(default)]
    pub multi: bool,
    /// The options to show. Yes and No for a `yes_no`; none for an `open`.
    #[serde(default)]
    pub options: Vec<QuestionOption>,
    /// Options that only mean "I'll type my own". They have no key.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<Vec<QuestionOption>>", optional))]
    pub hidden: Vec<QuestionOption>,
    /// The key of the free-text answer. An `open` question needs none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub custom_key: Option<String>,
}

/// What sort of answer a question wants.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// A pick among marked options.
    Choice,
    /// A bare yes or no.
    YesNo,
    /// Free text.
    #[default]
    Open,
}

/// One option of a [`Question`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct QuestionOption {
    /// What the person presses. Empty for a hidden option.
    #[serde(default, skip_serializing_if = "String::is_empty", deserialize_with = "null_as_empty")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<String>", optional))]
    pub key: String,
    /// The letter or number that the agent wrote, without its punctuation.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub marker: Option<String>,
    /// The option's name, as inline markdown.
    pub label: String,
    /// What the agent set apart from the label, as inline markdown.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    /// Further blocks under the option, as markdown.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub details: Option<String>,
    /// What a question tool expects back for it, where that is not the label.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub value: Option<String>,
    /// A side preview, from a question tool.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub preview: Option<String>,
    /// Whether the agent recommends it or names it as the default.
    #[serde(default)]
    pub recommended: bool,
}

/// A person's answer to one question. The default is a skip, and so is a null in JSON.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
#[serde(from = "Option<AnswerFields>")]
pub struct Answer {
    /// The keys of the picked options.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<Vec<String>>", optional))]
    pub picks: Vec<String>,
    /// What the person typed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub custom: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "an answer")]
struct AnswerFields {
    picks: Vec<String>,
    custom: Option<String>,
}

impl From<Option<AnswerFields>> for Answer {
    fn from(fields: Option<AnswerFields>) -> Self {
        let AnswerFields { picks, custom } = fields.unwrap_or_default();
        Self { picks, custom }
    }
}

impl Kind {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Choice => "choice",
            Self::YesNo => "yes_no",
            Self::Open => "open",
        }
    }
}

impl Question {
    /// A question with free text as its only answer.
    pub fn open(prompt: impl Into<String>) -> Self {
        Self { prompt: prompt.into(), ..Self::default() }
    }

    /// A question with the options Yes (`Y`) and No (`N`).
    pub fn yes_no(prompt: impl Into<String>) -> Self {
        let option = |key: &str, label| QuestionOption { key: key.into(), ..QuestionOption::new(label) };
        Self {
            kind: Kind::YesNo,
            options: vec![option("Y", "Yes"), option("N", "No")],
            custom_key: Some("O".into()),
            ..Self::open(prompt)
        }
    }

    /// A choice among `options`, which get their keys here. Throwaway options are kept.
    pub fn choice(prompt: impl Into<String>, options: Vec<QuestionOption>) -> Self {
        let mut question = Self { kind: Kind::Choice, options, ..Self::open(prompt) };
        crate::keys::assign(&mut question);
        question
    }

    /// Moves the options that only mean "I'll type my own" to `hidden`, and keys the rest again.
    pub fn hide_other(&mut self) {
        crate::other::hide(self);
    }

    /// The prompt without markdown.
    pub fn plain_prompt(&self) -> String {
        plain_text(&self.prompt)
    }

    /// The options without any throwaway that was kept.
    pub(crate) fn real_options(&self) -> impl Iterator<Item = &QuestionOption> {
        let hides_any = crate::other::hides_any(self);
        self.options.iter().filter(move |option| !hides_any || !crate::other::is_hidden(option))
    }

    /// Whether one answer can hold `count` picks. Yes and No exclude each other.
    pub(crate) fn can_take(&self, count: usize) -> bool {
        self.kind != Kind::YesNo || count <= 1
    }
}

impl AsRef<Question> for Question {
    fn as_ref(&self) -> &Question {
        self
    }
}

impl QuestionOption {
    /// An option with only a label.
    pub fn new(label: impl Into<String>) -> Self {
        Self { label: label.into(), ..Self::default() }
    }

    /// The label without markdown.
    pub fn plain_label(&self) -> String {
        plain_text(&self.label)
    }

    /// The label for a button: without markdown or a closing full stop or ellipsis, and with any link's target.
    pub fn button_label(&self) -> String {
        without_full_stop(&self.label, with_targets(&self.label))
    }

    /// Whether a person who typed `filter` into a long list should still see this option.
    pub fn matches(&self, filter: &str) -> bool {
        let filter = filter.to_lowercase();
        [Some(self.plain_label()), self.value.clone()]
            .iter()
            .flatten()
            .any(|text| text.to_lowercase().contains(&filter))
    }

    /// The description without markdown.
    pub fn plain_description(&self) -> Option<String> {
        self.description.as_deref().map(plain_text)
    }
}

impl Answer {
    /// Adds a line to the custom text.
    pub(crate) fn add_custom(&mut self, text: &str) {
        match &mut self.custom {
            _ if text.is_empty() => {}
            Some(custom) => custom.extend(["\n", text]),
            None => self.custom = Some(text.to_owned()),
        }
    }

    /// Whether nothing was picked and the custom text is blank.
    pub fn is_skipped(&self) -> bool {
        self.picks.is_empty() && non_blank(&self.custom).is_none()
    }
}

/// Custom text counts only if it holds more than white space.
pub(crate) fn non_blank(custom: &Option<String>) -> Option<&str> {
    custom.as_deref().filter(|text| !text.trim().is_empty())
}

/// A table holds a null where JSON leaves a field out.
fn null_as_empty<'de, D: Deserializer<'de>>(field: D) -> Result<String, D::Error> {
    Option::deserialize(field).map(Option::unwrap_or_default)
}
