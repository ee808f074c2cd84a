//! The summary as one screen of small bar charts.

use std::collections::BTreeMap;

use indicatif::{DecimalBytes, HumanCount};
use serde::Serialize;

use super::summary::Summary;
use crate::cli::output::{BOLD, DIM, KEY, WARNING};

const BAR_COLUMNS: usize = 24;

pub(super) fn draw(summary: &Summary) -> String {
    let totals = &summary.totals;
    let (messages, count) = (totals.agent_texts + totals.tool_calls, |count: usize| HumanCount(count as u64));
    let mut lines = vec![
        format!(
            "{BOLD}{}{BOLD:#} agent messages and {} typed by people, in {} {}",
            count(messages),
            count(totals.typed),
            count(totals.files),
            if totals.files == 1 { "file" } else { "files" },
        ),
        format!(
            "{DIM}{} in {:.2} s, {:.0} MB/s{DIM:#}",
            DecimalBytes(totals.bytes),
            summary.seconds,
            summary.megabytes_per_second
        ),
    ];
    if totals.duplicates > 0 {
        lines[1] += &format!("{DIM}; {} repeated messages are counted once{DIM:#}", count(totals.duplicates));
    }
    if totals.problems > 0 {
        lines.push(format!(
            "{WARNING}Lines or files that could not be read: {}{WARNING:#}",
            count(totals.problems)
        ));
    }
    lines.extend([String::new(), bar("Messages", "that ask", summary.asking, messages)]);
    lines.extend(chart("Kinds", &summary.kinds).chain(chart("Patterns", &summary.patterns)));
    lines.extend(chart("Shapes", &summary.shapes).chain(chart("States", &summary.states)));
    let shares = [
        ("typed instead of picking", &summary.typed_instead),
        ("took the recommendation", &summary.recommendation_taken),
    ];
    lines.extend(
        shares
            .into_iter()
            .filter(|(_, share)| share.of > 0)
            .zip(["Choices", ""])
            .map(|((name, share), title)| bar(title, name, share.count, share.of)),
    );
    lines.join("\n") + "\n"
}

/// A bar for each count, the largest first, under the names that JSON has for them.
fn chart<K: Serialize>(title: &str, counts: &BTreeMap<K, usize>) -> impl Iterator<Item = String> {
    let total = counts.values().sum();
    let mut counts: Vec<_> = counts.iter().filter(|(_, count)| **count > 0).collect();
    counts.sort_by_key(|(_, count)| std::cmp::Reverse(**count));
    counts.into_iter().enumerate().map(move |(index, (name, &count))| {
        let name = serde_json::to_value(name).unwrap_or_default();
        bar(if index == 0 { title } else { "" }, name.as_str().unwrap_or(""), count, total)
    })
}

fn bar(title: &str, name: &str, count: usize, total: usize) -> String {
    let share = count as f64 / total.max(1) as f64;
    let filled = ((share * BAR_COLUMNS as f64).round() as usize).clamp(count.min(1), BAR_COLUMNS);
    let (bar, rest) = ("█".repeat(filled), "·".repeat(BAR_COLUMNS - filled));
    format!(
        "{BOLD}{title:9}{BOLD:#}{name:25}{KEY}{bar}{KEY:#}{DIM}{rest}{DIM:#} {:5.1}% {:>11}",
        share * 100.0,
        HumanCount(count as u64).to_string()
    )
}
