//! Placement, shape and title. They come from the questions alone, so that every client agrees.

use serde::{Deserialize, Serialize};

use super::Words;
use super::words::fill;
use crate::text::{width, without_full_stop};
use crate::{Kind, Question};

const INLINE_QUESTIONS: usize = 3;
const INLINE_LABEL_COLUMNS: usize = 32;
const ROW_OPTIONS: usize = 4;

/// Where and how to draw a message's questions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Layout {
    /// Advice to the host.
    pub placement: Placement,
    /// Which control to draw.
    pub shape: Shape,
}

/// Where the control fits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Placement {
    /// In the conversation.
    Inline,
    /// In a sheet of its own.
    Sheet,
}

/// The kind of control.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    /// A row of buttons, each of which answers at once.
    Row,
    /// One question at a time.
    Card,
}

/// The placement and shape of some questions. `pages` says that they come in pages, which makes a card.
/// It is false for a parsed message.
///
/// ```
/// let questions = askmark::parse("Want me to commit this?").into_questions();
/// assert_eq!(askmark::layout(&questions, false).shape, askmark::Shape::Row);
/// ```
pub fn layout<Q: AsRef<Question>>(questions: &[Q], pages: bool) -> Layout {
    let fits = |question: &Question| {
        question.kind != Kind::Open
            && question.real_options().all(|option| width(&option.plain_label()) <= INLINE_LABEL_COLUMNS)
    };
    let is_inline = !pages
        && questions.len() <= INLINE_QUESTIONS
        && questions.iter().all(|question| fits(question.as_ref()));
    let is_row = |question: &Question| {
        let is_bare = question.real_options().all(|option| option.description.is_none());
        !question.multi && question.real_options().count() <= ROW_OPTIONS && is_bare
    };
    Layout {
        placement: if is_inline { Placement::Inline } else { Placement::Sheet },
        shape: if is_inline && matches!(questions, [only] if is_row(only.as_ref())) {
            Shape::Row
        } else {
            Shape::Card
        },
    }
}

/// A card's title, as plain text: its one question, or "Fixer has 3 questions".
pub fn title<Q: AsRef<Question>>(questions: &[Q], agent: &str, words: &Words) -> String {
    match questions {
        [only] => without_full_stop(&only.as_ref().prompt, only.as_ref().plain_prompt()),
        _ => fill(&words.title, &[("agent", agent), ("n", &questions.len().to_string())]),
    }
}
