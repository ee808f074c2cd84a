//! askmark for Python. It converts values, offsets and errors, and decides nothing.

mod batch;
mod convert;
mod objects;
mod scan;

use std::ffi::OsString;

use askmark::check::{Limits, check_input};
use askmark::{ParseOptions, ReplyOptions};
use pyo3::prelude::*;

use convert::{AskmarkError, Text, from_python, refusal};
use objects::{Answer, Finding, Parsed, Question, Reading};

/// Finds the questions in a message. Offsets index the string.
#[pyfunction]
#[pyo3(signature = (markdown, *, keep_other = false))]
fn parse(markdown: Text, keep_other: bool) -> PyResult<Parsed> {
    parse_text(&markdown, ParseOptions { keep_other }).map(Parsed).map_err(refusal)
}

fn parse_text(text: &str, options: ParseOptions) -> Result<askmark::Parsed, askmark::Error> {
    askmark::check_size(text)?;
    Ok(askmark::parse_with(text, options).with_offsets(text, |_| 1))
}

/// The cheap check for a "Question" badge. It is never false where `parse` finds a question.
#[pyfunction]
fn might_ask(markdown: Text) -> bool {
    askmark::might_ask(&markdown)
}

/// Writes the answers as a numbered reply. There is one answer a question, and `None` skips it.
#[pyfunction]
#[pyo3(signature = (questions, answers, *, paraphrased = false, paragraph = None, unassigned = None))]
fn format_reply(
    questions: Vec<Bound<PyAny>>,
    answers: Vec<Bound<PyAny>>,
    paraphrased: bool,
    paragraph: Option<Text>,
    unassigned: Option<Text>,
) -> PyResult<String> {
    let answers = answers.iter().map(Answer::given).collect::<PyResult<Vec<_>>>()?;
    let options = ReplyOptions {
        paraphrased,
        paragraph: paragraph.map(Text::into_string),
        unassigned: unassigned.map(Text::into_string),
    };
    askmark::format_reply(&Question::all_given(&questions)?, &answers, &options).map_err(refusal)
}

/// Reads what a person typed, such as `1A 2C`. When unsure, it is custom text.
#[pyfunction]
#[pyo3(signature = (questions, text, *, saw = "markers"))]
fn read_answers(questions: Vec<Bound<PyAny>>, text: Text, saw: &str) -> PyResult<Reading> {
    let saw = serde_json::from_value(saw.into()).map_err(refusal)?;
    Ok(Reading(askmark::read_answers(&Question::all_given(&questions)?, &text, saw)))
}

/// Every finding on a markdown message, or on a question tool's input as a dict or as JSON.
#[pyfunction]
#[pyo3(signature = (question, limits = None))]
fn check(question: Bound<PyAny>, limits: Option<Bound<PyAny>>) -> PyResult<Vec<Finding>> {
    let as_json =
        |_| from_python(&question, "question").map(|input| serde_json::Value::Object(input).to_string());
    let text = question.extract::<Text>().map(Text::into_string).or_else(as_json)?;
    Ok(check_input(&text, &load(limits)?).map_err(refusal)?.into_iter().map(Finding).collect())
}

/// The text that teaches an agent to ask within limits.
#[pyfunction]
#[pyo3(signature = (limits = None))]
fn hint(limits: Option<Bound<PyAny>>) -> PyResult<String> {
    Ok(askmark::check::hint(&load(limits)?))
}

fn load(limits: Option<Bound<PyAny>>) -> PyResult<Limits> {
    limits.map_or_else(
        || Ok(Limits::default()),
        |limits| Limits::from_json(&from_python(&limits, "limits")?).map_err(refusal),
    )
}

/// Runs the command line, and returns its exit status.
#[pyfunction]
fn _run(py: Python, args: Vec<OsString>) -> u8 {
    py.detach(|| askmark::cli::run(args))
}

#[pymodule]
mod _askmark {
    #[pymodule_export]
    use super::batch::parse_batch;
    #[pymodule_export]
    use super::objects::{Answer, Finding, Parsed, Question, QuestionOption, Reading, Row};
    #[pymodule_export]
    use super::scan::{Scan, scan};
    #[pymodule_export]
    use super::{_run, AskmarkError, check, format_reply, hint, might_ask, parse, read_answers};
}
