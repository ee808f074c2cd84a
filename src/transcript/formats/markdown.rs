//! A markdown file as one message.

use super::Format;
use crate::transcript::event::Sink;
use crate::transcript::sources::is_markdown;

pub(super) const FORMAT: Format =
    Format { name: "markdown", knows: |probe| !probe.text.contains('\0'), read };

fn read(text: &str, sink: &mut Sink) -> serde_json::Result<()> {
    let file = sink.file;
    if let Some(row) = sink.unnamed_agent(text) {
        row.id = (**file).into();
        return Ok(());
    }
    let holds_records =
        || ["\"text\":", "\"content\":", "\"value\":"].iter().any(|field| text.contains(field));
    let is_fenced_whole = text.trim_start().starts_with("```")
        && text.matches("\n```").count() <= 1
        && text.trim_end().ends_with("```");
    if (!is_markdown(file) || is_fenced_whole) && holds_records() {
        sink.problem("it holds JSON but was read as one message; remove what stands around the JSON");
    }
    Ok(())
}
