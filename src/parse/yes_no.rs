//! Whether a bare yes or no is a complete answer. When unsure it is not, and the question is open.

use super::asks::{Ask, Form};
use crate::cues::Cue;

pub(super) fn takes_yes_or_no(ask: &Ask) -> bool {
    let wants_more = [Cue::Wh, Cue::Or, Cue::Polite, Cue::SecondAsk, Cue::Pick, Cue::These, Cue::InfoRequest];
    if ask.form != Form::Question || ask.several_sentences || ask.cues.has_any(&wants_more) {
        return false;
    }
    // Spanish and Russian ask yes or no by intonation alone, so nothing but the mark shows it.
    let asks_by_intonation = || ask.prompt.contains(|c| matches!(c, '¿' | 'а'..='я'));
    ask.cues.has_any(&[Cue::Polar, Cue::Imperative]) || asks_by_intonation()
}
