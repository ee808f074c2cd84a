//! Asks with no options: which of them wait for the reader's answer.

use super::asks::{Ask, Form};
use super::cascade::{Answers, Claims, Fate};
use super::marker::Scheme;
use super::message::{Item, Message};
use super::{Pattern, yes_no};
use crate::cues::{Cue, Cues};

/// The bytes of a sign-off. With more prose after it, an ask has to address the reader.
const SIGN_OFF: usize = 280;
/// With this much prose after it, the agent has moved on, whomever it addressed.
const MOVED_ON: usize = 1200;

pub(super) fn link<'a>(message: &Message<'a>, claims: &mut Claims<'a>) {
    if !claims.fates.contains(&Fate::Undecided) {
        return;
    }
    let prose_after = prose_after(message, claims);
    for (index, ask) in message.asks.iter().enumerate() {
        if !claims.is_free(index) {
            continue;
        }
        let item = listed_in(message, ask);
        let blocks = item.map_or(ask.blocks.clone(), |item| message.item_blocks(item));
        let prose = prose_after[blocks.end.max(ask.blocks.end)] + if item.is_some() { 0 } else { ask.after.len() };
        if let Some(reason) = reason_to_leave(message, ask, item, prose) {
            claims.fates[index] = reason;
            continue;
        }
        let is_all_free = message.asks_in(blocks.clone()).all(|other| claims.is_free(other));
        let blocks = if is_all_free { blocks } else { ask.blocks.clone() };
        let has_sub_questions = message.asks_in(blocks.clone()).len() > 1;
        let head = &message.blocks[blocks.start];
        if has_sub_questions && blocks.start < ask.blocks.start && !head.body().is_empty() {
            let topic = Ask::new(blocks.start, head.body(), head.body(), Form::Topic);
            claims.push(message, topic, Answers::Open, Pattern::NoOptions, blocks);
        } else {
            let answers = if !has_sub_questions && yes_no::takes_yes_or_no(ask) { Answers::YesNo } else { Answers::Open };
            claims.take(message, index, answers, Pattern::NoOptions, ask.blocks.start..blocks.end);
        }
    }
}

/// The item of a list of questions that holds the ask. Sub-questions belong to the item above them.
fn listed_in(message: &Message, ask: &Ask) -> Option<Item> {
    let is_listed = |item: &Item| message.evidence(item.group).asks;
    let item = message.holder(ask.blocks.start).filter(is_listed)?;
    let above = message.groups[item.group].blocks().start.checked_sub(1).filter(|_| message.groups[item.group].nested);
    let parent = above.and_then(|above| message.holder(above).filter(|&parent| message.item_blocks(parent).start == above));
    parent.filter(|parent| is_listed(parent) && !message.blocks[message.item_blocks(*parent).start].is_heading()).or(Some(item))
}

/// For each block, the bytes from there on that belong to no question.
fn prose_after(message: &Message, claims: &Claims) -> Vec<usize> {
    let mut sizes: Vec<usize> = message.blocks.iter().map(|block| block.range.len()).chain([0]).collect();
    for link in &claims.links {
        sizes[link.blocks.clone()].fill(0);
    }
    let mut cleared_to = 0;
    for ask in &message.asks {
        let blocks = listed_in(message, ask).map_or(ask.blocks.clone(), |item| message.item_blocks(item));
        sizes[blocks.start.max(cleared_to).min(blocks.end)..blocks.end].fill(0);
        cleared_to = cleared_to.max(blocks.end);
    }
    for index in (1..sizes.len()).rev() {
        sizes[index - 1] += sizes[index];
    }
    sizes
}

fn reason_to_leave(message: &Message, ask: &Ask, item: Option<Item>, prose_after: usize) -> Option<Fate> {
    let block = &message.blocks[ask.blocks.start];
    let intro = item.map_or_else(Cues::default, |item| message.evidence(item.group).intro);
    let is_announced = intro.has(Cue::QuestionsIntro) || block.marker.is_some_and(|marker| marker.scheme == Scheme::Question);
    let addresses_reader = ask.cues.has(Cue::Reader) || ask.form != Form::Question;
    let is_at_end = prose_after <= SIGN_OFF;
    let is_last_block = ask.blocks.end == message.blocks.len();

    let reasons: [(Fate, &dyn Fn() -> bool); 9] = [
        (Fate::IntroducesQuestions, &|| introduces_questions(message, ask)),
        (Fate::NeedsOptions, &|| ask.form != Form::Question && !ask.cues.has(Cue::InfoRequest) && !ask.several_sentences),
        (Fate::Courtesy, &|| ask.cues.has(Cue::Courtesy) && !ask.several_sentences && !ask.cues.has(Cue::Or)),
        (Fate::Answered, &|| !is_announced && is_cue_for_next_sentence(ask)),
        (Fate::SelfTalk, &|| !is_announced && is_self_talk(ask)),
        (Fate::Checklist, &|| intro.has(Cue::ChecklistIntro) && !addresses_reader),
        (Fate::Title, &|| block.is_heading() && !is_announced && !(addresses_reader && (is_at_end || is_last_block))),
        (Fate::Quoted, &|| block.quoted && !is_announced && !(addresses_reader && is_at_end)),
        (Fate::Buried, &|| !is_announced && !is_at_end && (!addresses_reader || prose_after > MOVED_ON)),
    ];
    reasons.into_iter().find(|(_, holds)| holds()).map(|(reason, _)| reason)
}

fn introduces_questions(message: &Message, ask: &Ask) -> bool {
    let below = message.first_group_from(ask.blocks.end);
    let is_adjacent = message.groups.get(below).is_some_and(|group| group.blocks().start == ask.blocks.end);
    is_adjacent && ask.form != Form::Question && message.evidence(below).asks
}

/// "The fix? A cache.": a few words that are no question in form, with their answer after them.
fn is_cue_for_next_sentence(ask: &Ask) -> bool {
    let forms = [Cue::Wh, Cue::Polar, Cue::Imperative, Cue::Or, Cue::Reader, Cue::Pick];
    let is_fragment = ask.prompt.is_ascii() && ask.prompt.split_whitespace().count() <= 4 && !ask.cues.has_any(&forms);
    is_fragment && !ask.after.is_empty() && !ask.has_note()
}

fn is_self_talk(ask: &Ask) -> bool {
    !ask.cues.has(Cue::Reader) && [ask.cues, Cues::of(ask.before), Cues::of(ask.after)].iter().any(|cues| cues.has(Cue::SelfTalk))
}
