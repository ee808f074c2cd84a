//! Groups: runs of sibling items, which may turn out to be options, questions or neither.

use std::ops::Range;

use smallvec::SmallVec;

use super::asks::ends_in_or;
use super::blocks::{Block, BlockKind};
use super::evidence::Facts;
use super::first_scan::question_marks;
use super::sentences::opening;
use crate::cues::Cue;
use crate::marker::{self, Marker, Scheme};
use crate::text::{QUESTION_MARKS, Trim};

/// The groups that can wait for their next item at once. It keeps the search for a sibling short.
const MAX_OPEN: usize = 12;

#[derive(Debug)]
pub(super) struct Group {
    /// The blocks of each item. The first holds its marker.
    pub items: SmallVec<[Range<usize>; 6]>,
    pub layout: Layout,
    /// Whether it lies inside an item of another group.
    pub nested: bool,
    pub facts: Facts,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layout {
    List,
    /// Items with paragraphs, lists or code of their own, not indented under them.
    Sections,
    /// The rows of a table. Its header is two blocks before the first.
    Table,
}

impl Group {
    pub fn blocks(&self) -> Range<usize> {
        self.start()..self.items[self.items.len() - 1].end
    }

    pub fn start(&self) -> usize {
        self.first_head() - if self.layout == Layout::Table { 2 } else { 0 }
    }

    fn new(first: usize, layout: Layout) -> Self {
        Self {
            items: std::iter::once(first..first + 1).collect(),
            layout,
            nested: false,
            facts: Facts::default(),
        }
    }

    /// The first block of the first item. A table starts before it, with its header.
    pub fn first_head(&self) -> usize {
        self.items[0].start
    }

    /// The first block of the last item.
    pub fn last_head(&self) -> usize {
        self.items[self.items.len() - 1].start
    }

