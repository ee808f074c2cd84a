//! Options first and the ask after them, and asks that close a choice already made.

use super::Pattern;
use super::asks::Ask;
use super::cascade::{Answers, Claims, Fate, Link};
use super::groups::Layout;
use super::mention::Mentions;
use super::message::Message;
use super::options_above::{Intent, REACH, best_group};
use crate::cues::Cue;

pub(super) fn link<'a>(message: &Message<'a>, claims: &mut Claims<'a>) {
    let (mut later_links, mut shown_to) = (0, 0);
    let mut previous: Option<usize> = None;
    let linked = claims.links.len();
    for (index, ask) in message.asks.iter().enumerate() {
        while later_links < linked && claims.links[later_links].ask.blocks.start < ask.blocks.start {
            previous = Some(later_links);
            later_links += 1;
        }
        // The list under a question that is only shown is that question's.
        if claims.fates[index] == Fate::ForSomeoneElse {
            shown_to = ask.blocks.end + 1;
        }
        if !claims.is_free(index) || ask.is_exercise() || is_listed_question(message, ask) {
            continue;
        }
        let floor = previous.map_or(0, |link| claims.links[link].end).max(shown_to.min(ask.blocks.start));
        let best = best_group(message, ask, floor..ask.blocks.start);
        let repeated = previous.filter(|&link| repeats(message, ask, &claims.links[link]));
        match (best, repeated) {
            (Some(group), _) if repeated.is_none() || message.evidence(group).is_strong() => {
                let pattern = match message.groups[group].layout {
                    Layout::Table => Pattern::Table,
                    _ => Pattern::OptionsFirst,
                };
                let options = message.groups[group].blocks();
                claims.take(
                    message,
                    index,
                    Answers::Group(group),
                    pattern,
                    options.start..options.end.min(ask.blocks.start),
                );
                previous = Some(claims.links.len() - 1);
            }
            (_, Some(link)) => {
                claims.fates[index] = Fate::Repeats;
                claims.links[link].extend_to(ask.blocks.end);
            }
            _ => {}
        }
    }
}

fn is_listed_question(message: &Message, ask: &Ask) -> bool {
    let item = message.holder(ask.blocks.start);
    item.is_some_and(|item| message.item_blocks(item).start == ask.blocks.start)
}

/// Whether `ask` only closes the choice above it.
fn repeats(message: &Message, ask: &Ask, link: &Link) -> bool {
    let names_option = || {
        let Answers::Group(group) = link.answers else { return false };
        let (mentions, group) = (Mentions::of(ask), &message.groups[group]);
        mentions.name_item(message, group) || mentions.echoed_items(message, group) > 0
    };
    // A closing "Or leave it?" right under a list is one more way to answer that.
    let adds_option = ask.cues.opens_with(Cue::Or)
        && ask.blocks == (link.end..message.blocks.len())
        && !ask.several_sentences
        && ask.before.is_empty()
        && ask.after.is_empty();
    link.is_choice()
        && ask.blocks.start <= link.end + REACH
        && (adds_option || !matches!(Intent::of(ask), Intent::Unrelated | Intent::Either) || names_option())
}
