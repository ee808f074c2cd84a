//! SpecStory's markdown histories.

use std::sync::LazyLock;

use regex::Regex;

use super::{Format, claude_typed};
use crate::Liveness;
use crate::text::with_line_feeds;
use crate::transcript::content::without_tags;
use crate::transcript::event::{Event, Sink, Stamp};

pub(super) const FORMAT: Format = Format {
    name: "specstory",
    knows: |probe| probe.text.contains("_**") && TURN.is_match(probe.text),
    read,
};

const QUESTION_TOOL: &str = "data-tool-name=\"AskUserQuestion\">";

static TURN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?mR)^_\*\*(User|Assistant|Agent)( [^\r\n]*)?\*\*_[ \t]*$").expect("the pattern is valid")
});
static TIME: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"[0-9]{4}-[0-9]{2}-[0-9]{2}[ T][0-9:]{5,8}Z?").expect("the pattern is valid")
});

fn read(text: &str, sink: &mut Sink) -> serde_json::Result<()> {
    let text = &with_line_feeds(text);
    let mut turns = TURN.captures_iter(text).enumerate().peekable();
    let mut counted_to = 0;
    while let Some((index, turn)) = turns.next() {
        let head = turn.get_match();
        sink.line += memchr::memchr_iter(
            b'\n',
            &text.as_bytes()[std::mem::replace(&mut counted_to, head.start())..head.start()],
        )
        .count();
        let body = &text[head.end()..turns.peek().map_or(text.len(), |(_, next)| next.get_match().start())];
        let has_question_tool = body.contains(QUESTION_TOOL);
        let body = without_tags(body, &["think", "tool-use", "details"]);
        // The rule between two turns belongs to neither.
        let body = body.trim().trim_end_matches("---").trim_end();
        let stamp = Stamp { id: None, time: TIME.find(head.as_str()).map(|time| time.as_str()) };
        match &turn[1] {
            _ if head.as_str().contains("sidechain") => {}
            // A history of Claude Code keeps what that put into user messages.
            "User" => {
                // Times are only to the minute, in which a person can say "yes" twice.
                let id = index.to_string();
                sink.person(
                    Stamp { id: Some(&id), ..stamp },
                    &claude_typed::in_block(body).unwrap_or_default(),
                )
            }
            _ => {
                sink.agent(stamp, body);
                // The call is not read, but what the person types after it answers nothing above it.
                sink.events.extend(has_question_tool.then_some(Event::Retire(Liveness::Superseded)));
            }
        }
    }
    Ok(())
}
