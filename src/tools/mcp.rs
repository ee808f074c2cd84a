//! MCP elicitation: a flat form, with a field for each question and one more for its custom text.

use std::collections::HashSet;

use serde_json::{Map, Value, json};

use super::results::{self, Given};
use super::{Call, Capacity, Format, wire};
use crate::text::QUESTION_MARKS;
use crate::{Kind, Question, QuestionOption, Reading};

pub(super) const FORMAT: Format = Format {
    capacity: Capacity {
        name: "MCP elicitation",
        questions: usize::MAX,
        options: (1, usize::MAX),
        open: true,
        multi: true,
        previews: false,
        keyed_by_text: false,
    },
    import,
    export,
    read_result,
    write_result,
};

/// Ends the name of the field that holds a choice's custom text.
const CUSTOM: &str = "_custom";

/// The parameters of a whole request, or of parameters given alone.
pub(super) fn params(input: &Value) -> &Value {
    input.get("params").unwrap_or(input)
}

fn import(input: &Value) -> Result<Vec<Question>, String> {
    let schema = &params(input)["requestedSchema"];
    let fields = schema["properties"].as_object().ok_or("it has no `requestedSchema.properties`")?;
    let required: HashSet<_> = required(schema).collect();
    let read = |(name, field): (&String, &Value)| {
        question(name, field).map_err(|cause| format!("the field {name:.40?} {cause}"))
    };
    let mut questions = fields
        .iter()
        .filter(|(name, _)| !is_custom(schema, &required, name))
        .map(read)
        .collect::<Result<Vec<_>, _>>()?;
    let message = params(input)["message"].as_str().filter(|message| !message.is_empty());
    if let Some((first, message)) =
        questions.first_mut().zip(message).filter(|(first, message)| first.prompt != *message)
    {
        first.details = Some(
            first
                .details
                .take()
                .map_or_else(|| message.to_owned(), |details| format!("{message}\n\n{details}")),
        );
    }
    Ok(questions)
}

/// Whether a field only holds another's custom text. One that asks something of its own is a question.
fn is_custom(schema: &Value, required: &HashSet<&str>, name: &str) -> bool {
    let Some(owner) = name.strip_suffix(CUSTOM) else { return false };
    let kind = |name| question(name, &schema["properties"][name]).map(|question| question.kind);
    let field = &schema["properties"][name];
    kind(owner).is_ok_and(|kind| kind != Kind::Open)
        && kind(name) == Ok(Kind::Open)
        && field["type"] == "string"
        && !field["title"].as_str().is_some_and(|title| title.ends_with(QUESTION_MARKS))
        && !required.contains(name)
}

fn required(schema: &Value) -> impl Iterator<Item = &str> {
    schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str)
}

fn question(name: &str, field: &Value) -> Result<Question, &'static str> {
    let text = |key: &str| field[key].as_str().map(str::to_owned);
    let (prompt, details) = match text("title") {
        Some(title) => (title, text("description")),
        None => (text("description").unwrap_or_else(|| name.to_owned()), None),
    };
    let multi = field["type"] == "array";
    let options = options(if multi { &field["items"] } else { field }, &field["default"])?;
    let question = match field["type"].as_str() {
        Some("string" | "array") if !options.is_empty() => {
            Question { multi, ..Question::choice(prompt, options) }
        }
        Some("string" | "number" | "integer") => Question::open(prompt),
        Some("boolean") => {
            let mut question = Question::yes_no(prompt);
            if let Some(yes) = field["default"].as_bool() {
                question.options[usize::from(!yes)].recommended = true;
            }
            question
        }
        _ => return Err("is not a string, a number, a boolean or a list of options"),
    };
    Ok(Question { id: Some(name.to_owned()), details, ..question })
}

fn options(schema: &Value, default: &Value) -> Result<Vec<QuestionOption>, &'static str> {
    let list = |key: &str| schema[key].as_array().into_iter().flatten();
    let titled = list("oneOf").chain(list("anyOf")).map(|option| (&option["const"], &option["title"]));
    let plain = list("enum").enumerate().map(|(index, value)| (value, &schema["enumNames"][index]));
    let option = |(value, title): (&Value, &Value)| {
        let is_default =
            default == value || default.as_array().is_some_and(|defaults| defaults.contains(value));
        let value = value.as_str().ok_or("has an option that is not a string")?;
        let option = wire::import_option(title.as_str().unwrap_or(value).to_owned());
        Ok(QuestionOption {
            value: Some(value.to_owned()),
            recommended: option.recommended || is_default,
            ..option
        })
    };
    titled.chain(plain).map(option).collect()
}

