//! `askmark answer`: a terminal front end that only draws the draft.

mod screen;
mod session;
mod spelling;
mod terminal;

use anyhow::{Context, Result, ensure};

use super::{Exit, input, output};
use crate::{ReplyOptions, format_reply};
use session::{Outcome, Session};
use terminal::Terminal;

/// Ask a message's questions in the terminal, and print the reply
#[derive(clap::Args)]
#[command(after_help = "Only the reply goes to standard output, and keys come from the terminal.\n\n\
    Example: agent | askmark answer | agent")]
pub(super) struct Args {
    #[command(flatten)]
    message: input::Message,
    /// Open by saying that the person answered a rewrite which the agent never saw
    #[arg(long)]
    paraphrased: bool,
}

pub(super) fn run(args: Args) -> Result<Exit> {
    let (text, parsed) = args.message.parse()?;
    let control = parsed.control.clone().unwrap_or_default();
    let questions = parsed.into_questions();
    ensure!(!questions.is_empty(), "the message asks no question, so there is nothing to answer");
    let mut terminal = Terminal::open()
        .context("there is no terminal to ask in; use `askmark reply --typed` or `--answers` instead")?;
    let mut session = Session::new(&questions)?;
    let mut screen = screen::Screen::new(&text, control);
    let answers = loop {
        let (columns, rows) = terminal.size()?;
        terminal.draw(&screen.lines(&mut session, columns, rows))?;
        let Some(event) = terminal.event()? else { return Ok(Exit::Interrupted) };
        match session.handle(event)? {
            Outcome::Continue => {}
            Outcome::Interrupted => return Ok(Exit::Interrupted),
            Outcome::Sent(answers) => break answers,
        }
    };
    drop(terminal);
    let options = ReplyOptions { paraphrased: args.paraphrased, ..ReplyOptions::default() };
    output::print_text(&format_reply(&questions, &answers, &options)?)?;
    Ok(Exit::Done)
}
