//! Links to questions: prompts, options, numbers and whether several may be picked.

use std::ops::Range;

use super::blocks::{Block, BlockKind};
use super::cascade::{Answers, Link};
use super::groups::{Group, Layout};
use super::message::Message;
use super::recommend::Advice;
use super::several::{allows_several, says_several};
use super::{Found, fields, table};
use crate::marker::{Marker, Scheme, capital, strip_checkbox};
use crate::text::Trim;
use crate::{Question, QuestionOption, other};

/// The blocks of context that may stand between "Question 3" and its ask.
const HEAD_REACH: usize = 6;
/// The blocks before and after a choice in which a recommendation or an instruction is looked for.
const NEARBY: usize = 12;

pub(super) fn questions(message: &Message, links: &[Link]) -> Vec<Found> {
    let mut multi_for_all = None;
    let opens_with_multi =
        || links.len() > 1 && message.blocks[..links[0].blocks.start.min(NEARBY)].iter().any(says_several);
    let build = |(index, link): (usize, &Link)| {
        let mut question = Question { number: number(message, links, index), ..question(message, link) };
        if link.is_choice() {
            let nearby = nearby(message, links, index);
            question.multi = allows_several(message, link, nearby.clone())
                || *multi_for_all.get_or_insert_with(opens_with_multi);
            // An option's own mark is surer than any prose.
            if !question.options.iter().any(|option| option.recommended) {
                Advice::read(message, link, floor(links, index), nearby).recommend(&mut question);
            }
        }
        Found { question, pattern: link.pattern, span: message.span(link.blocks.clone()) }
    };
    links.iter().enumerate().map(build).collect()
}

/// The blocks whose prose may speak of a choice.
fn nearby(message: &Message, links: &[Link], index: usize) -> Range<usize> {
    let link = &links[index];
    let start =
        if index == 0 { link.blocks.start.saturating_sub(NEARBY) } else { head(message, links, index) };
    let end = match links.get(index + 1) {
        // A closing "Want me to…?" often carries the recommendation in its own paragraph.
        Some(next) if !next.is_choice() && !message.blocks[next.blocks.start].is_item() => next.end,
        Some(_) => head(message, links, index + 1),
        None => message.blocks.len(),
    };
    start..end.clamp(link.end, link.end + NEARBY)
}

/// The agent's own number for a question.
fn number(message: &Message, links: &[Link], index: usize) -> Option<u32> {
    let (link, blocks) = (&links[index], &message.blocks);
    let marker =
        blocks[link.ask.blocks.start].marker.or_else(|| blocks[head(message, links, index)].marker)?;
    let is_numbering = marker.scheme == Scheme::Question
        || (marker.scheme == Scheme::Number && link.blocks.start == link.ask.blocks.start);
    (is_numbering && !marker.named).then_some(marker.ordinal)
}

fn question(message: &Message, link: &Link) -> Question {
    let ask = &link.ask;
    let marker = message.blocks[ask.blocks.start].marker;
    let starts_in_bold =
        marker.is_some_and(|marker| marker.open_bold) != (fields::bold_marks(ask.before).count() % 2 == 1);
    // Bold that runs on past the asking sentence is closed with it.
    let ends_in_bold = fields::bold_marks(ask.after).count() % 2 == 1;
    let asked = if ends_in_bold { &format!("{}**", ask.prompt) } else { ask.prompt };
    let prompt = match fields::inline(asked, starts_in_bold) {
        asked if ask.has_note() => {
            format!("{asked} {}", fields::inline(ask.after, false).trim_end_matches('*'))
        }
        asked => asked.into_owned(),
    };
    let (question, below) = match &link.answers {
        Answers::YesNo => (Question::yes_no(prompt), link.blocks.end),
        Answers::Open => (Question::open(prompt), link.blocks.end),
        Answers::Group(group) => {
            (Question::choice(prompt, options(message, *group)), message.groups[*group].start())
        }
        Answers::Inline(found) => {
            let options = found.iter().map(|found| QuestionOption {
                marker: Some(found.marker.symbol.to_owned()),
                ..fields::option(found.body(), found.marker.open_bold)
            });
            (Question::choice(prompt, options.collect()), 0)
        }
    };
    Question { details: details(message, ask.blocks.end..below), ..question }
}

fn options(message: &Message, index: usize) -> Vec<QuestionOption> {
    let group = &message.groups[index];
    if group.layout == Layout::Table {
        return table::options(message, group);
    }
    let marked = message.evidence(index).marking().marked;
    let counts = counts_up(message, group);
    let mut options: Vec<_> =
        group.items.iter().map(|item| option(message, item.clone(), marked, counts)).collect();
    if message.evidence(index).has_capital_tick() {
        options.iter_mut().for_each(|option| _ = option.marker.take_if(|marker| marker == "X"));
    }
    // A list that is all "1." is drawn as 1, 2, 3.
    if options.iter().all(|option| option.marker.as_deref() == Some("1")) {
        options
            .iter_mut()
            .zip(1..)
            .for_each(|(option, number): (_, usize)| option.marker = Some(number.to_string()));
    }
    options
}

