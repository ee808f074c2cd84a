//! Reading one message from a file or standard input.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};

use crate::check::Limits;
use crate::parse::MAX_MESSAGE_BYTES;
use crate::{ParseOptions, Parsed, check_size, parse_with};

/// The arguments of a command that takes one message.
#[derive(clap::Args)]
pub(super) struct Message {
    /// The message, as markdown; - is standard input
    #[arg(default_value = "-")]
    pub file: PathBuf,
    #[command(flatten)]
    pub filter: Filter,
}

/// The switch for the "Other" filter.
#[derive(clap::Args)]
pub(super) struct Filter {
    /// Keep throwaway "Other" options (AMC_DISABLE_QW_OTHER_FILTER=1 does the same)
    #[arg(long)]
    keep_other: bool,
}

/// The choice of limits.
#[derive(clap::Args)]
pub(super) struct LimitsArg {
    /// chat, abcd, or a limits file in TOML (or JSON, if its name ends in .json)
    #[arg(long, value_name = "chat|abcd|PATH", default_value = "chat")]
    limits: String,
}

impl LimitsArg {
    pub fn load(&self) -> Result<Limits> {
        let name = self.limits.as_str();
        let text = || read_text(Path::new(name)).context("--limits takes chat, abcd or a file");
        let fields = match name {
            "chat" | "abcd" => name.into(),
            _ if name.to_lowercase().ends_with(".json") => {
                serde_json::from_str(&text()?).with_context(|| format!("{name} is not valid JSON"))?
            }
            _ => {
                let text = text()?;
                let line = |error: &toml::de::Error| {
                    text[..error.span().map_or(0, |span| span.start)].matches('\n').count() + 1
                };
                toml::from_str(&text).map_err(|error| {
                    anyhow!("{name} is not valid TOML: line {}: {}", line(&error), error.message())
                })?
            }
        };
        Limits::from_json(&fields).with_context(|| name.to_owned())
    }
}

impl Message {
    /// The message's text and its questions.
    pub fn parse(&self) -> Result<(Cow<'static, str>, Parsed)> {
        let text = read_text(&self.file)?;
        let parsed = parse_with(&text, self.filter.options());
        Ok((text, parsed))
    }
}

impl Filter {
    pub fn options(&self) -> ParseOptions {
        let disabled = std::env::var_os("AMC_DISABLE_QW_OTHER_FILTER").is_some_and(|value| value == "1");
        ParseOptions { keep_other: self.keep_other || disabled }
    }
}

/// The text of a file in UTF-8, or in UTF-16 with a byte order mark.
pub(super) fn read_text(path: &Path) -> Result<Cow<'static, str>> {
    let is_stdin = path == Path::new("-");
    let name = if is_stdin { "standard input".into() } else { path.to_string_lossy() };
    let cannot_read = || format!("cannot read {name}");
    let source: Box<dyn Read> =
        if is_stdin { Box::new(io::stdin()) } else { Box::new(File::open(path).with_context(cannot_read)?) };
    let size = path.metadata().map_or(0, |file| file.len()).min(MAX_MESSAGE_BYTES as u64);
    let mut bytes = Vec::with_capacity(size as usize + 1);
    source.take(MAX_MESSAGE_BYTES as u64 + 1).read_to_end(&mut bytes).with_context(cannot_read)?;
    check_size(&bytes).with_context(cannot_read)?;
    // A command needs its text until it ends. Borrowing it for that long saves a copy.
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes.leak());
    ensure!(
        !malformed && !text.contains('\0'),
        "{name} is not text: save it as UTF-8, or as UTF-16 with a byte order mark"
    );
    Ok(text)
}
