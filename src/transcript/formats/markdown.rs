//! A markdown file as one message.

use super::Format;
use crate::transcript::event::{Sink, Stamp};

pub(super) const FORMAT: Format =
    Format { name: "markdown", knows: |probe| !probe.text.contains('\0'), read };

fn read(text: &str, sink: &mut Sink) -> serde_json::Result<()> {
    let file = sink.file;
    sink.agent(Stamp { id: Some(file), time: None }, text);
    Ok(())
}
