//! Transcripts in, a row for each message that asks out.
