//! The draft: the answers in progress, as plain data that can be saved.

use serde::{Deserialize, Serialize};

use super::Action;
use crate::question::non_blank;
use crate::reply::{key_indexes, picked, sent_labels};
use crate::{Answer, Error, Question};

const VERSION: u32 = 1;

/// The answers in progress. Save and restore it through serde.
///
/// It holds picks by their words, so it fits the same questions with or without their "Other"
/// options, and every call refuses questions that it does not fit.
///
/// ```
/// use askmark::{Action, Draft, DraftSettings};
///
/// let questions = askmark::parse("Which color?\nA. Red\nB. Blue").into_questions();
/// let mut draft = Draft::new(&questions, DraftSettings::default());
/// draft.apply(&questions, Action::Pick { key: "B".into(), add: false })?;
/// let sent = draft.apply(&questions, Action::Send)?.expect("the set is complete");
/// assert_eq!(sent[0].picks, ["B"]);
/// # Ok::<(), askmark::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Draft {
    version: u32,
    pub(super) settings: DraftSettings,
    pub(super) phase: Phase,
    pub(super) step: usize,
    pub(super) entries: Vec<Entry>,
}

/// The choices that a frontend makes for its drafts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
pub struct DraftSettings {
    /// Ask before sending a partial set. On by default.
    pub confirm_partial: bool,
    /// Show the recommendation, and let Space pick it. On by default.
    pub highlight_recommended: bool,
}

/// How far a draft has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    /// The person is answering.
    Editing,
    /// The person pressed Send on a lone question with no answer.
    Refused,
    /// A partial set waits for [`Action::Confirm`] or [`Action::Cancel`].
    Confirming,
    /// The answers were handed over. Only [`Action::SendFailed`] changes anything now.
    Sent,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "DraftEntry"))]
pub(super) struct Entry {
    prompt: String,
    /// The picked options, as they are sent.
    picks: Vec<String>,
    /// The custom text, while its box is open.
    pub custom: Option<String>,
    pub multi: bool,
}

impl Default for DraftSettings {
    fn default() -> Self {
        Self { confirm_partial: true, highlight_recommended: true }
    }
}

impl Draft {
    /// A draft with nothing answered.
    pub fn new(questions: &[Question], settings: DraftSettings) -> Self {
        let entry = |question: &Question| Entry {
            prompt: question.prompt.clone(),
            picks: Vec::new(),
            custom: None,
            multi: question.multi,
        };
        Self {
            version: VERSION,
            settings,
            phase: Phase::Editing,
            step: 0,
            entries: questions.iter().map(entry).collect(),
        }
    }

    /// The answers so far, one a question.
    ///
    /// # Errors
    ///
    /// If the draft was made for other questions, or by a later version, or an option has no key of its own.
    pub fn answers(&self, questions: &[Question]) -> Result<Vec<Answer>, Error> {
        if self.version != VERSION {
            return Err(misfit(&format!(
                "it has format version {}, and this askmark reads {VERSION}",
                self.version
            )));
        }
        if self.entries.len() != questions.len() || self.step >= questions.len() {
            return Err(misfit(&format!(
                "it is on question {} of {}, and there are {}",
                self.step.saturating_add(1),
                self.entries.len(),
                questions.len()
            )));
        }
        self.entries
            .iter()
            .zip(questions)
            .zip(1..)
            .map(|((entry, question), number)| entry.answer(question, number))
            .collect()
    }

