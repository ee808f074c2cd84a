//! opencode's `question`. Answers come back as a list for each question.

use serde_json::{Value, json};

use super::results::{self, Given};
use super::{Call, Capacity, Format, wire};
use crate::{Question, Reading};

pub(super) const FORMAT: Format = Format {
    capacity: Capacity {
        name: "opencode's question",
        questions: usize::MAX,
        options: (1, usize::MAX),
        open: false,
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
        let mut wire = wire::export(question, number);
        wire["multiple"] = question.multi.into();
        wire
    };
    json!({"questions": questions.iter().zip(1..).map(export).collect::<Value>()})
}

fn read_result(questions: &[Question], result: &Value) -> Result<Reading, String> {
    let answers = results::answers(result.get("metadata").unwrap_or(result))?;
    results::read_all(questions, answers, |_, number| &answers[number - 1])
}

fn write_result(_: &Call, given: &[Given]) -> Result<Value, String> {
    Ok(json!({"answers": given.iter().map(Given::list).collect::<Vec<_>>()}))
}
