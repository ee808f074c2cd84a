//! Answers to a reply, and typed text to answers.
