//! Answering and replying.

use std::str::Lines;

use askmark::{Answer, Draft, Question, QuestionOption};
use serde_json::to_writer;

use crate::Outcome;
use crate::request::argument;

pub fn respond(name: &str, arguments: &mut Lines, output: &mut Vec<u8>) -> Outcome {
    macro_rules! next {
        ($name:literal) => {
            argument(arguments, $name)?
        };
    }
    Ok(match name {
        "spans" => to_writer(output, &askmark::spans(&argument::<String>(arguments, "text")?)),
        "plain_text" => to_writer(output, &askmark::plain_text(&argument::<String>(arguments, "text")?)),
        "button_label" => to_writer(output, &QuestionOption::button_label(&next!("option"))),
        "liveness" => to_writer(output, &askmark::liveness(&argument::<Vec<_>>(arguments, "turns")?)),
        "live_question" => {
            to_writer(output, &askmark::live_question(&argument::<Vec<_>>(arguments, "turns")?))
        }
        _ => {
            let questions: Vec<Question> = next!("questions");
            match name {
                "format_reply" => {
                    let answers: Vec<Answer> = next!("answers");
                    to_writer(output, &askmark::format_reply(&questions, &answers, &next!("options"))?)
                }
                "read_answers" => {
                    let text: String = next!("text");
                    to_writer(output, &askmark::read_answers(&questions, &text, next!("saw")))
                }
                "new_draft" => to_writer(output, &Draft::new(&questions, next!("settings"))),
                "view_draft" => {
                    to_writer(output, &Draft::view(&next!("draft"), &questions, &next!("words"))?)
                }
                "apply_action" => {
                    let mut draft: Draft = next!("draft");
                    let sent = draft.apply(&questions, next!("action"))?;
                    to_writer(output, &(draft, sent))
                }
                "layout" => to_writer(output, &askmark::layout(&questions, next!("pages"))),
                "title" => {
                    let agent: String = next!("agent");
                    to_writer(output, &askmark::title(&questions, &agent, &next!("words")))
                }
                "status_line" => {
                    to_writer(output, &askmark::status_line(&questions, &next!("status"), &next!("words"))?)
                }
                _ => return Err(format!("there is no function `{name}`").into()),
            }
        }
    }?)
}
