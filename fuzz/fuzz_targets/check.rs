#![no_main]

use askmark::check::{Limits, check_input};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for limits in [Limits::chat(), Limits::abcd()] {
        let findings = check_input(text, &limits).unwrap_or_default();
        assert!(findings.len() < 500);
        assert!(
            findings
                .iter()
                .all(|finding| finding.value.len() <= 64 && !finding.to_string().contains(char::is_control))
        );
    }
});