/// Whether the markers only count the items. Those of "- 18: oldest", "- 20: stable" are their names.
fn counts_up(message: &Message, group: &Group) -> bool {
    let markers = || group.items.iter().filter_map(|item| message.blocks[item.start].marker);
    let mut steps = markers().zip(markers().skip(1)).map(|(marker, next)| marker.is_followed_by(&next));
    match markers().next() {
        Some(first) if first.is_letter() => steps.next() == Some(true),
        first => first.is_some_and(|first| first.ordinal <= 1) && steps.all(|follows| follows),
    }
}

/// Whether a marker is no word of its label: "(C)", "4.", "Option 2", a "y" for yes, or the "E" of "E: Edit".
fn is_only_key(head: &Block, marker: &Marker) -> bool {
    let written = &head.text[..marker.length];
    let is_initial =
        || head.body().skip(b"*`").starts_with(|c| marker.symbol.chars().map(capital).eq([capital(c)]));
    !head.bullet
        || marker.named
        || marker.scheme == Scheme::Bracket
        || written.contains([')', '）', ']'])
        || other::is_throwaway(head.body(), None)
        || match marker.is_letter() {
            true => matches!(marker.symbol, "y" | "n" | "Y" | "N") || is_initial(),
            false => !written.contains([':', '：', '-', '—', '–', '*', '`']) || written.contains('.'),
        }
}

fn option(message: &Message, item: Range<usize>, marked: bool, counts: bool) -> QuestionOption {
    let head = &message.blocks[item.start];
    // Among unmarked options, a capital is still what the person will type.
    let is_capital = |marker: &Marker| {
        matches!(marker.scheme, Scheme::Upper | Scheme::Bracket) && marker.symbol.len() == 1
    };
    let marker = head.marker.filter(|marker| marked || is_capital(marker));
    let mut option = marker.map_or_else(
        || fields::option(head.text, false),
        |marker| fields::option(strip_checkbox(head.body()).unwrap_or(head.body()), marker.open_bold),
    );
    if let Some(name) = marker.filter(|marker| !counts && !is_only_key(head, marker)) {
        let written = head.text[..name.length].replace(['*', '`'], "");
        option.label =
            format!("{} {}", written.trim_end(), option.label).trim_end_matches([' ', ':']).to_owned();
    }
    let mut rest = item.start + 1..item.end;
    let mut next_line = |may_follow_gap: bool| {
        let is_plain = |block: &&Block| {
            block.kind == BlockKind::Prose && !block.is_item() && (may_follow_gap || !block.gap)
        };
        let line = message.blocks[rest.clone()].first().filter(is_plain)?;
        rest.start += 1;
        Some(line.text)
    };
    if option.label.is_empty() {
        // "**Option A**" may have its label on the next line, or have none.
        let named = fields::option(
            next_line(true).unwrap_or(head.text.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.')),
            false,
        );
        option = match named.label.is_empty() {
            // A lone "[default]" is a name.
            true => QuestionOption::new(head.body()),
            false => QuestionOption { recommended: option.recommended || named.recommended, ..named },
        };
    }
    if option.description.is_none() {
        option.description = next_line(false).map(|line| fields::inline(line, false).into_owned());
    }
    QuestionOption {
        marker: marker.map(|marker| marker.symbol.to_owned()),
        details: details(message, rest),
        ..option
    }
}

fn details(message: &Message, blocks: Range<usize>) -> Option<String> {
    (!blocks.is_empty()).then(|| fields::details(&message.text[message.span(blocks)]))
}

/// The block with which a question's own text begins: its heading or its number, or else its first block.
fn head(message: &Message, links: &[Link], index: usize) -> usize {
    let (link, floor) = (&links[index], floor(links, index));
    let first = link.blocks.start;
    let is_head = |&index: &usize| {
        let block = &message.blocks[index];
        block.is_heading() || block.numbers_question()
    };
    let listed = message.holder(link.ask.blocks.start).map(|item| message.item_blocks(item).start);
    let listed = listed.filter(|start| (floor..=first).contains(start));
    listed.or_else(|| (floor.max(first.saturating_sub(HEAD_REACH))..=first).rfind(is_head)).unwrap_or(first)
}

/// The first block after the question before this one.
fn floor(links: &[Link], index: usize) -> usize {
    links[..index].last().map_or(0, |previous| previous.end)
}
