//! The picks at the start of the text typed for one question.

use super::Saw;
use crate::cues::{Cue, Cues, is_unspaced};
use crate::parse::marker::{self, is_word_character};
use crate::parse::mention;
use crate::text::Trim;
use crate::{Kind, Question, QuestionOption};

/// The words that a filler such as "let's go with" can have.
const FILLER_WORDS: usize = 5;
/// What sets a remark off from the pick before it.
const BREAKS: [char; 14] = [',', '.', ';', ':', '!', ')', '-', '—', '–', '\n', '，', '。', '、', '）'];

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
            .or_else(|| (saw == Saw::Keys).then(|| by_symbol(question, text, saw))?),
        Kind::Choice => match (by_label(question, text), by_symbol(question, text, saw)) {
            // "2" is one option's label and another's number.
            (Some(label), Some(symbol)) if symbol.rest.is_empty() && label.keys != symbol.keys => {
                Some(symbol).filter(|_| !text.chars().all(is_word_character))
            }
            (label, symbol) => label.or(symbol).or_else(|| all(question, text)),
        },
    }
}

fn yes_or_no<'a>(question: &Question, text: &'a str) -> Option<Picked<'a>> {
    let (clause, rest) = text.split_at(text.find(BREAKS).unwrap_or(text.len()));
    let cues = Cues::of(clause);
    let (index, rest) = match remark(rest) {
        _ if clause.contains(['?', '？']) => return None,
        // To "Shall I hold off?", "go ahead" means no.
        _ if cues.is(Cue::Okay) && Cues::of(&question.prompt).has(Cue::Delay) => return None,
        Some(rest) if cues.is(Cue::Yes) || (cues.is(Cue::Okay) && rest.is_empty()) => (0, rest),
        Some(rest) if cues.is(Cue::No) => (1, rest),
        _ => (0, skip_phrase(text, &[Cue::FirmYes])?),
    };
    // "Yes and no", "no, go ahead".
    let next = skip_phrase(rest, &[Cue::And, Cue::Or]).unwrap_or(rest);
    let opposites: &[Cue] = if index == 0 { &[Cue::No] } else { &[Cue::Yes, Cue::Okay] };
    // "Yeah, let's not" refuses, and "yes, but not now" only sets a term.
    let first_clause = Cues::of(next.split([',', '.', ';', '\n', '，', '。']).next().unwrap_or(""));
    let is_mixed =
        || next.split([',', ';']).any(|clause| skip_phrase(clause.trim_start(), &[Cue::No]).is_some());
    let is_refusal = index == 0 && (first_clause.has(Cue::Not) || is_mixed()) && !Cue::But.opens(next);
    let is_taken_back =
        is_refusal || first_clause.has(Cue::Correction) || opposites.iter().any(|&cue| cue.opens(next));
    (!is_taken_back).then(|| Picked::options(question.options.get(index), rest))
}

fn by_label<'a>(question: &Question, text: &str) -> Option<Picked<'a>> {
    let fold = |text: &str| {
        crate::plain_text(text).replace(['[', ']'], "").trim_end_matches(['.', '!', '。']).to_lowercase()
    };
    let typed = [fold(text), fold(skip_fillers(text))];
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

fn all<'a>(question: &Question, text: &str) -> Option<Picked<'a>> {
    let cues = Cues::of(text);
    if text.contains(['?', '？']) || !(cues.is(Cue::All) || cues.is(Cue::Both)) {
        return None;
    }
    let is_all =
        |option: &&QuestionOption| [Cue::All, Cue::Both].into_iter().any(|cue| cue.opens(&option.label));
    match question.options.iter().find(is_all) {
        Some(option) => Some(Picked::options([option], "")),
        None => {
            (cues.is(Cue::All) || question.options.len() == 2).then(|| Picked::options(&question.options, ""))
        }
    }
}

/// `B`, `option 2`, `A and C`, `A-C`, with any remark after them.
fn by_symbol<'a>(question: &Question, text: &'a str, saw: Saw) -> Option<Picked<'a>> {
    let (first, mut rest) = target(question, skip_fillers(text), saw)?;
    let mut targets = vec![first];
    while let Some((is_range, next_text)) = joiner(rest) {
        let Some((next, after)) = target(question, skip_fillers(next_text), saw) else { break };
        // In "B, a bit later" the letter is a word.
        if remark(after).is_none()
            && joiner(after).is_none_or(|(_, more)| target(question, more, saw).is_none())
        {
            // In "A, B are both bad" the list is the subject of a sentence.
            if next_text.starts_with("a ") { break } else { return None }
        }
        match (targets[targets.len() - 1], next) {
            (Some(from), Some(to)) if is_range && from < to => targets.extend((from + 1..=to).map(Some)),
            _ if is_range || targets.len() > question.options.len() => return None,
            _ => targets.push(next),
        }
        rest = after;
    }
    let rest = remark(rest).filter(|rest| !is_commentary(rest))?;
    let is_own_label = matches!(targets[..], [Some(index)] if question.options[index].plain_label().eq_ignore_ascii_case(rest));
    // Picks are sent in the menu's order, which would lose that of "C, B, A".
    let is_ranking = !targets.iter().flatten().is_sorted();
    if is_ranking || (!is_own_label && casts_doubt(question, &targets, rest)) {
        return None;
    }
    let rest = if is_own_label { "" } else { rest };
    targets.sort_unstable();
    targets.dedup();
    let options = targets.iter().flatten().map(|&index| &question.options[index]);
    Some(Picked { other: targets.contains(&None), ..Picked::options(options, rest) })
}

