//! What a parse returns.

use std::ops::Range;

use serde::{Serialize, Serializer};

use crate::Question;
use crate::bytes::{self, Window};

/// The questions of one message.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Parsed {
    /// The questions, in the message's order.
    pub questions: Vec<Found>,
    /// The blocks that the control replaces. It is empty where they must stay on screen,
    /// and absent when nothing is asked.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "optional_pair")]
    #[cfg_attr(feature = "typescript", ts(type = "[number, number]", optional))]
    pub control: Option<Range<usize>>,
}

/// A question and where it was found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Found {
    /// The question.
    #[serde(flatten)]
    pub question: Question,
    /// The rule that found it.
    pub pattern: Pattern,
    /// The text that holds its ask and options.
    #[serde(serialize_with = "pair")]
    #[cfg_attr(feature = "typescript", ts(type = "[number, number]"))]
    pub span: Range<usize>,
}

/// The rules that link an ask to its options, from the most certain to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Pattern {
    /// A bold question, then lettered options.
    Canonical,
    /// Any ask, then options.
    AskFirst,
    /// Options, then the ask.
    OptionsFirst,
    /// A table of options.
    Table,
    /// Options inside a sentence.
    Inline,
    /// A yes/no or open question.
    NoOptions,
}

impl Parsed {
    /// Turns every offset from bytes into other units, for a language whose strings count those.
    /// An ASCII character is one unit, and `units` measures the others.
    ///
    /// ```
    /// let text = "🙂\n\nShall I go on?";
    /// let parsed = askmark::parse(text).with_offsets(text, char::len_utf16);
    /// assert_eq!(parsed.questions[0].span, 4..18);
    /// ```
    ///
    /// # Panics
    ///
    /// If `text` is not the message that was parsed.
    #[must_use]
    pub fn with_offsets(mut self, text: &str, units: impl Fn(char) -> usize) -> Self {
        let measure = |part: &str| {
            let wide = bytes::find(part, Window::non_ascii).filter_map(|at| part[at..].chars().next());
            wide.fold(part.len(), |count, c| count - c.len_utf8() + units(c))
        };
        // Each offset is counted from the last, which is near it.
        let (mut last, mut count) = (0, 0);
        let ranges = self.questions.iter_mut().map(|found| &mut found.span).chain(&mut self.control);
        for offset in ranges.flat_map(|range| [&mut range.start, &mut range.end]) {
            let between = measure(&text[last.min(*offset)..last.max(*offset)]);
            count = if *offset < last { count - between } else { count + between };
            last = std::mem::replace(offset, count);
        }
        self
    }

    /// The questions without their places, as the reply and the draft take them.
    pub fn into_questions(self) -> Vec<Question> {
        self.questions.into_iter().map(|found| found.question).collect()
    }
}

impl AsRef<Question> for Found {
    fn as_ref(&self) -> &Question {
        &self.question
    }
}

impl Pattern {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Canonical => "canonical",
            Self::AskFirst => "ask_first",
            Self::OptionsFirst => "options_first",
            Self::Table => "table",
            Self::Inline => "inline",
            Self::NoOptions => "no_options",
        }
    }
}

fn pair<S: Serializer>(range: &Range<usize>, serializer: S) -> Result<S::Ok, S::Error> {
    [range.start, range.end].serialize(serializer)
}

fn optional_pair<S: Serializer>(range: &Option<Range<usize>>, serializer: S) -> Result<S::Ok, S::Error> {
    range.as_ref().map(|range| [range.start, range.end]).serialize(serializer)
}
