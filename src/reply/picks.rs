//! The picks at the start of the text typed for one question.

use super::Saw;
use super::phrases::skip_phrase;
use super::remarks::{self, BREAKS};
use super::symbols::{Target, target};
use crate::cues::{Cue, Cues};
use crate::marker::{self, is_word_character};
use crate::text::{QUESTION_MARKS, Trim};
use crate::{Kind, Question, QuestionOption};

/// The fillers, such as "okay" and "let's go with", that may stand before a pick.
const MAX_FILLERS: usize = 5;
const FILLERS: &[Cue] = &[Cue::PickFiller, Cue::OptionWord, Cue::Okay, Cue::FirmYes];
/// In "A, yes, B" the yes answers something, so between two picks it is no filler.
const FILLERS_BETWEEN: &[Cue] = &[Cue::PickFiller, Cue::OptionWord];

pub(super) struct Picked<'a> {
    pub keys: Vec<String>,
    /// Whether the person picked "Other".
    pub other: bool,
    /// The custom text beside the picks.
    pub rest: &'a str,
}

impl<'a> Picked<'a> {
    pub fn text(rest: &'a str) -> Self {
        Self { keys: Vec::new(), other: false, rest }
    }

    fn options<'o>(options: impl IntoIterator<Item = &'o QuestionOption>, rest: &'a str) -> Self {
        Self { keys: options.into_iter().map(|option| option.key.clone()).collect(), other: false, rest }
    }
}

/// `None` where the text picks nothing for sure.
pub(super) fn read<'a>(question: &Question, text: &'a str, saw: Saw) -> Option<Picked<'a>> {
    match question.kind {
        Kind::Open => None,
        Kind::YesNo => yes_or_no(question, text)
            .or_else(|| (saw == Saw::Keys).then(|| by_symbol(question, text, saw))?)
            .filter(|picked| question.can_take(picked.keys.len())),
        Kind::Choice => match (by_label(question, text), by_symbol(question, text, saw)) {
            // "2" is one option's label and another's number.
            (Some(label), Some(symbol)) if symbol.rest.is_empty() && label.keys != symbol.keys => {
                Some(symbol).filter(|_| !text.chars().all(is_word_character))
            }
            // So is the "C" of "C, please", and the "2" of "use 2" where an option is "2 workers".
            (None, Some(symbol)) if opens_with_other_label(question, text, &symbol) => None,
            (label, symbol) => label.or(symbol).or_else(|| all(question, text)),
        },
    }
}

fn yes_or_no<'a>(question: &Question, text: &'a str) -> Option<Picked<'a>> {
    let clause = text.split(BREAKS).next()?.trim_end_matches(' ');
    let rest = &text[clause.len()..];
    let cues = Cues::of(clause);
    let (index, rest) = match remarks::after_pick(rest) {
        _ if clause.contains(QUESTION_MARKS) => return None,
        // To "Shall I hold off?", "go ahead" means no.
        _ if cues.is(Cue::Okay) && Cues::of(&question.prompt).has(Cue::Delay) => return None,
        Some(rest) if cues.is(Cue::Yes) || (cues.is(Cue::Okay) && rest.is_empty()) => (0, rest),
        Some(rest) if cues.is(Cue::No) => (1, rest),
        _ => (0, skip_phrase(text, &[Cue::FirmYes])?),
    };
    // "Not yet" says more than no.
    let remark = if index == 1 && cues.has(Cue::Correction) { text } else { rest };
    let option =
        question.options.get(index).filter(|_| !remarks::takes_back(&question.prompt, index == 0, rest))?;
    Some(Picked::options([option], remark))
}

fn by_label<'a>(question: &Question, text: &str) -> Option<Picked<'a>> {
    let fold = |text: &str| {
        crate::plain_text(text).replace(['[', ']'], "").trim_end_matches(['.', '!', '。']).to_lowercase()
    };
    let typed = [fold(text), fold(skip_fillers(text, FILLERS))];
    let is_named = |option: &&QuestionOption| {
        let label = fold(&option.label);
        // A menu of commands opens each label with its code: "[PM] Party mode".
        let code = option.label.skip(b"*`").strip_prefix('[').and_then(|rest| rest.split_once(']'));
        let code =
            code.filter(|(code, rest)| code.len() == 2 && !rest.starts_with('(')).map(|(code, _)| fold(code));
        let names = [Some(label.as_str()), label.strip_suffix('?'), code.as_deref()];
        !label.is_empty() && typed.iter().any(|typed| names.contains(&Some(typed)))
    };
    let mut named = question.options.iter().filter(is_named);
    named.next().filter(|_| named.next().is_none()).map(|option| Picked::options([option], ""))
}

