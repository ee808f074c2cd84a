//! `askmark reply`.

use anyhow::{Context, Result, bail, ensure};

use super::{Exit, input, output};
use crate::{Answer, Question, Reading, ReplyOptions, Saw, format_reply, read_answers};

/// Write the answers to a message's questions as a numbered reply
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  askmark reply message.md --typed '1A 2C'\n  \
    askmark reply message.md --answers '[{\"picks\":[\"A\"],\"custom\":\"keep the logs\"},null]'")]
#[command(group(clap::ArgGroup::new("given").required(true)))]
pub(super) struct Args {
    #[command(flatten)]
    message: input::Message,
    /// A JSON list with an entry a question: {"picks": [keys], "custom": text}, or null to skip it
    #[arg(long, value_name = "JSON", group = "given")]
    answers: Option<String>,
    /// What the person typed, such as "1A 2C" or "B, but keep the logs"
    #[arg(long, value_name = "TEXT", group = "given", allow_hyphen_values = true)]
    typed: Option<String>,
    /// The person saw the keys that `askmark parse` shows, and not the agent's own markers
    #[arg(long, requires = "typed")]
    keys: bool,
    /// Open by saying that the person answered a rewrite which the agent never saw
    #[arg(long)]
    paraphrased: bool,
}

pub(super) fn run(args: Args) -> Result<Exit> {
    let questions = args.message.parse()?.1.into_questions();
    ensure!(!questions.is_empty(), "the message asks no question, so there is nothing to answer");
    let Reading { answers, unassigned, .. } = match &args.typed {
        Some(text) => typed(&questions, text, if args.keys { Saw::Keys } else { Saw::Markers })?,
        None => Reading { answers: given(args.answers.as_deref().unwrap_or(""))?, ..Reading::default() },
    };
    let options = ReplyOptions { paraphrased: args.paraphrased, paragraph: None, unassigned };
    output::print_text(&format_reply(&questions, &answers, &options)?)?;
    Ok(Exit::Done)
}

fn given(json: &str) -> Result<Vec<Answer>> {
    serde_json::from_str(json).context(r#"--answers must look like [{"picks":["A"],"custom":"text"},null]"#)
}

fn typed(questions: &[Question], text: &str, saw: Saw) -> Result<Reading> {
    let reading = read_answers(questions, text, saw);
    if let Some(index) = reading.needs_text.first() {
        bail!(
            "question {} is answered with \"Other\" alone: type the answer after its letter and a colon",
            questions[*index].number.map_or(index + 1, |own| own as usize)
        );
    }
    Ok(reading)
}
