//! Asks: the sentences that may put a question to the reader. A paragraph holds at most one.

use std::ops::Range;

use super::blocks::{Block, BlockKind};
use super::first_scan::{self, FirstScan};
use super::sentences::{opening, sentences};
use crate::cues::{Cue, Cues, Family};
use crate::text::{Trim, join, offset};

/// The items over which one sentence may run.
const LONGEST_SENTENCE: usize = 8;

#[derive(Clone, Debug)]
pub(super) struct Ask<'a> {
    pub blocks: Range<usize>,
    /// The asking sentences.
    pub prompt: &'a str,
    /// The rest of its first block, and of its last.
    pub before: &'a str,
    pub after: &'a str,
    pub form: Form,
    pub cues: Cues,
    pub several_sentences: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    /// It ends in a question mark.
    Question,
    /// It ends in a colon: "Would you like me to:".
    LeadIn,
    /// It asks by its words alone: "Tell me which you prefer."
    Request,
    /// It only names a subject, and the options under it make it a question.
    Topic,
}

/// The asks of a message, in order.
pub(super) fn find<'a>(text: &'a str, blocks: &[Block<'a>], scan: FirstScan) -> Vec<Ask<'a>> {
    let (mut marks, mut requests) = (scan.marks(text), scan.requests(text));
    let (mut mark, mut request) = (marks.next(), requests.next());
    let mut asks: Vec<Ask> = Vec::new();
    for (index, block) in blocks.iter().enumerate() {
        let has_mark = pass(&mut mark, &mut marks, block);
        let has_request = pass(&mut request, &mut requests, block);
        if !block.is_text() || block.literal {
            continue;
        }
        let may_request = has_request || may_lead_in(block, &blocks[index + 1..]);
        let ask = (has_mark || may_request).then(|| in_block(block.body(), index, may_request)).flatten();
        let Some(ask) = ask.or_else(|| finished_by_list(blocks, index)) else { continue };
        match asks.last_mut().filter(|last| is_continued_by(last, &ask, blocks)) {
            Some(last) => last.extend(text, ask),
            None => asks.push(ask),
        }
    }
    asks
}

/// Whether the `next` offset lies in `block`. If so it moves on to the first of `rest` that is past it.
fn pass(next: &mut Option<usize>, rest: &mut impl Iterator<Item = usize>, block: &Block) -> bool {
    let is_inside = next.is_some_and(|at| at < block.range.end);
    if is_inside {
        *next = rest.find(|&at| at >= block.range.end);
    }
    is_inside
}

impl<'a> Ask<'a> {
    pub fn new(block: usize, body: &'a str, prompt: &'a str, form: Form) -> Self {
        let start = offset(body, prompt);
        let (before, after) = (body[..start].quick_trim(), body[start + prompt.len()..].quick_trim());
        Self {
            blocks: block..block + 1,
            prompt,
            before,
            after,
            form,
            cues: Cues::of(prompt),
            several_sentences: false,
        }
    }

    /// Whether only a note in brackets, such as "(pick any)", follows it in its block.
    pub fn has_note(&self) -> bool {
        let note = self.after.trim_matches(['*', '_']);
        note.starts_with(['(', '（']) && note.ends_with([')', '）'])
    }

    /// Whether it runs its own alternatives together: "Push now, or wait?"
    pub fn offers_alternatives(&self) -> bool {
        // In "What if it fails or hangs?" the "or" only joins two words.
        let joins_words = self.cues.has(Cue::Wh)
            && !self.several_sentences
            && !self.prompt.contains([',', '—', ':', '，', '、']);
        self.form != Form::LeadIn
            && self.cues.has(Cue::Or)
            && (self.form == Form::Question || self.cues.has(Cue::Pick))
            && !self.cues.has(Cue::These)
            && !joins_words
    }

    /// Whether the list under it holds only the other answers: "Keep it, or:", "Keep it? Or shall I:".
    pub fn leads_to_rest(&self) -> bool {
        let has_bare_or = || self.prompt.split([',', ';', '—', '–']).any(|clause| Cue::Or.is_all_of(clause));
        let goes_on_with_or = || sentences(self.prompt).last().is_some_and(|last| Cue::Or.opens(last.text));
        self.form == Form::LeadIn && (has_bare_or() || (self.several_sentences && goes_on_with_or()))
    }

    /// Whether each item of its list needs an answer: "What does each of these print?"
    pub fn is_exercise(&self) -> bool {
        self.cues.has(Cue::Exercise)
            && !self.cues.has_any(&[Cue::Offer, Cue::Direction, Cue::LeadIn])
            && !self.wants_pick()
    }

    pub fn wants_pick(&self) -> bool {
        // "Would you prefer I wait?" and "Can you check which one failed?" only hold the words.
        let is_polar = self.form == Form::Question
            && !self.several_sentences
            && self.cues.has(Cue::Polar)
            && !self.cues.has(Cue::Wh);
        self.cues.has(Cue::These) || (self.cues.has_any(&[Cue::Pick, Cue::PickRequest]) && !is_polar)
    }

    fn extend(&mut self, text: &'a str, next: Self) {
        self.prompt = join(text, self.prompt, next.prompt);
        self.blocks.end = next.blocks.end;
        (self.after, self.form) = (next.after, next.form);
        self.cues = self.cues.followed_by(next.cues);
        self.several_sentences = true;
    }
}

/// The last run of questions in a block, or else its last request.
fn in_block(body: &str, block: usize, may_request: bool) -> Option<Ask<'_>> {
    let mut ask: Option<Ask> = None;
    let mut follows_ask = false;
    for sentence in sentences(body) {
        let has_question = ask.as_ref().is_some_and(|ask| ask.form == Form::Question);
        let form = match ends_in_colon(sentence.text) {
            _ if sentence.is_question => Some(Form::Question),
            true if may_request && (follows_ask || !has_question) => Some(Form::LeadIn),
            false if may_request && !has_question && Family::Requests.is_likely_in(sentence.text) => {
                Some(Form::Request)
            }
            _ => None,
        };
        let next =
            form.map(|form| Ask::new(block, body, sentence.text, form)).filter(|next| match next.form {
                Form::Question => next.prompt.contains(char::is_alphanumeric),
                Form::LeadIn => next.cues.has_any(&[
                    Cue::LeadIn,
                    Cue::PickRequest,
                    Cue::InfoRequest,
                    Cue::Polar,
                    Cue::Direction,
                ]),
                _ => next.cues.has(Cue::PickRequest) || next.cues.opens_with(Cue::InfoRequest),
            });
        let was_following = std::mem::replace(&mut follows_ask, next.is_some());
        match (&mut ask, next) {
            (Some(ask), Some(next)) if has_question && (was_following || next.cues.opens_with(Cue::Or)) => {
                ask.extend(body, next);
            }
            (_, Some(next)) => ask = Some(next),
            (_, None) => {}
        }
    }
    ask
}

