//! One choice stated twice: as long sections and a short list, or as a list and its keys. The list is the menu.

use super::asks::Form;
use super::cascade::{Answers, Claims, Fate, Link};
use super::groups::Layout;
use super::inline::InlineOption;
use super::mention;
use super::message::Message;
use super::sentences::opening;
use crate::text::offset;

/// The letters of a key and its word that are compared.
const KEY_LETTERS: usize = 3;

pub(super) fn merge<'a>(message: &Message<'a>, claims: &mut Claims<'a>) {
    let Claims { links, fates } = claims;
    links.dedup_by(|later, menu| {
        let is_repeat = repeats_keys(message, menu, later);
        if is_repeat {
            fates[message.asks_in(later.ask.blocks.clone())].fill(Fate::Repeats);
            menu.extend_to(later.end);
        }
        is_repeat
    });
    links.dedup_by(|short, long| {
        let is_restated = restates(message, long, short);
        if is_restated {
            fates[message.asks_in(long.ask.blocks.clone())].fill(Fate::Repeats);
            std::mem::swap(long, short);
        }
        is_restated
    });
}

/// Whether the options inside a later sentence are only the keys of `menu` again: "Pick [B]rief or [F]ull".
fn repeats_keys(message: &Message, menu: &Link, later: &Link) -> bool {
    let (&Answers::Group(group), Answers::Inline(options)) = (&menu.answers, &later.answers) else {
        return false;
    };
    let is_listed = |option: &InlineOption| {
        let mut items = message.groups[group].items.iter().take(mention::MAX_LABELS);
        items.any(|item| letters(message.blocks[item.start].text).eq(letters(option.text)))
    };
    // A question that comes before its own options is a new one.
    let is_new = later.ask.form == Form::Question
        && offset(message.text, options[0].text) > offset(message.text, later.ask.prompt);
    later.ask.wants_pick()
        && !is_new
        && options.iter().all(|option| option.marker.length == 0 && is_listed(option))
}

fn letters(key: &str) -> impl Iterator<Item = char> {
    opening(key).chars().filter(|c| c.is_alphanumeric()).take(KEY_LETTERS)
}

fn restates(message: &Message, long: &Link, short: &Link) -> bool {
    let (&Answers::Group(long), &Answers::Group(short)) = (&long.answers, &short.answers) else {
        return false;
    };
    let (long, short) = (&message.groups[long], &message.groups[short]);
    let label = |block: usize| message.blocks[block].body();
    let pairs = long.items.iter().zip(&short.items);
    (long.layout, short.layout) == (Layout::Sections, Layout::List)
        && long.items.len() == short.items.len()
        && pairs.filter(|(long, short)| mention::echoes(label(long.start), label(short.start))).count() * 2
            > long.items.len()
}
