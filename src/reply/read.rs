//! What a person typed, as answers. When unsure it is custom text, and nothing is dropped.

use serde::{Deserialize, Serialize};

use super::picks::{self, Picked};
use super::{formatted, numbered};
use crate::text::with_line_feeds;
use crate::{Answer, Kind, Question};

/// Which letters and numbers the person had in front of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Saw {
    /// The agent's own, in its message.
    #[default]
    Markers,
    /// The keys of a control, which differ where an option was hidden.
    Keys,
}

/// The answers in a typed reply.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct Reading {
    /// One for each question.
    pub answers: Vec<Answer>,
    /// Text that could not be placed among several questions. Pass it on in [`crate::ReplyOptions`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unassigned: Option<String>,
    /// The indexes of the questions for which the person picked "Other" and typed nothing more.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<Vec<usize>>", optional))]
    pub needs_text: Vec<usize>,
}

/// Reads answers such as `B`, `1A 2C` or `B, but keep the logs`.
///
/// ```
/// use askmark::{Saw, read_answers};
///
/// let questions = askmark::parse("Which one?\n1. Retry\n2. Skip").into_questions();
/// assert_eq!(read_answers(&questions, "go with 2", Saw::Markers).answers[0].picks, ["2"]);
/// assert!(read_answers(&questions, "2 of these look wrong", Saw::Markers).answers[0].picks.is_empty());
/// ```
pub fn read_answers(questions: &[Question], text: &str, saw: Saw) -> Reading {
    let text = with_line_feeds(text);
    let text = text.trim_start_matches('\u{FEFF}').trim();
    if let Some(reading) = formatted::read(questions, text) {
        return reading;
    }
    let mut reading = Reading::blank(questions);
    let parts = numbered::split(questions, text, saw)
        .unwrap_or_else(|| vec![(sole_taker(questions, text, saw), text)]);
    let mut unassigned = Answer::default();
    for (index, part) in parts {
        let Some(index) = index else {
            unassigned.add_custom(part);
            continue;
        };
        let Picked { keys, other, rest } =
            picks::read(&questions[index], part, saw).unwrap_or(Picked::text(part));
        reading.answers[index].picks = keys;
        reading.answers[index].add_custom(rest);
        if other && rest.is_empty() {
            reading.needs_text.push(index);
        }
    }
    Reading { unassigned: unassigned.custom, ..reading }
}

impl Reading {
    pub(crate) fn blank(questions: &[Question]) -> Self {
        Self { answers: vec![Answer::default(); questions.len()], ..Self::default() }
    }
}

/// The one question that text without question numbers can be meant for.
fn sole_taker(questions: &[Question], text: &str, saw: Saw) -> Option<usize> {
    if questions.len() == 1 {
        return Some(0);
    }
    // Among several questions, a bare pick can only be meant for the one choice.
    let mut choices = questions.iter().enumerate().filter(|(_, question)| question.kind == Kind::Choice);
    let (index, choice) = choices.next().filter(|_| choices.next().is_none())?;
    let is_named_pick =
        |picked: Picked| picked.rest.is_empty() && !text.contains(|c: char| c.is_ascii_digit());
    picks::read(choice, text, saw).is_some_and(is_named_pick).then_some(index)
}
