//! Which of the lists above an ask it means, if any.

use std::ops::Range;

use super::asks::{Ask, Form, ends_in_colon};
use super::blocks::Block;
use super::evidence::Evidence;
use super::groups::{Group, Layout};
use super::mention::{self, Mentions};
use super::message::Message;
use super::sentences::opening;
use crate::cues::{Cue, Cues};
use crate::marker::Scheme;

/// The groups above an ask that are considered. Sections bring many lists of pros and cons.
const MAX_CANDIDATES: usize = 32;
/// The blocks of reasoning that may stand between options and an ask that does not name them.
pub(super) const REACH: usize = 14;
/// The same, for an ask that does not even call for a pick.
const NEAR: usize = 5;
/// The bytes of an ask such as "Which stories?", which is too short to have a subject of its own.
const BARE_ASK: usize = 18;

/// How surely an ask refers to options.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Intent {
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

impl Intent {
    pub fn of(ask: &Ask) -> Self {
        match ask.cues {
            _ if ask.form == Form::LeadIn && !ask.cues.has(Cue::PickRequest) => Self::Unrelated,
            cues if ask.offers_alternatives() => {
                let opens_with_pick = cues.opens_with(Cue::Wh) && cues.has_any(&[Cue::Pick, Cue::Direction]);
                if opens_with_pick { Self::Direction } else { Self::Either }
            }
            cues if ask.form == Form::Request && cues.has(Cue::Direction) => Self::Direction,
            _ if ask.wants_pick() => Self::Pick,
            cues if cues.has(Cue::Direction) => Self::Direction,
            cues if cues.has(Cue::GoAhead) => Self::Approval,
            _ => Self::Unrelated,
        }
    }
}

/// Of the groups that start in `blocks`, the one that the signals favour, if they are enough for this ask.
pub(super) fn best_group(message: &Message, ask: &Ask, blocks: Range<usize>) -> Option<usize> {
    let candidates = message.first_group_from(blocks.start)..message.first_group_from(blocks.end);
    let is_above = |&group: &usize| message.groups[group].last_head() < blocks.end;
    let (intent, mentions) = (Intent::of(ask), Mentions::of(ask));
    let is_enough = |signals: &Signals| signals.suffice_for(intent) && !signals.rule_it_out();
    let signals = candidates
        .clone()
        .rev()
        .take(MAX_CANDIDATES)
        .filter(is_above)
        .map(|group| Signals::of(message, ask, &mentions, group));
    let best = signals.filter(is_enough).max_by_key(|signals| (signals.score(), signals.index))?;
    (best.offered() || best.mentioned() || !has_rival(message, best.index, candidates.start))
        .then_some(best.index)
}

/// Whether a list stands above `group` that a bare "these" could mean as well.
fn has_rival(message: &Message, group: usize, first: usize) -> bool {
    let own = &message.groups[group];
    let is_numbered = |group: &Group| message.blocks[group.first_head()].marker.is_some();
    let mut above =
        message.groups[first..group].iter().rev().take(MAX_CANDIDATES).filter(|other| !other.nested);
    if is_numbered(own) {
        let is_titled = |group: &Group| message.blocks[..group.start()].last().is_some_and(Block::is_title);
        above.filter(|other| is_numbered(other)).any(|other| match other.layout {
            Layout::Sections => other.items.len() >= own.items.len(),
            _ => own.layout != Layout::Sections && is_titled(own) && is_titled(other),
        })
    } else {
        above.next().filter(|other| other.blocks().end + 1 == own.start()).is_some_and(|other| {
            let caption = &message.blocks[other.blocks().end];
            // Under a numbered list, "All plans include:" leads into notes and "Left to do:" into options.
            let may_be_options = || is_numbered(other) && !Evidence { message, group: other }.is_steps();
            caption.is_title() || (ends_in_colon(caption.text) && may_be_options())
        })
    }
}

/// What speaks for and against one group. The rules ask for the cheap signals first.
struct Signals<'a> {
    ask: &'a Ask<'a>,
    mentions: &'a Mentions<'a>,
    index: usize,
    evidence: Evidence<'a>,
    /// The blocks between it and the ask.
    between: &'a [Block<'a>],
}

impl<'a> Signals<'a> {
    fn of(message: &'a Message, ask: &'a Ask, mentions: &'a Mentions<'a>, index: usize) -> Self {
        let between =
            &message.blocks[message.groups[index].blocks().end.min(ask.blocks.start)..ask.blocks.start];
        Self { ask, mentions, index, evidence: message.evidence(index), between }
    }

    /// It looks like options, or is introduced as options.
    fn offered(&self) -> bool {
        self.evidence.is_strong() || self.evidence.is_introduced()
    }

    /// The ask, or the sentence before it, names one of its items.
    fn mentioned(&self) -> bool {
        self.mentions.name_item(self.evidence.message, self.evidence.group)
            && (self.evidence.marking().marked || self.offered())
    }

    /// They repeat the words of at least `items` of its items.
    fn echoed(&self, items: usize) -> bool {
        self.offered() && self.mentions.echoed_items(self.evidence.message, self.evidence.group) >= items
    }

    fn rule_it_out(&self) -> bool {
        // A part of a longer list would make a menu with options missing.
        let is_part = self.evidence.starts_late() || self.evidence.is_variants() || self.is_continued();
        let is_elsewhere =
            self.between.iter().take(REACH).any(Block::is_heading) && !self.offered() && !self.mentioned();
        is_part || is_elsewhere || self.is_left_behind() || self.evidence.is_question_list()
    }

