//! Where the control goes. It replaces blocks only when the questions' fields hold all their words.

use std::ops::Range;

use super::cascade::{Answers, Link};
use super::groups::Layout;
use super::message::Message;

pub(super) fn range(message: &Message, links: &[Link]) -> Option<Range<usize>> {
    let start = links.first()?.blocks.start;
    let end = links.iter().map(|link| link.end).max()?;
    let can_cut_before = |index: usize| message.blocks.get(index).is_none_or(|block| block.starts_top_level);
    let is_unbroken = links.windows(2).all(|pair| pair[0].end == pair[1].blocks.start);
    if is_unbroken
        && can_cut_before(start)
        && can_cut_before(end)
        && links.iter().all(|link| is_whole(message, link))
    {
        return Some(message.span(start..end));
    }
    let cut = (end..).find(|&index| can_cut_before(index))?;
    let at = message.blocks[cut - 1].range.end;
    Some(at..at)
}

/// Whether the question's fields hold every word of its blocks.
fn is_whole(message: &Message, link: &Link) -> bool {
    let ask = &link.ask;
    let block = &message.blocks[ask.blocks.start];
    // `number` holds the 2 of "Question 2 of 5", and nothing holds the rest.
    let is_plain_number = block.marker.is_none_or(|marker| {
        let digits = block.text[..marker.length].bytes().filter(u8::is_ascii_digit).count();
        let words = block.text[..marker.length]
            .split_whitespace()
            .filter(|word| word.contains(char::is_alphanumeric));
        digits == marker.symbol.len() && !marker.named && words.count() <= 2
    });
    let fills_block = ask.before.is_empty() && (ask.after.is_empty() || ask.has_note()) && is_plain_number;
    let holds_options = match link.answers {
        Answers::Group(group) => {
            let options = message.groups[group].blocks();
            let is_adjacent = options.start == ask.blocks.end || options.end == ask.blocks.start;
            // No field holds the tick of a checkbox.
            let has_tick = message.text[message.span(options)].contains("[x]")
                || message.evidence(group).has_capital_tick();
            is_adjacent && !has_tick && message.groups[group].layout == Layout::List
        }
        Answers::Inline(_) => false,
        Answers::YesNo | Answers::Open => true,
    };
    fills_block && holds_options && link.end == link.blocks.end
}
