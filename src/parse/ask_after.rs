//! Options first and the ask after them, and asks that close a choice already made.

use std::ops::Range;

use super::asks::{Ask, Form};
use super::blocks::Block;
use super::cascade::{Answers, Claims, Fate, Link};
use super::evidence::Evidence;
use super::groups::{Group, Layout};
use super::marker::Scheme;
use super::message::Message;
use super::{Pattern, mention};
use crate::cues::Cue;

/// The groups above an ask that are considered. Sections bring many lists of pros and cons.
const MAX_CANDIDATES: usize = 32;
/// The blocks of reasoning that may stand between options and an ask that does not name them.
const REACH: usize = 14;
/// The same, for an ask that does not even call for a pick.
const NEAR: usize = 5;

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
    let names_markers = mention::names_markers(ask);
    let reach = if intent >= Intent::Direction || names_markers { usize::MAX } else { NEAR };
    let is_in_reach =
        |&group: &usize| ask.blocks.start.saturating_sub(message.groups[group].blocks().end) <= reach;
    let fitting =
        candidates.clone().rev().take(MAX_CANDIDATES).filter(is_above).filter(is_in_reach).filter_map(
            |group| {
                let signals = Signals::of(message, ask, group, names_markers)?;
                let is_enough = signals.suffice_for(ask, intent)
                    && (signals.offered || signals.mentioned || !has_rival(message, group, candidates.start));
                is_enough.then(|| (signals.score(), group))
            },
        );
    fitting.max().map(|(_, group)| group)
}

/// Whether a list of the same look stands above `group`, so that a bare "these" could mean either.
fn has_rival(message: &Message, group: usize, first: usize) -> bool {
    let own = &message.groups[group];
    let is_numbered = |group: &Group| message.blocks[group.items[0].start].marker.is_some();
    let mut above =
        message.groups[first..group].iter().rev().take(MAX_CANDIDATES).filter(|other| !other.nested);
    if is_numbered(own) {
        let is_titled = |group: &Group| message.blocks[..group.blocks().start].last().is_some_and(is_title);
        above.filter(|other| is_numbered(other)).any(|other| match other.layout {
            Layout::Sections => other.items.len() >= own.items.len(),
            _ => own.layout != Layout::Sections && is_titled(own) && is_titled(other),
        })
    } else {
        above.next().is_some_and(|other| {
            other.blocks().end + 1 == own.blocks().start && is_title(&message.blocks[other.blocks().end])
        })
    }
}

/// What speaks for and against one group.
struct Signals<'a> {
    evidence: &'a Evidence,
    /// It looks like options, or is introduced as options.
    offered: bool,
    /// The ask, or the sentence before it, names one of its items.
    mentioned: bool,
    /// The items whose words they repeat.
    echoed: usize,
    nested: bool,
    table: bool,
    /// The blocks between it and the ask.
    distance: usize,
}

impl<'a> Signals<'a> {
    fn of(message: &'a Message, ask: &Ask, index: usize, names_markers: bool) -> Option<Self> {
        let (group, evidence) = (&message.groups[index], message.evidence(index));
        let offered = evidence.is_strong() || evidence.is_introduced();
        // The tail of a longer list would make a menu with options missing.
        let first = message.blocks[group.items[0].start].marker.filter(|_| evidence.marked);
        let is_tail = first
            .is_some_and(|first| first.ordinal > 1 && first.scheme != Scheme::Bracket && first.symbol != "i");
        let between = &message.blocks[group.blocks().end.min(ask.blocks.start)..ask.blocks.start];
        let mentioned =
            names_markers && (offered || evidence.marked) && mention::names_item(message, ask, index);
        let is_elsewhere = !offered && !mentioned && between.iter().take(REACH).any(Block::is_heading);
        (!evidence.is_question_list() && !is_tail && !is_elsewhere).then(|| Self {
            evidence,
            offered,
            mentioned,
            echoed: if offered { mention::echoed_items(message, ask, index) } else { 0 },
            nested: group.nested,
            table: group.layout == Layout::Table,
            distance: between.len(),
        })
    }

    fn suffice_for(&self, ask: &Ask, intent: Intent) -> bool {
        let Self { evidence, distance, .. } = *self;
        let is_offer = ask.cues.has_any(&[Cue::Offer, Cue::LeadIn]);
        let is_menu = evidence.has_option_markers() || evidence.recommends;
        match intent {
            _ if self.mentioned && (self.offered || intent >= Intent::Direction) => true,
            Intent::Either if self.mentioned && distance <= 1 => true,
            Intent::Pick if evidence.is_strong() => distance <= 3 * REACH,
            Intent::Pick if !self.offered => self.is_pointed_at_by(ask),
            Intent::Pick | Intent::Direction => self.offered && distance <= REACH,
            _ if self.table || self.nested || distance > NEAR => false,
            Intent::Approval => {
                (is_menu && evidence.is_strong() && distance <= 3)
                    || (self.echoed > 0 && (is_menu || !evidence.closed))
            }
            Intent::Either => self.echoed >= 2 && is_offer && distance <= 3,
            Intent::Unrelated => {
                (self.echoed > 0 && is_offer && distance <= 1) || (evidence.closed && distance == 0)
            }
        }
    }

    /// A list with no sign of being options needs an ask that can mean nothing else.
    fn is_pointed_at_by(&self, ask: &Ask) -> bool {
        let (evidence, cues) = (self.evidence, ask.cues);
        let opens_paragraph = ask.before.is_empty() && !ask.several_sentences;
        let is_close = match evidence.marked {
            true => {
                self.distance <= 3
                    && (cues.has(Cue::These)
                        || (opens_paragraph && (!evidence.is_steps() || !cues.opens_with(Cue::Wh))))
            }
            false => {
                self.distance == 0
                    && opens_paragraph
                    && !self.table
                    && !evidence.is_steps()
                    && cues.has_any(&[Cue::Pick, Cue::Offer])
            }
        };
        let asks_more = cues.has(Cue::Elaborate) || (cues.has(Cue::Or) && !cues.opens_with(Cue::PickRequest));
        is_close && !self.nested && !asks_more
    }

    fn score(&self) -> i32 {
        let evidence = self.evidence;
        let weights = [
            (evidence.is_strong(), 6),
            (evidence.is_introduced(), 4),
            (self.mentioned, 3),
            (evidence.marked, 2),
            (self.distance <= 1, 2),
            (self.echoed > 0, 1),
            (self.table, -2),
            (evidence.is_steps(), -4),
            (self.nested, -6),
        ];
        weights.into_iter().filter(|&(holds, _)| holds).map(|(_, weight)| weight).sum()
    }
}
