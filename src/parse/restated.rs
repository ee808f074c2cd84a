//! One choice stated twice: as long sections, and again as a short list. The short list is the menu.

use super::cascade::{Answers, Claims, Fate, Link};
use super::groups::Layout;
use super::mention;
use super::message::Message;

pub(super) fn merge<'a>(message: &Message<'a>, claims: &mut Claims<'a>) {
    let Claims { links, fates } = claims;
    links.dedup_by(|short, long| {
        let is_restated = restates(message, long, short);
        if is_restated {
            fates[message.asks_in(long.ask.blocks.clone())].fill(Fate::Repeats);
            std::mem::swap(long, short);
        }
        is_restated
    });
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
