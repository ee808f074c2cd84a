//! Asks with no options: which of them wait for the reader's answer.

use std::ops::Range;

use smallvec::SmallVec;

use super::asks::{Ask, Form, ends_in_colon};
use super::cascade::{Answers, Claims, Fate};
use super::evidence::Asking;
use super::message::Message;
use super::{Pattern, yes_no};
use crate::cues::{Cue, Cues};

/// The bytes of a sign-off. With more prose after it, an ask has to address the reader.
pub(super) const SIGN_OFF: usize = 280;
/// With this much prose after it, the agent has moved on, whomever it addressed.
pub(super) const MOVED_ON: usize = 1200;

pub(super) fn link<'a>(message: &Message<'a>, claims: &mut Claims<'a>) {
    if !claims.fates.contains(&Fate::Undecided) {
        return;
    }
    let prose_after = prose_after(message, claims);
    for (index, ask) in message.asks.iter().enumerate() {
        if !claims.is_free(index) {
            continue;
        }
        if let Some((answers, list)) = completed_by_list(message, ask) {
            claims.take(message, index, answers, Pattern::NoOptions, list);
            continue;
        }
        let listed = listed_in(message, ask);
        let blocks = listed.as_ref().map_or(ask.blocks.clone(), |listed| listed.blocks.clone());
        let prose =
            prose_after(blocks.end.max(ask.blocks.end)) + if listed.is_some() { 0 } else { ask.after.len() };
        if let Some(reason) = reason_to_leave(message, ask, listed.map(|listed| listed.intro), prose) {
            claims.fates[index] = reason;
            continue;
        }
        // "Or shall I wait?" further down takes Yes and No away from the offer above it.
        let offer = claims.links.last_mut().filter(|last| matches!(last.answers, Answers::YesNo));
        if let Some(offer) =
            offer.filter(|_| ask.cues.opens_with(Cue::Or) && !message.blocks[ask.blocks.start].is_item())
        {
            (offer.answers, offer.end) = (Answers::Open, ask.blocks.end);
            claims.fates[index] = Fate::SubQuestion;
            continue;
        }
        let is_all_free = message.asks_in(blocks.clone()).all(|other| claims.is_free(other));
        let blocks = if is_all_free { blocks } else { ask.blocks.clone() };
        let has_sub_questions = message.asks_in(blocks.clone()).len() > 1;
        let head = &message.blocks[blocks.start];
        if has_sub_questions && blocks.start < ask.blocks.start && !head.body().is_empty() {
            let topic = Ask::new(blocks.start, head.body(), head.body(), Form::Topic);
            claims.push(message, topic, Answers::Open, Pattern::NoOptions, blocks);
        } else {
            let answers = if !has_sub_questions && yes_no::takes_yes_or_no(ask) {
                Answers::YesNo
            } else {
                Answers::Open
            };
            claims.take(message, index, answers, Pattern::NoOptions, ask.blocks.start..blocks.end);
        }
    }
}

/// A lead-in and the list that ends its sentence are one question: steps to approve, or things to report.
fn completed_by_list<'a>(message: &Message, ask: &Ask) -> Option<(Answers<'a>, Range<usize>)> {
    let below = group_under(message, ask).filter(|_| ask.form == Form::LeadIn)?;
    let (list, evidence) = (message.groups[below].blocks(), message.evidence(below));
    if (evidence.ending().sequence || evidence.are_parts_of(ask)) && ask.cues.has(Cue::LeadIn) {
        return Some((Answers::YesNo, list));
    }
    let Asking { mostly, fully, openly } = evidence.asking();
    let are_its_parts = (ask.cues.has(Cue::Polite) && mostly) || ask.leads_to_rest();
    (are_its_parts && !fully && !openly).then_some((Answers::Open, list))
}

/// An item of a list of questions.
struct Listed {
    blocks: Range<usize>,
    intro: Cues,
}

/// The item that holds the ask. Sub-questions belong to the numbered line above them.
fn listed_in(message: &Message, ask: &Ask) -> Option<Listed> {
    let item =
        message.holder(ask.blocks.start).filter(|item| message.evidence(item.group).asking().mostly)?;
    let list = message.groups[item.group].blocks();
    let is_topic =
        |&above: &usize| message.blocks[above].marker.is_some() && !message.blocks[above].is_heading();
    let topic = list.start.checked_sub(1).filter(is_topic).filter(|_| message.blocks[list.start].bullet);
    let outer = topic.and_then(|topic| message.holder(topic)).unwrap_or(item);
    let blocks = topic.map_or(message.item_blocks(item), |topic| topic..list.end);
    Some(Listed { blocks, intro: message.evidence(outer.group).intro() })
}

