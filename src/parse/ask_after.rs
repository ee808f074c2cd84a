//! Options first and the ask after them, and asks that close a choice already made.

use std::ops::Range;

use super::asks::{Ask, Form};
use super::blocks::Block;
use super::cascade::{Answers, Claims, Fate, Link};
use super::groups::Layout;
use super::marker::Scheme;
use super::message::Message;
use super::{Pattern, mention};
use crate::cues::Cue;

/// The groups above an ask that are considered. Sections bring many lists of pros and cons.
const MAX_CANDIDATES: usize = 32;
/// The blocks of reasoning that may stand between options and an ask that does not name them.
const REACH: usize = 14;

/// How surely an ask refers to options.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Intent {
    /// It is about something else.
    Unrelated,
    /// "Sound good?"
    Approval,
    /// "X, or Y?": its alternatives may be the options again.
    Either,
    /// "How should I proceed?", or "Which one? Or shall I wait?"
    Direction,
    /// "Which one?"
    Pick,
}

pub(super) fn link<'a>(message: &Message<'a>, claims: &mut Claims<'a>) {
    let mut later_links = 0;
    let mut previous: Option<usize> = None;
    let linked = claims.links.len();
    for (index, ask) in message.asks.iter().enumerate() {
        while later_links < linked && claims.links[later_links].ask.blocks.start < ask.blocks.start {
            previous = Some(later_links);
            later_links += 1;
        }
        if !claims.is_free(index) || is_listed_question(message, ask) {
            continue;
        }
        let floor = previous.map_or(0, |link| claims.links[link].end);
        let best = best_group(message, ask, floor..ask.blocks.start);
        let repeated = previous.filter(|&link| repeats(message, ask, &claims.links[link]));
        match (best, repeated) {
            (Some(group), _) if repeated.is_none() || message.evidence(group).is_strong() => {
                let pattern = match message.groups[group].layout {
                    Layout::Table => Pattern::Table,
                    _ => Pattern::OptionsFirst,
                };
                let options = message.groups[group].blocks();
                claims.take(
                    message,
                    index,
                    Answers::Group(group),
                    pattern,
                    options.start..options.end.min(ask.blocks.start),
                );
                previous = Some(claims.links.len() - 1);
            }
            (_, Some(link)) => {
                claims.fates[index] = Fate::Repeats;
                claims.links[link].end = ask.blocks.end.max(claims.links[link].end);
            }
            _ => {}
        }
    }
}

fn is_listed_question(message: &Message, ask: &Ask) -> bool {
    let item = message.holder(ask.blocks.start);
    item.is_some_and(|item| message.item_blocks(item).start == ask.blocks.start)
}

fn is_title(block: &Block) -> bool {
    block.is_heading() || block.text.starts_with("**")
}

fn intent(ask: &Ask) -> Intent {
    match ask.cues {
        _ if ask.form == Form::LeadIn && !ask.cues.has(Cue::PickRequest) => Intent::Unrelated,
        cues if ask.offers_alternatives() => {
            let opens_with_pick = cues.opens_with(Cue::Wh) && cues.has_any(&[Cue::Pick, Cue::Direction]);
            if opens_with_pick { Intent::Direction } else { Intent::Either }
        }
        cues if ask.form == Form::Request && cues.has(Cue::Direction) => Intent::Direction,
        _ if ask.wants_pick() => Intent::Pick,
        cues if cues.has(Cue::Direction) => Intent::Direction,
        cues if cues.has(Cue::GoAhead) => Intent::Approval,
        _ => Intent::Unrelated,
    }
}

/// Whether `ask` only closes the choice above it.
fn repeats(message: &Message, ask: &Ask, link: &Link) -> bool {
    let is_near = ask.blocks.start <= link.end + REACH;
    let names_option = matches!(link.answers, Answers::Group(group) if mention::names_item(message, ask, group) || mention::echoed_items(message, ask, group) > 0);
    link.is_choice()
        && is_near
        && (names_option || !matches!(intent(ask), Intent::Unrelated | Intent::Either))
}

/// Of the groups that start in `blocks`, the one that the signals favour, if they are enough for this ask.
fn best_group(message: &Message, ask: &Ask, blocks: Range<usize>) -> Option<usize> {
    let candidates = message.first_group_from(blocks.start)..message.first_group_from(blocks.end);
    let is_above =
        |&group: &usize| message.groups[group].items.last().is_some_and(|last| last.start < blocks.end);
    let intent = intent(ask);
    let scored = candidates.rev().take(MAX_CANDIDATES).filter(is_above).filter_map(|group| {
        let signals = Signals::of(message, ask, group)?;
        signals.suffice_for(intent).then(|| (signals.score(), group))
    });
    scored.max().map(|(_, group)| group)
}

