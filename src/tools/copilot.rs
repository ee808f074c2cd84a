//! Copilot CLI's `ask_user`: one question, with its options as strings and its answer as a sentence.

use serde::Deserialize;
use serde_json::{Value, json};

use super::results::{self, Given};
use super::{Call, Capacity, Format, wire};
use crate::{Question, Reading};

pub(super) const FORMAT: Format = Format {
    capacity: Capacity {
        name: "Copilot's ask_user",
        questions: 1,
        options: (1, usize::MAX),
        open: true,
        multi: false,
        previews: false,
        keyed_by_text: false,
    },
    import,
    export,
    read_result,
    write_result,
};

const SELECTED: &str = "User selected: ";
const RESPONDED: &str = "User responded: ";

#[derive(Deserialize)]
struct Input {
    question: String,
    choices: Option<Vec<String>>,
}

fn import(input: &Value) -> Result<Vec<Question>, String> {
    let Input { question, choices } = Input::deserialize(input).map_err(|cause| cause.to_string())?;
    let options = wire::import_options(choices.unwrap_or_default());
    wire::check_options_read(input, options.len(), "choices")?;
    Ok(vec![if options.is_empty() { Question::open(question) } else { Question::choice(question, options) }])
}

/// The choices have no descriptions, so those go into the question's text.
fn export(questions: &[Question]) -> Value {
    let (question, labels) = (&questions[0], wire::labels(&questions[0]));
    let described = labels
        .iter()
        .zip(question.options.iter().map(wire::description))
        .filter(|(label, description)| !label.contains(description));
    let text = described
        .fold(wire::text(question), |text, (label, description)| text + "\n\n" + label + ": " + &description);
    json!({"question": text, "choices": labels, "allow_freeform": true})
}

fn read_result(questions: &[Question], result: &Value) -> Result<Reading, String> {
    let answer = sentence(result).strip_prefix(SELECTED).or_else(|| responded(result));
    let answer = Value::from(answer.ok_or("it does not start with `User selected:` or `User responded:`")?);
    Ok(results::read(questions, |_, _| &answer))
}

/// The words of a result that is no plain selection.
pub(crate) fn responded(result: &Value) -> Option<&str> {
    sentence(result).strip_prefix(RESPONDED)
}

fn sentence(result: &Value) -> &str {
    result.get("content").unwrap_or(result).as_str().unwrap_or("")
}

fn write_result(call: &Call, given: &[Given]) -> Result<Value, String> {
    let has_choices = !call.questions[0].options.is_empty();
    if has_choices && call.input["allow_freeform"] == false && given[0].custom.is_some() {
        return Err("its `allow_freeform` is false, so it takes no custom text".to_owned());
    }
    let opening = if given[0].picks.len() == 1 && given[0].custom.is_none() { SELECTED } else { RESPONDED };
    Ok((opening.to_owned() + &given[0].joined().unwrap_or_default()).into())
}