    /// Does what the person did. It returns the answers when they are to be sent, which happens once.
    ///
    /// # Errors
    ///
    /// If the draft does not fit the questions, or a key names no option. The draft is then unchanged.
    pub fn apply(&mut self, questions: &[Question], action: Action) -> Result<Option<Vec<Answer>>, Error> {
        let answers = self.answers(questions)?;
        let unanswered = answers.iter().position(Answer::is_skipped);
        let is_last = self.step + 1 == questions.len();
        let action = match action {
            Action::Space { add: false } if is_last && !answers[self.step].is_skipped() => Action::Send,
            action => action,
        };
        let was_sent = self.phase == Phase::Sent;
        self.phase = match (self.phase, action) {
            (_, Action::SendFailed) => Phase::Editing,
            (Phase::Sent, _) | (Phase::Confirming, Action::Confirm) => Phase::Sent,
            (Phase::Confirming, Action::Cancel) => {
                self.step = unanswered.unwrap_or(self.step);
                Phase::Editing
            }
            (_, Action::Send) if unanswered.is_some() && questions.len() == 1 => Phase::Refused,
            (_, Action::Send) if unanswered.is_some() && self.settings.confirm_partial => Phase::Confirming,
            (_, Action::Send) => Phase::Sent,
            (_, action) => {
                self.edit(questions, action)?;
                Phase::Editing
            }
        };
        Ok((self.phase == Phase::Sent && !was_sent).then_some(answers))
    }

    fn edit(&mut self, questions: &[Question], action: Action) -> Result<(), Error> {
        let (question, entry) = (&questions[self.step], &mut self.entries[self.step]);
        let moves_on = match action {
            Action::Pick { key, add } => {
                let index = picked(question, &Answer { picks: vec![key], custom: None }, self.step + 1)?[0];
                entry.pick(question, index, add)
            }
            Action::Space { add } if !question.options.is_empty() => {
                let recommended = question.options.iter().position(|option| option.recommended);
                entry.pick(
                    question,
                    recommended.filter(|_| self.settings.highlight_recommended).unwrap_or(0),
                    add,
                )
            }
            Action::Custom { text, add } => {
                if entry.custom.is_none() && !entry.multi && !add {
                    entry.picks.clear();
                }
                entry.custom = text.or(entry.custom.take()).or(Some(String::new()));
                false
            }
            Action::ToggleMulti => {
                entry.multi = !entry.multi;
                false
            }
            Action::AcceptRecommended => {
                self.entries
                    .iter_mut()
                    .zip(questions)
                    .for_each(|(entry, question)| entry.accept_recommended(question));
                false
            }
            Action::Previous => {
                self.step = self.step.saturating_sub(1);
                false
            }
            Action::Next => true,
            Action::Space { .. } | Action::Send | Action::Confirm | Action::Cancel | Action::SendFailed => {
                false
            }
        };
        self.step = (self.step + usize::from(moves_on)).min(questions.len() - 1);
        Ok(())
    }
}

impl Entry {
    /// Returns whether the pick settles the question.
    fn pick(&mut self, question: &Question, index: usize, add: bool) -> bool {
        let label = sent_labels(question).swap_remove(index);
        let replaces = !self.multi && !add;
        if replaces {
            (self.picks, self.custom) = (vec![label], None);
        } else if let Some(at) = self.picks.iter().position(|pick| *pick == label) {
            self.picks.remove(at);
        } else if question.can_take(self.picks.len() + 1) {
            self.picks.push(label);
        } else {
            self.picks = vec![label];
        }
        replaces
    }

    fn accept_recommended(&mut self, question: &Question) {
        if self.picks.is_empty() && non_blank(&self.custom).is_none() {
            let recommended = sent_labels(question)
                .into_iter()
                .zip(&question.options)
                .filter(|(_, option)| option.recommended);
            self.picks =
                recommended.map(|(label, _)| label).take(if self.multi { usize::MAX } else { 1 }).collect();
        }
    }

    fn answer(&self, question: &Question, number: usize) -> Result<Answer, Error> {
        key_indexes(question, number)?;
        let labels = if self.picks.is_empty() { Vec::new() } else { sent_labels(question) };
        let picked = labels.iter().zip(&question.options).filter(|(label, _)| self.picks.contains(label));
        let picks: Vec<_> = picked.map(|(_, option)| option.key.clone()).collect();
        if self.prompt != question.prompt || picks.len() != self.picks.len() {
            return Err(misfit(&format!("question {number} or its picked option has changed")));
        }
        Ok(Answer { picks, custom: non_blank(&self.custom).map(str::to_owned) })
    }
}

fn misfit(cause: &str) -> Error {
    Error::new(format!("the draft does not fit these questions: {cause}; start a new draft"))
}
