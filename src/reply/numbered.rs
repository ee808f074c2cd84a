//! Typed text split by question numbers: `1A 2C`, `1) c 2) a`, or a line for each.

use std::collections::HashMap;

use super::{Saw, picks};
use crate::Question;
use crate::parse::offset;

/// The bytes after a number in which the next one is looked for.
const NEAR: usize = 300;

/// The index of a question, if the text has one, and the text.
type Part<'a> = (Option<usize>, &'a str);

/// `None` if the text is not numbered by question.
pub(super) fn split<'a>(questions: &[Question], text: &'a str, saw: Saw) -> Option<Vec<Part<'a>>> {
    let numbers = numbers(questions, saw);
    let mut parts: Vec<Part> = vec![(None, text)];
    let (mut in_run, mut is_bare_style) = (false, false);
    let mut used = vec![false; questions.len()];
    for word in text
        .split(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '，' | '；'))
        .filter(|word| !word.is_empty())
    {
        let at = offset(text, word);
        let Some((number, after, delimited)) = number_at(&text[at..]) else { continue };
        let starts_line = text[..at].trim_end_matches([' ', '\t']).ends_with('\n') || at == 0;
        let Some(&index) = numbers.get(&number).filter(|&&index| !used[index]) else {
            // A numbered line that is no question's may be the person's own list.
            if starts_line && delimited {
                return None;
            }
            continue;
        };
        let (owner, open) = parts.last_mut()?;
        let so_far = text
            .get(offset(text, open)..at)?
            .trim_end_matches(|c: char| c.is_whitespace() || ",;，；".contains(c));
        let is_pick = |index: usize, part| {
            picks::read(&questions[index], part, saw).is_some_and(|picked| picked.rest.is_empty())
        };
        let first_word =
            after.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '，')).next().unwrap_or("");
        let is_glued = offset(text, after) < at + word.len();
        let names_letter =
            !first_word.starts_with(|c: char| c.is_ascii_digit()) && is_pick(index, first_word);
        let follows_pick = owner.is_some_and(|owner| is_pick(owner, so_far));
        let is_next = follows_pick && *owner == index.checked_sub(1);
        let is_number = match questions.len() {
            1 => at == 0 && names_letter && (is_glued || questions[0].number == Some(number)),
            _ if starts_line => delimited || is_next || (names_letter && (is_glued || first_word != "a")),
            _ => {
                // Inside a line it may belong to the answer before it: "not before phase 2. Yes, it is slow".
                let follows_answer = follows_pick || ends_clause(&text[..at]);
                let is_listed =
                    || in_run || reads_as_list(so_far, &text[at..offset(text, after)], number, after);
                let is_last_pick = || after.len() <= NEAR && is_pick(index, after);
                let is_set_off = if delimited {
                    follows_answer || is_listed() || is_last_pick()
                } else {
                    is_next && is_bare_style
                };
                owner.is_some()
                    && !so_far.is_empty()
                    && (is_set_off
                        || (names_letter && is_glued)
                        || (follows_answer && (names_letter || (is_glued && first_word.len() == 1))))
            }
        };
        if is_number {
            *open = so_far;
            used[index] = true;
            (in_run, is_bare_style) = (!starts_line, !delimited);
            parts.push((Some(index), after));
        }
    }
    // One number alone, as in "2. It is simpler", may be an option's as well as a question's.
    let is_unsure = parts.len() == 2
        && questions.len() > 1
        && questions.iter().any(|question| question.number.is_none() && has_numbered_options(question));
    (parts.len() > 1 && !is_unsure && parts[1..].iter().all(|(_, part)| !part.is_empty())).then_some(parts)
}

fn ends_clause(text: &str) -> bool {
    text.ends_with("  ") || text.trim_end().ends_with(['.', ',', ';', '!', '?', '，', '；', '。'])
}

/// Whether a number, `written` with its delimiter, has a form that no sentence gives it, or the next one follows.
fn reads_as_list(before: &str, written: &str, number: u32, after: &str) -> bool {
    let delimiter = written.trim_start_matches(|c: char| c == '#' || c.is_ascii_digit());
    let next = format!(" {}{delimiter}", number.saturating_add(1));
    written.starts_with(['Q', 'q'])
        || (delimiter.starts_with(')') && before.rfind('(') <= before.rfind(')'))
        || after[..after.floor_char_boundary(NEAR)].contains(&next)
}

/// From the numbers that the person saw to the questions' indexes.
fn numbers(questions: &[Question], saw: Saw) -> HashMap<u32, usize> {
    let own = || questions.iter().zip(0..).filter_map(|(question, index)| Some((question.number?, index)));
    let numbers: HashMap<_, _> = own().collect();
    match saw {
        // Two lists that each start at 1 leave a number ambiguous.
        Saw::Markers if numbers.len() < own().count() => HashMap::new(),
        Saw::Markers if !numbers.is_empty() => numbers,
        _ => (1..).zip(0..questions.len()).collect(),
    }
}

fn has_numbered_options(question: &Question) -> bool {
    question.options.first().is_some_and(|option| option.key.starts_with(|c: char| c.is_ascii_digit()))
}

/// The number at the start of `text`, the text after it, and whether a delimiter stood between.
fn number_at(text: &str) -> Option<(u32, &str, bool)> {
    let digits = text.strip_prefix(['Q', 'q', '#']).unwrap_or(text);
    let rest = digits.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = digits[..digits.len() - rest.len()].parse().ok()?;
    let spaced = rest.trim_start_matches(' ');
    let after = rest
        .strip_prefix(['.', ')', ':', '=', '、', '）', '：'])
        .or_else(|| spaced.strip_prefix(['-', '—', '–', ':']));
    let after = after.filter(|after| !after.starts_with(|c: char| c.is_ascii_digit()));
    Some((number, after.unwrap_or(rest).trim_start(), after.is_some()))
}
