//! `askmark parse`.

use anstyle::Style;
use anyhow::Result;
use serde::Serialize;

use super::output::{self, BOLD, DIM, GOOD};
use super::{Exit, input};
use crate::parse::explain::{Verdict, explain};
use crate::text::width;
use crate::tools::{Call, Tool};
use crate::{Found, Kind, Layout, Parsed, State, Status, Words, layout, status_line, title};

/// Show the questions of one message
#[derive(clap::Args)]
#[command(after_help = "Example: askmark parse message.md --json")]
pub(super) struct Args {
    #[command(flatten)]
    message: input::Message,
    /// Print JSON: the questions, where their control goes, its shape, title and status line
    #[arg(long)]
    json: bool,
    /// Say for each candidate ask which pattern took it, or why it was left alone
    #[arg(long)]
    explain: bool,
    /// Print the questions as the input of a question tool
    #[arg(long, value_name = "FORMAT", conflicts_with = "explain")]
    to: Option<Tool>,
    /// The agent's name, for the title and the status line
    #[arg(long, value_name = "NAME", default_value = "The agent")]
    agent: String,
}

#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    parsed: &'a Parsed,
    #[serde(flatten)]
    control: Option<Control>,
    #[serde(skip_serializing_if = "Option::is_none")]
    explain: Option<Vec<Verdict<'a>>>,
}

#[derive(Serialize)]
struct Control {
    #[serde(flatten)]
    layout: Layout,
    title: String,
    status: String,
}

pub(super) fn run(args: Args) -> Result<Exit> {
    let (text, parsed) = args.message.parse()?;
    let verdicts = args.explain.then(|| explain(&text));
    if let Some(tool) = args.to {
        let call = Call::export(tool, &parsed.into_questions())?;
        call.losses.iter().for_each(|loss| super::warn(loss));
        output::print_json(&call.input)?;
    } else if args.json {
        let control = (!parsed.questions.is_empty()).then(|| control(&parsed, args.agent)).transpose()?;
        output::print_json(&Json { parsed: &parsed, control, explain: verdicts })?;
    } else {
        let mut page = Page { text: String::new(), columns: output::columns() };
        parsed.questions.iter().zip(1..).for_each(|(found, number)| page.question(found, number));
        if parsed.questions.is_empty() {
            page.text.push_str("No questions.\n");
        }
        verdicts.iter().flatten().for_each(|verdict| page.verdict(verdict));
        output::print_styled(&page.text)?;
    }
    Ok(Exit::Done)
}

fn control(parsed: &Parsed, agent: String) -> Result<Control> {
    let (questions, words) = (parsed.clone().into_questions(), Words::default());
    let title = title(&questions, &agent, &words);
    let status = Status {
        agent,
        person: String::new(),
        onlooker: false,
        pages: false,
        state: State::Waiting { seconds_left: None },
    };
    Ok(Control {
        layout: layout(&questions, false),
        title,
        status: status_line(&questions, &status, &words)?,
    })
}

struct Page {
    text: String,
    columns: usize,
}

impl Page {
    fn question(&mut self, Found { question, pattern, .. }: &Found, number: usize) {
        let indent = " ".repeat(format!("{number}. ").len());
        self.text.push_str(if number > 1 { "\n" } else { "" });
        self.item(&format!("{number}. "), BOLD, &question.plain_prompt());
        let kind = match question.kind {
            Kind::Choice if question.multi => "pick any",
            Kind::Choice => "pick one",
            Kind::YesNo => "yes or no",
            Kind::Open => "open question",
        };
        self.item(&indent, DIM, &format!("{kind} · pattern: {}", pattern.name()));
        for option in &question.options {
            let key = format!("{indent}{}  ", option.key);
            let (style, mark) =
                if option.recommended { (GOOD, " (recommended)") } else { (Style::new(), "") };
            self.item(&key, style, &(option.plain_label() + mark));
            option
                .plain_description()
                .iter()
                .for_each(|description| self.item(&" ".repeat(width(&key)), DIM, description));
        }
        if let Some(key) = &question.custom_key {
            let hidden: Vec<_> =
                question.hidden.iter().map(|option| format!("\"{}\"", option.plain_label())).collect();
            let replaced = if hidden.is_empty() {
                String::new()
            } else {
                format!(", in place of {}", hidden.join(" and "))
            };
            self.item(&format!("{indent}{key}  "), DIM, &format!("Custom answer{replaced}"));
        }
    }

    fn verdict(&mut self, verdict: &Verdict) {
        self.text.push('\n');
        self.item(
            &format!("line {}: ", verdict.line),
            Style::new(),
            &verdict.text.replace(['\r', '\n'], " "),
        );
        match verdict.pattern {
            Some(pattern) => self.item("  ", GOOD, &format!("taken by {}", pattern.name())),
            None => self.item("  ", DIM, &format!("left alone: {}", verdict.reason.unwrap_or(""))),
        }
    }

    fn item(&mut self, lead: &str, style: Style, text: &str) {
        self.text
            .extend(output::styled_rows(lead, style, text, self.columns).into_iter().map(|row| row + "\n"));
    }
}