fn opens_with_other_label(question: &Question, text: &str, picked: &Picked) -> bool {
    let text = skip_fillers(text, &[Cue::PickFiller, Cue::Okay, Cue::FirmYes]);
    let Some(word) = text.split([',', ' ']).next().filter(|word| word.chars().all(is_word_character)) else {
        return false;
    };
    let is_amount_of = |option: &&QuestionOption| {
        word.starts_with(|c: char| c.is_ascii_digit()) && option.plain_label().split(' ').next() == Some(word)
    };
    let amounts = || question.options.iter().filter(is_amount_of).map(|option| &option.key);
    by_label(question, word).is_some_and(|label| label.keys != picked.keys)
        || (amounts().next().is_some() && !amounts().any(|key| picked.keys.contains(key)))
}

fn all<'a>(question: &Question, text: &str) -> Option<Picked<'a>> {
    let cues = Cues::of(text);
    if text.contains(QUESTION_MARKS) || !(cues.is(Cue::All) || cues.is(Cue::Both)) {
        return None;
    }
    let is_all =
        |option: &&QuestionOption| [Cue::All, Cue::Both].into_iter().any(|cue| cue.opens(&option.label));
    match question.options.iter().find(is_all) {
        Some(option) => Some(Picked::options([option], "")),
        None => (question.options.len() == 2 || (cues.is(Cue::All) && !question.options.is_empty()))
            .then(|| Picked::options(&question.options, "")),
    }
}

/// `B`, `option 2`, `A and C`, `A-C`, with any remark after them.
fn by_symbol<'a>(question: &Question, text: &'a str, saw: Saw) -> Option<Picked<'a>> {
    let start = skip_fillers(text, FILLERS);
    let (first, mut rest) =
        target(question, start, saw).filter(|_| !opens_with_article(question, start, saw))?;
    let mut targets = vec![first];
    while let Some((is_range, next_text)) = joiner(rest) {
        let Some((next, after)) = target(question, skip_fillers(next_text, FILLERS_BETWEEN), saw) else {
            break;
        };
        // In "B, a bit later" the letter is a word.
        if remarks::after_pick(after).is_none()
            && joiner(after).is_none_or(|(_, more)| target(question, more, saw).is_none())
        {
            // In "A, B are both bad" the list is the subject of a sentence.
            if next_text.starts_with("a ") { break } else { return None }
        }
        match (targets[targets.len() - 1], next) {
            (Target::Shown(from), Target::Shown(to)) if is_range && from < to => {
                targets.extend((from + 1..=to).map(Target::Shown))
            }
            _ if is_range || targets.len() > question.options.len() => return None,
            _ => targets.push(next),
        }
        rest = after;
    }
    let rest = remarks::after_pick(rest)?;
    let is_own_label = matches!(targets[..], [Target::Shown(index)] if question.options[index].plain_label().eq_ignore_ascii_case(rest));
    // Picks are sent in the menu's order, which would lose that of "C, B, A".
    let is_ranking = !targets.iter().filter_map(Target::index).is_sorted();
    let is_unsure = || {
        (!targets.contains(&Target::Other) && remarks::may_be_no_pick(&text[..text.len() - rest.len()], rest))
            || remarks::casts_doubt(question, &targets, rest)
    };
    if is_ranking || (!is_own_label && is_unsure()) {
        return None;
    }
    let rest = if is_own_label { "" } else { rest };
    targets.sort_unstable();
    targets.dedup();
    let options = targets.iter().filter_map(Target::index).map(|index| &question.options[index]);
    Some(Picked { other: targets.contains(&Target::Other), ..Picked::options(options, rest) })
}

/// In Portuguese, "a B" and "a opção B" name B alone.
fn opens_with_article(question: &Question, text: &str, saw: Saw) -> bool {
    let Some(("a" | "A", rest)) = text.split_once(' ') else { return false };
    let is_list = (question.multi || text.starts_with('A'))
        && marker::symbol(rest).is_some()
        && rest.starts_with(char::is_lowercase) == text.starts_with('a');
    !is_list && target(question, skip_fillers(rest, FILLERS_BETWEEN), saw).is_some()
}

/// The text after a word or mark that joins two picks, and whether it spans a range.
pub(super) fn joiner(text: &str) -> Option<(bool, &str)> {
    let text = text.strip_prefix([')', '）']).unwrap_or(text);
    if let Some(after) = text.strip_prefix(['-', '–', '~']).filter(|after| !after.starts_with(' ')) {
        return Some((true, after));
    }
    let after = text.trim_start_matches([' ', '\n', ',', '+', '&', '，', '、']);
    let after = skip_phrase(after, &[Cue::And]).unwrap_or(after);
    (after.len() < text.len()).then_some((false, after))
}

/// A filler on a line of its own, such as "thanks", may close one matter before the person's own list.
fn skip_fillers<'a>(mut text: &'a str, fillers: &[Cue]) -> &'a str {
    for _ in 0..MAX_FILLERS {
        let Some(rest) =
            skip_phrase(text, fillers).filter(|rest| !text[..text.len() - rest.len()].contains('\n'))
        else {
            break;
        };
        text = rest.trim_start_matches([',', ' ']);
    }
    text
}
