//! An ask, then its options: the canonical pattern and its looser forms.

use super::Pattern;
use super::asks::{Ask, Form};
use super::blocks::{Block, BlockKind};
use super::cascade::{Answers, Claims, Fate};
use super::groups::Layout;
use super::marker::Scheme;
use super::message::Message;
use super::no_options::{MOVED_ON, SIGN_OFF};
use crate::cues::{Cue, Cues};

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
    let in_reach =
        |&group: &usize| message.groups[group].blocks().start <= next_ask.min(ask.blocks.end + REACH);
    let candidates = (first..message.groups.len()).take_while(in_reach);
    let mut answering = candidates.filter(|&group| answers(message, ask, group));
    let nearest = answering.next()?;
    let is_plain = |&group: &usize| {
        let evidence = message.evidence(group);
        evidence.named || evidence.lettered
    };
    let follows =
        |&group: &usize| message.groups[group].blocks().start >= message.groups[nearest].blocks().end;
    Some(if is_plain(&nearest) {
        nearest
    } else {
        answering.filter(follows).find(is_plain).unwrap_or(nearest)
    })
}

fn answers(message: &Message, ask: &Ask, group: usize) -> bool {
    let options = message.groups[group].blocks();
    if leaves_scope(message, ask, options.start) {
        return false;
    }
    let evidence = message.evidence(group);
    let between = &message.blocks[ask.blocks.end..options.start];
    let is_adjacent = between.is_empty() && (ask.after.is_empty() || ask.has_note());
    let finishes_sentence = ask.form == Form::LeadIn && ask.cues.has_any(&[Cue::LeadIn, Cue::PickRequest]);
    let wants_pick = ask.wants_pick() || ask.cues.has(Cue::Direction);
    let is_for_reader = wants_pick || ask.cues.has(Cue::Reader) || is_title(message, ask);

    // Items that end in a question mark are answers only if they cannot stand alone.
    let may_answer =
        finishes_sentence || (is_adjacent && !evidence.asks_fully) || (evidence.lettered && is_for_reader);
    if evidence.asks_openly || evidence.sequence || (evidence.is_question_list() && !may_answer) {
        return false;
    }
    // The agent is thinking aloud if it asks nobody and then goes on at length.
    let prose_after = message.text.len() - message.span(options.clone()).end;
    if !is_for_reader
        && !evidence.closed
        && prose_after > MOVED_ON
        && !message.holder(ask.blocks.start).is_some_and(|item| message.evidence(item.group).asks)
    {
        return false;
    }
    if evidence.is_strong() || (evidence.lettered && is_adjacent) {
        return match ask.form {
            Form::Request => wants_pick,
            _ if is_adjacent || evidence.closed => true,
            _ if between.len() <= 1 => is_for_reader || ask.cues.has(Cue::Wh),
            _ => is_for_reader && (wants_pick || ask.cues.has(Cue::Wh) || is_title(message, ask)),
        };
    }
    if message.groups[group].layout == Layout::Table {
        return wants_pick && between.is_empty();
    }
    if between.len() > 1 || between.iter().any(Block::is_item) || ask.offers_alternatives() {
        return false;
    }
    let is_something_else = [Cue::StepsIntro, Cue::ExamplesIntro, Cue::QuestionsIntro, Cue::ChecklistIntro];
    match ask.form {
        _ if ask.cues.has(Cue::These) && between.is_empty() && !evidence.is_steps() => true,
        _ if !is_adjacent && evidence.is_introduced() => {
            is_for_reader
                && ask.form != Form::Request
                && !message.blocks[ask.blocks.start].is_heading()
                && !evidence.intro.has(Cue::ExamplesIntro)
        }
        _ if !is_adjacent => wants_pick && !evidence.intro.has_any(&is_something_else),
        Form::LeadIn => (finishes_sentence || evidence.asks) && !ask.cues.has(Cue::ExamplesIntro),
        Form::Request | Form::Topic => wants_pick,
        // "What changed?" over a list is a title for it.
        Form::Question => {
            let is_last = prose_after <= SIGN_OFF;
            let is_heading = message.blocks[ask.blocks.start].is_heading();
            let is_asked = ask.cues.has(Cue::Reader)
                || evidence.asks
                || (!is_heading && (is_last || is_title(message, ask)));
            wants_pick || (is_asked && !ask.cues.has_any(&[Cue::Polar, Cue::Imperative, Cue::Polite]))
        }
    }
}

/// Whether the ask is set off as a question of its own: as a heading, by a number, or in bold.
fn is_title(message: &Message, ask: &Ask) -> bool {
    let block = &message.blocks[ask.blocks.start];
    let follows_title = || {
        ask.blocks
            .start
            .checked_sub(1)
            .is_some_and(|above| message.blocks[above].marker.is_some() && !message.blocks[above].bullet)
    };
    block.is_heading() || block.marker.is_some() || block.text.starts_with("**") || follows_title()
}

/// Whether block `first` lies past the end of the ask's own item or section.
fn leaves_scope(message: &Message, ask: &Ask, first: usize) -> bool {
    let starts_topic = |block: &Block| {
        block.marker.is_some_and(|marker| marker.scheme == Scheme::Question)
            || (block.is_heading() && !Cues::of(block.text).has(Cue::OptionsIntro))
    };
    let between = &message.blocks[ask.blocks.end..first];
    // Where the last of several sections ends is only a guess.
    let leaves_item = message.holder(ask.blocks.start).is_some_and(|item| {
        let list = &message.groups[item.group];
        let head = &message.blocks[message.item_blocks(item).start];
        let is_section = list.layout == Layout::Sections
            && (head.is_heading()
                || head.marker.is_some_and(|marker| marker.bold || marker.scheme == Scheme::Question));
        let is_open_ended =
            item.index + 1 == list.items.len() && !head.bullet && (between.is_empty() || is_section);
        first >= message.item_blocks(item).end && !is_open_ended
    });
    let crosses_rule = between.len() > 1 && between.iter().any(|block| block.kind == BlockKind::Rule);
    leaves_item || crosses_rule || between.iter().any(starts_topic)
}

fn subject_above(message: &Message, claims: &Claims, index: usize) -> Option<usize> {
    let above = index.checked_sub(1).filter(|&above| claims.is_free(above))?;
    let (subject, ask) = (&message.asks[above], &message.asks[index]);
    let (head, block) = (&message.blocks[subject.blocks.start], &message.blocks[ask.blocks.start]);
    let is_heading = head.is_heading() || head.marker.is_some();
    let is_near = ask.blocks.start <= subject.blocks.end + if is_heading { 3 } else { 0 };
    let is_same_question =
        is_heading || (ask.form != Form::Question && subject.after.is_empty() && subject.cues.has(Cue::Wh));
    let is_subject = subject.form == Form::Question && !head.bullet && !block.is_item();
    (is_subject
        && is_near
        && is_same_question
        && !leaves_scope(message, subject, ask.blocks.start + usize::from(block.is_heading())))
    .then_some(above)
}

fn is_canonical(message: &Message, ask: &Ask, group: usize) -> bool {
    let opens_bold = ask.prompt.starts_with("**")
        || message.blocks[ask.blocks.start].marker.is_some_and(|marker| marker.open_bold);
    ask.form == Form::Question && opens_bold && ask.prompt.ends_with("**") && message.evidence(group).lettered
}
