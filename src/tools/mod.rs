//! Conversion between questions and the calls of question tools, answers included.
//!
//! ```
//! use askmark::tools::{Call, Tool};
//!
//! let questions = askmark::parse("Which color?\nA. Red (recommended)\nB. Blue").into_questions();
//! let call = Call::export(Tool::Claude, &questions)?;
//! assert_eq!(call.input["questions"][0]["options"][0]["label"], "Red (Recommended)");
//!
//! let result = serde_json::json!({"answers": {"Which color?": "Blue"}});
//! assert_eq!(call.read_result(&result)?.answers[0].picks, ["B"]);
//! # Ok::<(), askmark::Error>(())
//! ```

mod capacity;
mod claude;
mod codex;
mod copilot;
mod gemini;
mod mcp;
mod opencode;
mod results;
mod wire;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Answer, Error, Question, Reading};
use capacity::Capacity;
#[cfg(feature = "transcripts")]
pub(crate) use copilot::responded;
#[cfg(feature = "check")]
pub(crate) use wire::{TYPED_PART, text};

/// A question tool.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Tool {
    /// Claude Code's `AskUserQuestion`.
    Claude,
    /// Codex's `request_user_input`.
    Codex,
    /// Gemini CLI's `ask_user`.
    Gemini,
    /// MCP elicitation.
    Mcp,
    /// opencode's `question`.
    Opencode,
    /// Copilot CLI's `ask_user`.
    Copilot,
}

/// One call of a question tool, in the tool's form and in askmark's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Call {
    /// Whose call it is.
    pub tool: Tool,
    /// The tool's input.
    #[cfg_attr(feature = "typescript", ts(type = "unknown"))]
    pub input: Value,
    /// The questions. Answers refer to their keys.
    pub questions: Vec<Question>,
    /// What an export had to leave out, a sentence each.
    pub losses: Vec<String>,
}

/// What each tool's file provides.
struct Format {
    capacity: Capacity,
    import: fn(&Value) -> Result<Vec<Question>, String>,
    export: fn(&[Question]) -> Value,
    read_result: fn(&[Question], &Value) -> Result<Reading, String>,
    write_result: fn(&Call, &[results::Given]) -> Result<Value, String>,
}

impl Tool {
    /// The tool whose input this is, by its fields.
    pub fn of(input: &Value) -> Option<Self> {
        let any_has = |field| {
            input["questions"].as_array().into_iter().flatten().any(|question| question.get(field).is_some())
        };
        match input {
            _ if mcp::params(input).get("requestedSchema").is_some() => Some(Self::Mcp),
            _ if input.get("questions").is_none() => input.get("question").map(|_| Self::Copilot),
            _ if any_has("type") => Some(Self::Gemini),
            _ if any_has("id") => Some(Self::Codex),
            _ if any_has("multiple") => Some(Self::Opencode),
            _ => Some(Self::Claude),
        }
    }

    fn format(self) -> &'static Format {
        match self {
            Self::Claude => &claude::FORMAT,
            Self::Codex => &codex::FORMAT,
            Self::Gemini => &gemini::FORMAT,
            Self::Mcp => &mcp::FORMAT,
            Self::Opencode => &opencode::FORMAT,
            Self::Copilot => &copilot::FORMAT,
        }
    }

    fn error(self, what: &str, cause: &str) -> Error {
        Error::new(format!("{} {what}: {cause}", self.format().capacity.name))
    }
}

impl Call {
    /// Reads a tool's input. A call that is over its tool's counts is read too: the check reports those.
    ///
    /// # Errors
    ///
    /// If a field is missing or has the wrong type, or there is no question.
    pub fn import(tool: Tool, input: Value) -> Result<Self, Error> {
        let questions = (tool.format().import)(&input).and_then(|questions| match questions.len() {
            0 => Err("it holds no question".to_owned()),
            _ => Ok(questions),
        });
        let questions = questions.map_err(|cause| tool.error("call cannot be read", &cause))?;
        Ok(Self { tool, input, questions, losses: Vec::new() })
    }

    /// Writes questions as a tool's input.
    ///
    /// # Errors
    ///
    /// If the tool cannot hold a question or an option. The error names every such part.
    pub fn export(tool: Tool, questions: &[Question]) -> Result<Self, Error> {
        let format = tool.format();
        let mut questions = questions.to_vec();
        if tool != Tool::Mcp {
            // These tools answer with the labels that they are given.
            questions
                .iter_mut()
                .flat_map(|question| &mut question.options)
                .for_each(|option| option.value = None);
        }
        let losses =
            format.capacity.check(&questions).map_err(|cause| tool.error("cannot hold this", &cause))?;
        Ok(Self { tool, input: (format.export)(&questions), questions, losses })
    }

    /// The index of the first question whose answer would come back under an earlier one's key.
    #[cfg(feature = "check")]
    pub(crate) fn first_twin(&self) -> Option<usize> {
        self.tool.format().capacity.twins(&self.questions).next()
    }

    /// Reads the tool's result. Text that is no option's label is custom text.
    ///
    /// # Errors
    ///
    /// If the result is not in the tool's form.
    pub fn read_result(&self, result: &Value) -> Result<Reading, Error> {
        // Some hosts hand the result over as JSON inside a string.
        let inner = result.as_str().and_then(|text| serde_json::from_str(text).ok());
        let Format { capacity, read_result, .. } = self.tool.format();
        let reading = capacity
            .check_keys(&self.questions)
            .and_then(|()| read_result(&self.questions, inner.as_ref().unwrap_or(result)));
        reading.map_err(|cause| self.tool.error("result cannot be read", &cause))
    }

    /// Writes answers as the tool's result.
    ///
    /// # Errors
    ///
    /// If the answers do not fit the questions, or the tool cannot hold them.
    pub fn write_result(&self, answers: &[Answer]) -> Result<Value, Error> {
        let given = results::given(&self.questions, answers)?;
        let Format { capacity, write_result, .. } = self.tool.format();
        capacity
            .check_keys(&self.questions)
            .and_then(|()| write_result(self, &given))
            .map_err(|cause| self.tool.error("cannot hold this answer", &cause))
    }
}
