//! A message, read into blocks, groups and asks. The later stages only look things up in it.

use std::ops::Range;

use super::asks::{self, Ask};
use super::blocks::{self, Block};
use super::evidence::Evidence;
use super::first_scan::FirstScan;
use super::groups::{self, Group};
use super::samples;

pub(super) struct Message<'a> {
    pub text: &'a str,
    pub blocks: Vec<Block<'a>>,
    pub groups: Vec<Group>,
    pub asks: Vec<Ask<'a>>,
    /// For each block, the innermost group that holds it, or else a number that is no group's.
    holders: Vec<u32>,
}

/// An item's group and its place there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Item {
    pub group: usize,
    pub index: usize,
}

impl<'a> Message<'a> {
    /// A message in which nothing can be a question is not read to the end.
    pub fn read(text: &'a str) -> Option<Self> {
        let scan = FirstScan::of(text)?;
        let blocks = blocks::read(text);
        let mut asks = asks::find(text, &blocks, scan);
        // With no ask, only a lettered menu under a title can be a question.
        if asks.is_empty()
            && !blocks.iter().any(|block| block.marker.is_some_and(|marker| marker.is_letter()))
        {
            return None;
        }
        let mut groups = groups::find(&blocks);
        samples::remove(&blocks, &mut asks, &mut groups);
        let mut holders = vec![u32::MAX; if groups.is_empty() { 0 } else { blocks.len() }];
        for (group, index) in groups.iter().zip(0..) {
            holders[group.first_head()..group.blocks().end].fill(index);
        }
        Some(Self { text, blocks, groups, asks, holders })
    }

    /// The indexes of the asks that start in `blocks`.
    pub fn asks_in(&self, blocks: Range<usize>) -> Range<usize> {
        let first_from = |block| self.asks.partition_point(|ask| ask.blocks.start < block);
        first_from(blocks.start)..first_from(blocks.end)
    }

    /// The index of the first group that starts at `block` or later.
    pub fn first_group_from(&self, block: usize) -> usize {
        self.groups.partition_point(|group| group.start() < block)
    }

    /// The innermost item that holds `block`.
    pub fn holder(&self, block: usize) -> Option<Item> {
        let group = *self.holders.get(block)? as usize;
        Some(Item { group, index: self.groups.get(group)?.items.partition_point(|item| item.end <= block) })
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