/// Whether a remark turns its `picks` down or names another option, as "A, I mean B" and "B. Postgres" do.
fn casts_doubt(question: &Question, picks: &[Option<usize>], remark: &str) -> bool {
    if remark.is_empty() {
        return false;
    }
    // "A, but keep a copy in Postgres" only adds to its pick.
    let (cues, adds) = (Cues::of(remark), Cue::But.opens(remark));
    let mut named = mention::by_marker(remark, &question.options);
    let turns_down = cues.has(Cue::Not) && !(adds && named.is_empty()) && picks.iter().any(Option::is_some);
    // People type letters in lower case, but "a" is a word.
    let letters = remark.split([' ', ',', ')', '\n']).filter(|word| matches!(word.as_bytes(), [b'b'..=b'h']));
    named.extend(letters.flat_map(|letter| mention::by_marker(&letter.to_uppercase(), &question.options)));
    let is_named = |option: &QuestionOption| {
        option.plain_label().eq_ignore_ascii_case(remark)
            || (!adds && mention::by_label(remark, std::slice::from_ref(option)).is_some())
    };
    named.extend(
        question.options.iter().zip(0..).filter(|(option, _)| is_named(option)).map(|(_, index)| index),
    );
    turns_down || named.iter().any(|&index| !picks.contains(&Some(index)))
}

/// The option that the symbol at the start of `text` names, or `None` for "Other", and the text after it.
fn target<'a>(question: &Question, text: &'a str, saw: Saw) -> Option<(Option<usize>, &'a str)> {
    let text = text.trim_start_matches(['(', '[', '（', '#', '*']);
    let length = text.find(|c| !is_word_character(c)).unwrap_or(text.len());
    let length = marker::symbol(text).map_or(length, |symbol| symbol.length.max(length));
    let (symbol, rest) = (text[..length].to_uppercase(), text[length..].trim_start_matches([']', '*']));
    let is_decimal = rest.strip_prefix(['.', ':']).is_some_and(|after| after.starts_with(is_word_character));
    if symbol.is_empty() || is_decimal {
        return None;
    }
    let is_other = match saw {
        Saw::Markers => question
            .hidden
            .iter()
            .any(|option| option.marker.as_ref().is_some_and(|marker| marker.to_uppercase() == symbol)),
        Saw::Keys => question.custom_key.as_ref() == Some(&symbol),
    };
    let mut named = shown(question, saw).enumerate().filter(|(_, shown)| *shown == symbol);
    match named.next() {
        Some((index, _)) => named.next().is_none().then_some((Some(index), rest)),
        None if is_other => Some((None, rest)),
        None => {
            let place = marker::symbol(text).filter(|symbol| !symbol.is_letter())?.ordinal;
            Some((Some(by_place(question, place, rest, saw)?), rest))
        }
    }
}

