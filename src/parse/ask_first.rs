//! An ask, then its options: the canonical pattern and its looser forms.

use super::Pattern;
use super::asks::{Ask, Form};
use super::blocks::{Block, BlockKind};
use super::cascade::{Answers, Claims, Fate};
use super::evidence::Evidence;
use super::groups::Layout;
use super::marker::Scheme;
use super::message::Message;
use crate::cues::Cue;

/// The blocks that may stand between an ask and options that are plainly options.
const REACH: usize = 10;

pub(super) fn link<'a>(message: &Message<'a>, claims: &mut Claims<'a>) {
    for (index, ask) in message.asks.iter().enumerate() {
        if !claims.is_free(index) {
            continue;
        }
        let Some(group) = options_below(message, index) else { continue };
        let options = message.groups[group].blocks();
        let pattern = match message.groups[group].layout {
            Layout::Table => Pattern::Table,
            _ if is_canonical(message, ask, group) => Pattern::Canonical,
            _ => Pattern::AskFirst,
        };
        // "Which database?", then "Pick one:", then the options: the first names the subject.
        let subject = subject_above(message, claims, index).unwrap_or(index);
        claims.fates[index] = Fate::Repeats;
        claims.take(message, subject, Answers::Group(group), pattern, options);
    }
}

/// The group that answers the ask. Lists of background may come before options that are plain to see.
fn options_below(message: &Message, index: usize) -> Option<usize> {
    let ask = &message.asks[index];
    let next_ask = message.asks.get(index + 1).map_or(usize::MAX, |next| next.blocks.start);
    let first = message.first_group_from(ask.blocks.end);
    let in_reach = |&group: &usize| message.groups[group].blocks().start <= next_ask.min(ask.blocks.end + REACH);
    let candidates = (first..message.groups.len()).take_while(in_reach);
    let mut answering = candidates.filter(|&group| answers(message, ask, group));
    let nearest = answering.next()?;
    let is_plain = |&group: &usize| {
        let evidence = message.evidence(group);
        evidence.named || evidence.lettered
    };
    let follows = |&group: &usize| message.groups[group].blocks().start >= message.groups[nearest].blocks().end;
    Some(if is_plain(&nearest) { nearest } else { answering.filter(follows).find(is_plain).unwrap_or(nearest) })
}

fn answers(message: &Message, ask: &Ask, group: usize) -> bool {
    let first = message.groups[group].blocks().start;
    let between = &message.blocks[ask.blocks.end..first];
    let evidence = message.evidence(group);
    if leaves_scope(message, ask, first) || !items_can_answer(ask, evidence) {
        return false;
    }
    let block = &message.blocks[ask.blocks.start];
    let is_adjacent = between.is_empty() && ask.after.is_empty();
    let wants_pick = ask.cues.has_any(&[Cue::Pick, Cue::PickRequest, Cue::Direction]);
    let is_yes_no = ask.form == Form::Question && ask.cues.has(Cue::Polar) && !ask.cues.has(Cue::Or) && !wants_pick;
    if evidence.is_strong() {
        return between.len() <= 1 || !is_yes_no || block.is_item() || evidence.lettered;
    }
    if message.groups[group].layout == Layout::Table {
        return wants_pick && between.is_empty();
    }
    if between.len() > 1 || between.iter().any(Block::is_item) {
        return false;
    }
    if !is_adjacent && evidence.is_introduced() && !evidence.intro.has(Cue::ExamplesIntro) {
        return true;
    }
    let is_something_else = [Cue::StepsIntro, Cue::ExamplesIntro, Cue::QuestionsIntro, Cue::ChecklistIntro];
    if !is_adjacent && (evidence.intro.has_any(&is_something_else) || !wants_pick) {
        return false;
    }
    match ask.form {
        Form::LeadIn => ask.cues.has_any(&[Cue::LeadIn, Cue::PickRequest]) && !ask.cues.has(Cue::ExamplesIntro),
        Form::Request => wants_pick,
        Form::Topic => false,
        Form::Question if wants_pick => true,
        // "Why?" over a list is a title for its reasons.
        Form::Question if block.is_heading() || ask.cues.has(Cue::StepsIntro) => ask.cues.has(Cue::Reader) && !is_yes_no,
        Form::Question => !is_yes_no && !ask.cues.has(Cue::Polite),
    }
}

/// Items that end in a question mark are answers only where they finish the ask's sentence, or are
/// plainly alternatives.
fn items_can_answer(ask: &Ask, evidence: &Evidence) -> bool {
    let finishes_sentence = ask.form == Form::LeadIn && ask.cues.has_any(&[Cue::LeadIn, Cue::PickRequest]);
    let wants_pick = ask.cues.has_any(&[Cue::Pick, Cue::Direction]);
    !evidence.is_question_list() || (!evidence.asks_openly && (finishes_sentence || wants_pick || evidence.lettered))
}

/// Whether block `first` lies past the end of the ask's own item or section.
fn leaves_scope(message: &Message, ask: &Ask, first: usize) -> bool {
    let starts_sibling = |index: usize| {
        let next = message.holder(index).filter(|&next| message.item_blocks(next).start == index);
        next.zip(message.holder(ask.blocks.start)).is_some_and(|(next, own)| next.group == own.group)
    };
    let starts_topic = |block: &Block| {
        block.marker.is_some_and(|marker| marker.scheme == Scheme::Question)
            || (block.is_heading() && !crate::cues::Cues::of(block.text).has(Cue::OptionsIntro))
    };
    let between = &message.blocks[ask.blocks.end..first];
    let crosses_rule = between.len() > 1 && between.iter().any(|block| block.kind == BlockKind::Rule);
    crosses_rule || between.iter().any(starts_topic) || (ask.blocks.end..first).any(starts_sibling)
}

fn subject_above(message: &Message, claims: &Claims, index: usize) -> Option<usize> {
    let above = index.checked_sub(1).filter(|&above| claims.is_free(above))?;
    let (subject, ask) = (&message.asks[above], &message.asks[index]);
    let (head, block) = (&message.blocks[subject.blocks.start], &message.blocks[ask.blocks.start]);
    let is_title = head.is_heading() || head.marker.is_some_and(|marker| marker.bold) || subject.prompt.starts_with("**");
    let reach = if is_title { 3 } else { 0 };
    let is_near = ask.blocks.start <= subject.blocks.end + reach && !leaves_scope(message, subject, ask.blocks.end);
    let is_same_question = is_title || (ask.form != Form::Question && !head.is_item());
    (is_near && is_same_question && !block.is_item() && subject.form == Form::Question).then_some(above)
}

fn is_canonical(message: &Message, ask: &Ask, group: usize) -> bool {
    let opens_bold = ask.prompt.starts_with("**") || message.blocks[ask.blocks.start].marker.is_some_and(|marker| marker.open_bold);
    ask.form == Form::Question && opens_bold && ask.prompt.ends_with("**") && message.evidence(group).lettered
}
