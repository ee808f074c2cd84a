//! Writing logs, and reading their rows in short.

use std::fs;
use std::path::Path;

use askmark::transcript::{ScanOptions, Totals, scan};
use serde_json::Value;

pub const MENU: &str = "Which database?\nA. Postgres\nB. SQLite";
pub const OFFER: &str = "Want me to deploy it?";

/// For each row its state, picks and custom text, and the totals.
pub fn scanned(path: &Path) -> (Vec<String>, Totals) {
    let mut scan = scan([path], ScanOptions::default()).unwrap();
    let rows = scan.by_ref().map(Result::unwrap).map(|row| {
        let answers =
            row.answers.into_iter().flat_map(|answer| answer.picks.into_iter().chain(answer.custom));
        let copy = row.duplicate.then(|| "(copy)".to_owned());
        [format!("{:?}", row.state)].into_iter().chain(answers).chain(copy).collect::<Vec<_>>().join(" ")
    });
    (rows.collect(), scan.totals().clone())
}

pub fn write(path: &Path, records: &[Value]) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, records.iter().map(|record| format!("{record}\n")).collect::<String>()).unwrap();
}

pub fn rows(records: &[Value]) -> Vec<String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    write(file.path(), records);
    scanned(file.path()).0
}

pub fn with(mut record: Value, field: &str, value: impl Into<Value>) -> Value {
    record[field] = value.into();
    record
}
