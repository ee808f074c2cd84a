//! What the prose around a choice says about it: which option to take, and whether to take several.

use std::ops::Range;

use super::cascade::{Answers, Link};
use super::mention;
use super::message::Message;
use super::sentences::sentences;
use crate::QuestionOption;
use crate::cues::{Cue, Cues};

#[derive(Default)]
pub(super) struct Advice<'a> {
    /// The stretches of text in which a recommended option is named first, the surest first.
    recommendations: Vec<&'a str>,
    pub multi: bool,
}

impl<'a> Advice<'a> {
    /// Reads the blocks of `nearby` that are not the options themselves.
    pub fn read(message: &Message<'a>, link: &Link, nearby: Range<usize>) -> Self {
        let options = match link.answers {
            Answers::Group(group) => message.groups[group].blocks(),
            _ => 0..0,
        };
        let mut advice = Self::default();
        let mut follows_title = false;
        let (above, below) = (nearby.start..options.start.max(nearby.start), options.end.max(nearby.start)..nearby.end);
        for index in below.chain(above).filter(|&index| message.blocks[index].is_text()) {
            let text = message.blocks[index].text;
            let cues = Cues::of(text);
            advice.multi |= cues.has(Cue::Multi) && (link.blocks.start..=link.end).contains(&index);
            if std::mem::take(&mut follows_title) || text.starts_with(['➡', '👉']) {
                advice.recommendations.extend(sentences(text).next().map(|sentence| sentence.text));
            } else if cues.has(Cue::Recommend) {
                follows_title = message.blocks[index].is_heading() || text.trim_end_matches('*').ends_with([':', '：']);
                advice.recommendations.extend(sentences(text).flat_map(|sentence| recommending(sentence.text)));
            }
        }
        advice
    }

    /// Marks the option that is recommended, unless one carries a mark of its own.
    pub fn recommend(&self, options: &mut [QuestionOption]) {
        if options.iter().any(|option| option.recommended) {
            return;
        }
        if let Some(index) = self.recommendations.iter().find_map(|text| mention::first_option(text, options)) {
            options[index].recommended = true;
        }
    }
}

/// A sentence from the clause that recommends to its end. "A is safer, but I'd go with B" names B.
fn recommending(sentence: &str) -> Option<&str> {
    let mut clauses = sentence.split_inclusive([',', ';', '—', '，', '；', '、']);
    let clause = clauses.find(|clause| {
        let cues = Cues::of(clause);
        cues.has(Cue::Recommend) && !cues.has(Cue::Negation)
    })?;
    Some(&sentence[super::offset(sentence, clause)..])
}