/// A lead-in with no colon: "Do you want me to", then "this,", "that, or", "the other?"
fn finished_by_list<'a>(blocks: &[Block<'a>], index: usize) -> Option<Ask<'a>> {
    let (line, below) = (&blocks[index], &blocks[index + 1..]);
    if line.is_item() || !line.text.ends_with(char::is_alphabetic) || !ends_question(below) {
        return None;
    }
    let ask = Ask::new(index, line.text, sentences(line.text).last()?.text, Form::LeadIn);
    ask.cues.has_any(&[Cue::LeadIn, Cue::Polar]).then_some(ask)
}

#[inline]
pub(super) fn ends_in_colon(text: &str) -> bool {
    text.skip_back(b"*_ ").ends_with([':', '：', '…'])
}

/// Whether a line may ask for what is below it, by its own words or by the look of that.
fn may_lead_in(line: &Block, rest: &[Block]) -> bool {
    let Some(below) = rest.first() else { return false };
    let may_be_answer = || {
        below.marker.is_some_and(|marker| marker.is_letter())
            || (below.is_item() && below.text.ends_with('?'))
            || ends_question(rest)
    };
    ends_in_colon(line.text)
        && below.kind != BlockKind::Fence
        && (may_be_answer() || first_scan::holds_request(line.text))
}

/// Whether `blocks` open with a list that is the end of a question: "this,", "that, or", "the other?"
pub(super) fn ends_question(blocks: &[Block]) -> bool {
    let count = blocks.iter().take(LONGEST_SENTENCE).take_while(|block| block.is_item()).count();
    matches!(&blocks[..count], [.., before, last] if last.text.ends_with('?')
        && (ends_in_or(before.text) || (before.text.ends_with(',') && Cue::Or.opens(opening(last.body())))))
}

pub(super) fn ends_in_or(text: &str) -> bool {
    text.split_whitespace().next_back().is_some_and(|word| Cue::Or.is_all_of(word))
}

/// Whether `next` is more of the same question: the next line of its paragraph, or "Or…" after it.
fn is_continued_by(last: &Ask, next: &Ask, blocks: &[Block]) -> bool {
    let (above, block) = (&blocks[last.blocks.end - 1], &blocks[next.blocks.start]);
    let is_bold = |ask: &Ask| ask.prompt.starts_with("**");
    last.blocks.end == next.blocks.start
        && (last.form, next.form) == (Form::Question, Form::Question)
        && (above.kind, block.kind) == (BlockKind::Prose, BlockKind::Prose)
        && !block.is_item()
        && if block.gap || above.is_item() {
            next.cues.opens_with(Cue::Or) && next.before.is_empty() && !above.is_item()
        } else {
            last.after.is_empty() && next.before.is_empty() && !is_bold(next)
        }
}
