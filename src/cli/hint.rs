//! `askmark hint`.

use super::{Exit, input, output};

/// Print the text that teaches an agent to ask within limits
#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    limits: input::LimitsArg,
}

pub(super) fn run(args: Args) -> anyhow::Result<Exit> {
    output::print_text(crate::check::hint(&args.limits.load()?).trim_end())?;
    Ok(Exit::Done)
}
