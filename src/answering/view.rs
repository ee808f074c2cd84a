//! What a frontend draws for a draft.

use serde::Serialize;

use super::words::fill;
use super::{Draft, Phase, Words};
use crate::{Answer, Error, Kind, Question};

/// Everything that a frontend needs to draw a draft.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct DraftView {
    /// How far the draft has come.
    pub phase: Phase,
    /// The index of the current question.
    pub step: usize,
    /// The same for a reader: "1/5".
    pub position: String,
    /// The unanswered questions before the current one.
    pub skipped_behind: usize,
    /// "Questions 2 and 4 are still unanswered", when one of several is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unanswered: Option<String>,
    /// "Choose an option first.", only after Send was refused.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub refusal: Option<String>,
    /// One for each question.
    pub steps: Vec<Step>,
}

/// One question's part of a [`DraftView`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct Step {
    /// What would be sent now. Draw the picks from it.
    pub answer: Answer,
    /// The text in the custom box, blank or not, while the box is open.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub typing: Option<String>,
    /// Whether picks toggle.
    pub multi: bool,
    /// The keys of the options to draw as recommended.
    pub highlighted: Vec<String>,
    /// The number to draw before the prompt: the agent's own, where that is not the question's place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub number: Option<u32>,
    /// Whether "1" may be the start of "12", so that no one press can pick.
    pub has_long_keys: bool,
    /// The key to draw for the custom answer. After nine options there is none, since the "1" of "10" would pick.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub custom_key: Option<String>,
}

impl Draft {
    /// What to draw.
    ///
    /// # Errors
    ///
    /// If the draft does not fit the questions.
    pub fn view(&self, questions: &[Question], words: &Words) -> Result<DraftView, Error> {
        let answers = self.answers(questions)?;
        let numbers: Vec<usize> = answers
            .iter()
            .zip(1..)
            .filter(|(answer, _)| answer.is_skipped())
            .map(|(_, number)| number)
            .collect();
        let refusal =
            if questions[self.step].kind == Kind::Open { &words.type_first } else { &words.choose_first };
        let steps =
            answers.into_iter().enumerate().map(|(index, answer)| self.step_of(questions, index, answer));
        Ok(DraftView {
            phase: self.phase,
            step: self.step,
            position: format!("{}/{}", self.step + 1, questions.len()),
            skipped_behind: numbers.iter().filter(|&&number| number <= self.step).count(),
            unanswered: unanswered(&numbers, words).filter(|_| questions.len() > 1),
            refusal: (self.phase == Phase::Refused).then(|| refusal.clone()),
            steps: steps.collect(),
        })
    }

    fn step_of(&self, questions: &[Question], index: usize, answer: Answer) -> Step {
        let (question, entry) = (&questions[index], &self.entries[index]);
        let highlighted = question
            .options
            .iter()
            .filter(|option| option.recommended && self.settings.highlight_recommended);
        let is_long = |key: &str| key.chars().count() > 1;
        let has_long_keys = question.options.iter().any(|option| is_long(&option.key));
        Step {
            answer,
            typing: entry.custom.clone(),
            multi: entry.multi,
            highlighted: highlighted.map(|option| option.key.clone()).collect(),
            number: question.number.filter(|&number| number as usize != index + 1),
            has_long_keys,
            custom_key: question.custom_key.clone().filter(|key| has_long_keys || !is_long(key)),
        }
    }
}

fn unanswered(numbers: &[usize], words: &Words) -> Option<String> {
    let (last, others) = numbers.split_last()?;
    let others = others.iter().map(usize::to_string).collect::<Vec<_>>().join(", ");
    let template = if others.is_empty() { &words.one_unanswered } else { &words.several_unanswered };
    Some(fill(template, &[("others", &others), ("n", &last.to_string())]))
}
