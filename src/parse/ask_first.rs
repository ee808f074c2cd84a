//! An ask, then its options: the canonical pattern and its looser forms.

use super::Pattern;
use super::asks::{Ask, Form, ends_in_colon, ends_question};
use super::blocks::{Block, BlockKind};
use super::cascade::{Answers, Claims, Fate};
use super::evidence::Evidence;
use super::groups::Layout;
use super::mention::Mentions;
use super::message::{Item, Message};
use super::no_options::{MOVED_ON, SIGN_OFF};
use crate::cues::{Cue, Cues};
use crate::marker::Scheme;

/// The blocks that may stand between an ask and options that are plainly options.
const REACH: usize = 10;

pub(super) fn link<'a>(message: &Message<'a>, claims: &mut Claims<'a>) {
    for (index, ask) in message.asks.iter().enumerate() {
        if !claims.is_free(index) || ask.is_exercise() {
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
    let in_reach = |&group: &usize| message.groups[group].start() <= next_ask.min(ask.blocks.end + REACH);
    let candidates = (first..message.groups.len()).take_while(in_reach);
    let mut answering = candidates.filter(|&group| answers(message, ask, group));
    let nearest = answering.next()?;
    let is_plain = |&group: &usize| message.evidence(group).has_option_markers();
    let follows = |&group: &usize| message.groups[group].start() >= message.groups[nearest].blocks().end;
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
    let between = &message.blocks[ask.blocks.end..options.start];
    let wants_pick = ask.wants_pick() || ask.cues.has(Cue::Direction);
    let fit = Fit {
        ask,
        evidence: message.evidence(group),
        between,
        adjacent: between.is_empty() && (ask.after.is_empty() || ask.has_note()),
        wants_pick,
        for_reader: wants_pick || ask.cues.has(Cue::Reader),
        title: is_title(message, ask),
        heading: message.blocks[ask.blocks.start].is_heading()
            && message.blocks[ask.blocks.start].marker.is_none(),
        listed: message
            .holder(ask.blocks.start)
            .is_some_and(|item| message.evidence(item.group).asking().mostly),
        prose_after: message.text.len() - message.span(options).end,
    };
    match message.groups[group].layout {
        _ if fit.is_part_of_list() || !fit.items_can_answer() || fit.is_thinking_aloud() => false,
        _ if fit.evidence.is_strong() || (fit.evidence.marking().lettered && fit.adjacent) => {
            fit.takes_plain_options()
        }
        // The rows of a table with no markers may as well be what the options are compared on.
        Layout::Table => wants_pick && between.is_empty() && fit.evidence.marking().marked,
        _ => {
            fit.takes_bare_list()
                && !fit.evidence.holds_notes()
                && (wants_pick || !fit.evidence.are_cases())
                && !is_instruction(message, ask)
        }
    }
}

/// How an ask and a group below it fit together.
struct Fit<'a> {
    ask: &'a Ask<'a>,
    evidence: Evidence<'a>,
    between: &'a [Block<'a>],
    /// No other words stand between them.
    adjacent: bool,
    wants_pick: bool,
    for_reader: bool,
    title: bool,
    /// The ask is a heading with no number.
    heading: bool,
    /// The ask is in a list of questions.
    listed: bool,
    /// The bytes of the message after the group.
    prose_after: usize,
}

