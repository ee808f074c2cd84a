//! Conversion to and from question-tool calls.