/// What speaks for and against one group.
struct Signals {
    /// The ask, or the sentence before it, names one of its items.
    mentioned: bool,
    /// The items whose words they repeat.
    echoed: usize,
    /// The ask says "these", or opens its paragraph.
    pointed_at: bool,
    /// The ask is an offer: "Want me to…?"
    offers: bool,
    strong: bool,
    closed: bool,
    /// The ask is one sentence.
    lone: bool,
    introduced: bool,
    steps: bool,
    numbered: bool,
    nested: bool,
    table: bool,
    /// The blocks between it and the ask.
    distance: usize,
}

impl Signals {
    fn of(message: &Message, ask: &Ask, index: usize) -> Option<Self> {
        let group = &message.groups[index];
        let evidence = message.evidence(index);
        let is_offered = evidence.is_strong() || evidence.is_introduced();
        // The tail of a longer list would make a menu with options missing.
        let is_tail = message.blocks[group.items[0].start]
            .marker
            .is_some_and(|first| evidence.marked && first.ordinal > 1 && first.scheme != Scheme::Bracket);
        let between = &message.blocks[group.blocks().end.min(ask.blocks.start)..ask.blocks.start];
        let is_elsewhere = !is_offered && between.iter().take(REACH).any(Block::is_heading);
        // So would the last of several lists that stand under their own titles.
        let above = message.groups[..index].iter().rev().take(MAX_CANDIDATES).find(|other| !other.nested);
        let is_last_of_several = !is_offered
            && !evidence.marked
            && above.is_some_and(|above| {
                above.blocks().end + 1 == group.blocks().start
                    && is_title(&message.blocks[above.blocks().end])
            });
        (!evidence.is_question_list() && !is_tail && !is_elsewhere && !is_last_of_several).then(|| Self {
            mentioned: (is_offered || evidence.marked) && mention::names_item(message, ask, index),
            echoed: if is_offered { mention::echoed_items(message, ask, index) } else { 0 },
            pointed_at: ask.cues.has(Cue::These) || (ask.before.is_empty() && !ask.several_sentences),
            offers: ask.cues.opens_with(Cue::Polar)
                && ask.cues.has(Cue::Reader)
                && !ask.cues.has(Cue::Polite),
            strong: evidence.is_strong(),
            lone: !ask.several_sentences,
            closed: evidence.closed,
            introduced: evidence.is_introduced(),
            steps: evidence.is_steps(),
            numbered: evidence.marked,
            nested: group.nested,
            table: group.layout == Layout::Table,
            distance: ask.blocks.start.saturating_sub(group.blocks().end),
        })
    }

    fn suffice_for(&self, intent: Intent) -> bool {
        let is_offered = self.strong || self.introduced;
        match intent {
            _ if self.mentioned
                && (is_offered
                    || intent >= Intent::Direction
                    || (self.distance <= 1 && intent == Intent::Either)) =>
            {
                true
            }
            Intent::Pick if self.strong => self.distance <= 3 * REACH,
            Intent::Pick if !is_offered => {
                self.distance <= if self.numbered { 3 } else { 1 }
                    && !self.nested
                    && (self.pointed_at || (self.numbered && self.lone))
                    && (self.numbered || !self.table)
            }
            Intent::Pick | Intent::Direction => is_offered && self.distance <= REACH,
            _ if self.table || self.nested || self.distance > REACH => false,
            Intent::Approval => self.echoed > 0 || (self.strong && self.distance <= 3),
            Intent::Either => self.echoed >= 2 && self.offers && self.distance <= 3,
            Intent::Unrelated => {
                (self.echoed > 0 && self.offers && self.distance <= 1) || (self.closed && self.distance == 0)
            }
        }
    }

    fn score(&self) -> i32 {
        let weights = [
            (self.strong, 6),
            (self.introduced, 4),
            (self.mentioned, 3),
            (self.echoed > 0, 1),
            (self.numbered, 2),
            (self.distance <= 1, 2),
            (self.table, -2),
            (self.steps, -4),
            (self.nested, -6),
        ];
        weights.into_iter().filter(|&(holds, _)| holds).map(|(_, weight)| weight).sum()
    }
}
