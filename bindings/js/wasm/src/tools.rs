//! The question-tool conversions and the format hint.

use std::str::Lines;

use askmark::check::{Limits, hint};
use askmark::tools::{Call, Tool};
use askmark::{Answer, Question};
use serde_json::to_writer;

use crate::Outcome;
use crate::request::argument;

pub fn respond(name: &str, arguments: &mut Lines, output: &mut Vec<u8>) -> Outcome {
    Ok(match name {
        "hint" => to_writer(output, &hint(&Limits::from_json(&argument(arguments, "limits")?)?)),
        "import_call" => {
            let (input, tool) = (argument(arguments, "input")?, argument::<Option<Tool>>(arguments, "tool")?);
            let tool = tool.or_else(|| Tool::of(&input)).ok_or("the input is no question tool's")?;
            to_writer(output, &Call::import(tool, input)?)
        }
        "export_call" => {
            let questions: Vec<Question> = argument(arguments, "questions")?;
            to_writer(output, &Call::export(argument(arguments, "tool")?, &questions)?)
        }
        "read_result" => to_writer(
            output,
            &Call::read_result(&argument(arguments, "call")?, &argument(arguments, "result")?)?,
        ),
        "write_result" => {
            let call: Call = argument(arguments, "call")?;
            to_writer(output, &call.write_result(&argument::<Vec<Answer>>(arguments, "answers")?)?)
        }
        _ => return Err(format!("there is no function `{name}`").into()),
    }?)
}
