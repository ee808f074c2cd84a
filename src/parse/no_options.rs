//! Asks with no options: which of them wait for the reader's answer.

use std::ops::Range;

use super::asks::{Ask, Form};
use super::cascade::{Answers, Claims, Fate};
use super::message::Message;
use super::{Pattern, yes_no};
use crate::cues::{Cue, Cues};

/// The bytes of a sign-off. With more text after it, an ask has to address the reader.
const SIGN_OFF: usize = 240;

pub(super) fn link<'a>(message: &Message<'a>, claims: &mut Claims<'a>) {
    for (index, ask) in message.asks.iter().enumerate() {
        if !claims.is_free(index) {
            continue;
        }
        if let Some(reason) = reason_to_leave(message, index) {
            claims.fates[index] = reason;
            continue;
        }
        let covered = covered(message, ask);
        let stands_alone = message.asks_in(covered.clone()).len() == 1;
        let answers = if stands_alone && yes_no::takes_yes_or_no(ask) { Answers::YesNo } else { Answers::Open };
        claims.take(message, index, answers, Pattern::NoOptions, covered);
    }
}

/// The ask's blocks, with what is nested under it.
fn covered(message: &Message, ask: &Ask) -> Range<usize> {
    let item = message.holder(ask.blocks.start).filter(|item| message.evidence(item.group).asks);
    let Some(item) = item else { return ask.blocks.clone() };
    ask.blocks.start..message.item_blocks(item).end.max(ask.blocks.end)
}

fn reason_to_leave(message: &Message, index: usize) -> Option<Fate> {
    let ask = &message.asks[index];
    let block = &message.blocks[ask.blocks.start];
    let list = message.holder(ask.blocks.start).map(|item| item.group).filter(|&group| message.evidence(group).asks);
    let end = list.map_or(ask.blocks.end, |group| message.groups[group].blocks().end.max(ask.blocks.end));
    let remaining = message.text.len() - message.blocks[end - 1].range.end + if list.is_some() { 0 } else { ask.after.len() };
    let is_near_end = remaining <= SIGN_OFF;
    let intro = list.map_or_else(Cues::default, |group| message.evidence(group).intro);
    let is_announced = intro.has(Cue::QuestionsIntro) || block.marker.is_some_and(|marker| marker.scheme == super::marker::Scheme::Question);
    let addresses_reader = ask.cues.has(Cue::Reader) || ask.form != Form::Question;

    let reasons: [(Fate, &dyn Fn() -> bool); 8] = [
        (Fate::IntroducesQuestions, &|| introduces_questions(message, ask)),
        (Fate::NeedsOptions, &|| ask.form != Form::Question && !ask.cues.has(Cue::InfoRequest) && !ask.prompt.contains(['?', '？'])),
        (Fate::Courtesy, &|| ask.cues.has(Cue::Courtesy) && !ask.several_sentences && !ask.cues.has(Cue::Or)),
        (Fate::SelfTalk, &|| !is_announced && is_self_talk(ask)),
        (Fate::Checklist, &|| intro.has(Cue::ChecklistIntro) && !addresses_reader),
        (Fate::Title, &|| block.is_heading() && !is_announced && !addresses_reader && end < message.blocks.len()),
        (Fate::Quoted, &|| block.quoted && !is_announced && !(addresses_reader && is_near_end)),
        (Fate::Buried, &|| !is_announced && !addresses_reader && !is_near_end),
    ];
    reasons.into_iter().find(|(_, holds)| holds()).map(|(reason, _)| reason)
}

fn introduces_questions(message: &Message, ask: &Ask) -> bool {
    let below = message.first_group_from(ask.blocks.end);
    let is_adjacent = message.groups.get(below).is_some_and(|group| group.blocks().start == ask.blocks.end);
    is_adjacent && ask.form != Form::Question && message.evidence(below).asks
}

fn is_self_talk(ask: &Ask) -> bool {
    !ask.cues.has(Cue::Reader) && [ask.cues, Cues::of(ask.before), Cues::of(ask.after)].iter().any(|cues| cues.has(Cue::SelfTalk))
}
