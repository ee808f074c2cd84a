//! Gemini CLI's `ask_user`. Answers come back under the question's index.

use serde_json::{Map, Value, json};

use super::results::{self, Given};
use super::{Call, Capacity, Format, wire};
use crate::{Kind, Question, Reading};

pub(super) const FORMAT: Format = Format {
    capacity: Capacity {
        name: "Gemini's ask_user",
        questions: 4,
        options: (2, 4),
        open: true,
        multi: true,
        previews: false,
        keyed_by_text: false,
    },
    import: wire::import,
    export,
    read_result,
    write_result,
};

fn export(questions: &[Question]) -> Value {
    let export = |(question, number): (&Question, usize)| {
        let wire = wire::export(question, number);
        let (text, header) = (&wire["question"], &wire["header"]);
        match question.kind {
            Kind::Choice => {
                json!({"question": text, "header": header, "type": "choice", "options": wire["options"], "multiSelect": question.multi})
            }
            Kind::YesNo => json!({"question": text, "header": header, "type": "yesno"}),
            Kind::Open => json!({"question": text, "header": header, "type": "text"}),
        }
    };
    json!({"questions": questions.iter().zip(1..).map(export).collect::<Value>()})
}

fn read_result(questions: &[Question], result: &Value) -> Result<Reading, String> {
    if result.as_str().is_some_and(|text| text.starts_with("User dismissed")) {
        return Ok(Reading::blank(questions));
    }
    let answers = results::answers(result)?;
    results::read_all(questions, answers, |_, number| &answers[(number - 1).to_string()])
}

fn write_result(_: &Call, given: &[Given]) -> Result<Value, String> {
    let answers: Map<_, _> = given
        .iter()
        .enumerate()
        .filter_map(|(index, given)| Some((index.to_string(), given.joined()?.into())))
        .collect();
    Ok(json!({"answers": answers}))
}
