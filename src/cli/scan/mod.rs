//! `askmark scan`.

mod chart;
mod lists;
mod summary;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::{Exit, input, output, warn};
use crate::transcript::{Row, ScanOptions, Totals, scan, total_size};

/// Problems past this many are counted and not listed.
const PROBLEMS_LISTED: usize = 20;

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
    let totals = if args.waiting {
        let mut waiting = lists::Waiting::default();
        let totals = args.for_each_row(|row| {
            waiting.add(row);
            Ok(())
        })?;
        waiting.print(args.json).map(|()| totals)?
    } else if args.hidden {
        let mut hidden = lists::Hidden::default();
        let totals = args.for_each_row(|row| {
            hidden.add(&row);
            Ok(())
        })?;
        hidden.print(args.json).map(|()| totals)?
    } else if args.json {
        let (mut out, mut line) = (output::data(), Vec::new());
        let totals = args.for_each_row(|row| output::write_json(&mut out, &row, &mut line))?;
        out.flush().map(|()| totals)?
    } else {
        let mut summary = summary::Summary::default();
        let totals = args.for_each_row(|row| {
            summary.add(&row);
            Ok(())
        })?;
        summary.finish(totals.clone(), started.elapsed());
        if args.summary_json {
            output::print_json(&summary)
        } else {
            output::print_styled(&chart::draw(&summary))
        }
        .map(|()| totals)?
    };
    Ok(if args.strict && totals.problems > 0 { Exit::BadInput } else { Exit::Done })
}

impl Args {
    fn for_each_row(&self, mut take: impl FnMut(Row) -> Result<()>) -> Result<Totals> {
        let bar = self.progress_bar();
        let advance = bar.clone().map(|bar| Arc::new(move |bytes: usize| bar.inc(bytes as u64)) as _);
        let threads = self.threads.map_or(0, usize::from);
        let mut rows = scan(
            &self.paths,
            ScanOptions {
                parse: self.filter.options(),
                field: self.field.clone(),
                threads,
                progress: advance,
            },
        )?;
        let mut listed = 0..PROBLEMS_LISTED;
        for row in &mut rows {
            match (row, &bar) {
                (Ok(row), _) => take(row)?,
                (Err(_), _) if listed.next().is_none() => {}
                (Err(problem), Some(bar)) => bar.suspend(|| warn(&problem.to_string())),
                (Err(problem), None) => warn(&problem.to_string()),
            }
        }
        bar.iter().for_each(ProgressBar::finish_and_clear);
        let totals = rows.totals();
        if totals.problems > PROBLEMS_LISTED {
            warn(&format!("and {} more lines or files could not be read", totals.problems - PROBLEMS_LISTED));
        }
        ensure!(totals.files > 0 || totals.problems == 0, "no transcript could be read");
        Ok(totals.clone())
    }

    /// None where it would run into rows on the same terminal.
    fn progress_bar(&self) -> Option<ProgressBar> {
        let streams_to_terminal = self.json && io::stdout().is_terminal();
        let size = (io::stderr().is_terminal() && !streams_to_terminal).then(|| total_size(&self.paths))?;
        let template = if size == 0 {
            "{spinner} {bytes} · {bytes_per_sec}"
        } else {
            "{wide_bar} {bytes}/{total_bytes} · {eta}"
        };
        Some(
            ProgressBar::new(size)
                .with_style(ProgressStyle::with_template(template).ok()?)
                .with_finish(ProgressFinish::AndClear),
        )
    }
}
