//! Telling a file's format from its first records.

use super::ScanOptions;
use super::batch::Batch;
use super::event::Event;
use super::formats::{self, Format};
use super::framing::Framing;
use crate::text::mend_surrogates;

/// What is known of one file's format so far.
#[derive(Clone, Copy)]
pub(super) struct Detection {
    framing: Framing,
    may_be_message: bool,
    format: Option<&'static Format>,
    /// Whether whole batches have passed with no record that tells the format.
    has_unknown_start: bool,
}

impl Detection {
    pub fn new(framing: Framing, may_be_message: bool) -> Self {
        Self { framing, may_be_message, format: None, has_unknown_start: false }
    }

    /// Gives the file's next batch its format, if that can be told yet.
    pub fn settle(&mut self, batch: &mut Batch, options: &ScanOptions) {
        if self.format.is_none() {
            self.format = self.format_of(batch, options);
            if let Some(&(line, _)) =
                batch.records.first().filter(|_| self.format.is_some() && self.has_unknown_start)
            {
                batch.report(Some(1), format!("the lines before line {line} are in no known format"));
            }
            self.has_unknown_start |= !batch.records.is_empty();
        }
        batch.format = self.format;
    }

    /// Like [`Self::settle`], for the file's last batch.
    pub fn finish(mut self, batch: &mut Batch, options: &ScanOptions) {
        self.settle(batch, options);
        if self.format.is_some() {
            batch.closing.push(Event::EndOfFile);
        } else if self.has_unknown_start {
            batch.report(None, why_unknown(batch, self.framing, options));
        }
    }

    fn format_of(&self, batch: &Batch, options: &ScanOptions) -> Option<&'static Format> {
        let mut texts =
            batch.records.iter().filter_map(|(_, range)| str::from_utf8(&batch.bytes[range.clone()]).ok());
        match self.framing {
            _ if is_archive(batch) => None,
            Framing::Text => texts.find_map(|text| formats::of_text(text, self.may_be_message)),
            _ => texts.find_map(|text| {
                formats::of_record(text, options)
                    .or_else(|| formats::of_record(&mend_surrogates(text), options))
            }),
        }
    }
}

/// An archive of text files is text, and could pass for one of them.
fn is_archive(batch: &Batch) -> bool {
    matches!(batch.bytes.get(257..263), Some(b"ustar\0" | b"ustar ")) && batch.bytes[256] == 0
}

fn why_unknown(batch: &Batch, framing: Framing, options: &ScanOptions) -> String {
    let first =
        batch.records.first().map_or(Ok(""), |(_, range)| str::from_utf8(&batch.bytes[range.clone()]));
    let hint = match first
        .map(|record| (record.contains('\0'), serde_json::from_str::<serde::de::IgnoredAny>(record)))
    {
        _ if is_archive(batch) => "it is a tar archive; unpack it first".to_owned(),
        Err(_) | Ok((true, _)) => "it is not text in UTF-8, or in UTF-16 with a byte order mark".to_owned(),
        _ if framing == Framing::Text => {
            "it is not JSON, and a single message needs a name that ends in .md".to_owned()
        }
        Ok((_, Err(cause))) if !batch.records.is_empty() => format!("its JSON is broken: {cause}"),
        _ => format!(
            "no record has the field {:?}; name the message's field if it is another",
            formats::field(options)
        ),
    };
    format!("not in a known transcript format: {hint}")
}