    /// Its letters count on further down, in a list of their own.
    fn is_continued(&self) -> bool {
        let Evidence { message, group } = self.evidence;
        let last = message.blocks[group.last_head()].marker.filter(|last| last.scheme == Scheme::Upper);
        let mut later = self.between.iter().take(REACH).filter_map(|block| block.marker);
        last.is_some_and(|last| later.any(|next| last.is_followed_by(&next) && last.named == next.named))
    }

    /// It lies in a numbered item that is not the last, so a closing "these" means the numbered ones.
    fn is_left_behind(&self) -> bool {
        let Evidence { message, group } = self.evidence;
        if !group.nested || !self.ask.cues.has(Cue::These) || self.evidence.has_option_markers() {
            return false;
        }
        let item = group.start().checked_sub(1).and_then(|above| message.holder(above));
        let next = item.and_then(|item| message.groups[item.group].items.get(item.index + 1));
        next.is_some_and(|next| {
            next.start < self.ask.blocks.start && message.blocks[next.start].marker.is_some()
        })
    }

    fn suffice_for(&self, intent: Intent) -> bool {
        let (evidence, distance) = (self.evidence, self.between.len());
        let is_offer = self.ask.cues.has_any(&[Cue::Offer, Cue::LeadIn]);
        // An offer to find out more shares words with the list, and adopts nothing in it.
        let may_adopt = is_offer && !self.ask.cues.has(Cue::Inquiry);
        let is_menu = || evidence.has_option_markers() || evidence.recommends();
        // Guesses may end in "or" too, so such a list needs an open question.
        let is_closed =
            || evidence.ending().throwaway || (evidence.ending().closed && self.ask.cues.has(Cue::Wh));
        let is_mention_enough =
            || intent >= Intent::Direction || (intent == Intent::Either && distance <= 1) || self.offered();
        match intent {
            _ if self.mentioned() && is_mention_enough() => true,
            Intent::Pick if evidence.is_strong() => distance <= 3 * REACH,
            Intent::Pick if distance == 0 && evidence.marking().lettered && !evidence.ending().sequence => {
                true
            }
            Intent::Pick if !self.offered() => self.is_pointed_at(),
            Intent::Pick | Intent::Direction => distance <= REACH && self.offered(),
            _ if evidence.is_table() || evidence.group.nested || distance > NEAR => false,
            Intent::Approval => {
                (distance <= 3 && is_menu() && evidence.is_strong() && !self.may_be_outline())
                    || (self.echoed(1) && (is_menu() || !evidence.ending().closed))
            }
            Intent::Either => is_offer && distance <= 3 && self.echoed(2),
            Intent::Unrelated => {
                (may_adopt && distance <= 1 && self.echoed(1)) || (distance == 0 && is_closed())
            }
        }
    }

    /// Letters also count the parts of a whole, which "Does that look good?" is about.
    fn may_be_outline(&self) -> bool {
        let evidence = self.evidence;
        let Evidence { message, group } = evidence;
        let weighs_options = |block: &Block| {
            let signs = [Cue::OptionsIntro, Cue::Recommend, Cue::RecommendedMark, Cue::Verdict];
            Cues::of(block.text).has_any(&signs) || mention::names_letter(block.body())
        };
        let above = message.blocks[..group.start()].last();
        let mut around =
            above.into_iter().chain(self.between).chain(&message.blocks[self.ask.blocks.clone()]);
        !(evidence.marking().named
            || evidence.recommends()
            || evidence.ending().closed
            || around.any(weighs_options))
    }

    /// A list with no sign of being options needs an ask that can mean nothing else.
    fn is_pointed_at(&self) -> bool {
        let (evidence, cues) = (self.evidence, self.ask.cues);
        let opens_paragraph = self.ask.before.is_empty() && !self.ask.several_sentences;
        let is_close = match evidence.marking().marked {
            true => {
                self.between.len() <= 3
                    && (cues.has(Cue::These)
                        || (opens_paragraph && (!evidence.is_steps() || !cues.opens_with(Cue::Wh))))
            }
            false => {
                self.between.is_empty()
                    && opens_paragraph
                    && !evidence.is_table()
                    && !evidence.is_steps()
                    && cues.has_any(&[Cue::Pick, Cue::Offer])
            }
        };
        let asks_more = cues.has(Cue::Inquiry) || (cues.has(Cue::Or) && !cues.opens_with(Cue::PickRequest));
        is_close
            && !evidence.group.nested
            && !asks_more
            && self.asks_for_wish()
            && !self.is_in_one_alternative()
    }

    /// "Which city are you visiting?" asks for a fact, which a packing list above it does not hold.
    fn asks_for_wish(&self) -> bool {
        self.ask.cues.has_any(&[Cue::Wish, Cue::These, Cue::PickRequest, Cue::Offer, Cue::Direction])
            || self.ask.prompt.trim_matches('*').len() <= BARE_ASK
            || Cues::of(self.ask.after).has_any(&[Cue::PickRequest, Cue::Multi])
    }

    /// A paragraph such as "Another option: …" follows it, so it may only spell out the first alternative.
    fn is_in_one_alternative(&self) -> bool {
        let adds_option = |block: &Block| !block.is_item() && Cue::ExtraOption.opens(opening(block.text));
        !self.ask.cues.has(Cue::These) && self.between.iter().any(adds_option)
    }

    fn score(&self) -> i32 {
        let evidence = self.evidence;
        let weights = [
            (evidence.is_strong(), 6),
            (evidence.is_introduced(), 4),
            (self.mentioned(), 3),
            (evidence.marking().marked, 2),
            (self.between.len() <= 1, 2),
            (self.echoed(1), 1),
            (evidence.is_table(), -2),
            (evidence.is_steps(), -4),
            (evidence.group.nested, if evidence.marking().lettered { -3 } else { -6 }),
        ];
        weights.into_iter().filter(|&(holds, _)| holds).map(|(_, weight)| weight).sum()
    }
}