    /// The last item runs up to the new one.
    fn push(&mut self, head: usize) {
        if let Some(last) = self.items.last_mut() {
            last.end = head;
        }
        self.items.push(head..head + 1);
    }
}

/// The groups of two or more items, in the order of their first blocks.
pub(super) fn find(blocks: &[Block]) -> Vec<Group> {
    let mut groups: Vec<Group> = Vec::with_capacity(blocks.len() / 3);
    let mut open: SmallVec<[usize; MAX_OPEN + 1]> = SmallVec::new();
    for (index, block) in blocks.iter().enumerate() {
        let last_of = |group: usize| &blocks[groups[group].last_head()];
        if open.is_empty() && !block.is_item() && block.kind != BlockKind::Row {
            continue;
        }
        if block.kind == BlockKind::Row {
            add_row(&mut groups, blocks, index);
            continue;
        }
        let sibling = |exactly| {
            open.iter().rposition(|&group| {
                follows(last_of(group), block, exactly)
                    || (!exactly
                        && groups[group].last_head() + 1 == index
                        && is_out_of_turn(last_of(group), block))
            })
        };
        let depth =
            (block.is_item() || block.is_title()).then(|| sibling(true).or_else(|| sibling(false))).flatten();
        if let Some(depth) = depth.filter(|&depth| !is_over(&groups[open[depth]], blocks, index)) {
            open.truncate(depth + 1);
            groups[open[depth]].push(index);
            continue;
        }
        open.retain(|&mut group| !ends_group(last_of(group), block));
        if block.is_item() && block.is_text() {
            if open.len() > MAX_OPEN {
                open.remove(0);
            }
            open.push(groups.len());
            groups.push(Group::new(index, Layout::List));
        }
    }
    groups.retain(|group| group.items.len() >= 2);
    let mut outer_end = 0;
    for group in &mut groups {
        close(group, blocks);
        group.nested = group.start() < outer_end;
        outer_end = outer_end.max(group.blocks().end);
    }
    groups
}

fn add_row(groups: &mut Vec<Group>, blocks: &[Block], index: usize) {
    let is_delimiter = |row: &Block| {
        row.kind == BlockKind::Row && row.text.bytes().all(|byte| b"|-: \t\xC2\xA0".contains(&byte))
    };
    match groups.last_mut() {
        _ if blocks[index].gap => {}
        Some(table) if table.layout == Layout::Table && table.last_head() + 1 == index => table.push(index),
        _ if index >= 2 && is_delimiter(&blocks[index - 1]) && blocks[index - 2].kind == BlockKind::Row => {
            groups.push(Group::new(index, Layout::Table));
        }
        _ => {}
    }
}

/// Whether `next` is the item after `last`. A looser match lets their bold and indent differ.
fn follows(last: &Block, next: &Block, exactly: bool) -> bool {
    if last.kind != next.kind
        || last.bullet != next.bullet
        || last.indent.abs_diff(next.indent) > usize::from(!exactly)
    {
        return false;
    }
    match (&last.marker, &next.marker) {
        // "- Recommendation: A" comments on the marked options above it.
        (Some(_), None) if last.bullet => !is_note(next),
        _ if last.bullet => true,
        (Some(own), None) => {
            let is_alike = || own.bold && last.text.ends_with("**") == next.text.ends_with("**");
            (own.named || own.is_letter()) && (next.is_heading() || is_alike()) && is_extra_option(next)
        }
        // A numbered menu may end in commands: "r. Reshuffle", "a. List all".
        (Some(last), Some(next))
            if next.scheme == Scheme::Lower
                && is_command(if last.scheme == Scheme::Number { next } else { last }) =>
        {
            last.symbol != next.symbol
        }
        (Some(last), Some(next)) if last.scheme == next.scheme => {
            // Question files close their options with "X) Other".
            let is_catch_all =
                next.is_letter() && next.symbol.eq_ignore_ascii_case("x") && last.symbol != next.symbol;
            (last.is_followed_by(next) || is_catch_all)
                && (!exactly || (last.bold, last.named) == (next.bold, next.named))
        }
        _ => false,
    }
}

/// Whether `next`, on the very next line, is a sibling whose marker is out of turn. Markdown lists may all be `1.`.
fn is_out_of_turn(last: &Block, next: &Block) -> bool {
    let Some((own, other)) = last.marker.zip(next.marker) else { return false };
    // With two options a line, the marker that seems skipped is further along.
    let is_skipped = |word| marker::read(word).is_some_and(|inner| own.is_followed_by(&inner));
    let is_sibling = || match other.ordinal.checked_sub(own.ordinal) {
        // A menu may end in "[q] Quit" or "0. Back".
        _ if own.scheme != other.scheme => {
            other.scheme == Scheme::Bracket && last.text.skip(b"*`").starts_with('[')
        }
        None => other.symbol == "0",
        Some(2) => !last.body().split_whitespace().any(is_skipped),
        Some(step) => step < 2,
    };
    !next.gap && (last.kind, last.indent) == (next.kind, next.indent) && is_sibling()
}

/// Whether a list has ended before block `next`, although that looks like one more item.
fn is_over(group: &Group, blocks: &[Block], next: usize) -> bool {
    let (last, above) = (group.last_head(), &blocks[next - 1]);
    let asks = |block: &Block| block.text.skip_back(b"*_").ends_with(QUESTION_MARKS);
    let is_one_line_each = group.items.len() > 1 && last - group.first_head() == group.items.len() - 1;
    // "…this, or", "…that?" ended a sentence, and other bullets follow after an empty line.
    let is_finished = || above.bullet && asks(above) && ends_in_or(blocks[last - 1].text);
    // A question stands between it and another list, which counts on.
    let is_parted = || {
        above.gap
            && above.indent <= blocks[last].indent
            && asks(above)
            && blocks.get(next + 1).is_some_and(|second| follows(&blocks[next], second, true))
    };
    // A bold "Another option" that comes after the ask or the verdict is an afterthought.
    let is_late = !blocks[next].is_item() && !blocks[next].is_heading() && next - last > group.items[0].len();
    is_late
        || is_one_line_each
            && ((last + 1 == next && blocks[next].gap && is_finished()) || (last + 2 == next && is_parted()))
}

fn is_note(block: &Block) -> bool {
    let title = opening(block.text).split_once([':', '：']).map(|(title, _)| title);
    title.is_some_and(|title| [Cue::Note, Cue::RecommendedMark].iter().any(|cue| cue.is_all_of(title)))
}

/// Whether a title such as "Hybrid: both" adds an option to those that have letters.
pub(super) fn is_extra_option(block: &Block) -> bool {
    let name = || opening(block.text).split([':', '：', '(', '（', '—', '–']).next();
    block.is_title() && name().is_some_and(|name| Cue::ExtraOption.is_all_of(name))
}

/// A small letter so late in the alphabet that it stands for a word, and counts nothing.
fn is_command(marker: &Marker) -> bool {
    marker.scheme == Scheme::Lower && ("p".."x").contains(&marker.symbol)
}

/// Whether `block`, which is not its sibling, ends the group whose last item is `last`.
fn ends_group(last: &Block, block: &Block) -> bool {
    let is_unordered = last.bullet || last.marker.is_some_and(|marker| marker.scheme == Scheme::Bracket);
    match (last.kind, block.kind) {
        (BlockKind::Heading(level), BlockKind::Heading(next)) => next <= level,
        (_, BlockKind::Heading(_)) => true,
        _ => is_unordered && block.indent <= last.indent,
    }
}

/// Settles the layout, and where the last item ends.
fn close(group: &mut Group, blocks: &[Block]) {
    let Some((last, earlier)) = group.items.split_last_mut().filter(|_| group.layout != Layout::Table) else {
        return;
    };
    let head = &blocks[last.start];
    if !head.is_heading() && earlier.iter().all(|item| item.len() == 1) {
        last.end += blocks[last.end..].iter().take_while(|block| block.indent > head.indent).count();
        return;
    }
    if head.is_heading() || earlier.iter().any(|item| flush_lines(blocks, item, head).any(|block| block.gap))
    {
        group.layout = Layout::Sections;
    }
    last.end += blocks_under_last(blocks, last.start, earlier, group.layout);
}

/// The last item has no sibling to end it, so it is taken to be shaped like the `earlier` ones.
fn blocks_under_last(blocks: &[Block], last: usize, earlier: &[Range<usize>], layout: Layout) -> usize {
    let (head, below) = (&blocks[last], &blocks[last + 1..]);
    let under = |item| flush_lines(blocks, item, head);
    let has_flush_lines = earlier.iter().any(|item| under(item).next().is_some());
    let has_mark = |block: &Block| starts_paragraph(block) && question_marks(block.text).next().is_some();
    let others_ask = earlier.iter().all(|item| under(item).any(has_mark));
    let longest = earlier.iter().map(Range::len).max().unwrap_or(0);
    let is_ruled_off = earlier.iter().all(|item| blocks[item.end - 1].kind == BlockKind::Rule)
        && below.iter().take(2 * longest).any(|block| block.kind == BlockKind::Rule);
    let paragraphs_in = |item| under(item).filter(|block| block.gap && starts_paragraph(block)).count();
    let mut paragraphs =
        0..if is_ruled_off { usize::MAX } else { earlier.iter().map(paragraphs_in).max().unwrap_or(0) };
    let belongs = |block: &&Block| match block.kind {
        _ if block.indent > head.indent => true,
        BlockKind::Rule => false,
        BlockKind::Heading(_) => !ends_group(head, block),
        _ if starts_other_list(head, block) || (block.gap && has_mark(block) && !others_ask) => false,
        _ if !block.gap => has_flush_lines,
        _ if starts_paragraph(block) => paragraphs.next().is_some(),
        _ => layout == Layout::Sections,
    };
    below.iter().take_while(belongs).count()
}

/// The blocks under an item's own line that are indented no further than `head`.
fn flush_lines<'a>(
    blocks: &'a [Block],
    item: &Range<usize>,
    head: &'a Block,
) -> impl Iterator<Item = &'a Block<'a>> + use<'a> {
    blocks[item.start + 1..item.end].iter().filter(|block| block.indent <= head.indent)
}

/// Whether `block` is "Option 1" or "Q2", or counts from the start again in the manner of `head`.
fn starts_other_list(head: &Block, block: &Block) -> bool {
    let is_alike = |marker: Marker| {
        head.marker.is_some_and(|own| (own.scheme, own.bold) == (marker.scheme, marker.bold))
    };
    block.numbers_question()
        || block.marker.is_some_and(|marker| marker.named || (marker.ordinal <= 1 && is_alike(marker)))
}

fn starts_paragraph(block: &Block) -> bool {
    block.kind == BlockKind::Prose && !block.is_item()
}
