//! Checking whatever an agent produced: a message, a tool's input, a hook's payload, or abcd's form.

use pulldown_cmark::{Event, Parser, Tag};
use serde_json::Value;

use super::finding::Report;
use super::{Finding, Limits, Rule, abcd, check};
use crate::text::{mend_surrogates, with_line_feeds};
use crate::tools::{Call, Tool};
use crate::{Error, Found, ParseOptions, Question, parse_with};

/// Every finding on a markdown message, or on JSON: a question tool's input, alone or as the
/// `tool_input` of a hook's payload, or abcd's form.
///
/// # Errors
///
/// If the text looks like JSON and is not, or is JSON in none of these forms.
pub fn check_input(text: &str, limits: &Limits) -> Result<Vec<Finding>, Error> {
    let text = text.trim_start_matches('\u{FEFF}');
    let is_json =
        text.trim_start().strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with(['"', '}']));
    if is_json { check_json(text, limits) } else { check_markdown(text, limits) }
}

fn check_markdown(text: &str, limits: &Limits) -> Result<Vec<Finding>, Error> {
    let questions = from_markdown(text, limits);
    let holds_json =
        || ["\"question\":", "\"questions\":", "'questions':"].iter().any(|field| text.contains(field));
    if questions.is_empty() && holds_json() {
        return Err(Error::new("a tool's input must be one JSON object, with nothing around it"));
    }
    Ok(check(&questions, limits))
}

fn check_json(text: &str, limits: &Limits) -> Result<Vec<Finding>, Error> {
    let mut json: Value = serde_json::from_str(text)
        .or_else(|_| serde_json::from_str(&mend_surrogates(text)))
        .map_err(|cause| Error::new(format!("the input is not valid JSON: {cause}")))?;
    let input = json.get_mut("tool_input").map(Value::take).unwrap_or(json);
    let tool = Tool::of(&input)
        .ok_or_else(|| Error::new("the JSON is no question tool's input: it has no `questions`"))?;
    let imported = if input["questions"].as_array().is_some_and(Vec::is_empty) {
        Ok((Vec::new(), Vec::new()))
    } else if abcd::is_abcd(&input) {
        abcd::import_abcd(&input, limits)
    } else {
        import_call(tool, input, limits)
    };
    Ok(match imported {
        Ok((questions, mut findings)) => {
            findings.extend(check(&questions, limits));
            findings.sort_by_key(|finding| finding.question);
            findings
        }
        Err(cause) => {
            let (mut report, remedy) = (Report::new(limits), format!("follow the schema; {cause}"));
            report.add(Rule::Structure, "call", "", "the tool's schema", &remedy);
            report.findings
        }
    })
}

/// A call's questions, and a finding if its tool could not tell two of them apart.
fn import_call(tool: Tool, input: Value, limits: &Limits) -> Result<(Vec<Question>, Vec<Finding>), Error> {
    let call = Call::import(tool, input)?;
    let mut report = Report::new(limits);
    if let Some(index) = call.first_twin() {
        report.question = index + 1;
        let (text, limit) = (&call.questions[index].prompt, "questions that the tool can tell apart");
        report.add(Rule::Structure, "text or id", text, limit, "give it one of its own");
    }
    Ok((call.questions, report.findings))
}

fn from_markdown(text: &str, limits: &Limits) -> Vec<Question> {
    // The closing "None of these" that such limits demand is what the filter would hide.
    let parsed = parse_with(text, ParseOptions { keep_other: limits.applies(Rule::DecideLater) });
    let wants_lead = [Rule::Header, Rule::NowAndChangeLater, Rule::ThingFirst]
        .into_iter()
        .any(|rule| limits.applies(rule));
    let mut read_to = 0;
    let question = |Found { question, span, .. }| {
        let lead = text.get(std::mem::replace(&mut read_to, span.end)..span.start).filter(|_| wants_lead);
        with_lead(question, lead.unwrap_or(""))
    };
    parsed.questions.into_iter().map(question).collect()
}

/// The text above a question is its material, and a heading there is its header.
fn with_lead(question: Question, lead: &str) -> Question {
    let lead = with_line_feeds(lead);
    let (mut material, mut header, mut read_to) = (String::new(), None, 0);
    for (event, range) in Parser::new(&lead).into_offset_iter() {
        // Agents mean a rule by a line of dashes, and a heading in a quote or a list is material.
        let opens_line = || {
            lead[range.start..].starts_with('#') && (range.start == 0 || lead[..range.start].ends_with('\n'))
        };
        if matches!(event, Event::Start(Tag::Heading { .. })) && opens_line() {
            material.push_str(&lead[std::mem::replace(&mut read_to, range.end)..range.start]);
            let words = lead[range].trim_start_matches('#').trim();
            header = Some(words.trim_end_matches('#').strip_suffix(' ').unwrap_or(words).to_owned());
        }
    }
    material.push_str(&lead[read_to..]);
    let details = format!("{}\n\n{}", material.trim(), question.details.as_deref().unwrap_or(""));
    Question {
        header,
        details: Some(details.trim().to_owned()).filter(|details| !details.is_empty()),
        ..question
    }
}
