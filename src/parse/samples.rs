//! Samples: text that the agent wrote for someone else, such as an email. What it asks is not put to the reader.
//!
//! A sample reaches only as far as is plain to see, since the agent's own question often follows it.

use super::asks::{Ask, ends_in_colon};
use super::blocks::{Block, BlockKind};
use super::groups::Group;
use super::sentences::{PHRASE, opening, sentences};
use crate::cues::{Cue, Cues};
use crate::text::Trim;

/// The blocks on each side of an ask in which a sample's start and end are looked for.
const REACH: usize = 24;

/// Removes the asks in samples, and the lists that follow them there.
pub(super) fn remove(blocks: &[Block], asks: &mut Vec<Ask>, groups: &mut Vec<Group>) {
    let mut is_shown = Vec::new();
    asks.retain(|ask| {
        let Some(end) = end(blocks, ask.blocks.start) else { return true };
        is_shown.resize(blocks.len(), false);
        is_shown[ask.blocks.start + 1..end].fill(true);
        false
    });
    if !is_shown.is_empty() {
        groups.retain(|group| !is_shown[group.start()]);
    }
}

/// The end of the sample that holds block `at`, if one does.
pub(super) fn end(blocks: &[Block], at: usize) -> Option<usize> {
    let above = |is: fn(&Block) -> bool| (at.saturating_sub(REACH)..at).rfind(|&index| is(&blocks[index]));
    let below = |is: fn(&Block) -> bool| (at + 1..blocks.len()).take(REACH).find(|&index| is(&blocks[index]));
    let reach = blocks.len().min(at + 1 + REACH);
    if blocks[at].quoted {
        let first = above(|block| !block.quoted).map_or(0, |line| line + 1);
        let is_sample = intro(blocks, first).has(Cue::Writing) || opens_letter(&blocks[first]);
        return is_sample.then(|| below(|block| !block.quoted).unwrap_or(reach));
    }
    let is_rule = |block: &Block| block.kind == BlockKind::Rule;
    let between_rules = || {
        let (end, start) = (below(is_rule)?, above(is_rule)?);
        let intro = intro(blocks, start);
        let is_presented = intro.has(Cue::Presents) && intro.has(Cue::Writing);
        (is_presented || is_letter_head(&blocks[start + 1])).then_some(end)
    };
    let signed = || {
        let end = (at + 1..reach).find(|&index| is_signed(&blocks[index..]))?;
        above(is_letter_head).map(|_| end)
    };
    // An agent greets its reader at once, and not after a colon.
    let greeted = || {
        let head = (at.saturating_sub(1)..=at).find(|&head| head > 0 && follows_lead(&blocks[..head]))?;
        let is_greeted = if head == at { opens_letter(&blocks[at]) } else { is_letter_head(&blocks[head]) };
        is_greeted.then(|| below(|block| !block.is_item()).unwrap_or(reach))
    };
    between_rules().or_else(signed).or_else(greeted)
}

/// The cues of the sentence that leads into block `first`, unless it announces questions or options.
fn intro(blocks: &[Block], first: usize) -> Cues {
    let above =
        blocks[..first].last().filter(|above| above.is_text() && (first == 1 || ends_in_colon(above.text)));
    let cues = above.and_then(|above| sentences(above.text).last()).map(|sentence| Cues::of(sentence.text));
    cues.filter(|cues| !cues.has_any(&[Cue::QuestionsIntro, Cue::OptionsIntro]) && !cues.requests())
        .unwrap_or_default()
}

fn follows_lead(above: &[Block]) -> bool {
    above.last().is_some_and(|line| ends_in_colon(line.text) || is_letter_head(line))
}

fn opens_letter(block: &Block) -> bool {
    Cue::Letter.opens(opening(block.text))
}

/// "Dear Ms. Ito," or "Subject: Friday". An agent that greets its reader goes on in the same line.
fn is_letter_head(block: &Block) -> bool {
    let line = opening(block.text).split_inclusive([':', '：']).next().unwrap_or("");
    line.skip_back(b"*_").ends_with([',', ':', '：']) && opens_letter(block)
}

/// Whether `blocks` open with a line such as "Kind regards,", and a name under it.
fn is_signed(blocks: &[Block]) -> bool {
    let is_short =
        |line: &Block| line.text.len() <= PHRASE && line.kind == BlockKind::Prose && !line.is_item();
    matches!(blocks, [regards, name, ..] if regards.text.ends_with(',') && is_short(regards)
        && is_short(name) && !name.text.ends_with(['.', '?', ':', ',']))
}
