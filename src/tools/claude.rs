//! Claude Code's `AskUserQuestion`. Answers come back under the question's text.

use serde_json::{Map, Value, json};

use super::results::{self, Given};
use super::{Call, Capacity, Format, wire};
use crate::{Question, Reading};

pub(super) const FORMAT: Format = Format {
    capacity: Capacity {
        name: "AskUserQuestion",
        questions: 4,
        options: (2, 4),
        open: false,
        multi: true,
        previews: true,
        keyed_by_text: true,
    },
    import: wire::import,
    export,
    read_result,
    write_result,
};

fn export(questions: &[Question]) -> Value {
    let export = |(question, number): (&Question, usize)| {
        let mut wire = wire::export(question, number);
        wire["multiSelect"] = question.multi.into();
        let first = usize::from(wire::needs_filler(question));
        for (preview, index) in question
            .options
            .iter()
            .zip(first..)
            .filter_map(|(option, index)| Some((option.preview.as_deref()?, index)))
        {
            wire["options"][index]["preview"] = preview.into();
        }
        wire
    };
    json!({"questions": questions.iter().zip(1..).map(export).collect::<Value>()})
}

fn read_result(questions: &[Question], result: &Value) -> Result<Reading, String> {
    let answers = results::answers(result)?;
    let mut reading = results::read_all(questions, answers, |question, _| &answers[wire::text(question)])?;
    for (question, answer) in questions.iter().zip(&mut reading.answers) {
        // A typed answer is repeated as its own note.
        let notes = result["annotations"][wire::text(question)]["notes"].as_str().unwrap_or("");
        if !answer.custom.as_ref().is_some_and(|custom| custom.contains(notes)) {
            answer.add_custom(notes);
        }
    }
    Ok(Reading { unassigned: result["response"].as_str().map(str::to_owned), ..reading })
}

fn write_result(call: &Call, given: &[Given]) -> Result<Value, String> {
    let (mut answers, mut annotations) = (Map::new(), Map::new());
    for (question, given) in call.questions.iter().zip(given) {
        let text = wire::text(question);
        if let (Some(notes), false) = (&given.custom, given.picks.is_empty()) {
            annotations.insert(text.clone(), json!({"notes": notes}));
        }
        let answer = if given.picks.is_empty() { given.custom.clone() } else { Some(given.picks.join(", ")) };
        answers.extend(answer.map(|answer| (text, answer.into())));
    }
    let mut result = json!({"questions": call.input["questions"], "answers": answers});
    if !annotations.is_empty() {
        result["annotations"] = annotations.into();
    }
    Ok(result)
}
