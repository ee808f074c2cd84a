#![no_main]

use std::io::Write;

use askmark::transcript::{ScanOptions, scan};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut file = tempfile::Builder::new().suffix(".md").tempfile().unwrap();
    file.write_all(bytes).unwrap();
    for row in scan([file.path()], ScanOptions { threads: 1, ..ScanOptions::default() }).unwrap() {
        match row {
            Ok(row) => {
                assert!(!row.questions.is_empty() && [0, row.questions.len()].contains(&row.answers.len()))
            }
            Err(problem) => assert!(!problem.to_string().contains(char::is_control)),
        }
    }
});
