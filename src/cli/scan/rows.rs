//! A scan's rows, with its progress and its problems on standard error.

use std::io::{self, IsTerminal};
use std::sync::Arc;

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::Args;
use crate::cli::warn;
use crate::transcript::{Row, Scan, ScanOptions, Totals, scan, total_size};

/// Problems past this many are counted and not listed.
const PROBLEMS_LISTED: usize = 20;

pub(super) struct Rows {
    scan: Scan,
    bar: Option<ProgressBar>,
}

impl Rows {
    pub fn open(args: &Args) -> Result<Self> {
        let bar = progress_bar(args);
        let options = ScanOptions {
            parse: args.filter.options(),
            field: args.field.clone(),
            threads: args.threads.map_or(0, usize::from),
            progress: bar.clone().map(|bar| Arc::new(move |bytes: usize| bar.inc(bytes as u64)) as _),
        };
        Ok(Self { scan: scan(&args.paths, options)?, bar })
    }

    pub fn totals(&self) -> &Totals {
        self.scan.totals()
    }

    pub fn read(&mut self, mut take: impl FnMut(Row)) -> Result<()> {
        self.try_read(|row| {
            take(row);
            Ok(())
        })
    }

    pub fn try_read(&mut self, mut take: impl FnMut(Row) -> Result<()>) -> Result<()> {
        let mut listed = 0..PROBLEMS_LISTED;
        for row in &mut self.scan {
            match (row, &self.bar) {
                (Ok(row), _) => take(row)?,
                (Err(_), _) if listed.next().is_none() => {}
                (Err(problem), Some(bar)) => bar.suspend(|| warn(&problem.to_string())),
                (Err(problem), None) => warn(&problem.to_string()),
            }
        }
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
        }
        let totals = self.totals();
        if totals.problems > PROBLEMS_LISTED {
            warn(&format!("and {} more lines or files could not be read", totals.problems - PROBLEMS_LISTED));
        }
        ensure!(totals.files > 0 || totals.problems == 0, "no transcript could be read");
        Ok(())
    }
}

/// None where it would run into rows on the same terminal.
fn progress_bar(args: &Args) -> Option<ProgressBar> {
    let streams_to_terminal = args.json && io::stdout().is_terminal();
    let size = (io::stderr().is_terminal() && !streams_to_terminal).then(|| total_size(&args.paths))?;
    let template = if size == 0 {
        "{spinner} {bytes} · {bytes_per_sec}"
    } else {
        "{wide_bar} {bytes}/{total_bytes} · {eta}"
    };
    let style = ProgressStyle::with_template(template).ok()?;
    Some(ProgressBar::new(size).with_style(style).with_finish(ProgressFinish::AndClear))
}
