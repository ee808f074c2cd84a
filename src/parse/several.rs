//! Whether the prose around a choice says that several options may be picked.

use std::ops::Range;

use super::blocks::Block;
use super::cascade::Link;
use super::message::Message;
use crate::cues::{Cues, Family};

/// Whether the prose from the ask to the block after the choice says that several may be picked.
pub(super) fn allows_several(message: &Message, link: &Link, nearby: Range<usize>) -> bool {
    let options = link.option_blocks(message);
    // An ask that fills its block has been read already.
    let is_read =
        |index: usize| index == link.ask.blocks.start && link.ask.prompt == message.blocks[index].body();
    let own = link.blocks.start.max(nearby.start)..nearby.end.min(link.end + 1);
    link.ask.cues.allows_several()
        || own
            .filter(|&index| !options.contains(&index) && !is_read(index))
            .any(|index| says_several(&message.blocks[index]))
}

pub(super) fn says_several(block: &Block) -> bool {
    if !block.is_text() {
        return false;
    }
    // Emphasis could part a phrase's gram.
    let text = if block.text.contains('*') { &block.text.replace('*', "") } else { block.text };
    Family::Several.is_likely_in(text) && Cues::of(text).allows_several()
}
