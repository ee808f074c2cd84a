//! Every bound, stated once. The check and the hint both read it.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Rule, measure};
use crate::Error;
use crate::text::width;

const VERSION: u64 = 1;

/// The rules to apply, and their bounds. Start from a preset and change what you need.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Limits {
    /// The rules to apply. `structure` always applies.
    pub rules: Vec<Rule>,
    /// The widest header, in columns.
    pub header_columns: usize,
    /// The roles that a header may name.
    pub roles: Vec<String>,
    /// The fewest questions in a call.
    pub min_questions: usize,
    /// The most questions in a call.
    pub max_questions: usize,
    /// The fewest options of a question.
    pub min_options: usize,
    /// The most options of a question.
    pub max_options: usize,
    /// Whether a question may have no options at all.
    pub allow_open: bool,
    /// The most words in a label.
    pub label_words: usize,
    /// The most sentences in a description.
    pub meaning_sentences: usize,
    /// Whether every option needs a description.
    pub require_meaning: bool,
    /// The labels of the closing option that puts the decision off.
    pub later_labels: Vec<String>,
    /// The role that is spared technical words.
    pub product_role: String,
    /// The role of the person asked. Without it, each header says.
    pub addressee: Option<String>,
    /// What record handles start with, such as "adr" for `adr-12`.
    pub handle_prefixes: Vec<String>,
    /// The words that commands start with, such as "git".
    pub command_verbs: Vec<String>,
    /// The most rows that a question may fill.
    pub rows: usize,
    /// The width of the window in which rows are counted.
    pub columns: usize,
    /// The rows that the window's own frame takes.
    pub frame_rows: usize,
}

impl Limits {
    /// What agents ask in a chat. Nine in ten real questions pass.
    pub fn chat() -> Self {
        Self {
            rules: vec![
                Rule::QuestionsPerCall,
                Rule::Options,
                Rule::LabelWords,
                Rule::MeaningSentences,
                Rule::Rows,
            ],
            max_questions: 10,
            max_options: 6,
            allow_open: true,
            label_words: 25,
            meaning_sentences: 4,
            require_meaning: false,
            rows: 48,
            ..Self::abcd()
        }
    }

    /// All 14 rules of the abcd project's `question` package.
    pub fn abcd() -> Self {
        use Rule::*;
        let strings = |words: &[&str]| words.iter().map(|&word| word.to_owned()).collect();
        Self {
            rules: vec![
                Header,
                QuestionsPerCall,
                Options,
                LabelWords,
                MeaningSentences,
                DecideLater,
                NoBold,
                NeverRecommended,
                Register,
                NowAndChangeLater,
                ThingFirst,
                EmDashInListItem,
                Rows,
                NoPreview,
            ],
            header_columns: 12,
            roles: strings(&["Product", "Tech", "Setup"]),
            min_questions: 1,
            max_questions: 4,
            min_options: 2,
            max_options: 4,
            allow_open: false,
            label_words: 5,
            meaning_sentences: 2,
            require_meaning: true,
            later_labels: strings(&["Decide later", "None of these"]),
            product_role: "Product".into(),
            addressee: None,
            handle_prefixes: strings(&["adr"]),
            command_verbs: Vec::new(),
            rows: 24,
            columns: 80,
            frame_rows: 8,
        }
    }

    /// Reads a preset's name, or the fields of a limits file, which change the `preset` that it names.
    ///
    /// # Errors
    ///
    /// If a name or a field is unknown, or the bounds allow nothing.
    pub fn from_json(value: &Value) -> Result<Self, Error> {
        read(value).map_err(|cause| Error::new(format!("bad limits: {cause}")))
    }

    pub(super) fn applies(&self, rule: Rule) -> bool {
        rule == Rule::Structure || self.rules.contains(&rule)
    }

    /// Questions past the limit get the count finding only, so that the output stays bounded.
    pub(super) fn checked_questions(&self) -> usize {
        if self.applies(Rule::QuestionsPerCall) { self.max_questions } else { usize::MAX }
    }

    /// Like [`Self::checked_questions`].
    pub(super) fn checked_options(&self) -> usize {
        if self.applies(Rule::Options) { self.max_options } else { usize::MAX }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self::chat()
    }
}

fn read(value: &Value) -> Result<Limits, String> {
    let changes = match value {
        Value::Object(changes) => changes,
        name => return preset(name),
    };
    if changes.get("version").is_some_and(|version| *version != VERSION) {
        return Err(format!(
            "they have format version {}, and this askmark reads {VERSION}",
            changes["version"]
        ));
    }
    let mut limits = changes.get("preset").map_or_else(|| Ok(Limits::chat()), preset)?;
    // One field at a time, so that an error can name it.
    for (name, change) in changes.iter().filter(|(name, _)| !["preset", "version"].contains(&name.as_str())) {
        let mut fields = serde_json::to_value(&limits).map_err(|cause| cause.to_string())?;
        fields[name] = change.clone();
        limits = Limits::deserialize(&fields).map_err(|cause| format!("{name}: {cause}"))?;
    }
    let is_role = |name: &str| limits.roles.iter().any(|role| role.eq_ignore_ascii_case(name));
    let named = |field: &str| changes.get(field).and_then(Value::as_str);
    if let Some(field) = ["addressee", "product_role"]
        .into_iter()
        .find(|field| named(field).is_some_and(|name| !is_role(name)))
    {
        return Err(format!("{field} is not one of roles: {}", limits.roles.join(", ")));
    }
    conflict(&limits).map_or(Ok(limits), |fault| Err(fault.to_owned()))
}

/// Why no question can be within `limits`.
fn conflict(limits: &Limits) -> Option<&'static str> {
    let has_header = limits.roles.iter().any(|role| width(role) + " Q1".len() <= limits.header_columns);
    let has_later_label = limits.later_labels.iter().any(|label| measure::words(label) <= limits.label_words);
    let conflicts = [
        (limits.min_questions > limits.max_questions, "min_questions is over max_questions"),
        (limits.min_options > limits.max_options, "min_options is over max_options"),
        (
            [limits.max_questions, limits.max_options, limits.label_words].contains(&0),
            "max_questions, max_options and label_words must be 1 or more",
        ),
        (limits.columns < 20, "columns must be 20 or more"),
        (
            limits.roles.is_empty() || limits.later_labels.is_empty(),
            "roles and later_labels must not be empty",
        ),
        (limits.applies(Rule::Header) && !has_header, "no header with one of roles fits header_columns"),
        (limits.applies(Rule::DecideLater) && !has_later_label, "all of later_labels are over label_words"),
        (
            limits.applies(Rule::MeaningSentences) && limits.require_meaning && limits.meaning_sentences == 0,
            "require_meaning needs meaning_sentences of 1 or more",
        ),
    ];
    conflicts.into_iter().find_map(|(holds, conflict)| holds.then_some(conflict))
}

fn preset(name: &Value) -> Result<Limits, String> {
    match name.as_str() {
        Some("chat") => Ok(Limits::chat()),
        Some("abcd") => Ok(Limits::abcd()),
        _ => Err(format!("the preset is chat or abcd, not {name}")),
    }
}
