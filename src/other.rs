//! The "Other" filter: options that only mean "I'll type my own" give way to the free-text answer.

use crate::cues::{Cue, Cues};
use crate::{Kind, Question, QuestionOption, keys};

/// The bytes that a throwaway's name can take.
const LONGEST_NAME: usize = 64;
const CLAUSE_ENDS: [char; 14] = ['(', '（', ':', '：', ',', '，', '、', '—', '–', '?', '？', '.', '。', '…'];

pub(crate) fn hide(question: &mut Question) {
    if hides_any(question) {
        let hidden = question.options.extract_if(.., |option| is_hidden(option));
        question.hidden.extend(hidden.map(|option| QuestionOption { key: String::new(), ..option }));
        keys::assign(question);
    }
}

/// Whether some options are throwaways. If all are, none is hidden.
pub(crate) fn hides_any(question: &Question) -> bool {
    question.kind == Kind::Choice
        && question.options.iter().any(is_hidden)
        && !question.options.iter().all(is_hidden)
}

pub(crate) fn is_hidden(option: &QuestionOption) -> bool {
    let invites = |text: &String| Cues::of(text).has(Cue::Invite);
    let says_no_more =
        || option.description.as_ref().is_none_or(|text| invites(text) || invites(&option.label));
    // In a table, "Short" or "Custom" stands in the place of a letter.
    let is_marked_so =
        || option.marker.as_ref().is_some_and(|marker| marker.len() > 2 && Cues::of(marker).is(Cue::Other));
    !option.recommended && ((is_throwaway(&option.label) && says_no_more()) || is_marked_so())
}

/// Whether an option's line is a name such as "Other", with at most an invitation to type after it.
pub(crate) fn is_throwaway(line: &str) -> bool {
    let opening = &line[..line.floor_char_boundary(LONGEST_NAME)];
    let name = opening.split(CLAUSE_ENDS).next().unwrap_or("");
    let name = name.split(" - ").next().unwrap_or("");
    let rest = &line[name.len()..];
    Cues::of(name).is(Cue::Other)
        && (!rest.contains(char::is_alphanumeric) || Cues::of(line).has(Cue::Invite))
}
