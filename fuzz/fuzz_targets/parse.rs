#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| askmark_fuzz::invariants::assert_parse(text));
