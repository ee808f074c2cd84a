//! Typed text split by question numbers: `1A 2C`, `1) c 2) a`, or a line for each.

use std::collections::HashMap;

use super::{Saw, picks, symbols};
use crate::Question;
use crate::cues::{Cue, Cues};
use crate::parse::mention;
use crate::text::offset;

/// The bytes on each side of a number that say whether it starts an answer.
const ANSWER_BYTES: usize = 300;
/// The bytes on each side of a number that say whether it corrects an answer.
const CORRECTION_BYTES: usize = 40;
/// The bytes of a word such as "that", which any two sentences may share.
const SHORT_WORD: usize = 4;

/// The index of a question, if the text has one, and the text.
type Part<'a> = (Option<usize>, &'a str);

/// A number in the text that may be a question's.
#[derive(Clone, Copy)]
struct Number<'a> {
    value: u32,
    /// All the text before it, itself with any delimiter and space, and all the text after that.
    before: &'a str,
    written: &'a str,
    after: &'a str,
    delimited: bool,
}

/// What the answers on each side of a number say about it.
struct Context<'a> {
    /// The number that started the answer before it, and that answer.
    previous: Option<Number<'a>>,
    so_far: &'a str,
    /// That answer is only a pick.
    follows_pick: bool,
    /// And it was for the question before this one.
    is_next: bool,
    /// The first word after it picks an option, and is no number.
    names_letter: bool,
}

/// `None` if the text is not numbered by question.
pub(super) fn split<'a>(questions: &[Question], text: &'a str, saw: Saw) -> Option<Vec<Part<'a>>> {
    let numbers = numbers(questions, saw);
    let is_pick = |index: usize, part: &str| {
        part.len() <= ANSWER_BYTES
            && picks::read(&questions[index], part, saw)
                .is_some_and(|picked| picked.rest.is_empty() || Cue::No.is_all_of(picked.rest))
    };
    let (mut parts, mut previous): (Vec<Part>, _) = (vec![(None, text)], None);
    let mut starts: Vec<Option<Number>> = vec![None; questions.len()];
    for number in text
        .split(parts_words)
        .filter(|word| !word.is_empty())
        .filter_map(|word| Number::at(text, offset(text, word)))
    {
        let Some(&index) = numbers.get(&number.value).filter(|&&index| starts[index].is_none()) else {
            // A numbered line that is no question's may be the person's own list.
            let is_own_list = number.starts_line() && number.delimited;
            let corrects = |&index: &usize| {
                starts[index].is_some_and(|first| number.corrects(first, |word| is_pick(index, word)))
            };
            if is_own_list || numbers.get(&number.value).is_some_and(corrects) {
                return None;
            }
            continue;
        };
        let (owner, open) = parts.last_mut()?;
        let so_far = number.before.get(offset(text, open)..)?.trim_end_matches(parts_words);
        let follows_pick = owner.is_some_and(|owner| is_pick(owner, so_far));
        let first_word = number.first_word();
        let context = Context {
            previous,
            so_far,
            follows_pick,
            is_next: follows_pick && *owner == index.checked_sub(1),
            names_letter: !first_word.starts_with(|c: char| c.is_ascii_digit()) && is_pick(index, first_word),
        };
        let stands_apart = number.starts_line()
            || (follows_pick && !owner.is_some_and(|owner| has_numbered_options(&questions[owner])));
        if stands_apart && !context.names_letter && number.opens_group(|value| numbers.contains_key(&value)) {
            return None;
        }
        if number.starts_answer(questions, &context, || is_pick(index, number.after)) {
            (*open, starts[index], previous) = (so_far, Some(number), Some(number));
            parts.push((Some(index), number.after));
        }
    }
    // One number alone, as in "2. It is simpler", may be an option's as well as a question's.
    let is_unsure = parts.len() == 2
        && questions.len() > 1
        && questions.iter().any(|question| question.number.is_none() && has_numbered_options(question));
    if parts.len() == 1 || is_unsure || parts[1..].iter().any(|(_, part)| part.is_empty()) {
        return None;
    }
    let (owner, last) = parts.last_mut()?;
    if let Some(index) = owner.filter(|_| questions.len() > 1) {
        if goes_back(questions, last) {
            return None;
        }
        // A paragraph after the last pick is about all of them, unless it runs on from that pick or takes it back.
        let is_apart = |(pick, closing): &(&str, &str)| {
            !closing.starts_with(char::is_lowercase)
                && !Cue::But.opens(closing)
                && is_pick(index, pick.trim_end())
                && picks::read(&questions[index], last, saw).is_some()
        };
        if let Some((pick, closing)) = last.split_once("\n\n").filter(is_apart) {
            *last = pick.trim_end();
            parts.push((None, closing));
        }
    }
    Some(parts)
}

/// Whether the last answer closes with a line such as "actually, skip the tests", in the words of some question.
fn goes_back(questions: &[Question], answer: &str) -> bool {
    let Some((_, line)) = answer.rsplit_once('\n') else { return false };
    let line = &line[..line.floor_char_boundary(ANSWER_BYTES)];
    let words = || line.split(|c: char| !c.is_alphanumeric()).filter(|word| word.len() > SHORT_WORD);
    let is_meant = |question: &Question| {
        words().any(|word| question.prompt.contains(word))
            || mention::by_label(line, &question.options).is_some()
    };
    // "Let me know when the tests pass" is a sign-off.
    let cues = Cues::of(line);
    cues.opens_with(Cue::Correction) && !cues.opens_with(Cue::Reader) && questions.iter().any(is_meant)
}

