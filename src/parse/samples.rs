//! Samples: text that the agent wrote for someone else, such as an email. What it asks is not put to the reader.
//!
//! A sample reaches only as far as is plain to see, since the agent's own question often follows it.

use super::asks::{Ask, ends_in_colon};
use super::blocks::{Block, BlockKind};
use super::groups::Group;
use super::sentences::{PHRASE, opening, sentences};
use crate::cues::{Cue, Cues};
use crate::text::join;

/// The blocks on each side of an ask in which a sample's start and end are looked for.
const REACH: usize = 24;
/// The blocks after a rule among which a letter has its salutation. A subject may come first.
const LETTER_HEAD: usize = 2;
/// The words of "Here is a short email". Further off, as in "Here is the plan for the email queue", it hands over no email.
const PRESENTING_WORDS: usize = 5;
/// The bytes that are read at the end of the line above a sample. Each ask in reach reads them again.
const LEAD_BYTES: usize = 200;

/// Removes the asks in samples, and the lists that follow them there.
pub(super) fn remove(blocks: &[Block], asks: &mut Vec<Ask>, groups: &mut Vec<Group>) {
    let mut is_shown = Vec::new();
    asks.retain(|ask| {
        let Some(end) = end(blocks, ask.blocks.start) else { return true };
        is_shown.resize(blocks.len(), false);
        is_shown[ask.blocks.start + 1..end].fill(true);
        false
    });
    if !is_shown.is_empty() {
        groups.retain(|group| !is_shown[group.start()]);
    }
}

/// The end of the sample that holds block `at`, if one does.
pub(super) fn end(blocks: &[Block], at: usize) -> Option<usize> {
    let start = at.saturating_sub(REACH);
    let around = Around { blocks: &blocks[start..blocks.len().min(at + REACH)], at: at - start };
    let end = match blocks[at].quoted {
        true => around.in_quote(),
        false => {
            around.between_rules().or_else(|| around.in_signed_letter()).or_else(|| around.after_greeting())
        }
    };
    Some(start + end?)
}

/// The blocks near an ask. Each rule gives the end of the sample that it sees.
struct Around<'a> {
    blocks: &'a [Block<'a>],
    at: usize,
}

impl Around<'_> {
    fn in_quote(&self) -> Option<usize> {
        let opens_quote =
            |&index: &usize| self.blocks[index + 1].starts_top_level || !self.blocks[index].quoted;
        let lead = (0..self.at).rfind(opens_quote)?;
        let is_sample = presents_writing(&self.blocks[lead]) || greets(&self.blocks[lead + 1]);
        is_sample.then(|| self.end_of_run(|block| block.quoted))
    }

    fn between_rules(&self) -> Option<usize> {
        let is_rule = |block: &Block| block.kind == BlockKind::Rule;
        let (end, start) = (self.below(is_rule)?, self.above(is_rule)?);
        let lead = self.blocks[..start].last()?;
        let opens_letter = self.blocks[start + 1..self.at].iter().take(LETTER_HEAD).any(is_salutation);
        (opens_letter || presents_writing(lead)).then_some(end)
    }

    fn in_signed_letter(&self) -> Option<usize> {
        let signs = |&index: &usize| is_signature(&self.blocks[index..]);
        let end = (self.at + 1..self.blocks.len()).find(signs)?;
        (self.above(is_salutation)?..self.at).find(signs).is_none().then_some(end)
    }

    /// With no end in sight, a letter is taken to be its first paragraph and that one's list.
    fn after_greeting(&self) -> Option<usize> {
        let lead = match &self.blocks[..=self.at] {
            [.., lead, salutation, _] if is_salutation(salutation) => lead,
            [.., lead, ask] if ends_in_colon(lead.text) && greets(ask) => lead,
            _ => return None,
        };
        let is_handed_over =
            Cue::Subject.opens(opening(lead.text)) || Cues::of(last_sentence(lead)).has(Cue::Presents);
        is_handed_over.then(|| self.end_of_run(|block| block.is_item()))
    }

    fn above(&self, is_wanted: fn(&Block) -> bool) -> Option<usize> {
        self.blocks[..self.at].iter().rposition(is_wanted)
    }

    fn below(&self, is_wanted: fn(&Block) -> bool) -> Option<usize> {
        (self.at + 1..self.blocks.len()).find(|&index| is_wanted(&self.blocks[index]))
    }

    fn end_of_run(&self, goes_on: fn(&Block) -> bool) -> usize {
        self.at + 1 + self.blocks[self.at + 1..].iter().take_while(|block| goes_on(block)).count()
    }
}

fn presents_writing(line: &Block) -> bool {
    let sentence = last_sentence(line);
    let presents = |cues: Cues| cues.has(Cue::Presents) && cues.has(Cue::Writing);
    let is_close = || {
        let words: Vec<_> = sentence.split_whitespace().collect();
        let mut runs = words.windows(PRESENTING_WORDS.min(words.len()));
        runs.any(|run| presents(Cues::of(join(sentence, run[0], run[run.len() - 1]))))
    };
    let cues = Cues::of(sentence);
    presents(cues) && !cues.has_any(&[Cue::QuestionsIntro, Cue::OptionsIntro]) && is_close()
}

fn last_sentence<'a>(line: &Block<'a>) -> &'a str {
    let end = &line.text[line.text.ceil_char_boundary(line.text.len().saturating_sub(LEAD_BYTES))..];
    sentences(end).last().filter(|_| line.is_text()).map_or("", |sentence| sentence.text)
}

fn greets(block: &Block) -> bool {
    Cue::Greeting.opens(opening(block.text))
}

/// "Dear Ms. Ito,".
fn is_salutation(line: &Block) -> bool {
    line.text.ends_with([',', ':', '：']) && is_short(line) && !line.text.contains('!') && greets(line)
}

/// Whether `blocks` open with a line such as "Kind regards,", and a name under it.
fn is_signature(blocks: &[Block]) -> bool {
    matches!(blocks, [regards, name, ..] if regards.text.ends_with(',') && is_short(regards)
        && is_short(name) && !name.text.ends_with(['.', '?', ':', ',']))
}

fn is_short(line: &Block) -> bool {
    line.text.len() <= PHRASE && line.kind == BlockKind::Prose && !line.is_item() && !line.quoted
}
