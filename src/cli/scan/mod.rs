//! `askmark scan`.

mod chart;
mod lists;
mod rows;
mod summary;

use std::io::Write;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;

use super::{Exit, input, output};
use rows::Rows;

/// Find the questions in transcripts, and how people answered them
#[derive(clap::Args)]
#[command(
    after_help = "Formats are known by their content: Claude Code, Codex, Gemini CLI, opencode, pi, Copilot CLI, \
    the ChatGPT and Claude.ai exports, OpenAI-style messages, ShareGPT, SpecStory, records of {\"id\", \"text\"}, \
    and a markdown file as one message. They may be compressed with gzip or zstd.\n\n\
    Example: askmark scan ~/.claude/projects --waiting"
)]
pub(super) struct Args {
    /// Files and folders; - is standard input
    #[arg(default_value = "-")]
    paths: Vec<PathBuf>,
    /// Print a line of JSON for each message that asks, or for each line of --waiting or --hidden
    #[arg(long)]
    json: bool,
    /// Print the summary as JSON
    #[arg(long, conflicts_with_all = ["json", "waiting", "hidden"])]
    summary_json: bool,
    /// List the questions that nobody has answered
    #[arg(long, conflicts_with = "hidden")]
    waiting: bool,
    /// List each hidden "Other" wording, with its count
    #[arg(long)]
    hidden: bool,
    /// The field that holds the message in plain records [default: text]
    #[arg(long, value_name = "NAME")]
    field: Option<String>,
    /// Exit with status 2 if any line or file could not be read
    #[arg(long)]
    strict: bool,
    /// The threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten)]
    filter: input::Filter,
}

pub(super) fn run(args: Args) -> Result<Exit> {
    let started = Instant::now();
    let mut rows = Rows::open(&args)?;
    if args.waiting {
        let mut waiting = lists::Waiting::default();
        rows.read(|row| waiting.add(row))?;
        waiting.print(args.json)?;
    } else if args.hidden {
        let mut hidden = lists::Hidden::default();
        rows.read(|row| hidden.add(&row))?;
        hidden.print(args.json)?;
    } else if args.json {
        let (mut out, mut line) = (output::data(), Vec::new());
        rows.try_read(|row| output::write_json(&mut out, &row, &mut line))?;
        out.flush()?;
    } else {
        let mut summary = summary::Summary::default();
        rows.read(|row| summary.add(&row))?;
        summary.finish(rows.totals().clone(), started.elapsed());
        if args.summary_json {
            output::print_json(&summary)?;
        } else {
            output::print_styled(&chart::draw(&summary))?;
        }
    }
    Ok(if args.strict && rows.totals().problems > 0 { Exit::BadInput } else { Exit::Done })
}
