//! What a scan yields.

use std::fmt;
use std::sync::Arc;

use serde::Serialize;
use serde_json::Value;

use crate::text::safe_line;
use crate::tools::Tool;
use crate::{Answer, Found, Liveness, Pattern, Question};

/// A message that asks, and what came of it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Row {
    /// The message's own id, or else its file and line.
    pub id: Value,
    /// The file that holds it.
    pub file: Arc<str>,
    /// The file's format, such as `claude-code`.
    pub format: &'static str,
    /// The conversation's id, where the format has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub conversation: Option<Arc<str>>,
    /// When it was written, as the file has it or in RFC 3339.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time: Option<String>,
    /// The question tool, if it asked through one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tool: Option<Tool>,
    /// What it asks.
    pub questions: Vec<Asked>,
    /// Whether it was answered, was superseded, or is waiting.
    pub state: Liveness,
    /// What the person typed next.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reply: Option<String>,
    /// The answers read from that, or from the tool's result.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub answers: Vec<Answer>,
    /// The part of the reply that belongs to no one question.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unassigned: Option<String>,
    /// Whether an earlier row is the same message, as in a resumed or forked session.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub duplicate: bool,
    /// The same for all copies of a message, where the format tells them.
    #[serde(skip)]
    pub(crate) key: Option<u64>,
}

/// A question of a row. One from a tool has no pattern and no span.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Asked {
    /// The question.
    #[serde(flatten)]
    pub question: Question,
    /// The rule that found it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pattern: Option<Pattern>,
    /// The bytes of the message that hold it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub span: Option<[usize; 2]>,
}

/// A line or a file that could not be read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Problem {
    /// The file.
    pub file: Arc<str>,
    /// The line on which the record starts, unless it is the whole file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// What is wrong.
    pub cause: String,
}

/// The counts of a scan. A message that occurs in several files counts once.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Totals {
    /// The files in a known format.
    pub files: usize,
    /// The bytes of their records, after decompression.
    pub bytes: u64,
    /// The agent's blocks of prose.
    pub agent_texts: usize,
    /// The calls of question tools.
    pub tool_calls: usize,
    /// The messages that a person typed.
    pub typed: usize,
    /// The further copies of messages already counted.
    pub duplicates: usize,
    /// The lines and files that could not be read.
    pub problems: usize,
}

impl From<Found> for Asked {
    fn from(Found { question, pattern, span }: Found) -> Self {
        Self { question, pattern: Some(pattern), span: Some([span.start, span.end]) }
    }
}

impl AsRef<Question> for Asked {
    fn as_ref(&self) -> &Question {
        &self.question
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.line.map_or_else(String::new, |line| format!(":{line}"));
        f.write_str(&safe_line(&format!("{}{line}: {}", self.file, self.cause)))
    }
}

impl std::error::Error for Problem {}
