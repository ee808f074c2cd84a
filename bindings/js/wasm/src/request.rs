//! Calls by name, with their arguments as JSON.

#[cfg(all(feature = "answering", not(feature = "tools")))]
use crate::answering::respond;
use crate::exchange;
#[cfg(feature = "tools")]
use crate::tools::respond;

/// Answers a request: a function's name, then a line of JSON for each argument.
#[unsafe(no_mangle)]
pub extern "C" fn call(size: usize) -> isize {
    exchange(size, |request, output| {
        let mut lines = request.lines();
        respond(lines.next().unwrap_or(""), &mut lines, output)
    })
}

/// Reads one argument. The place of a fault in JSON that the caller never wrote would only confuse.
pub fn argument<T: serde::de::DeserializeOwned>(
    arguments: &mut std::str::Lines,
    name: &str,
) -> Result<T, String> {
    serde_json::from_str(arguments.next().unwrap_or("null")).map_err(|error| {
        let message = error.to_string();
        format!("bad `{name}`: {}", message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause))
    })
}
