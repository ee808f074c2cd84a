//! The mark on an option's own line, such as "(recommended)" or "⭐ my pick".

use super::sentences::{PHRASE, SpanSkipper, opening};
use crate::bytes;
use crate::cues::{Cue, Cues, Family};
use crate::marker::is_ornament;
use crate::text::{Trim, offset};

/// Whether an option's line says in brackets, or at its end, that it is recommended.
pub(super) fn is_on(line: &str) -> bool {
    Family::Advice.is_likely_in(line) && asides(line).any(marks_recommended)
}

/// Like [`is_on`]. A mark that says nothing more is taken out.
pub(crate) fn take(line: &mut String) -> bool {
    without(line).map(|unmarked| *line = unmarked).is_some()
}

/// What is left of a line that is marked as recommended.
pub(super) fn without(line: &str) -> Option<String> {
    if !Family::Advice.is_likely_in(line) {
        return None;
    }
    let Some(aside) = asides(line).find(|aside| marks_recommended(aside)) else {
        let mut unquoted = line.split(['"', '“', '”']).step_by(2);
        return unquoted.any(marks_recommended).then(|| line.to_owned());
    };
    if Cues::of(aside).is(Cue::RecommendedMark) {
        let start = offset(line, aside);
        let (mut before, mut after) = (&line[..start], &line[start + aside.len()..]);
        for wrapper in ["**", "*", "_"] {
            let opens = |rest: &&str| rest.is_empty() || rest.ends_with(' ');
            if let Some(unwrapped) =
                before.strip_suffix(wrapper).filter(opens).zip(after.strip_prefix(wrapper))
            {
                (before, after) = unwrapped;
            }
        }
        let before = before.trim_end_matches(|c: char| {
            c == ' ' || is_ornament(c) || (after.is_empty() && "—–-<".contains(c))
        });
        let after = if before.is_empty() || before == "**" {
            after.trim_start_matches([' ', ':', '—', '-'])
        } else {
            after
        };
        return Some([before, after].concat());
    }
    Some(line.to_owned())
}

fn marks_recommended(aside: &str) -> bool {
    let cues = Cues::if_advising(aside);
    // "(default)" is a mark, and "(default: 30)" is not.
    cues.is(Cue::RecommendedMark)
        || (cues.has(Cue::RecommendedMark) && cues.has(Cue::Recommend) && !cues.has(Cue::Negation))
}

/// The bracketed parts of a line, and the short parts after a dash, an arrow or an emoji.
fn asides(line: &str) -> impl Iterator<Item = &str> {
    let (mut spans, mut quoted_to) = (SpanSkipper::default(), 0);
    bytes::positions!(line, b"([-`\"\xE2\xE3\xEF\xF0").filter_map(move |at| {
        let (before, rest) = line.split_at(at);
        let opener = rest.chars().next().filter(|_| at >= quoted_to)?;
        // After a digit it stands for inches.
        if matches!(opener, '`' | '"' | '“') && !before.ends_with(|c: char| c.is_ascii_digit()) {
            quoted_to = at + spans.length(rest).unwrap_or(0);
            return None;
        }
        if matches!(opener, '(' | '（' | '[' | '【') {
            let is_call =
                opener.is_ascii() && before.ends_with(|c: char| c == '`' || c.is_ascii_alphanumeric());
            let aside = opening(rest).split_inclusive([')', '）', ']', '】']).next()?;
            // "Use the [default] profile".
            let is_name = opener == '['
                && at > "**".len()
                && rest[aside.len()..].quick_trim_start().starts_with(char::is_lowercase)
                && !Cues::of(aside).has(Cue::Recommend);
            return (!is_call && !is_name).then_some(aside);
        }
        let tail = &rest[opener.len_utf8()..];
        let tail = match opener {
            '—' | '–' | '-' if tail.len() <= PHRASE && (opener != '-' || tail.starts_with(' ')) => tail,
            _ if is_ornament(opener) => opening(tail).split('—').next()?,
            _ => return None,
        };
        Some(tail.trim_matches([' ', '*', '_']))
    })
}
