//! Menus with a title and no asking sentence, as in a file of questions: "Q3: Storage", then options.

use std::ops::Range;

use super::Pattern;
use super::asks::{Ask, Form, ends_in_colon};
use super::cascade::{Answers, Claims};
use super::groups::{Group, Layout};
use super::message::Message;
use super::sentences::sentences;
use crate::text::QUESTION_MARKS;

/// The blocks of context that may stand between a title and its options.
const REACH: usize = 6;

pub(super) fn link<'a>(message: &Message<'a>, claims: &mut Claims<'a>) {
    let is_candidate = |group: &Group| {
        let first = &message.blocks[group.first_head()];
        let is_lettered = first.marker.is_some_and(|marker| marker.is_letter() || marker.named);
        group.layout == Layout::List && !first.quoted && (is_lettered || first.text.ends_with(QUESTION_MARKS))
    };
    if !message.groups.iter().any(is_candidate) {
        return;
    }
    let mut taken = vec![false; message.blocks.len()];
    // The lists in which some item already holds a choice.
    let mut lists_choices = vec![false; message.groups.len()];
    for link in &claims.links {
        taken[link.blocks.clone()].fill(true);
        if let Some(item) = message
            .holder(link.blocks.start.saturating_sub(usize::from(link.pattern == Pattern::OptionsFirst)))
        {
            lists_choices[item.group] = true;
        }
    }
    for (index, group) in message.groups.iter().enumerate() {
        let options = group.blocks();
        if !is_candidate(group) || taken[options.clone()].contains(&true) {
            continue;
        }
        let Some(title) = title(message, &taken, options.start) else { continue };
        let evidence = message.evidence(index);
        let is_numbered_question = message.blocks[title].numbers_question();
        let holder = message.holder(title).map(|item| item.group);
        let is_among_questions = !message.blocks[title].bullet
            && holder.is_some_and(|list| lists_choices[list] || message.evidence(list).asking().mostly);
        let is_menu = (evidence.marking().lettered
            && (evidence.ending().closed || is_numbered_question || is_among_questions))
            || (evidence.ending().closed && is_among_questions && title + 1 == options.start);
        if is_menu && !evidence.asking().openly && message.asks_in(title..options.start).is_empty() {
            let ask = prompt(message, title..options.start);
            taken[title..options.end].fill(true);
            claims.push(message, ask, Answers::Group(index), Pattern::AskFirst, options);
        }
    }
}

/// The nearest heading or numbered line above block `first`, or else a line that leads into it.
fn title(message: &Message, taken: &[bool], first: usize) -> Option<usize> {
    let mut above = (first.saturating_sub(REACH)..first).rev().take_while(|&index| !taken[index]);
    let lead_in = above
        .clone()
        .next()
        .filter(|&index| message.blocks[index].is_text() && ends_in_colon(message.blocks[index].text));
    above
        .find(|&index| message.blocks[index].is_heading() || message.blocks[index].marker.is_some())
        .or(lead_in)
}

/// The title's own words, past any "Great!". A bare "Question 3" has them on the next line.
fn prompt<'a>(message: &Message<'a>, blocks: Range<usize>) -> Ask<'a> {
    let has_words = |&index: &usize| {
        message.blocks[index].is_text() && message.blocks[index].body().contains(char::is_alphabetic)
    };
    let index = blocks.clone().find(has_words).unwrap_or(blocks.start);
    let block = &message.blocks[index];
    let body = if block.body().is_empty() { block.text } else { block.body() };
    let sentence = sentences(body).find(|sentence| !sentence.text.ends_with(['!', '！']));
    Ask::new(index, body, sentence.map_or(body, |sentence| sentence.text), Form::Topic)
}
