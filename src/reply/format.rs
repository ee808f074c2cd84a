//! The reply: a numbered row for each question, and a bullet for each answer.

use serde::Deserialize;

use super::custom::{self, SKIPPED};
use super::labels::{picked, sent_labels};
use crate::question::non_blank;
use crate::text::contained;
use crate::{Answer, Error, Question};

pub(super) const PARAPHRASED: &str = "I answered a plain-language rewrite of your message, so the questions below are \
    paraphrased from that rewrite and are not in your words.";

/// What goes around the rows of a reply.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
#[serde(default, deny_unknown_fields)]
pub struct ReplyOptions {
    /// The person answered a rewrite that the agent never saw. The reply opens by saying so.
    #[cfg_attr(feature = "typescript", ts(as = "Option<bool>"))]
    pub paraphrased: bool,
    /// Your own words for that opening paragraph.
    pub paragraph: Option<String>,
    /// Text that belongs to no one question. It follows the rows.
    pub unassigned: Option<String>,
}

/// Writes the answers as a reply that the agent cannot misread. There is one answer a question.
///
/// ```
/// use askmark::{Answer, ReplyOptions};
///
/// let questions = askmark::parse("Which color?\nA. Red\nB. Blue").into_questions();
/// let answers = [Answer { picks: vec!["B".into()], custom: None }];
/// let reply = askmark::format_reply(&questions, &answers, &ReplyOptions::default())?;
/// assert_eq!(reply, "1. **Which color?**\n   - Blue");
/// # Ok::<(), askmark::Error>(())
/// ```
///
/// # Errors
///
/// If there is no question, the counts differ, a key names no option, or both Yes and No are picked.
pub fn format_reply(
    questions: &[Question],
    answers: &[Answer],
    options: &ReplyOptions,
) -> Result<String, Error> {
    check_count(questions, answers)?;
    let unassigned = options.unassigned.as_deref().filter(|text| !text.trim().is_empty());
    if answers.iter().all(Answer::is_skipped) && unassigned.is_none() {
        return Ok(all_skipped(questions.len()));
    }
    let rows = questions
        .iter()
        .zip(answers)
        .zip(1..)
        .map(|((question, answer), number)| row(question, answer, number));
    let rows = rows.collect::<Result<Vec<_>, _>>()?.join("\n");
    let paragraph =
        options.paragraph.as_deref().filter(|text| !text.trim().is_empty()).unwrap_or(PARAPHRASED);
    let opening = options.paraphrased.then(|| custom::escape(&contained(paragraph)));
    Ok([opening, Some(rows), unassigned.map(custom::escape)]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join("\n\n"))
}

pub(crate) fn check_count(questions: &[Question], answers: &[Answer]) -> Result<(), Error> {
    let message = match (questions.len(), answers.len()) {
        (0, _) => "there is no question to answer".to_owned(),
        (asked, given) if asked == given => return Ok(()),
        (asked, given) => {
            format!("give one answer a question, a skipped one too (questions: {asked}, answers: {given})")
        }
    };
    Err(Error::new(message))
}

pub(super) fn all_skipped(count: usize) -> String {
    (1..=count).map(|number| format!("{number}. skipped")).collect::<Vec<_>>().join(" ")
}

pub(super) fn row_head(question: &Question, number: usize) -> String {
    match contained(&question.prompt) {
        prompt if prompt.is_empty() => format!("{number}. **Question {number}**"),
        prompt => format!("{number}. **{prompt}**"),
    }
}

/// What a bullet of row `number` starts with. It is indented to the row's text, so that it nests.
pub(super) fn bullet(number: usize) -> String {
    format!("{}- ", " ".repeat(format!("{number}. ").len()))
}

fn row(question: &Question, answer: &Answer, number: usize) -> Result<String, Error> {
    let labels = sent_labels(question);
    // A label has its own escapes, which are not to be doubled.
    let picks = picked(question, answer, number)?.into_iter().map(|index| custom::unescape(&labels[index]));
    let typed = non_blank(&answer.custom).map(str::to_owned);
    let mut texts: Vec<_> = picks.chain(typed).map(|text| custom::escape(&text)).collect();
    if texts.is_empty() {
        texts.push(SKIPPED.to_owned());
    }
    let bullet = bullet(number);
    let margin = " ".repeat(bullet.len());
    let mut row = row_head(question, number);
    for (index, line) in texts.iter().flat_map(|text| text.split('\n').enumerate()) {
        let start = if index == 0 {
            &bullet
        } else if line.is_empty() {
            ""
        } else {
            &margin
        };
        row.extend(["\n", start, line]);
    }
    Ok(row)
}
