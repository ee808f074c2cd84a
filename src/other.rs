//! The "Other" filter: options that only mean "I'll type my own" give way to the free-text answer.

use crate::cues::{Cue, Cues};
use crate::marker;
use crate::{Kind, Question, QuestionOption, bytes, keys};

/// The bytes that a throwaway's name can take.
const LONGEST_NAME: usize = 64;
const NAMES: [Cue; 2] = [Cue::Other, Cue::OtherIfInvited];
const CLAUSE_ENDS: [char; 15] =
    ['(', '（', ':', '：', ',', '，', '、', '—', '–', '?', '？', '؟', '.', '。', '…'];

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
    // In a table, "Short" or "Custom" stands in the place of a letter.
    let is_marked_so = |marker: &String| marker.len() > 2 && is_name(Cues::of(marker));
    // A list under "Other" is the rest of the things to choose from.
    let lists_things = |details: &String| {
        (marker::strip_bullet(details).is_some() || marker::read(details).is_some())
            && !Cues::of(details).has(Cue::Invite)
    };
    !option.recommended
        && (is_throwaway(&option.label, option.description.as_deref())
            || option.marker.as_ref().is_some_and(is_marked_so))
        && !option.details.as_ref().is_some_and(lists_things)
}

/// Whether an option's line is a name such as "Other", with at most an invitation to type after it.
pub(crate) fn is_throwaway(label: &str, description: Option<&str>) -> bool {
    let opening = &label[..label.floor_char_boundary(LONGEST_NAME)];
    let ends_name = |&at: &usize| {
        opening[at..].starts_with(CLAUSE_ENDS)
            || (opening[..at].ends_with(' ') && opening[at..].starts_with("- "))
    };
    let mut stops = bytes::find(opening, |window| window.any_of(b"(:,?.-") | window.non_ascii());
    let (name, rest) = label.split_at(stops.find(ends_name).unwrap_or(opening.len()));
    let name = Cues::if_opening(name, &NAMES);
    let is_bare = || name.is(Cue::Other) && description.is_none() && !rest.contains(char::is_alphanumeric);
    // A quoted "Other" is a wording to choose.
    is_name(name)
        && !label.starts_with(['"', '“', '«', '「'])
        && (is_bare() || [label].into_iter().chain(description).any(invites))
}

/// A first sentence that says what the option does makes it real, whatever is asked after it.
fn invites(text: &str) -> bool {
    text.split(". ").map(Cues::of).find(|&cues| !is_name(cues)).is_some_and(|cues| cues.has(Cue::Invite))
}

fn is_name(cues: Cues) -> bool {
    NAMES.into_iter().any(|cue| cues.is(cue))
}
