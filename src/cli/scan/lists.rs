//! The lists of `--waiting` and `--hidden`.

use std::collections::{HashMap, HashSet};
use std::io::Write;

use anyhow::Result;
use serde_json::json;

use crate::Liveness;
use crate::cli::output;
use crate::text::safe_line;
use crate::transcript::Row;

/// The rows that wait. They are held to the end, since a later copy of one may hold its answer.
#[derive(Default)]
pub(super) struct Waiting {
    rows: Vec<Row>,
    settled: HashSet<u64>,
}

/// How often each wording was hidden.
#[derive(Default)]
pub(super) struct Hidden(HashMap<String, usize>);

impl Waiting {
    pub fn add(&mut self, row: Row) {
        match (row.state == Liveness::Waiting, row.duplicate) {
            (true, false) => self.rows.push(row),
            (false, true) => self.settled.extend(row.key),
            _ => {}
        }
    }

    pub fn print(self, as_json: bool) -> Result<()> {
        let (mut out, mut line) = (output::data(), Vec::new());
        for row in self.rows.iter().filter(|row| row.key.is_none_or(|key| !self.settled.contains(&key))) {
            if as_json {
                output::write_json(&mut out, row, &mut line)?;
                continue;
            }
            let when = row
                .time
                .clone()
                .unwrap_or_else(|| row.id.as_str().map_or_else(|| row.id.to_string(), str::to_owned));
            writeln!(out, "{}", safe_line(&format!("{} ({when})", row.file)))?;
            for asked in &row.questions {
                writeln!(out, "  {}", safe_line(&asked.question.plain_prompt()))?;
            }
        }
        Ok(out.flush()?)
    }
}

impl Hidden {
    pub fn add(&mut self, row: &Row) {
        for option in row.questions.iter().filter(|_| !row.duplicate).flat_map(|asked| &asked.question.hidden)
        {
            let wording = [Some(option.plain_label()), option.plain_description()]
                .into_iter()
                .flatten()
                .collect::<Vec<_>>()
                .join(" — ");
            *self.0.entry(wording).or_default() += 1;
        }
    }

    pub fn print(self, as_json: bool) -> Result<()> {
        let mut counts: Vec<_> = self.0.into_iter().collect();
        counts.sort_by(|a, b| b.1.cmp(&a.1).then_with(|| a.0.cmp(&b.0)));
        let (mut out, mut line) = (output::data(), Vec::new());
        for (wording, count) in counts {
            if as_json {
                output::write_json(&mut out, &json!({"wording": wording, "count": count}), &mut line)?;
            } else {
                writeln!(out, "{count:7}  {}", safe_line(&wording))?;
            }
        }
        Ok(out.flush()?)
    }
}
