//! What a group's own look says about whether its items are options.

use super::asks::{Ask, Form};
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
    /// The last item is a throwaway, or opens with "Or".
    pub closed: bool,
    /// One item is marked as recommended. Where several are, each is a decision of its own.
    pub recommends: bool,
    /// The last item opens with "Then".
    pub sequence: bool,
    /// The cues of the statement above it.
    pub intro: Cues,
    /// At least half of the items hold a question.
    pub asks: bool,
    /// Those are whole sentences ("Is it slow?"), and not fragments ("Too slow?").
    pub asks_fully: bool,
    /// One asks "what" or "how", or is numbered as a question, so it cannot be an answer.
    pub asks_openly: bool,
}

impl Evidence {
    pub fn of(message: &Message, group: &Group) -> Self {
        let intro = intro(message, group.blocks().start);
        if group.layout == Layout::Table {
            return Self { intro, ..table::evidence(message, group) };
        }
        let count = group.items.len();
        let heads = || group.items.iter().map(|item| &message.blocks[item.start]);
        let last = &message.blocks[group.items[count - 1].start];
        let last_cues = Cues::of(fields::opening(last.body()));
        let closed = last_cues.opens_with(Cue::Or)
            || (last_cues.has_any(&[Cue::Other, Cue::OtherIfInvited])
                && other::is_throwaway(last.body(), None));

        let markers = || heads().filter_map(|head| head.marker);
        // A closing "Other" may lack a letter. A tag such as "[OK]" on every item is no marker.
        let unmarked = usize::from(closed && last.marker.is_none() && count > 2);
        let repeats = markers()
            .zip(markers().skip(1))
            .any(|(marker, next)| marker.scheme == Scheme::Bracket && marker.symbol == next.symbol);
        let marked = markers().count() + unmarked == count && !repeats;
        let numbers_questions = markers().any(|marker| marker.scheme == Scheme::Question);

        let question_in =
            |item| message.asks[message.asks_in(item)].iter().find(|ask| ask.form == Form::Question);
        let questions = || group.items.iter().cloned().filter_map(question_in);
        let asks = numbers_questions || questions().count() * 2 >= count;
        let is_whole = |ask: &&Ask| {
            ask.cues.has(Cue::Polar)
                || !ask.before.is_empty()
                || message
                    .holder(ask.blocks.start)
                    .is_some_and(|item| message.groups[item.group].items[0] != group.items[0])
        };
        Self {
            marked,
            lettered: marked
                && markers().all(|marker| {
                    marker.is_letter() || marker.symbol.starts_with(|c: char| c.is_ascii_alphabetic())
                }),
            named: marked && markers().filter(|marker| marker.named).count() * 2 > count,
            closed,
            recommends: heads().filter(|head| fields::is_marked_recommended(head.text)).count() == 1,
            sequence: last_cues.opens_with(Cue::Sequence),
            intro,
            asks,
            asks_fully: asks && questions().filter(is_whole).count() * 3 >= count,
            asks_openly: numbers_questions
                || (asks
                    && questions().any(|ask| {
                        ask.cues.has(Cue::Wh)
                            && !ask.cues.opens_with(Cue::Or)
                            && Cues::of(ask.prompt.split('(').next().unwrap_or("")).has(Cue::Wh)
                    })),
        }
    }

    /// Whether the items are options on their face, whatever is asked about them.
    pub fn is_strong(&self) -> bool {
        self.named || self.closed || self.recommends || (self.lettered && !self.is_steps())
    }

    /// Whether the items are marked as only options are: "A." or "Option 1".
    pub fn has_option_markers(&self) -> bool {
        self.named || self.lettered
    }

    /// Whether the line above presents them as options.
    pub fn is_introduced(&self) -> bool {
        self.intro_offers() && !self.intro.has(Cue::QuestionsIntro) && !self.sequence
    }

    /// Whether they are a plan, findings or reasons.
    pub fn is_steps(&self) -> bool {
        self.sequence || (self.intro.has(Cue::StepsIntro) && !self.intro_offers())
    }

    /// "Two options:", or "Next steps (pick one)".
    fn intro_offers(&self) -> bool {
        self.intro.has_any(&[Cue::OptionsIntro, Cue::PickRequest])
    }

    /// Whether the items are questions in their own right, unless an ask above makes them its answers.
    pub fn is_question_list(&self) -> bool {
        self.asks_openly || (self.asks && !self.named && !self.closed && (self.asks_fully || !self.lettered))
    }
}

/// The cues of the statement that ends just before block `first`.
fn intro(message: &Message, first: usize) -> Cues {
    let is_prose = |block: &&Block| block.kind != BlockKind::Rule;
    let above =
        message.blocks[first.saturating_sub(2)..first].iter().rfind(is_prose).filter(|block| block.is_text());
    let last =
        above.and_then(|block| sentences(block.body()).last()).filter(|sentence| !sentence.is_question);
    last.map_or_else(Cues::default, |sentence| Cues::of(sentence.text))
}
