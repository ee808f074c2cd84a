//! Why each candidate ask became a question, or did not.

use std::ops::Range;

use super::asks::Form;
use super::blocks::{self, BlockKind};
use super::cascade::{self, Claims, Fate};
use super::message::Message;
use super::{Pattern, first_scan, samples};
use crate::text::{offset, with_line_feeds};

/// What became of one candidate.
#[derive(serde::Serialize)]
pub(crate) struct Verdict<'a> {
    pub line: usize,
    pub text: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pattern: Option<Pattern>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<&'static str>,
}

/// A verdict on each ask, and on each other line with a question mark, in order.
pub(crate) fn explain(markdown: &str) -> Vec<Verdict<'_>> {
    let mut verdicts: Vec<(Range<usize>, Result<Pattern, &str>)> = Vec::new();
    if let Some(message) = Message::read(markdown) {
        let place = |prompt| offset(markdown, prompt)..offset(markdown, prompt) + prompt.len();
        let Claims { links, fates } = cascade::run(&message);
        verdicts.extend(message.asks.iter().zip(fates).map(|(ask, fate)| (place(ask.prompt), outcome(fate))));
        let topics = links.iter().filter(|link| link.ask.form == Form::Topic);
        verdicts.extend(topics.map(|link| (place(link.ask.prompt), Ok(link.pattern))));
        verdicts.sort_by_key(|(range, _)| range.start);
    }
    let (asks, blocks) = (verdicts.len(), blocks::read(markdown));
    let mut explained_to = 0;
    for at in first_scan::question_marks(markdown) {
        let ask = verdicts[..asks].get(verdicts[..asks].partition_point(|(range, _)| range.end <= at));
        if at < explained_to || ask.is_some_and(|(range, _)| range.contains(&at)) {
            continue;
        }
        let index = blocks.partition_point(|block| block.range.end <= at);
        let block = &blocks[index];
        let start =
            memchr::memrchr2(b'\n', b'\r', &markdown.as_bytes()[..at]).map_or(0, |line_break| line_break + 1);
        explained_to =
            memchr::memchr2(b'\n', b'\r', &markdown.as_bytes()[at..]).map_or(markdown.len(), |end| at + end);
        let reason = match block.kind {
            BlockKind::Row => "it is in a table cell",
            BlockKind::Raw => "it is in an HTML comment or element",
            _ if block.kind == BlockKind::Fence || block.literal => "it is in a code block",
            _ if samples::end(&blocks, index).is_some() => "it is in a text for someone else",
            _ => {
                "the mark is in code, a link, a quotation or brackets, or a later question in the paragraph follows it"
            }
        };
        verdicts.push((start..explained_to, Err(reason)));
    }
    verdicts.sort_by_key(|(range, _)| range.start);

    let (mut line, mut counted_to) = (1, 0);
    let verdict = |(range, outcome): (Range<usize>, Result<Pattern, &'static str>)| {
        line += with_line_feeds(&markdown[std::mem::replace(&mut counted_to, range.start)..range.start])
            .matches('\n')
            .count();
        Verdict { line, text: markdown[range].trim(), pattern: outcome.ok(), reason: outcome.err() }
    };
    verdicts.into_iter().map(verdict).collect()
}

fn outcome(fate: Fate) -> Result<Pattern, &'static str> {
    Err(match fate {
        Fate::Taken(pattern) => return Ok(pattern),
        Fate::Undecided => "no rule took it",
        Fate::Repeats => "it asks again for a choice that another ask has",
        Fate::InsideOption => "it is part of an option",
        Fate::SubQuestion => "it is part of the question above it",
        Fate::IntroducesQuestions => "it introduces a list of questions",
        Fate::NeedsOptions => "it has no question mark, and no options go with it",
        Fate::Courtesy => "it is a courtesy closer",
        Fate::Title => "it is a title for the text under it",
        Fate::Quoted => "it is quoted",
        Fate::SelfTalk => "the agent puts it to itself",
        Fate::Answered => "the agent answers it",
        Fate::ForSomeoneElse => "it is in a checklist, or written for someone else",
        Fate::Buried => "it does not address the reader, and the message goes on",
    })
}
