//! What a group's own look says about whether its items are options.
//!
//! Most groups are dismissed on one or two facts, so each is worked out when it is first wanted.

use std::cell::OnceCell;

use super::asks::{Ask, Form};
use super::blocks::{Block, BlockKind};
use super::groups::{self, Group, Layout};
use super::message::Message;
use super::recommended_mark;
use super::sentences::{opening, sentences};
use super::table;
use crate::cues::{Cue, Cues};
use crate::marker::{Marker, Scheme};
use crate::other;
use crate::text::QUESTION_MARKS;

/// The blocks above "2a" in which the number before it is looked for.
const VARIANT_REACH: usize = 12;

#[derive(Clone, Copy)]
pub(super) struct Evidence<'a> {
    pub message: &'a Message<'a>,
    pub group: &'a Group,
}

/// The facts about a group that have been worked out.
#[derive(Debug, Default)]
pub(super) struct Facts {
    marking: OnceCell<Marking>,
    ending: OnceCell<Ending>,
    asking: OnceCell<Asking>,
    recommends: OnceCell<bool>,
    intro: OnceCell<Cues>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Marking {
    /// Every item has a letter or a number.
    pub marked: bool,
    /// `A.`, `(b)`, `[C]`.
    pub lettered: bool,
    /// "Option 1".
    pub named: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ending {
    /// The last item is a throwaway, or opens with "Or".
    pub closed: bool,
    /// It is a throwaway, which only a menu has.
    pub throwaway: bool,
    /// The last item opens with "Then", or with "and" after a comma.
    pub sequence: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Asking {
    /// At least half of the items hold a question.
    pub mostly: bool,
    /// Those are whole sentences ("Is it slow?"), and not fragments ("Too slow?").
    pub fully: bool,
    /// One asks "what" or "how", or is numbered as a question, so it cannot be an answer.
    pub openly: bool,
}

impl<'a> Evidence<'a> {
    pub fn marking(self) -> Marking {
        *self.group.facts.marking.get_or_init(|| {
            if self.is_table() { table::marking(self.message, self.group) } else { self.read_marking() }
        })
    }

    pub fn ending(self) -> Ending {
        *self
            .group
            .facts
            .ending
            .get_or_init(|| if self.is_table() { Ending::default() } else { self.read_ending() })
    }

    pub fn asking(self) -> Asking {
        *self
            .group
            .facts
            .asking
            .get_or_init(|| if self.is_table() { Asking::default() } else { self.read_asking() })
    }

    /// Whether an item is marked as recommended. Where several of a list are, each is a decision of its own.
    pub fn recommends(self) -> bool {
        *self.group.facts.recommends.get_or_init(|| {
            let marks = self.heads().filter(|head| recommended_mark::is_on(head.text)).count();
            marks == 1 || (marks > 1 && self.is_table())
        })
    }

    /// The cues of the statement that ends just above it.
    pub fn intro(self) -> Cues {
        *self.group.facts.intro.get_or_init(|| {
            let first = self.group.start();
            let is_no_rule = |block: &&Block| block.kind != BlockKind::Rule;
            let above = self.message.blocks[first.saturating_sub(2)..first].iter().rfind(is_no_rule);
            let last = above.filter(|block| block.is_text()).and_then(|block| sentences(block.body()).last());
            last.filter(|sentence| !sentence.is_question)
                .map_or_else(Cues::default, |sentence| Cues::of(sentence.text))
        })
    }

    /// Whether the items are options on their face, whatever is asked about them.
    pub fn is_strong(self) -> bool {
        let Marking { named, lettered, .. } = self.marking();
        named || (lettered && !self.is_steps()) || self.ending().closed || self.recommends()
    }

    /// Whether the items are marked as only options are: "A." or "Option 1".
    pub fn has_option_markers(self) -> bool {
        self.marking().named || self.marking().lettered
    }

    /// Whether the line above presents them as options.
    pub fn is_introduced(self) -> bool {
        self.intro_offers() && !self.intro().has(Cue::QuestionsIntro) && !self.ending().sequence
    }

    /// Whether they are a plan, findings or reasons.
    pub fn is_steps(self) -> bool {
        self.ending().sequence || (self.intro().has(Cue::StepsIntro) && !self.intro_offers())
    }

    /// Whether they are the parts of one job that a lead-in offers.
    pub fn are_parts_of(self, ask: &Ask) -> bool {
        let names_job = ask.cues.has(Cue::Offer) && !ask.cues.is(Cue::LeadIn);
        let ends_in_parts = || Cues::of(ask.prompt.rsplit([',', '—']).next().unwrap_or("")).has(Cue::Parts);
        ask.form == Form::LeadIn
            && !ask.wants_pick()
            && !ask.cues.has_any(&[Cue::Multi, Cue::OptionsIntro])
            && (ends_in_parts() || (names_job && self.is_summed_up()))
            && !self.is_strong()
    }

    /// Whether the message ends by speaking of them as one: "This would halve the build."
    fn is_summed_up(self) -> bool {
        let [below] = &self.message.blocks[self.group.blocks().end..] else { return false };
        let cues = Cues::if_opening(below.text, &[Cue::Parts]);
        cues.opens_with(Cue::Parts) && !cues.has_any(&[Cue::Note, Cue::Reader])
    }

    /// Whether the items are questions in their own right, unless an ask above makes them its answers.
    pub fn is_question_list(self) -> bool {
        let Asking { mostly, fully, openly } = self.asking();
        openly
            || (mostly
                && !self.marking().named
                && !self.ending().closed
                && (fully || !self.marking().lettered))
    }

    /// Whether it starts past the first letter or number.
    pub fn starts_late(self) -> bool {
        let first = self.markers().next().filter(|_| self.marking().marked && !self.is_table());
        first.is_some_and(|first| first.ordinal > 1 && first.scheme != Scheme::Bracket && first.symbol != "i")
    }

    /// Whether it is the "2a, 2b" of a list that also has a "1" or a "3", and no "2" that they answer.
    pub fn is_variants(self) -> bool {
        let first = self.message.blocks[self.group.first_head()].marker.filter(Marker::is_letter);
        let number =
            first.and_then(|first| first.symbol.trim_end_matches(char::is_alphabetic).parse::<u32>().ok());
        let Some(number) = number else { return false };
        let (above, rest) = self.message.blocks.split_at(self.group.start());
        let numbered =
            |block: &Block| block.marker.filter(|marker| !marker.is_letter()).map(|marker| marker.ordinal);
        let is_option = |block: &&Block| !block.numbers_question() && !block.text.contains(QUESTION_MARKS);
        match above.iter().rev().take(VARIANT_REACH).find_map(numbered) {
            Some(above) => above.checked_add(1) == Some(number),
            None => {
                rest.get(self.group.blocks().len()).filter(is_option).and_then(numbered)
                    == number.checked_add(1)
            }
        }
    }

    /// Whether an item is a note on the question, such as "Pros:" or "This affects the scope".
    pub fn holds_notes(self) -> bool {
        self.heads().any(|head| Cue::Note.opens(opening(head.body())))
    }

    /// Whether each item says what follows from an answer: "If you are on Free, exports are capped".
    pub fn are_cases(self) -> bool {
        self.heads().all(|head| Cue::Condition.opens(opening(head.body())) && head.text.contains(','))
    }

    /// Whether the first item is a verdict such as "Yes" or "Looks good".
    pub fn opens_with_verdict(self) -> bool {
        let verdicts = [Cue::Yes, Cue::No, Cue::Okay, Cue::GoAhead];
        let first = self.message.blocks[self.group.first_head()].body();
        let cues = Cues::if_opening(opening(first), &verdicts);
        verdicts.into_iter().any(|cue| cues.opens_with(cue))
    }

    /// Whether one item opens with "Yes" and another with "No". An agent that answers itself says only one.
    pub fn spells_out_yes_and_no(self) -> bool {
        let is_said = |cue: Cue| self.heads().any(|head| cue.opens(opening(head.body())));
        is_said(Cue::Yes) && is_said(Cue::No)
    }

    /// Whether a checkbox is ticked with a capital. Among other keys, `[X]` is one too, as for "Exit".
    pub fn has_capital_tick(self) -> bool {
        !self.marking().marked
            && self.markers().any(|marker| marker.scheme == Scheme::Bracket && marker.symbol == "X")
    }

    /// "Two options:", or "Next steps (pick one)".
    fn intro_offers(self) -> bool {
        self.intro().has_any(&[Cue::OptionsIntro, Cue::PickRequest])
    }

    pub fn is_table(self) -> bool {
        self.group.layout == Layout::Table
    }

    /// The first block of each item.
    fn heads(self) -> impl Iterator<Item = &'a Block<'a>> {
        self.group.items.iter().map(|item| &self.message.blocks[item.start])
    }

    fn markers(self) -> impl Iterator<Item = &'a Marker<'a>> {
        self.heads().filter_map(|head| head.marker.as_ref())
    }

    fn read_marking(self) -> Marking {
        let count = self.group.items.len();
        // A closing "Other" or "Hybrid" may lack a letter. A tag such as "[OK]" on every item is no marker.
        let last = &self.message.blocks[self.group.last_head()];
        let is_complete = match count - self.markers().count() {
            0 => true,
            1 => {
                count > 2 && last.marker.is_none() && (self.ending().closed || groups::is_extra_option(last))
            }
            _ => false,
        };
        let repeats = |(marker, next): (&Marker, &Marker)| {
            marker.scheme == Scheme::Bracket && marker.symbol == next.symbol
        };
        let marked = is_complete && !self.markers().zip(self.markers().skip(1)).any(repeats);
        let has_letter = |marker: &Marker| {
            marker.is_letter() || marker.symbol.starts_with(|c: char| c.is_ascii_alphabetic())
        };
        Marking {
            marked,
            lettered: marked && self.markers().all(has_letter),
            named: marked && self.markers().filter(|marker| marker.named).count() * 2 > count,
        }
    }

    fn read_ending(self) -> Ending {
        let last = self.message.blocks[self.group.last_head()].body();
        let cues = Cues::if_opening(opening(last), &[Cue::Or, Cue::Sequence]);
        let throwaway = other::is_throwaway(last, None);
        let closed = throwaway || cues.opens_with(Cue::Or);
        let follows_comma =
            self.heads().nth(self.group.items.len() - 2).is_some_and(|head| head.text.ends_with([',', ';']));
        let ends_sentence =
            follows_comma && last.split_whitespace().next().is_some_and(|word| Cue::And.is_all_of(word));
        // "Once it builds, deploy" is a step, and "Once a day" is an answer.
        let is_next_step = cues.opens_with(Cue::Sequence) && !cues.opens_with(Cue::Statement);
        Ending { closed, throwaway, sequence: ends_sentence || is_next_step }
    }

    fn read_asking(self) -> Asking {
        let Self { message, group } = self;
        let count = group.items.len();
        let numbers_questions = self.markers().any(|marker| marker.scheme == Scheme::Question);
        let question_in =
            |item| message.asks[message.asks_in(item)].iter().find(|ask| ask.form == Form::Question);
        let questions = || group.items.iter().cloned().filter_map(question_in);
        let holds_asks = !message.asks_in(group.blocks()).is_empty();
        let mostly = numbers_questions || (holds_asks && questions().count() * 2 >= count);
        let is_whole = |ask: &&Ask| {
            ask.cues.has(Cue::Polar)
                || !ask.before.is_empty()
                || message
                    .holder(ask.blocks.start)
                    .is_some_and(|item| message.groups[item.group].items[0] != group.items[0])
        };
        let is_open = |ask: &Ask| {
            ask.cues.has(Cue::Wh)
                && !ask.cues.opens_with(Cue::Or)
                && ask.prompt.split_once('(').is_none_or(|(asked, _)| Cues::of(asked).has(Cue::Wh))
        };
        Asking {
            mostly,
            fully: mostly && questions().filter(is_whole).count() * 3 >= count,
            openly: numbers_questions || (mostly && questions().any(is_open)),
        }
    }
}
