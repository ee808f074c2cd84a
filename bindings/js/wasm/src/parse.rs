//! The parser. It reads no JSON, which keeps it small.

use askmark::ParseOptions;
use serde_json::to_writer;

use crate::exchange;

/// Parses the input. A message that asks nothing has no output.
#[unsafe(no_mangle)]
pub extern "C" fn parse(size: usize, keep_other: bool) -> isize {
    exchange(size, |text, output| {
        askmark::check_size(text)?;
        let parsed = askmark::parse_with(text, ParseOptions { keep_other });
        if !parsed.questions.is_empty() {
            to_writer(output, &parsed.with_offsets(text, char::len_utf16))?;
        }
        Ok(())
    })
}

/// Has an output of one byte if the input might ask.
#[unsafe(no_mangle)]
pub extern "C" fn might_ask(size: usize) -> isize {
    exchange(size, |text, output| {
        output.extend(askmark::might_ask(text).then_some(1));
        Ok(())
    })
}
