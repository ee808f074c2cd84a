//! The option that the prose around a choice recommends.

use std::ops::Range;

use super::asks::ends_in_colon;
use super::cascade::{Answers, Link};
use super::mention;
use super::message::Message;
use super::recommended_mark;
use super::sentences::{opening, sentences};
use crate::cues::{Cue, Cues, Family};
use crate::text::offset;
use crate::{Question, QuestionOption};

/// How far back another list of options is looked for.
const MAX_GROUPS_ABOVE: usize = 16;

/// The votes of each strength that are weighed.
const MAX_VOTES: usize = 8;

#[derive(Default)]
pub(super) struct Advice<'a> {
    votes: Vec<Vote<'a>>,
}

/// A stretch of text whose first option is spoken for.
struct Vote<'a> {
    text: &'a str,
    strength: Strength,
    /// Whether its letters and numbers are this choice's, and not those of a list above.
    has_own_markers: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Strength {
    /// "I'd go with B."
    Stated,
    /// "B is the simplest."
    Verdict,
    /// "Want me to do B?"
    Offered,
}

impl<'a> Advice<'a> {
    /// Reads the blocks of `nearby` that are not the options themselves.
    /// The blocks before `floor` belong to other questions.
    pub fn read(message: &Message<'a>, link: &Link<'a>, floor: usize, nearby: Range<usize>) -> Self {
        let options = link.option_blocks(message);
        let mut rivals = (message.first_group_from(floor)..message.first_group_from(options.start))
            .rev()
            .take(MAX_GROUPS_ABOVE);
        let rival = rivals.find(|&group| message.evidence(group).has_option_markers());
        let mut advice = Self::default();
        let mut add =
            |text, strength, has_own_markers| advice.votes.push(Vote { text, strength, has_own_markers });

        // Where the choice is stated twice, the mark may be on its long form.
        let long_form = rival
            .iter()
            .flat_map(|&group| &message.groups[group].items)
            .map(|item| message.blocks[item.start].body());
        long_form
            .filter(|label| recommended_mark::is_on(label))
            .for_each(|label| add(label, Strength::Stated, false));

        let mut follows_title = false;
        let (above, below) =
            (nearby.start..options.start.max(nearby.start), options.end.max(nearby.start)..nearby.end);
        // A verdict inside another list's item is on that item.
        let elsewhere =
            rival.map_or(0..0, |rival| message.groups[rival].start()..message.groups[rival].last_head());
        for index in below.chain(above).filter(|&index| message.blocks[index].is_text()) {
            let block = &message.blocks[index];
            let has_own_markers = rival.is_none() || index >= options.end;
            // An arrow on a line of its own points at the agent's answer.
            if follows_title || block.text.starts_with(['➡', '👉']) {
                let names_option = block.marker.is_some_and(|marker| marker.named);
                sentences(if names_option { block.text } else { block.body() })
                    .take(1)
                    .filter(|first| !Cues::of(first.text).has(Cue::Negation))
                    .for_each(|first| add(first.text, Strength::Stated, has_own_markers));
            }
            let may_advise = Family::Advice.is_likely_in(block.text);
            follows_title = may_advise
                && !block.is_item()
                && (block.is_heading() || ends_in_colon(block.text))
                && Cues::of(block.text).has(Cue::RecommendedMark);
            if may_advise && block.marker.is_none_or(|marker| !marker.named) {
                let votes = sentences(block.text)
                    .filter(|sentence| !sentence.is_question)
                    .filter_map(|sentence| vote(sentence.text, link))
                    .filter(|&(_, strength)| strength == Strength::Stated || !elsewhere.contains(&index));
                votes.for_each(|(text, strength)| add(text, strength, has_own_markers));
            }
        }

        let ask = &link.ask;
        if ask.blocks.start >= options.end
            && ask.cues.has_any(&[Cue::Offer, Cue::GoAhead])
            && !ask.cues.has(Cue::Or)
            && !ask.wants_pick()
        {
            add(ask.prompt, Strength::Offered, true);
        }
        advice
    }

    /// Marks what is recommended.
    pub fn recommend(&self, question: &mut Question) {
        let picks = self.picks(&question.options).unwrap_or_default();
        for index in picks.into_iter().take(if question.multi { usize::MAX } else { 1 }) {
            question.options[index].recommended = true;
        }
    }

    /// A marker is surer than words, and a stated vote is surer than a verdict or an offer.
    fn picks(&self, options: &[QuestionOption]) -> Option<Vec<usize>> {
        let votes =
            |strength| self.votes.iter().filter(move |vote| vote.strength == strength).take(MAX_VOTES);
        let by_marker = |vote: &Vote| {
            Some(mention::by_marker(vote.text, options))
                .filter(|named| vote.has_own_markers && !named.is_empty())
        };
        let by_words = |vote: &Vote| Some(vec![mention::by_words(spoken_for(vote.text), options)?]);
        let sole_verdict = || {
            let mut verdicts = votes(Strength::Verdict)
                .filter_map(|vote| by_marker(vote).or_else(|| by_words(vote)))
                .map(|named| named[0]);
            verdicts.next().filter(|&first| verdicts.all(|other| other == first)).map(|index| vec![index])
        };
        (votes(Strength::Stated).find_map(by_marker))
            .or_else(|| votes(Strength::Offered).find_map(by_marker))
            .or_else(sole_verdict)
            .or_else(|| votes(Strength::Stated).chain(votes(Strength::Offered)).find_map(by_words))
    }
}

/// A sentence from the clause that recommends to its end or a semicolon. "A is safer, but I'd go with B" names B.
fn vote<'a>(sentence: &'a str, link: &Link) -> Option<(&'a str, Strength)> {
    if !Family::Advice.is_likely_in(sentence) || Cue::Condition.opens(opening(sentence)) {
        return None;
    }
    let clauses = sentence.split_inclusive([',', ';', '—', '，', '；', '、']);
    let votes = clauses.filter(|clause| !opens_inline_option(clause, link)).filter_map(|clause| {
        let strength = match Cues::if_advising(clause) {
            cues if cues.has_any(&[Cue::Negation, Cue::PickRequest]) => return None,
            cues if cues.has_any(&[Cue::Recommend, Cue::RecommendedMark]) => Strength::Stated,
            cues => cues.has(Cue::Verdict).then_some(Strength::Verdict)?,
        };
        Some((&sentence[offset(sentence, clause)..], strength))
    });
    let (text, strength) = votes.min_by_key(|(_, strength)| *strength != Strength::Stated)?;
    Some((text.split([';', '；']).next()?, strength))
}

/// The words before any "instead of", which may well name the other option more exactly.
fn spoken_for(vote: &str) -> &str {
    let mut spaces = mention::start_of(vote).match_indices([' ', '\u{A0}']).map(|(at, _)| at);
    spaces.find(|&at| Cue::Instead.opens(opening(&vote[at..]))).map_or(vote, |at| &vote[..at])
}

/// An option's own words hold no advice but its mark, which has been read: "(a) the recommendation engine".
fn opens_inline_option(clause: &str, link: &Link) -> bool {
    let Answers::Inline(options) = &link.answers else { return false };
    let clause = clause.as_bytes().as_ptr_range();
    options.iter().take(mention::MAX_LABELS).any(|option| clause.contains(&option.text.as_ptr()))
}
