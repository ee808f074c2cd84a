//! Asks that are not put to the reader, whatever list stands under them.

use super::asks::{Ask, ends_in_colon};
use super::blocks::Block;
use super::cascade::{Claims, Fate};
use super::message::Message;
use super::sentences::opening;
use crate::cues::{Cue, Cues};

pub(super) fn leave<'a>(message: &Message<'a>, claims: &mut Claims<'a>) {
    let mut in_sample = false;
    let mut read_to = 0;
    for (ask, fate) in message.asks.iter().zip(&mut claims.fates) {
        // A title such as "FAQ" holds until the next title, or until the agent speaks of itself.
        let above = &message.blocks[std::mem::replace(&mut read_to, ask.blocks.end)..ask.blocks.start];
        let block = &message.blocks[ask.blocks.start];
        let is_title = |line: &&Block| {
            line.is_text()
                && !line.is_item()
                && (line.is_heading() || ends_in_colon(line.text) || block.quoted)
        };
        let titles_sample = |title: &Block| {
            let cues = Cues::of(title.text);
            (cues.has(Cue::SampleIntro) || (block.quoted && cues.has(Cue::ChecklistIntro)))
                && !cues.has(Cue::Reader)
        };
        let is_set_off =
            block.quoted || block.is_item() || block.is_heading() || ask.prompt.starts_with("**");
        in_sample = is_set_off && above.iter().rfind(is_title).map_or(in_sample, titles_sample);
        if in_sample {
            *fate = Fate::ForSomeoneElse;
        } else if is_answered(message, ask) {
            *fate = Fate::Answered;
        }
    }
}

fn is_answered(message: &Message, ask: &Ask) -> bool {
    let below = message.blocks.get(ask.blocks.end).filter(|block| block.is_text() && !block.is_item());
    let next = if ask.after.is_empty() { below.map_or("", |block| block.text) } else { ask.after };
    let goes_on = !ask.after.is_empty() || ask.blocks.end < message.blocks.len();
    let explains = ask.cues.has(Cue::Why) && goes_on && !ask.several_sentences && !ask.cues.has(Cue::Reader);
    let is_logged_answer = next.trim_start_matches(['→', ' ', '*']).starts_with("A:")
        && ask.prompt.trim_start_matches('*').starts_with("Q:");
    explains || is_logged_answer || Cue::Answer.opens(opening(next))
}
