//! The abcd project's structured question: its structural check, and its fields as a question.

use std::collections::HashSet;

use serde::Deserialize;
use serde_json::Value;

use super::finding::Report;
use super::text_rules::STATE_LINES;
use super::{Finding, Limits, Rule};
use crate::tools::TYPED_PART;
use crate::{Error, Question, QuestionOption};

/// Structural findings past this many for one question are left for the next try.
const FINDINGS_A_QUESTION: usize = 24;

#[derive(Deserialize)]
struct Form {
    questions: Vec<Structured>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Structured {
    id: String,
    chip: String,
    ask: String,
    now: String,
    change_later: String,
    typed: String,
    material: Vec<Block>,
    options: Vec<Choice>,
    list: Option<List>,
    later: Option<Choice>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Block {
    kind: String,
    text: String,
    items: Vec<String>,
}

#[derive(Deserialize)]
struct List {
    #[serde(default)]
    choices: Vec<Choice>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Choice {
    value: String,
    label: String,
    meaning: String,
}

/// Whether `input` is in this form, and not a question tool's.
pub(super) fn is_abcd(input: &Value) -> bool {
    let is_structured = |question: &Value| {
        ["ask", "chip", "later", "material"].iter().any(|field| question.get(field).is_some())
    };
    input["questions"].as_array().is_some_and(|questions| questions.iter().any(is_structured))
}

/// Reads abcd's structured form. It returns the questions, and the findings of the structural check.
///
/// # Errors
///
/// If a field has the wrong type.
pub fn import_abcd(input: &Value, limits: &Limits) -> Result<(Vec<Question>, Vec<Finding>), Error> {
    let form = Form::deserialize(input)
        .map_err(|cause| Error::new(format!("the abcd question cannot be read: {cause}")))?;
    let mut report = Report::new(limits);
    let mut ids = HashSet::new();
    for (question, number) in form.questions.iter().take(limits.checked_questions()).zip(1..) {
        report.question = number;
        let before = report.findings.len();
        if !question.id.is_empty() && !ids.insert(&question.id) {
            report.add(Rule::Structure, "id", &question.id, "an id that is unique in the call", "change it");
        }
        question.check(&mut report);
        report.findings.truncate(before + FINDINGS_A_QUESTION);
    }
    Ok((form.questions.iter().map(Structured::fields).collect(), report.findings))
}

impl Structured {
    fn answers(&self) -> impl Iterator<Item = &Choice> {
        self.options.iter().chain(self.list.iter().flat_map(|list| &list.choices)).chain(&self.later)
    }

    /// A missing ask or label is found on the fields, as for any other question.
    fn check(&self, report: &mut Report) {
        let mut fault = |is_broken: bool, part: &str, value: &str, limit: &str, remedy: &str| {
            if is_broken {
                report.add(Rule::Structure, part, value, limit, remedy);
            }
        };
        let has_list = self.list.as_ref().is_some_and(|list| !list.choices.is_empty());
        fault(self.id.trim().is_empty(), "id", "", "an id", "add one");
        fault(self.chip.trim().is_empty(), "chip", "", "a chip", "add one");
        fault(self.later.is_none(), "later", "", "a later option", "add one, with a value and a label");
        fault(
            self.options.is_empty() && !has_list && self.typed.trim().is_empty(),
            "options",
            "",
            "options, a list or a typed part",
            "add one of them",
        );
        fault(
            !self.options.is_empty() && has_list,
            "list",
            "",
            "options or a list, not both",
            "remove one of them",
        );
        for Block { kind, .. } in &self.material {
            fault(
                kind != "paragraph" && kind != "list",
                "material",
                kind,
                "the kind paragraph or list",
                "change the kind",
            );
        }
        let mut values = HashSet::new();
        for (Choice { value, meaning, .. }, number) in self.answers().zip(1..) {
            let part = format!("option {number}");
            fault(value.trim().is_empty(), &part, "", "a value", "add one");
            fault(
                !value.is_empty() && !values.insert(value),
                &part,
                value,
                "a value that is unique in the question",
                "change it",
            );
            let points_up = ["listed above", "shown above", "described above", "see above", "the above"]
                .iter()
                .any(|words| meaning.to_lowercase().contains(words));
            fault(
                points_up && self.material.is_empty(),
                &part,
                meaning,
                "no pointer to material that is not there",
                "add the material, or say it here",
            );
        }
    }

    fn fields(&self) -> Question {
        let material = self.material.iter().map(|block| match block.kind.as_str() {
            "list" => block.items.iter().map(|item| format!("- {item}")).collect::<Vec<_>>().join("\n"),
            _ => block.text.clone(),
        });
        let typed = self.typed.trim_end_matches('.');
        let lines = [
            (STATE_LINES[0], self.now.as_str(), ""),
            (STATE_LINES[1], &self.change_later, ""),
            (TYPED_PART, typed, "."),
        ];
        let lines = lines
            .into_iter()
            .filter(|(_, value, _)| !value.trim().is_empty())
            .map(|(name, value, end)| format!("{name} {value}{end}"));
        let details =
            material.chain(lines).filter(|block| !block.is_empty()).collect::<Vec<_>>().join("\n\n");
        let present = |text: &String| Some(text.clone()).filter(|text| !text.is_empty());
        let option = |choice: &Choice| QuestionOption {
            value: present(&choice.value),
            description: present(&choice.meaning),
            ..QuestionOption::new(&choice.label)
        };
        Question {
            id: present(&self.id),
            header: present(&self.chip),
            details: present(&details),
            ..Question::choice(&self.ask, self.answers().map(option).collect())
        }
    }
}
