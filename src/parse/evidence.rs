//! What a group's own look says about whether its items are options.

use super::blocks::{Block, BlockKind};
use super::groups::{Group, Layout};
use super::marker::Scheme;
use super::message::Message;
use super::sentences::sentences;
use super::{fields, table};
use crate::cues::{Cue, Cues};
use crate::other;

#[derive(Debug, Default)]
pub(super) struct Evidence {
    /// Every item has a letter or a number.
    pub marked: bool,
    /// `A.`, `(b)`, `[C]`.
    pub lettered: bool,
    /// "Option 1".
    pub named: bool,
    /// An item is marked as recommended, is a throwaway, or opens with "Or".
    pub alternatives: bool,
    /// The cues of the sentence above it.
    pub intro: Cues,
    /// At least half of the items ask something.
    pub asks: bool,
    /// An item asks "what" or "how", or has options of its own, so it cannot be an answer.
    pub asks_openly: bool,
}

impl Evidence {
    pub fn of(message: &Message, group: &Group) -> Self {
        let intro = intro(message, group.blocks().start);
        if group.layout == Layout::Table {
            return Self { intro, ..table::evidence(message, group) };
        }
        let heads = || group.items.iter().map(|item| &message.blocks[item.start]);
        let last = &message.blocks[group.items[group.items.len() - 1].start];
        let last_text = if last.marker.is_some() { last.body() } else { last.text };
        let closes_choice = other::is_throwaway(last_text) || Cues::of(fields::opening(last_text)).opens_with(Cue::Or);
        let markers = || heads().filter_map(|head| head.marker);
        let unmarked = usize::from(closes_choice && last.marker.is_none() && group.items.len() > 2);
        let marked = markers().count() + unmarked == group.items.len();
        let numbers_questions = markers().any(|marker| marker.scheme == Scheme::Question);

        let item_asks = group.items.iter().filter_map(|item| message.asks[message.asks_in(item.clone())].first());
        let asks = numbers_questions || item_asks.clone().count() * 2 >= group.items.len();
        Self {
            marked,
            lettered: marked && markers().all(|marker| marker.is_letter() || marker.symbol.is_ascii() && marker.symbol.starts_with(char::is_alphabetic)),
            named: marked && markers().filter(|marker| marker.named).count() * 2 > group.items.len(),
            alternatives: closes_choice || heads().any(|head| fields::is_marked_recommended(head.text)),
            intro,
            asks,
            asks_openly: numbers_questions || (asks && item_asks.into_iter().any(|ask| ask.cues.has(Cue::Wh))),
        }
    }

    /// Whether the items are options on their face, whatever is asked about them.
    pub fn is_strong(&self) -> bool {
        self.named || self.alternatives || (self.lettered && !self.is_steps())
    }

    /// Whether the line above presents them as options.
    pub fn is_introduced(&self) -> bool {
        self.intro.has(Cue::OptionsIntro) && !self.intro.has(Cue::QuestionsIntro)
    }

    /// Whether the line above presents them as a plan, findings or reasons.
    pub fn is_steps(&self) -> bool {
        self.intro.has(Cue::StepsIntro) && !self.intro.has(Cue::OptionsIntro)
    }

    /// Whether the items are questions in their own right.
    pub fn is_question_list(&self) -> bool {
        self.asks_openly || (self.asks && !self.named && !self.alternatives)
    }
}

/// The cues of the last sentence before block `first`.
pub(super) fn intro(message: &Message, first: usize) -> Cues {
    let is_prose = |block: &&Block| block.kind != BlockKind::Rule;
    let above = message.blocks[first.saturating_sub(2)..first].iter().rfind(is_prose).filter(|block| block.is_text());
    above.and_then(|block| sentences(block.body()).last()).map_or_else(Cues::default, |sentence| Cues::of(sentence.text))
}
