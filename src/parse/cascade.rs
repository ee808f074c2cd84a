//! The cascade: the ordered rules that link an ask to its options. The first claim holds.

use std::ops::Range;

use super::asks::Ask;
use super::groups::Layout;
use super::inline::{self, InlineOption};
use super::message::Message;
use super::{Pattern, ask_after, ask_first, no_options, not_asked, restated, topics};

/// An ask, and what answers it.
pub(super) struct Link<'a> {
    pub ask: Ask<'a>,
    pub answers: Answers<'a>,
    pub pattern: Pattern,
    /// The blocks of the ask and its options.
    pub blocks: Range<usize>,
    /// The end of the last ask that repeats it, or else of `blocks`.
    pub end: usize,
}

pub(super) enum Answers<'a> {
    Group(usize),
    Inline(Vec<InlineOption<'a>>),
    YesNo,
    Open,
}

/// What became of an ask.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fate {
    Undecided,
    Taken(Pattern),
    /// It asks again for a choice that another ask has.
    Repeats,
    InsideOption,
    SubQuestion,
    IntroducesQuestions,
    NeedsOptions,
    Courtesy,
    Title,
    Quoted,
    SelfTalk,
    Answered,
    ForSomeoneElse,
    Buried,
}

/// The cascade's progress through one message.
pub(super) struct Claims<'a> {
    /// In the message's order after each rule.
    pub links: Vec<Link<'a>>,
    /// One for each ask.
    pub fates: Vec<Fate>,
}

pub(super) fn run<'a>(message: &Message<'a>) -> Claims<'a> {
    let mut claims = Claims { links: Vec::new(), fates: vec![Fate::Undecided; message.asks.len()] };
    for rule in [
        not_asked::leave,
        ask_first::link,
        inline::link,
        ask_after::link,
        restated::merge,
        topics::link,
        no_options::link,
    ] {
        rule(message, &mut claims);
        claims.links.sort_unstable_by_key(|link| link.ask.blocks.start);
    }
    claims
}

impl<'a> Claims<'a> {
    pub fn is_free(&self, ask: usize) -> bool {
        self.fates[ask] == Fate::Undecided
    }

    /// Links `ask` to its answers. Any other ask in `covered` is then part of them.
    pub fn take(
        &mut self,
        message: &Message<'a>,
        ask: usize,
        answers: Answers<'a>,
        pattern: Pattern,
        covered: Range<usize>,
    ) {
        self.fates[ask] = Fate::Taken(pattern);
        self.push(message, message.asks[ask].clone(), answers, pattern, covered);
    }

    /// Like [`Self::take`], for an ask that is not one of the message's.
    pub fn push(
        &mut self,
        message: &Message,
        ask: Ask<'a>,
        answers: Answers<'a>,
        pattern: Pattern,
        covered: Range<usize>,
    ) {
        let inner = if matches!(answers, Answers::Open | Answers::YesNo) {
            Fate::SubQuestion
        } else {
            Fate::InsideOption
        };
        for fate in
            self.fates[message.asks_in(covered.clone())].iter_mut().filter(|fate| **fate == Fate::Undecided)
        {
            *fate = inner;
        }
        let blocks = ask.blocks.start.min(covered.start)..ask.blocks.end.max(covered.end);
        self.links.push(Link { ask, answers, pattern, end: blocks.end, blocks });
    }
}

impl Link<'_> {
    /// Takes in a repeat of its ask that ends at block `end`.
    pub fn extend_to(&mut self, end: usize) {
        self.end = self.end.max(end);
    }

    /// The blocks that surely belong to its options, if those are a group.
    pub fn option_blocks(&self, message: &Message) -> Range<usize> {
        let Answers::Group(group) = self.answers else { return 0..0 };
        let group = &message.groups[group];
        match group.layout {
            // The last section has no sure end, and may have taken in the verdict.
            Layout::Sections => group.start()..group.last_head() + 1,
            _ => group.blocks(),
        }
    }

    pub fn is_choice(&self) -> bool {
        matches!(self.answers, Answers::Group(_) | Answers::Inline(_))
    }
}
