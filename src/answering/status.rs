//! The one line of status under a control. The caller passes the names and the time.

use serde::{Deserialize, Deserializer};

use super::words::fill;
use super::{Words, layout};
use crate::reply::{check_count, picked, sent_labels};
use crate::text::escaped;
use crate::{Answer, Error, Question, Shape};

const MINUTE: u64 = 60;
const HOUR: u64 = 60 * MINUTE;
const DAY: u64 = 24 * HOUR;

/// Who asked whom, who is looking, and where the questions stand.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Status {
    /// The name of the agent that asks.
    pub agent: String,
    /// The name of the person asked.
    pub person: String,
    /// Whether someone other than that person is looking.
    #[serde(default)]
    #[cfg_attr(feature = "typescript", ts(as = "Option<bool>", optional))]
    pub onlooker: bool,
    /// Whether the questions come in pages, which makes their shape a card.
    #[serde(default)]
    #[cfg_attr(feature = "typescript", ts(as = "Option<bool>", optional))]
    pub pages: bool,
    /// Where the questions stand.
    pub state: State,
}

/// Where some questions stand. Only waiting ones show controls.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
pub enum State {
    /// They can be answered.
    Waiting {
        /// The time until they expire, if they do.
        #[serde(default, deserialize_with = "whole_seconds_if_any")]
        #[cfg_attr(feature = "typescript", ts(type = "number", optional))]
        seconds_left: Option<u64>,
    },
    /// They were answered.
    Answered {
        /// The answers, if they are known.
        #[serde(default)]
        #[cfg_attr(feature = "typescript", ts(as = "Option<Vec<Option<Answer>>>", optional))]
        answers: Option<Vec<Answer>>,
    },
    /// Nobody answered in time.
    Expired {
        /// The time that there was.
        #[serde(deserialize_with = "whole_seconds")]
        #[cfg_attr(feature = "typescript", ts(type = "number"))]
        seconds: u64,
    },
    /// The agent took them back.
    Withdrawn,
}

/// The difference of two clocks has a fraction, and may be below zero.
fn whole_seconds<'de, D: Deserializer<'de>>(json: D) -> Result<u64, D::Error> {
    f64::deserialize(json).map(|seconds| seconds as u64)
}

fn whole_seconds_if_any<'de, D: Deserializer<'de>>(json: D) -> Result<Option<u64>, D::Error> {
    Ok(Option::<f64>::deserialize(json)?.map(|seconds| seconds as u64))
}

/// The status line, as inline markdown in which names and answers are only ever text.
///
/// ```
/// use askmark::{State, Status, Words, status_line};
///
/// let questions = askmark::parse("Want me to commit this?").into_questions();
/// let state = State::Waiting { seconds_left: Some(7 * 24 * 3600) };
/// let status = Status { agent: "Fixer".into(), person: "Maya".into(), onlooker: false, pages: false, state };
/// assert_eq!(status_line(&questions, &status, &Words::default())?, "Fixer is waiting for your answer · 7 days left");
/// # Ok::<(), askmark::Error>(())
/// ```
///
/// # Errors
///
/// If the answers do not fit the questions.
pub fn status_line(questions: &[Question], status: &Status, words: &Words) -> Result<String, Error> {
    let (agent, person) = (escaped(&status.agent), escaped(&status.person));
    let line = |template: &str, name, value: &str| {
        fill(template, &[("agent", &agent), ("person", &person), (name, value)])
    };
    Ok(match &status.state {
        State::Waiting { seconds_left } => {
            let (template, shows_time) = match (layout(questions, status.pages).shape, status.onlooker) {
                (Shape::Row, false) => (&words.row_for_you, true),
                (Shape::Row, true) => (&words.row_for_others, false),
                (Shape::Card, false) => (&words.card_for_you, true),
                (Shape::Card, true) => (&words.card_for_others, true),
            };
            let waiting = line(template, "", "");
            match seconds_left.filter(|_| shows_time) {
                None => waiting,
                Some(..HOUR) => line(&words.last_hour, "line", &waiting),
                Some(seconds) => {
                    fill(&words.time_left, &[("line", &waiting), ("time", &duration(seconds, words))])
                }
            }
        }
        State::Answered { answers } => {
            match answers.as_deref().map(|answers| summary(questions, answers)).transpose()? {
                Some(summary) if !summary.is_empty() => line(&words.answered, "answer", &summary),
                _ => line(&words.answered_unknown, "", ""),
            }
        }
        State::Expired { seconds } => line(&words.expired, "time", &duration(MINUTE.max(*seconds), words)),
        State::Withdrawn => line(&words.withdrawn, "", ""),
    })
}

fn summary(questions: &[Question], answers: &[Answer]) -> Result<String, Error> {
    check_count(questions, answers)?;
    let mut parts = Vec::new();
    for ((question, answer), number) in
        questions.iter().zip(answers).zip(1..).filter(|((_, answer), _)| !answer.is_skipped())
    {
        let labels = sent_labels(question);
        let picks = picked(question, answer, number)?.into_iter().map(|index| labels[index].clone());
        let typed = answer.custom.as_deref().map(escaped).filter(|text| !text.is_empty());
        parts.push(picks.chain(typed).collect::<Vec<_>>().join(", "));
    }
    Ok(parts.join("; "))
}

/// In one unit, rounded down, so that it never promises time that is not there.
fn duration(seconds: u64, words: &Words) -> String {
    let (count, one, several) = match seconds {
        DAY.. => (seconds / DAY, &words.day, &words.days),
        HOUR.. => (seconds / HOUR, &words.hour, &words.hours),
        _ => (seconds / MINUTE, &words.minute, &words.minutes),
    };
    fill(if count == 1 { one } else { several }, &[("n", &count.to_string())])
}