/// A recommendation is in the title and is no `default`, since a form sends its defaults unasked.
fn export(questions: &[Question]) -> Value {
    let mut fields = Map::new();
    for (question, number) in questions.iter().zip(1..) {
        let titles = wire::labels(question).into_iter().zip(question.options.iter().map(wire::description));
        let titles = titles
            .map(|(label, more)| if label.contains(&more) { label } else { format!("{label} — {more}") });
        let options: Value = wire::values(question)
            .into_iter()
            .zip(titles)
            .map(|(value, title)| json!({"const": value, "title": title}))
            .collect();
        let mut field = match question.kind {
            Kind::Choice if question.multi => json!({"type": "array", "items": {"anyOf": options}}),
            Kind::Choice => json!({"type": "string", "oneOf": options}),
            Kind::YesNo => json!({"type": "boolean"}),
            Kind::Open => json!({"type": "string"}),
        };
        field["title"] = question.prompt.as_str().into();
        if let Some(details) = &question.details {
            field["description"] = details.as_str().into();
        }
        let id = wire::id(question, number);
        fields.insert(id.clone(), field);
        if question.kind != Kind::Open {
            fields.insert(id + CUSTOM, json!({"type": "string", "title": "Custom answer"}));
        }
    }
    let message =
        if let [only] = questions { only.prompt.as_str() } else { "Please answer these questions." };
    json!({"mode": "form", "message": message, "requestedSchema": {"type": "object", "properties": fields}})
}

fn read_result(questions: &[Question], result: &Value) -> Result<Reading, String> {
    match result["action"].as_str() {
        Some("accept") => {}
        Some("decline" | "cancel") => return Ok(Reading::blank(questions)),
        _ => return Err("its `action` is not accept, decline or cancel".to_owned()),
    }
    let (content, no_and_yes) = (&result["content"], [json!("No"), json!("Yes")]);
    let mut reading = results::read(questions, |question, number| {
        let value = &content[wire::id(question, number)];
        value.as_bool().map_or(value, |yes| &no_and_yes[usize::from(yes)])
    });
    let ids: HashSet<_> =
        questions.iter().zip(1..).map(|(question, number)| wire::id(question, number)).collect();
    let is_known =
        |name: &str| ids.contains(name) || name.strip_suffix(CUSTOM).is_some_and(|id| ids.contains(id));
    if let Some((name, _)) =
        content.as_object().into_iter().flatten().find(|(name, value)| !value.is_null() && !is_known(name))
    {
        return Err(format!("its `content` has {name:.40?}, which is no field of the form"));
    }
    for ((question, answer), number) in questions.iter().zip(&mut reading.answers).zip(1..) {
        let field = Some(wire::id(question, number) + CUSTOM).filter(|field| !ids.contains(field));
        answer.add_custom(field.and_then(|field| content[field].as_str()).unwrap_or(""));
    }
    Ok(reading)
}

fn write_result(call: &Call, given: &[Given]) -> Result<Value, String> {
    let schema = &params(&call.input)["requestedSchema"];
    let required_names = required(schema).collect();
    let mut content = Map::new();
    for ((question, given), number) in call.questions.iter().zip(given).zip(1..) {
        let id = wire::id(question, number);
        let field = &schema["properties"][&id];
        let value = value(field, question, given).map_err(|cause| format!("question {number} {cause}"))?;
        if let Some(bound) = value.as_ref().and_then(|value| broken_bound(field, value)) {
            return Err(format!("question {number} has a {bound} of {}", field[bound]));
        }
        content.extend(value.map(|value| (id.clone(), value)));
        match given
            .custom
            .as_deref()
            .filter(|_| question.kind != Kind::Open)
            .map(|custom| (id + CUSTOM, custom))
        {
            Some((id, custom)) if is_custom(schema, &required_names, &id) => {
                content.insert(id, custom.into());
            }
            Some(_) => return Err(format!("question {number} has no field for custom text")),
            None => {}
        }
    }
    match required(schema).find(|&name| !content.contains_key(name)) {
        _ if content.is_empty() => Ok(json!({"action": "decline"})),
        Some(name) => Err(format!("the field {name:.40?} is required")),
        None => Ok(json!({"action": "accept", "content": content})),
    }
}

fn value(field: &Value, question: &Question, given: &Given) -> Result<Option<Value>, &'static str> {
    let typed = given.custom.as_deref().filter(|_| question.kind == Kind::Open);
    let number = |text: &str, is_valid: fn(&Value) -> bool| serde_json::from_str(text).ok().filter(is_valid);
    Ok(match (field["type"].as_str(), typed, &given.picks[..]) {
        (Some("integer"), Some(text), _) => Some(number(text, Value::is_i64).ok_or("takes a whole number")?),
        (Some("number"), Some(text), _) => Some(number(text, Value::is_number).ok_or("takes a number")?),
        (_, Some(text), _) => Some(text.into()),
        (_, None, []) => None,
        (Some("array"), None, picks) => Some(picks.into()),
        (Some("boolean"), None, [pick]) => Some((pick == "Yes").into()),
        (_, None, [pick]) => Some(pick.as_str().into()),
        (_, None, _) => return Err("takes one pick"),
    })
}

/// The name of the field's bound that `value` lies outside.
fn broken_bound(field: &Value, value: &Value) -> Option<&'static str> {
    let (size, least, most) = match value {
        Value::String(text) => (text.chars().count() as f64, "minLength", "maxLength"),
        Value::Array(picks) => (picks.len() as f64, "minItems", "maxItems"),
        number => (number.as_f64()?, "minimum", "maximum"),
    };
    let is_under = field[least].as_f64().is_some_and(|least| size < least);
    let is_over = field[most].as_f64().is_some_and(|most| size > most);
    is_under.then_some(least).or(is_over.then_some(most))
}
