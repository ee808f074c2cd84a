//! The remark after a pick, and whether the pick still stands.

use super::phrases::skip_phrase;
use super::symbols::Target;
use crate::cues::{Cue, Cues};
use crate::marker;
use crate::parse::mention;
use crate::text::QUESTION_MARKS;
use crate::{Question, QuestionOption};

/// What sets a remark off from the pick before it.
pub(super) const BREAKS: [char; 14] =
    [',', '.', ';', ':', '!', ')', '-', '—', '–', '\n', '，', '。', '、', '）'];

/// The remark after a pick, or `None` if the text runs on from it, as in "2 of these".
pub(super) fn after_pick(text: &str) -> Option<&str> {
    let rest = text.trim_start_matches(is_gap);
    let gap = &text[..text.len() - rest.len()];
    // A dash or a dot that opens a word, as in "--force" or ".env", is part of the remark.
    let word = gap.rfind(char::is_whitespace).map(|space| text[space..].trim_start());
    let rest = word.filter(|word| word.starts_with(['-', '.'])).unwrap_or(rest);
    let gap = gap.trim_start_matches([' ', '\t', '\u{A0}']);
    let rest = if rest.chars().all(|c| BREAKS.contains(&c)) { "" } else { rest };
    let is_set_off = (!gap.is_empty() && gap != "-") || rest.starts_with(['(', '（']) || Cue::But.opens(rest);
    (is_set_off || rest.is_empty() || Cue::PickFiller.is_all_of(rest)).then_some(rest)
}

fn is_gap(c: char) -> bool {
    BREAKS.contains(&c) || c.is_whitespace()
}

/// Whether a remark takes back the yes, or else the no, that was given to `prompt`.
pub(super) fn takes_back(prompt: &str, is_yes: bool, remark: &str) -> bool {
    // "Yes and no", "no, go ahead".
    let next = skip_phrase(remark, &[Cue::And, Cue::Or]).unwrap_or(remark);
    let opposites: &[Cue] = if is_yes { &[Cue::No] } else { &[Cue::Yes, Cue::Okay] };
    // "Yeah, let's not" refuses. "Yes, but don't commit" sets a term, unless a commit is the offer.
    let clause = next.split([',', '.', ';', '\n', '，', '。']).next().unwrap_or("");
    let first_clause = Cues::of(clause);
    // "Yes, is there a backup?" waits for an answer. "Yes, can you tag it too?" does not.
    let asks_back = clause.contains(QUESTION_MARKS) && !first_clause.has_any(&[Cue::Polite, Cue::Direction]);
    let is_mixed =
        || next.split([',', ';']).any(|clause| skip_phrase(clause.trim_start(), &[Cue::No]).is_some());
    let is_term = || Cue::But.opens(next) && !mention::may_share_word(next, prompt);
    let is_refusal = is_yes && (first_clause.has(Cue::Not) || is_mixed()) && !is_term();
    // "No, delete it" to "Shall I delete it?"
    let orders_it = !is_yes && first_clause.opens_with(Cue::Imperative) && repeats_verb(clause, prompt);
    is_refusal
        || (is_yes && asks_back)
        || orders_it
        || first_clause.has(Cue::Correction)
        || opposites.iter().any(|&cue| cue.opens(next))
}

/// With more words, as in "push to dev", it orders something else.
fn repeats_verb(order: &str, prompt: &str) -> bool {
    let mut words = order.split(' ');
    words.next().is_some_and(|verb| mention::may_share_word(verb, prompt)) && words.nth(1).is_none()
}

/// Whether a remark asks about its `picks`, turns them down, or names another option, as "B. Postgres" may.
pub(super) fn casts_doubt(question: &Question, picks: &[Target], remark: &str) -> bool {
    if remark.is_empty() {
        return false;
    }
    let first_sentence = remark.split(['.', '\n', '。']).next().unwrap_or("");
    let cues = Cues::of(remark);
    // "A, but keep a copy in Postgres" only adds to its pick.
    let adds = cues.opens_with(Cue::But);
    let by_marker = mention::by_marker(remark, &question.options);
    let turns_down = cues.has(Cue::Not)
        && !(adds && by_marker.is_empty())
        && picks.iter().any(|&pick| pick != Target::Other);
    turns_down
        || cues.opens_with(Cue::No)
        || cues.opens_with(Cue::Or)
        || only_speaks_of_pick(cues)
        || first_sentence.contains(QUESTION_MARKS)
        || Cues::of(first_sentence).has(Cue::Correction)
        || goes_on_to_next_item(remark)
        || by_marker
            .into_iter()
            .chain(by_words(question, remark, adds))
            .chain(mention::by_place(cues, &question.options).filter(|_| !adds))
            .any(|index| !picks.contains(&Target::Shown(index)))
}

/// "B, what does that involve" asks with no question mark, and "B - done" reports.
fn only_speaks_of_pick(remark: Cues) -> bool {
    remark.is(Cue::Inquiry)
        || remark.is(Cue::StepsIntro)
        || (remark.opens_with(Cue::Wh) && remark.opens_with(Cue::Inquiry))
}

/// Whether `symbols` and the `remark` after them may be something else that has the look of picks.
pub(super) fn may_be_no_pick(symbols: &str, remark: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    // "3 - 4 days", "1,5".
    let joins_numbers = |number: &str| number.ends_with(is_digit) && remark.starts_with(is_digit);
    let is_value =
        [" - ", " – ", ","].iter().filter_map(|mark| symbols.strip_suffix(mark)).any(joins_numbers);
    // "1. B" numbers a question, and "A, F" lists an option that is not there.
    let is_symbol = marker::symbol(remark).is_some_and(|symbol| symbol.length == remark.len());
    // In a chat, "*B" corrects the line before it.
    let is_correction = symbols.matches('*').count() % 2 == 1;
    // The Cyrillic letter also means "oh".
    let is_interjection =
        matches!(symbols.trim_end(), "а," | "А,") && !remark.is_empty() && !Cue::But.opens(remark);
    is_value || is_symbol || is_correction || is_interjection
}

fn goes_on_to_next_item(remark: &str) -> bool {
    let mut clauses = remark.split(['\n', ',', ';']).skip(1).chain(remark.split(". ").skip(1));
    clauses.any(|clause| marker::read(clause.trim_start()).is_some())
}

/// The options that a remark names by a small letter or by a label. One that only `adds` may use a label in passing.
fn by_words(question: &Question, remark: &str, adds: bool) -> Vec<usize> {
    // People type letters in lower case, but "a" is a word.
    let letters = remark.split([' ', ',', ')', '\n']).filter(|word| matches!(word.as_bytes(), [b'b'..=b'h']));
    let by_letter = letters.flat_map(|letter| mention::by_marker(&letter.to_uppercase(), &question.options));
    let is_named = |option: &QuestionOption| {
        option.plain_label().eq_ignore_ascii_case(remark)
            || (!adds && mention::by_label(remark, std::slice::from_ref(option)).is_some())
    };
    by_letter.chain((0..question.options.len()).filter(|&index| is_named(&question.options[index]))).collect()
}