/// The bytes from a block on that belong to no question. It knows the blocks after the first ask.
fn prose_after(message: &Message, claims: &Claims) -> impl Fn(usize) -> usize + use<> {
    let first = message.asks[0].blocks.end;
    let mut sizes: SmallVec<[usize; 8]> =
        message.blocks[first..].iter().map(|block| block.range.len()).chain([0]).collect();
    let mut clear = |blocks: Range<usize>| {
        sizes[blocks.start.saturating_sub(first)..blocks.end.saturating_sub(first)].fill(0)
    };
    claims.links.iter().for_each(|link| clear(link.blocks.clone()));
    let mut cleared_to = 0;
    for ask in &message.asks {
        let blocks = listed_in(message, ask).map_or(ask.blocks.clone(), |listed| listed.blocks);
        clear(blocks.start.max(cleared_to).min(blocks.end)..blocks.end);
        cleared_to = cleared_to.max(blocks.end);
    }
    for index in (1..sizes.len()).rev() {
        sizes[index - 1] += sizes[index];
    }
    move |block| sizes[block - first]
}

fn reason_to_leave(
    message: &Message,
    ask: &Ask,
    list_intro: Option<Cues>,
    prose_after: usize,
) -> Option<Fate> {
    let block = &message.blocks[ask.blocks.start];
    let intro = list_intro.unwrap_or_default();
    let is_announced =
        (intro.has(Cue::QuestionsIntro) && !intro.has(Cue::ChecklistIntro)) || block.numbers_question();
    let addresses_reader = ask.cues.has(Cue::Reader) || ask.form != Form::Question;
    let is_at_end = prose_after <= SIGN_OFF;

    let is_last_block = ask.blocks.end == message.blocks.len();

    let reasons: [(Fate, &dyn Fn() -> bool); 9] = [
        (Fate::IntroducesQuestions, &|| introduces_questions(message, ask)),
        (Fate::NeedsOptions, &|| {
            ask.form != Form::Question && !ask.cues.has(Cue::InfoRequest) && !ask.several_sentences
        }),
        (Fate::Courtesy, &|| ask.cues.has(Cue::Courtesy) && !ask.several_sentences && !ask.cues.has(Cue::Or)),
        (Fate::Answered, &|| {
            !is_announced
                && (is_cue_for_next_sentence(ask)
                    || (ends_in_colon(ask.after) && !is_at_end && !ask.cues.has(Cue::Offer)))
        }),
        (Fate::SelfTalk, &|| !is_announced && is_self_talk(ask)),
        (Fate::ForSomeoneElse, &|| {
            intro.has(Cue::ChecklistIntro) && (!addresses_reader || intro.has(Cue::SampleIntro))
        }),
        (Fate::Title, &|| {
            block.is_heading() && !is_announced && !(addresses_reader && (is_at_end || is_last_block))
        }),
        (Fate::Quoted, &|| block.quoted && !is_announced && !(addresses_reader && is_at_end)),
        (Fate::Buried, &|| !is_announced && !is_at_end && (!addresses_reader || prose_after > MOVED_ON)),
    ];
    reasons.into_iter().find(|(_, holds)| holds()).map(|(reason, _)| reason)
}

fn introduces_questions(message: &Message, ask: &Ask) -> bool {
    ask.form != Form::Question
        && group_under(message, ask).is_some_and(|below| message.evidence(below).asking().mostly)
}

/// The group that starts on the block after the ask.
fn group_under(message: &Message, ask: &Ask) -> Option<usize> {
    let below = message.first_group_from(ask.blocks.end);
    (message.groups.get(below)?.start() == ask.blocks.end).then_some(below)
}

/// "The fix? A cache.": a few words that are no question in form, with their answer after them.
fn is_cue_for_next_sentence(ask: &Ask) -> bool {
    let forms = [Cue::Wh, Cue::Polar, Cue::Imperative, Cue::Or, Cue::Reader, Cue::Pick];
    let is_fragment = || {
        !ask.cues.has_any(&forms)
            && ask.prompt.split_whitespace().nth(4).is_none()
            && !ask.prompt.contains(|c: char| !c.is_ascii() && c.is_alphabetic())
    };
    !ask.after.is_empty() && !ask.has_note() && is_fragment()
}

fn is_self_talk(ask: &Ask) -> bool {
    !ask.cues.has(Cue::Reader)
        && (ask.cues.has(Cue::SelfTalk)
            || [ask.before, ask.after]
                .iter()
                .any(|text| !text.is_empty() && Cues::of(text).has(Cue::SelfTalk)))
}
