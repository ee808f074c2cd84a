//! What the prose around a choice says about it: which option to take, and whether to take several.

use std::ops::Range;

use super::asks::ends_in_colon;
use super::cascade::{Answers, Link};
use super::groups::Layout;
use super::message::Message;
use super::sentences::sentences;
use super::{fields, mention};
use crate::Question;
use crate::cues::{Cue, Cues};

/// How far back the long form of a choice is looked for.
const MAX_GROUPS_ABOVE: usize = 16;

#[derive(Default)]
pub(super) struct Advice<'a> {
    /// The stretches of text in which a recommended option is named first, the surest first.
    recommendations: Vec<&'a str>,
    /// How many of the first ones use this choice's markers. The rest may mean another list's.
    with_markers: usize,
    pub multi: bool,
}

impl<'a> Advice<'a> {
    /// Reads the blocks of `nearby` that are not the options themselves.
    /// The blocks before `floor` belong to other questions.
    pub fn read(message: &Message<'a>, link: &Link<'a>, floor: usize, nearby: Range<usize>) -> Self {
        let options = options(message, link);
        let mut advice = Self::default();
        let mut follows_title = false;
        let (above, below) =
            (nearby.start..options.start.max(nearby.start), options.end.max(nearby.start)..nearby.end);
        let mut rivals = (message.first_group_from(floor)..message.first_group_from(options.start))
            .rev()
            .take(MAX_GROUPS_ABOVE);
        let rival = rivals.find(|&group| message.evidence(group).named || message.evidence(group).lettered);
        for index in below.chain(above).filter(|&index| message.blocks[index].is_text()) {
            let block = &message.blocks[index];
            let cues = Cues::of(block.text);
            advice.multi |= cues.has(Cue::Multi) && (link.blocks.start..=link.end).contains(&index);
            // An arrow on a line of its own points at the agent's answer.
            if std::mem::take(&mut follows_title) || block.text.starts_with(['➡', '👉']) {
                advice.recommendations.extend(sentences(block.body()).next().map(|sentence| sentence.text));
            }
            if cues.has_any(&[Cue::Recommend, Cue::RecommendedMark]) {
                follows_title =
                    cues.has(Cue::RecommendedMark) && (block.is_heading() || ends_in_colon(block.text));
                let statements = sentences(block.text).filter(|sentence| !sentence.is_question);
                advice.recommendations.extend(statements.flat_map(|sentence| recommending(sentence.text)));
            }
            if rival.is_none() || index >= options.end {
                advice.with_markers = advice.recommendations.len();
            }
        }
        // Where the choice is stated twice, the mark may be on its long form.
        let long_form = rival
            .iter()
            .flat_map(|&group| &message.groups[group].items)
            .map(|item| message.blocks[item.start].body());
        advice.recommendations.extend(long_form.filter(|label| fields::is_marked_recommended(label)).take(1));
        // "Want me to do option A?" proposes it.
        let ask = &link.ask;
        if ask.blocks.start >= options.end
            && ask.cues.has(Cue::Polar)
            && !ask.cues.has(Cue::Or)
            && !ask.wants_pick()
        {
            advice.recommendations.insert(advice.with_markers, ask.prompt);
            advice.with_markers += 1;
        }
        advice
    }

    /// Marks what is recommended. The options' own marks outrank a mention by words alone.
    pub fn recommend(&self, question: &mut Question) {
        let options = &mut question.options;
        let by_marker = self.recommendations[..self.with_markers]
            .iter()
            .map(|text| mention::by_marker(text, options))
            .find(|named| !named.is_empty());
        let by_words = || self.recommendations.iter().find_map(|text| mention::by_words(text, options));
        let picks = match by_marker {
            _ if options.iter().any(|option| option.recommended) => Vec::new(),
            Some(named) => named,
            None => by_words().into_iter().collect(),
        };
        for index in picks.into_iter().take(if question.multi { usize::MAX } else { 1 }) {
            options[index].recommended = true;
        }
    }
}

fn options(message: &Message, link: &Link) -> Range<usize> {
    let Answers::Group(group) = link.answers else { return 0..0 };
    let group = &message.groups[group];
    match group.layout {
        // The last section has no sure end, and may have taken in the verdict.
        Layout::Sections => group.blocks().start..group.items[group.items.len() - 1].start + 1,
        _ => group.blocks(),
    }
}

/// A sentence from the clause that recommends to its end. "A is safer, but I'd go with B" names B.
fn recommending(sentence: &str) -> Option<&str> {
    let is_conditional = Cues::of(fields::opening(sentence)).opens_with(Cue::Condition);
    let mut clauses = sentence.split_inclusive([',', ';', '—', '，', '；', '、']).filter(|_| !is_conditional);
    let clause = clauses.find(|clause| {
        let cues = Cues::of(clause);
        cues.has_any(&[Cue::Recommend, Cue::RecommendedMark])
            && !cues.has_any(&[Cue::Negation, Cue::PickRequest])
    })?;
    Some(&sentence[super::offset(sentence, clause)..])
}