/// The option that a number names among those that have letters or nothing, where it can mean nothing else.
fn by_place(question: &Question, place: u32, rest: &str, saw: Saw) -> Option<usize> {
    let is_marked = sees_markers(question, saw);
    let is_number = |text: &str| text.skip(b"*`").starts_with(|c: char| c.is_ascii_digit());
    let may_be_value = question.options.iter().any(|option| is_number(&option.label))
        || shown(question, saw).any(|shown| is_number(&shown));
    let opens_answer = rest.starts_with(['.', ')', ':']) && rest.contains(char::is_alphanumeric);
    let may_number_question = (opens_answer && place == question.number.unwrap_or(1))
        || (!is_marked && question.number.is_some_and(|own| place <= own));
    let may_count_hidden = !is_marked && saw == Saw::Markers && !question.hidden.is_empty();
    let is_in_place = |place: u32| {
        let symbol = (place as usize).checked_sub(1).and_then(|index| shown(question, saw).nth(index));
        symbol.is_some_and(|symbol| marker::symbol(&symbol).is_some_and(|own| own.ordinal == place))
    };
    let is_sure = !may_be_value && !may_number_question && !may_count_hidden;
    (is_sure && is_in_place(1) && is_in_place(place)).then(|| place as usize - 1)
}

fn sees_markers(question: &Question, saw: Saw) -> bool {
    saw == Saw::Markers && question.options.iter().any(|option| option.marker.is_some())
}

/// The letter or number that the person saw beside each option, in capitals.
fn shown(question: &Question, saw: Saw) -> impl Iterator<Item = String> {
    let is_marked = sees_markers(question, saw);
    question.options.iter().map(move |option| {
        if is_marked { option.marker.as_deref().unwrap_or("") } else { &option.key }.to_uppercase()
    })
}

/// The text after a word or mark that joins two picks, and whether it spans a range.
fn joiner(text: &str) -> Option<(bool, &str)> {
    let text = text.strip_prefix([')', '）']).unwrap_or(text);
    if let Some(after) = text.strip_prefix(['-', '–', '~']).filter(|after| !after.starts_with(' ')) {
        return Some((true, after));
    }
    let after = text.trim_start_matches([' ', '\n', ',', '+', '&', '，', '、']);
    let after = skip_phrase(after, &[Cue::And]).unwrap_or(after);
    (after.len() < text.len()).then_some((false, after))
}

/// The remark after a pick, or `None` if the text runs on from it, as in "2 of these".
fn remark(text: &str) -> Option<&str> {
    let text = text.trim_start_matches([' ', '\t', '\u{A0}']);
    let rest = text.trim_start_matches(|c: char| BREAKS.contains(&c) || c.is_whitespace());
    // A dash or a dot that opens a word, as in "--force" or ".env", is part of the remark.
    let gap = &text[..text.len() - rest.len()];
    let rest = gap.rfind(char::is_whitespace).map_or(rest, |space| text[space..].trim_start());
    let rest = if rest.chars().all(|c| BREAKS.contains(&c)) { "" } else { rest };
    let is_set_off = (!gap.is_empty() && gap != "-") || rest.starts_with(['(', '（']) || Cue::But.opens(rest);
    (is_set_off || rest.is_empty() || Cue::Thanks.is_all_of(rest)).then_some(rest)
}

/// Whether a remark asks about the option, turns it down, takes it back, or goes on to the next item of a list.
fn is_commentary(remark: &str) -> bool {
    let mut clauses = remark.split(['\n', ',', ';']).skip(1).chain(remark.split(". ").skip(1));
    let first_sentence = remark.split(['.', '\n', '。']).next().unwrap_or("");
    let cues = Cues::of(remark);
    clauses.any(|clause| marker::read(clause.trim_start()).is_some())
        || first_sentence.contains(['?', '？'])
        || cues.opens_with(Cue::No)
        || cues.opens_with(Cue::Or)
        || Cues::of(first_sentence).has(Cue::Correction)
}

fn skip_fillers(mut text: &str) -> &str {
    for _ in 0..FILLER_WORDS {
        let Some(rest) = skip_phrase(text, &[Cue::PickFiller, Cue::OptionWord, Cue::Okay, Cue::FirmYes])
        else {
            break;
        };
        text = rest.trim_start_matches([',', ' ']);
    }
    text
}

/// The text after the longest phrase of one of `cues` at its start.
fn skip_phrase<'a>(text: &'a str, cues: &[Cue]) -> Option<&'a str> {
    let ends = text
        .char_indices()
        .zip(text.char_indices().skip(1))
        .filter(|&((_, c), (_, next))| is_unspaced(c) || (c.is_alphabetic() && !next.is_alphabetic()));
    let is_phrase = |&end: &usize| cues.iter().any(|&cue| cue.is_all_of(&text[..end]));
    let end = ends.map(|(_, (end, _))| end).take(FILLER_WORDS).filter(is_phrase).last()?;
    Some(text[end..].trim_start())
}