impl Fit<'_> {
    /// "Would you like me to:" is finished by its items. "Could you tell me:" is followed by questions.
    fn is_finished_by_items(&self) -> bool {
        let cues = self.ask.cues;
        let runs_on = || cues.has(Cue::LeadIn) || self.is_one_sentence();
        self.ask.form == Form::LeadIn
            && (cues.has(Cue::PickRequest)
                || (runs_on() && !cues.has_any(&[Cue::Polite, Cue::QuestionsIntro])))
    }

    fn is_one_sentence(&self) -> bool {
        ends_question(&self.evidence.message.blocks[self.ask.blocks.end..])
    }

    /// Steps are no answers, and items that end in a question mark are only if they cannot stand alone.
    fn items_can_answer(&self) -> bool {
        let evidence = self.evidence;
        let are_fragments = (self.adjacent && !evidence.asking().fully)
            || (evidence.marking().lettered && (self.for_reader || self.title));
        let are_answers = !evidence.is_question_list() || (are_fragments && !evidence.asking().openly);
        !evidence.ending().sequence
            && !evidence.are_parts_of(self.ask)
            && (are_answers
                || (self.is_finished_by_items()
                    && (self.ask.cues.has(Cue::Reader) || self.is_one_sentence())))
    }

    /// A menu of only these items would have options missing. Right under its ask, a list may count on from another.
    fn is_part_of_list(&self) -> bool {
        self.evidence.is_variants() || (!self.between.is_empty() && self.evidence.starts_late())
    }

    /// The agent asks nobody and then goes on at length, or only gives its next section a title.
    fn is_thinking_aloud(&self) -> bool {
        let goes_on =
            self.prose_after > MOVED_ON && !self.title && !self.listed && !self.evidence.ending().closed;
        !self.for_reader && (goes_on || (self.heading && !self.evidence.marking().lettered))
    }

    /// Options that are plain to see may stand further from their ask.
    fn takes_plain_options(&self) -> bool {
        let is_open = self.ask.cues.has(Cue::Wh);
        match self.ask.form {
            Form::Request => self.wants_pick,
            _ if self.adjacent || self.evidence.ending().throwaway => true,
            _ if self.between.len() <= 1 => self.for_reader || self.title || is_open,
            _ => self.wants_pick || self.title || (self.for_reader && is_open),
        }
    }

    /// "You can check with:" or "**SQL**" makes the list something else, or only part of the options.
    fn has_own_title(&self) -> bool {
        let above = self.between.last().map_or(self.ask.after, |block| block.text);
        let asks_again = self.evidence.intro().requests()
            || self.evidence.intro().has_any(&[Cue::Pick, Cue::Multi])
            || self.evidence.is_introduced();
        !asks_again && (ends_in_colon(above) || (above.starts_with("**") && above.ends_with("**")))
    }

    /// Bullets and numbers could be anything, so the ask has to call for them.
    fn takes_bare_list(&self) -> bool {
        let Self { ask, evidence, .. } = self;
        let is_something_else =
            [Cue::StepsIntro, Cue::ExamplesIntro, Cue::QuestionsIntro, Cue::ChecklistIntro];
        let is_at_end = self.prose_after <= SIGN_OFF;
        match ask.form {
            _ if self.between.len() > 1 || self.between.iter().any(Block::is_item) => false,
            _ if ask.cues.has(Cue::Review) && !ask.wants_pick() && !evidence.opens_with_verdict() => false,
            // Under "X, or Y?" bullets are background, and a numbered list spells the alternatives out.
            _ if ask.offers_alternatives() => {
                self.adjacent
                    && evidence.marking().marked
                    && is_at_end
                    && !evidence.asking().mostly
                    && Mentions::of(ask).share_word(evidence.message, evidence.group)
            }
            _ if ask.cues.has(Cue::These) && self.between.is_empty() && !evidence.is_steps() => true,
            Form::Question if !self.adjacent && evidence.is_introduced() => {
                (self.for_reader || self.title)
                    && (self.between.is_empty() || !ask.cues.has(Cue::Polar))
                    && !self.heading
                    && !evidence.intro().opens_with(Cue::Sequence)
                    && !evidence.intro().has(Cue::ExamplesIntro)
            }
            _ if !self.adjacent => {
                self.wants_pick
                    && !self.heading
                    && !self.has_own_title()
                    && !evidence.intro().has_any(&is_something_else)
            }
            Form::LeadIn => {
                (self.is_finished_by_items() || (evidence.asking().mostly && !ask.cues.has(Cue::Polite)))
                    && !ask.cues.has(Cue::ExamplesIntro)
                    && !ask.leads_to_rest()
            }
            Form::Request | Form::Topic => self.wants_pick,
            Form::Question if self.heading => self.wants_pick && evidence.marking().marked,
            Form::Question => {
                let is_asked = self.for_reader || evidence.asking().mostly || is_at_end || self.title;
                let wants_no_list =
                    ask.cues.has_any(&[Cue::Polar, Cue::Imperative, Cue::Polite, Cue::Statement]);
                self.wants_pick || (is_asked && (!wants_no_list || evidence.spells_out_yes_and_no()))
            }
        }
    }
}

/// Whether the ask is set off as a question of its own: as a heading, by a number, or in bold.
fn is_title(message: &Message, ask: &Ask) -> bool {
    let block = &message.blocks[ask.blocks.start];
    let is_own_title = |above: usize| {
        // The last line of a plain list is no title for what follows the list.
        let ends_list = message.holder(above).is_some_and(|item| {
            let list = &message.groups[item.group];
            list.layout == Layout::List && list.blocks().end == ask.blocks.start
        });
        message.blocks[above].marker.is_some() && !message.blocks[above].bullet && !ends_list
    };
    block.is_title()
        || block.marker.is_some()
        || (ask.before.is_empty() && ask.blocks.start.checked_sub(1).is_some_and(is_own_title))
}

/// Whether a "Choose one:" stands between numbered steps that ask nothing, and so is about some other screen.
fn is_instruction(message: &Message, ask: &Ask) -> bool {
    let is_step = |item: Item| {
        let list = &message.groups[item.group];
        (1..list.items.len() - 1).contains(&item.index)
            && list.items[item.index].start == ask.blocks.start
            && list.layout == Layout::List
            && message.evidence(item.group).marking().marked
            && !message.evidence(item.group).intro().has(Cue::QuestionsIntro)
            && message.asks_in(list.blocks()).len() == 1
    };
    ask.form == Form::LeadIn
        && ask.cues.opens_with(Cue::PickRequest)
        && !ask.cues.has(Cue::Reader)
        && message.holder(ask.blocks.start).is_some_and(is_step)
}

/// Whether block `first` lies past the end of the ask's own item or section.
fn leaves_scope(message: &Message, ask: &Ask, first: usize) -> bool {
    let starts_topic = |block: &Block| {
        block.numbers_question() || (block.is_heading() && !Cues::of(block.text).has(Cue::OptionsIntro))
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
    let is_heading = head.is_heading()
        || (head.marker.is_some()
            && message.holder(subject.blocks.start) == message.holder(ask.blocks.start))
        || head.marker.is_some_and(|marker| marker.bold);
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
    ask.form == Form::Question
        && opens_bold
        && ask.prompt.ends_with("**")
        && message.evidence(group).marking().lettered
}
