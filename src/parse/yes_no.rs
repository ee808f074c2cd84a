//! Whether a bare yes or no is a complete answer. When unsure it is not, and the question is open.

use super::asks::{Ask, Form};
use super::sentences::{opening, sentences};
use crate::cues::{Cue, Cues, is_unspaced};

pub(super) fn takes_yes_or_no(ask: &Ask) -> bool {
    // "Push now? Or wait." and "Push now? If not, tell me when."
    let goes_on = Cue::Or.opens(opening(ask.after));
    if ask.form != Form::Question || goes_on {
        return false;
    }
    if !ask.several_sentences {
        return is_polar(ask.prompt, ask.cues);
    }
    // "Does that match? Shall I go ahead?" asks one thing twice.
    sentences(ask.prompt).all(|sentence| {
        let cues = Cues::of(sentence.text);
        cues.has(Cue::GoAhead) && is_polar(sentence.text, cues)
    })
}

fn is_polar(sentence: &str, cues: Cues) -> bool {
    // In "I could read A or B — want me to?" and "Ready — what next?" only the last part asks.
    let opens_as_question = cues.opens_with(Cue::Wh) || cues.opens_with(Cue::Polar);
    let last_part = sentence.rsplit_once('—').map(|(_, part)| Cues::of(part));
    let asks = |part: &Cues| {
        (part.opens_with(Cue::Wh) && !cues.has(Cue::Offer))
            || (part.opens_with(Cue::Polar) && !opens_as_question)
    };
    let cues = last_part.filter(asks).unwrap_or(cues);
    let wants_more = [Cue::Wh, Cue::Or, Cue::Polite, Cue::SecondAsk, Cue::Pick, Cue::These, Cue::InfoRequest];
    // Spanish and Russian ask yes or no by intonation alone, so nothing but the mark shows it.
    let asks_by_intonation = || sentence.contains(|c| matches!(c, '¿' | 'а'..='я'));
    !cues.has_any(&wants_more)
        && !asks_twice(sentence)
        && (cues.has_any(&[Cue::Polar, Cue::Imperative]) || asks_by_intonation())
}

/// Japanese and Korean give alternatives as two questions with only a comma between them.
fn asks_twice(sentence: &str) -> bool {
    let words = sentence.trim_end_matches(|c: char| !c.is_alphabetic());
    let ending =
        words.char_indices().nth_back(1).filter(|&(_, c)| is_unspaced(c)).map(|(at, _)| &words[at..]);
    ending.is_some_and(|ending| {
        let mut earlier = sentence.rsplit(['、', ',', '，']).skip(1);
        earlier.any(|clause| clause.ends_with(ending) && Cues::of(clause).has(Cue::Polar))
    })
}
