//! A message, read into blocks, groups and asks. The later stages only look things up in it.

use std::ops::Range;

use super::asks::{self, Ask};
use super::blocks::{self, Block};
use super::evidence::Evidence;
use super::groups::{self, Group};

pub(super) struct Message<'a> {
    pub text: &'a str,
    pub blocks: Vec<Block<'a>>,
    pub groups: Vec<Group>,
    pub asks: Vec<Ask<'a>>,
    /// For each block, the innermost item that holds it.
    holders: Vec<Option<Item>>,
}

/// An item's group and its place there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Item {
    pub group: usize,
    pub index: usize,
}

impl<'a> Message<'a> {
    pub fn read(text: &'a str) -> Self {
        let blocks = blocks::read(text);
        let asks = asks::find(text, &blocks);
        // With no ask, only a lettered menu under a title can be a question.
        let may_ask = !asks.is_empty()
            || blocks.iter().any(|block| block.marker.is_some_and(|marker| marker.is_letter()));
        let groups = if may_ask { groups::find(&blocks) } else { Vec::new() };
        let mut holders = vec![None; blocks.len()];
        for (group, items) in groups.iter().map(|group| &group.items).enumerate() {
            for (index, item) in items.iter().enumerate() {
                holders[item.clone()].fill(Some(Item { group, index }));
            }
        }
        Self { text, blocks, groups, asks, holders }
    }

    /// The indexes of the asks that start in `blocks`.
    pub fn asks_in(&self, blocks: Range<usize>) -> Range<usize> {
        let first_from = |block| self.asks.partition_point(|ask| ask.blocks.start < block);
        first_from(blocks.start)..first_from(blocks.end)
    }

    /// The index of the first group that starts at `block` or later.
    pub fn first_group_from(&self, block: usize) -> usize {
        self.groups.partition_point(|group| group.blocks().start < block)
    }

    /// The innermost item that holds `block`.
    pub fn holder(&self, block: usize) -> Option<Item> {
        self.holders[block]
    }

    pub fn item_blocks(&self, item: Item) -> Range<usize> {
        self.groups[item.group].items[item.index].clone()
    }

    pub fn evidence(&self, group: usize) -> Evidence<'_> {
        Evidence { message: self, group: &self.groups[group] }
    }

    /// The bytes of some blocks, of which there is at least one.
    pub fn span(&self, blocks: Range<usize>) -> Range<usize> {
        self.blocks[blocks.start].range.start..self.blocks[blocks.end - 1].range.end
    }
}
