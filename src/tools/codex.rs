//! Codex's `request_user_input`. Answers come back under the question's id.

use serde_json::{Map, Value, json};

use super::results::{self, Given};
use super::{Call, Capacity, Format, wire};
use crate::cues::{Cue, Cues};
use crate::parse::mention;
use crate::{Question, Reading};

/// Codex advises at most three questions of three options, and enforces neither.
pub(super) const FORMAT: Format = Format {
    capacity: Capacity {
        name: "request_user_input",
        questions: usize::MAX,
        options: (1, usize::MAX),
        open: false,
        multi: false,
        previews: false,
        keyed_by_text: false,
    },
    import: wire::import,
    export,
    read_result,
    write_result,
};

const NOTE: &str = "user_note: ";
const ADDED_ROW: &str = "None of the above";

fn export(questions: &[Question]) -> Value {
    let export = |(question, number): (&Question, usize)| {
        let mut wire = wire::export(question, number);
        wire["id"] = wire::id(question, number).into();
        // Codex wants the recommended option first.
        let recommended = question.options.iter().position(|option| option.recommended);
        let recommended = recommended.filter(|_| !relies_on_order(question));
        if let Some((index, options)) = recommended.zip(wire["options"].as_array_mut()) {
            options[..=index].rotate_right(1);
        }
        wire
    };
    json!({"questions": questions.iter().zip(1..).map(export).collect::<Value>()})
}

/// Whether its words name options by their places, as "Both 1 and 2" and "All of the above" do.
fn relies_on_order(question: &Question) -> bool {
    let texts = question.options.iter().flat_map(|option| [option.label.clone(), wire::description(option)]);
    texts.chain([wire::text(question)]).any(|text| {
        let cues = Cues::of(&text);
        !mention::by_marker(&text, &question.options).is_empty()
            || mention::by_place(cues, &question.options).is_some()
            || cues.has(Cue::All)
    })
}

fn read_result(questions: &[Question], result: &Value) -> Result<Reading, String> {
    let mut answers = results::answers(result)?.clone();
    let mut notes = Vec::new();
    for (question, number) in questions.iter().zip(1..) {
        let given = answers.get_mut(wire::id(question, number)).and_then(|answer| answer.get_mut("answers"));
        notes.push(given.and_then(Value::as_array_mut).and_then(|parts| take_note(question, parts)));
    }
    let mut reading =
        results::read_all(
            questions,
            &answers,
            |question, number| &answers[wire::id(question, number)]["answers"],
        )?;
    for (answer, note) in reading.answers.iter_mut().zip(notes) {
        answer.add_custom(note.as_deref().unwrap_or(""));
    }
    Ok(reading)
}

/// Takes out the typed text, and the row that Codex adds to every question for it.
fn take_note(question: &Question, parts: &mut Vec<Value>) -> Option<String> {
    let note = parts.last()?.as_str()?.strip_prefix(NOTE)?.to_owned();
    parts.pop();
    let values = wire::values(question);
    parts.retain(|part| part != ADDED_ROW || values.iter().any(|value| value == ADDED_ROW));
    Some(note)
}

fn write_result(call: &Call, given: &[Given]) -> Result<Value, String> {
    let answers = call.questions.iter().zip(given).zip(1..);
    let answers: Map<_, _> = answers
        .map(|((question, given), number)| (wire::id(question, number), json!({"answers": given.list()})))
        .collect();
    Ok(json!({"answers": answers}))
}
