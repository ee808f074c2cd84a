//! The command line. It lives in the library so that the Python wheel can install it too.

mod answer;
mod check;
mod hint;
mod input;
mod output;
mod parse;
mod reply;
mod scan;

use std::ffi::OsString;
use std::io::{self, Write};

use clap::{Parser, Subcommand};

use crate::text::safe_line;

/// Runs the command with `args`, the program's name first, and returns its exit status.
pub fn run(args: impl IntoIterator<Item = OsString>) -> u8 {
    let command = match Cli::try_parse_from(args) {
        Ok(cli) => cli.command,
        Err(usage) => {
            let _ = usage.print();
            return if usage.use_stderr() { Exit::BadInput } else { Exit::Done } as u8;
        }
    };
    let outcome = match command {
        Command::Parse(args) => parse::run(args),
        Command::Reply(args) => reply::run(args),
        Command::Answer(args) => answer::run(args),
        Command::Scan(args) => scan::run(args),
        Command::Check(args) => check::run(args),
        Command::Hint(args) => hint::run(args),
    };
    outcome.unwrap_or_else(report) as u8
}

/// Finds the questions in an AI agent's markdown, and writes the answers back
#[derive(Parser)]
#[command(
    name = "askmark",
    version,
    after_help = "Exit status: 0 done, 1 findings from check, 2 bad input or usage."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Parse(parse::Args),
    Reply(reply::Args),
    Answer(answer::Args),
    Scan(scan::Args),
    Check(check::Args),
    Hint(hint::Args),
}

#[derive(Clone, Copy)]
enum Exit {
    Done = 0,
    Findings = 1,
    BadInput = 2,
    Interrupted = 130,
}

fn report(error: anyhow::Error) -> Exit {
    if output::is_closed_pipe(&error) {
        return Exit::Done;
    }
    warn(&format!("{error:#}"));
    Exit::BadInput
}

fn warn(message: &str) {
    // One write, so that the lines of several processes do not mix.
    let _ = io::stderr().write_all(format!("askmark: {}\n", safe_line(message)).as_bytes());
}
