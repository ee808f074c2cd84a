//! `askmark check`.

use std::path::PathBuf;

use anyhow::Result;

use super::{Exit, input, output};
use crate::check::{Finding, Severity, check_input};

/// Hold a question to limits, and list everything that breaks them
#[derive(clap::Args)]
#[command(after_help = "Exit status 1 means errors. Warnings alone exit 0.\n\n\
    As a pre-tool hook: askmark check >&2 || exit 2")]
pub(super) struct Args {
    /// A markdown message, a question tool's input, a hook's payload or abcd's form; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    #[command(flatten)]
    limits: input::LimitsArg,
    /// Print the findings as a JSON list
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> Result<Exit> {
    let limits = args.limits.load()?;
    let findings = check_input(&input::read_text(&args.file)?, &limits)?;
    let has_errors = findings.iter().any(|finding| finding.severity == Severity::Error);
    match print(&findings, args.json) {
        // A reader that stops early must not turn errors into a pass.
        Err(error) if !output::is_closed_pipe(&error) => Err(error),
        _ => Ok(if has_errors { Exit::Findings } else { Exit::Done }),
    }
}

fn print(findings: &[Finding], as_json: bool) -> Result<()> {
    match findings {
        _ if as_json => output::print_json(&findings),
        [] => Ok(()),
        _ => output::print_text(&findings.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")),
    }
}