impl<'a> Number<'a> {
    fn at(text: &'a str, start: usize) -> Option<Self> {
        let (before, text) = text.split_at(start);
        let digits = text.strip_prefix(['Q', 'q', '#']).unwrap_or(text);
        let rest = digits.trim_start_matches(|c| matches!(c, '0'..='9' | '０'..='９'));
        let value = symbols::comparable(&digits[..digits.len() - rest.len()]).parse().ok()?;
        let delimited = rest
            .strip_prefix(['.', ')', ':', '=', '、', '）', '：', '．'])
            .or_else(|| rest.trim_start_matches(' ').strip_prefix(['-', '—', '–', ':']))
            .filter(|after| !after.starts_with(|c: char| c.is_ascii_digit()));
        // The dash of "3 --force" is part of the answer.
        let opens_word = rest.strip_prefix(" -").is_some_and(|word| !word.starts_with(char::is_whitespace));
        let after = delimited.filter(|_| !opens_word).unwrap_or(rest).trim_start();
        Some(Self {
            value,
            before,
            written: &text[..text.len() - after.len()],
            after,
            delimited: delimited.is_some(),
        })
    }

    fn starts_line(self) -> bool {
        self.before.is_empty() || self.before.trim_end_matches([' ', '\t']).ends_with('\n')
    }

    /// Whether the answer follows with no space, as in "1A".
    fn is_glued(self) -> bool {
        !self.written.contains(char::is_whitespace) && !self.first_word().is_empty()
    }

    fn first_word(self) -> &'a str {
        self.after.split(parts_words).next().unwrap_or("")
    }

    /// Whether it shares one answer with a later question, as in "2 and 3: no".
    fn opens_group(self, is_question: impl Fn(u32) -> bool) -> bool {
        let joined = picks::joiner(self.after).map(|(_, next)| next).or(self.after.strip_prefix('/'));
        let next = joined.filter(|_| !self.delimited).and_then(|next| Self::at(next, 0));
        next.is_some_and(|next| next.value > self.value && is_question(next.value))
    }

    /// Whether it comes back to change the answer that `first` started: "1C", or "sorry, 1 is C".
    fn corrects(self, first: Self, is_pick: impl Fn(&str) -> bool) -> bool {
        let word = self.first_word().trim_end_matches('.');
        let repeats = first.after.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
        let lead = &self.before
            [self.before.ceil_char_boundary(self.before.len().saturating_sub(CORRECTION_BYTES))..];
        let next_words = self.after[..self.after.floor_char_boundary(CORRECTION_BYTES)].split(parts_words);
        (self.is_glued() && !repeats && is_pick(word))
            || (lead.lines().any(|line| Cues::of(line).has(Cue::Correction))
                && next_words.take(4).any(is_pick))
    }

    fn starts_answer(
        self,
        questions: &[Question],
        context: &Context,
        only_a_pick_follows: impl Fn() -> bool,
    ) -> bool {
        match questions {
            [only] => {
                self.before.is_empty()
                    && context.names_letter
                    && (self.is_glued() || only.number == Some(self.value))
            }
            _ if self.starts_line() => {
                self.delimited
                    || context.is_next
                    || (context.names_letter && (self.is_glued() || self.first_word() != "a"))
            }
            _ => self.breaks_line(context, only_a_pick_follows),
        }
    }

    /// Whether it starts an answer inside a line. It does not in "not before phase 2. Yes, it is slow".
    fn breaks_line(self, context: &Context, only_a_pick_follows: impl Fn() -> bool) -> bool {
        let Some(previous) = context.previous.filter(|_| !context.so_far.is_empty()) else { return false };
        let follows_answer = context.follows_pick
            || self.before.ends_with("  ")
            || self.before.trim_end().ends_with(['.', ',', ';', '!', '?', '，', '；', '。']);
        let is_set_off = match self.delimited {
            true => {
                follows_answer
                    || !previous.starts_line()
                    || self.reads_as_list(context.so_far)
                    || only_a_pick_follows()
            }
            false => context.is_next && !previous.delimited,
        };
        let is_one_letter = self.is_glued() && self.first_word().len() == 1;
        is_set_off
            || (context.names_letter && self.is_glued())
            || (follows_answer && (context.names_letter || is_one_letter))
    }

    /// Whether it has a form that no sentence gives a number, or the next number follows in its form.
    fn reads_as_list(self, so_far: &str) -> bool {
        let delimiter = self.written.trim_start_matches(|c: char| c == '#' || c.is_ascii_digit());
        let closes_bracket = || so_far.rfind(['(', ')']).is_some_and(|at| so_far[at..].starts_with('('));
        let next = format!(" {}{delimiter}", self.value.saturating_add(1));
        self.written.starts_with(['Q', 'q'])
            || (delimiter.starts_with(')') && !closes_bracket())
            || self.after[..self.after.floor_char_boundary(ANSWER_BYTES)].contains(&next)
    }
}

fn parts_words(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '，' | '；')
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
